using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    internal static class ClearanceTests
    {
        public static void ASmoothedPathKeepsNodeRadiusFromEveryWall()
        {
            foreach (GridMode mode in Enum.GetValues(typeof(GridMode)))
            {
                using var scene = new Scene();
                var (grid, random) = (Grid(mode), new Random(5));
                (grid.nodeRadius, grid.size) = (0.25f, Vector3.one * (mode == GridMode.Volume ? 5 : 15));
                Engine.Play();
                var map = grid.Map!.Value;
                var shut = map.GetNodes().Where(_ => random.Next(14) == 0).ToList();
                shut.ForEach(cell => map.SetOpen(cell, false));
                var walls = shut.Select(cell => map.PositionOf(cell).ToVector3()).ToList();
                var open = map.GetNodes().Where(map.IsOpen).Select(map.PositionOf).ToList();
                var (grazes, length, pointLength, path) = (0, 0.0, 0.0, new List<Vector3>());
                for (int round = 0; round < 40; round++)
                {
                    var (from, to) = (open[random.Next(open.Count)], open[random.Next(open.Count)]);
                    Check.NoGarbage(1, () => grid.FindPath(from.ToVector3(), to.ToVector3(), path));
                    Check.That(path[0] == from.ToVector3() && path[^1] == to.ToVector3());
                    Check.That(LeastGap(path, walls) > 0.248f);
                    var forAPoint = map.FindPath(from, to, new PathOptions { Smooth = true });
                    var unwidened = forAPoint.Points.ToArray().Select(Conversions.ToVector3).ToList();
                    grazes += LeastGap(unwidened, walls) < 0.2f ? 1 : 0;
                    (length, pointLength) = (length + Length(path), pointLength + forAPoint.Length);
                }
                Check.That(grazes > 10);
                Check.Near(length / pointLength, 1, 0.05);
            }
        }

        public static void APathOverIsometricTilesKeepsHalfATileFromWalls()
        {
            using var scene = new Scene();
            var (grid, wall) = (Add<WendwayTilemap>(), TilemapTests.Painted(3, 2, 4, 3));
            (grid.floor, grid.walls) = (TilemapTests.Painted(0, 0, 7, 3), new[] { wall });
            foreach (var tilemap in new[] { grid.floor, wall })
            {
                (tilemap.cellLayout, tilemap.cellSize) = (GridLayout.CellLayout.Isometric, new Vector3(1, 0.5f, 0));
            }
            Engine.Play();
            var map = grid.Map!.Value;
            var (from, to) = (map.PositionOf(new NavNode(0, 2)), map.PositionOf(new NavNode(6, 0)));
            Check.Equal(map.FindPath(from, to, new PathOptions { Smooth = true }).Points.Length, 2);
            var path = grid.FindPath(from.ToVector3(), to.ToVector3());
            Check.That(path.Count == 3 && path[0] == from.ToVector3() && path[2] == to.ToVector3());
        }

        public static void ALinkOverAWallIsKept()
        {
            using var scene = new Scene();
            var (grid, near, far) = (Grid(), At(-2.5f, -5.5f), At(2.5f, -3.5f));
            Wall();
            Engine.Play();
            grid.Map!.Value.SetLink(near.ToNavPoint(), far.ToNavPoint(), 1);
            Check.Same(grid.FindPath(near, far), new[] { near, far });
        }

        /// <summary>
        /// The least distance from points all along a path to the cubes, 0.5 wide, round some centres.
        /// </summary>
        private static float LeastGap(List<Vector3> path, List<Vector3> walls)
        {
            float least = float.PositiveInfinity;
            foreach (var (from, to) in path.Zip(path.Skip(1), (from, to) => (from, to)))
            {
                for (float share = 0; share <= 1; share += 0.03f / Vector3.Distance(from, to))
                {
                    var point = from + (to - from) * share;
                    foreach (var wall in walls.Where(wall => Math.Abs(wall.x - point.x) < 0.6f))
                    {
                        var outside = Vector3.Max(point - wall, wall - point) - Vector3.one / 4;
                        least = Math.Min(least, Vector3.Max(outside, Vector3.zero).magnitude);
                    }
                }
            }
            return least;
        }
    }
}
