using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    internal static class GridTests
    {
        public static void APathGoesRoundAWallButNotATriggerOrAnotherLayer()
        {
            using var scene = new Scene();
            var (grid, wall) = (Grid(), Wall());
            Engine.Play();
            Vector3 from = At(-5.5f, 0.5f), to = At(5.5f, 0.5f);
            Check.That(grid.FindPath(from, to + Vector3.up * 3).Max(point => point.z) > 6);
            wall.isTrigger = true;
            grid.Rebuild();
            Check.Same(grid.FindPath(from, to), new[] { from, to });
            (wall.isTrigger, wall.gameObject.layer) = (false, 0);
            grid.Rebuild();
            Check.Same(grid.FindPath(from, to), new[] { from, to });
        }

        public static void ASmallerProbeOpensACorridorOneTileWide()
        {
            using var scene = new Scene();
            var grid = Grid();
            Solid<BoxCollider>(At(0, 10), new Vector3(2, 4, 18));
            Solid<BoxCollider>(At(0, -9), new Vector3(2, 4, 18));
            Engine.Play();
            Check.Equal(grid.FindPath(At(-5.5f, 0.5f), At(5.5f, 0.5f)).Count, 0);
            grid.probeScale = 0.9f;
            grid.Rebuild();
            Check.Equal(grid.FindPath(At(-5.5f, 0.5f), At(5.5f, 0.5f)).Count, 2);
        }

        public static void NoWayIsAnAnswerAndNotAnError()
        {
            using var scene = new Scene();
            var grid = Grid();
            grid.showExplored = true;
            Solid<BoxCollider>(Vector3.zero, new Vector3(1, 1, 30));
            Engine.Play();
            var path = new List<Vector3> { Vector3.one };
            Check.That(!grid.FindPath(At(-5, 0), At(5, 0), path) && path.Count == 0);
            Check.That(grid.FindPath(At(-5, 0), At(-0.2f, 0), path) && path.Last().x == -1.5f);
        }

        public static void EveryModeClosesJustTheCellsThatTouchAnObstacle()
        {
            foreach (GridMode mode in Enum.GetValues(typeof(GridMode)))
            {
                using var scene = new Scene();
                var grid = Grid(mode);
                (grid.transform.position, grid.size, grid.nodeRadius) =
                    (new Vector3(100, -7, 0), new Vector3(9, 6, 4.5f), 0.25f);
                var centre = new Vector3(101.3f, -6.4f, mode == GridMode.Flat2D ? 0 : 0.7f);
                Ball(mode, centre);
                Engine.Play();
                var map = grid.Map!.Value;
                Check.Equal(
                    map.GetInfo().NodeCount,
                    mode == GridMode.Ground ? 18 * 9 : mode == GridMode.Flat2D ? 18 * 12 : 18 * 12 * 9);
                var lift = Vector3.up * (mode == GridMode.Ground ? 0.25f : 0);
                Check.Same(
                    Cells(grid),
                    map.GetNodes().Select(
                        node => Vector3.Distance(map.PositionOf(node).ToVector3() + lift, centre) > 1.25f));
                Check.That(Cells(grid).Contains(false));
                int drawn = Engine.DrawGizmos().Count(gizmo => gizmo.Figure == Figure.Cube);
                Check.Equal(drawn, Cells(grid).Count(isOpen => !isOpen || mode != GridMode.Volume));
            }
        }

        public static void FollowingObstaclesGivesTheSameCellsAsAFreshScan()
        {
            foreach (GridMode mode in Enum.GetValues(typeof(GridMode)))
            {
                using var scene = new Scene();
                var (grid, random) = (Grid(mode), new Random(7));
                grid.size = new Vector3(12, 8, 10);
                var box = mode == GridMode.Flat2D
                    ? Solid<BoxCollider2D>(Vector3.zero, new Vector3(5, 1, 1))
                    : (Component)Solid<BoxCollider>(Vector3.zero, new Vector3(5, 1, 1));
                var obstacles = new[] { Ball(mode, Vector3.zero), box.gameObject };
                Array.ForEach(obstacles, obstacle => obstacle.AddComponent<WendwayObstacle>());
                Engine.Play();
                for (int round = 0; round < 40; round++)
                {
                    var obstacle = obstacles[random.Next(2)];
                    for (int move = 0; move < 3; move++)
                    {
                        // Halves, so that colliders often end just on a cell's border.
                        obstacle.transform.position =
                            new Vector3(random.Next(-15, 16), random.Next(-3, 4), random.Next(-12, 13)) / 2;
                        obstacle.transform.rotation = Quaternion.Euler(0, 0, 45 * random.Next(4));
                        obstacle.SetActive(random.Next(6) > 0);
                        if (move == 1)
                        {
                            grid.Rescan(new Bounds(Vector3.zero, Vector3.one * 6));
                        }
                        else
                        {
                            Engine.Frame();
                        }
                    }
                    var followed = Cells(grid);
                    grid.Rebuild();
                    Check.Same(followed, Cells(grid));
                }
            }
        }

        public static void AnObstacleThatTurnsOrGoesIsRescannedAndOneAtRestIsNot()
        {
            using var scene = new Scene();
            var (grid, bar) = (Grid(), Solid<BoxCollider>(Vector3.zero, new Vector3(10, 1, 0.5f)));
            bar.gameObject.AddComponent<WendwayObstacle>();
            bar.transform.rotation = Quaternion.Euler(0, 45, 0);
            Engine.Play();
            // A new grid is scanned in two frames.
            Frames(2);
            var (before, queries) = (Cells(grid), Engine.Queries);
            Frames(5);
            Check.Equal(Engine.Queries, queries);
            bar.transform.rotation = Quaternion.Euler(0, -45, 0);
            Engine.Frame();
            Check.That(!Cells(grid).SequenceEqual(before));
            bar.enabled = false;
            Engine.Frame();
            Check.That(!Cells(grid).Contains(false));
            bar.enabled = true;
            UnityEngine.Object.Destroy(bar.gameObject);
            Engine.Frame();
            Check.That(Cells(grid).Contains(false));
            Engine.Frame();
            Check.That(!Cells(grid).Contains(false));
        }

        public static void ADoorBetweenTwoPostsIsFollowedByItself()
        {
            using var scene = new Scene();
            var (grid, gate) = (Grid(), Add<WendwayObstacle>());
            var door = Solid<BoxCollider>(Vector3.zero, new Vector3(1, 1, 6));
            gate.gameObject.Children.Add(door.gameObject);
            foreach (float z in new[] { -8, 8 })
            {
                gate.gameObject.Children.Add(Solid<BoxCollider>(At(0, z), new Vector3(1, 1, 10)).gameObject);
            }
            Engine.Play();
            foreach (var setOpen in new Action<bool>[]
            {
                isOpen => door.enabled = !isOpen,
                isOpen => door.isTrigger = isOpen,
                isOpen => door.gameObject.SetActive(!isOpen),
                isOpen => door.gameObject.layer = isOpen ? 0 : Obstacles,
                isOpen => door.transform.position = At(0, isOpen ? 6 : 0),
            })
            {
                foreach (bool isOpen in new[] { false, true, false })
                {
                    setOpen(isOpen);
                    Engine.Frame();
                    Check.Equal(grid.FindPath(At(-5, 0), At(5, 0)).Count > 0, isOpen);
                }
            }
            door.gameObject.AddComponent<WendwayObstacle>();
            int queries = Engine.Queries;
            Frames(5);
            Check.Equal(Engine.Queries, queries);
        }

        public static void ADestroyedObstacleLeavesNoWallThoughAScanSawItLast()
        {
            foreach (var scan in new Action<WendwayGrid>[]
            {
                _ => { },
                grid => grid.Rescan(new Bounds(Vector3.zero, Vector3.one * 20)),
                grid => grid.Rebuild(),
            })
            {
                using var scene = new Scene();
                var (grid, crate) = (Grid(), Ball(GridMode.Ground, At(-5, 0)));
                crate.AddComponent<WendwayObstacle>();
                Engine.Play();
                Engine.Frame();
                crate.transform.position = At(5, 0);
                UnityEngine.Object.Destroy(crate);
                scan(grid);
                Frames(2);
                Check.That(!Cells(grid).Contains(false));
            }
        }

        public static void ARescanLooksOnlyAtItsRegion()
        {
            using var scene = new Scene();
            var grid = Grid();
            Engine.Play();
            Engine.Frame();
            Ball(GridMode.Ground, At(-5, -5));
            Ball(GridMode.Ground, At(5, 5));
            int queries = Engine.Queries;
            grid.Rescan(new Bounds(At(-5, -5), Vector3.one * 2));
            grid.Rescan(new Bounds(At(500, 0), Vector3.one));
            Check.That(Engine.Queries - queries <= 16);
            Check.Equal(Cells(grid).Count(isOpen => !isOpen), 4);
            grid.Rescan(new Bounds(Vector3.zero, Vector3.one * float.PositiveInfinity));
            Check.Equal(Cells(grid).Count(isOpen => !isOpen), 8);
            Check.Throws<ArgumentException>(() => grid.Rescan(new Bounds(Vector3.one * float.NaN, Vector3.one)), "NaN");
        }

        public static void ASpriteKeepsItsDepthAndDoesNotTurn()
        {
            using var scene = new Scene();
            Grid(GridMode.Flat2D).transform.position = new Vector3(0, 0, 4);
            Solid<BoxCollider2D>(new Vector3(0, -2.1f, 9), new Vector3(1, 16, 1));
            Solid<BoxCollider2D>(Vector3.zero, Vector3.one * 50).isTrigger = true;
            var agent = Walker(new Vector3(-5, 0, -3), new Vector3(5, 0, 20));
            Engine.Play();
            var trail = Arrive(agent, new Vector3(5, 0, -3));
            Check.That(trail.Max(point => point.y) > 6 && trail.All(point => point.z == -3));
            Check.That(agent.transform.rotation == Quaternion.identity);
        }

        public static void AFlierGoesOverAWall()
        {
            using var scene = new Scene();
            Grid(GridMode.Volume);
            Solid<BoxCollider>(new Vector3(0, -3.1f, 0), new Vector3(1, 14, 30));
            var agent = Walker(new Vector3(-5, -4, 0), new Vector3(5, -2, 3));
            Engine.Play();
            Check.That(Arrive(agent, new Vector3(5, -2, 3)).All(point => Math.Abs(point.x) > 0.9f || point.y > 4.3f));
        }

        private static GameObject Ball(GridMode mode, Vector3 centre) =>
            mode == GridMode.Flat2D
                ? Solid<CircleCollider2D>(centre, Vector3.one * 2).gameObject
                : Solid<SphereCollider>(centre, Vector3.one * 2).gameObject;
    }
}
