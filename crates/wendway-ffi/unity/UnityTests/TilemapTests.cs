using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    internal static class TilemapTests
    {
        public static void TheCellsOfEachLayoutAreWhereTheTilesAre()
        {
            foreach (var (layout, size, swapsAxes, pitch, bottom) in new[]
            {
                (GridLayout.CellLayout.Rectangle, new Vector3(0.16f, 0.32f, 0), false, 0, -3),
                (GridLayout.CellLayout.Rectangle, new Vector3(1, 1, 0), false, 90, -3),
                (GridLayout.CellLayout.Isometric, new Vector3(1, 0.5f, 0), false, 0, -3),
                (GridLayout.CellLayout.Hexagon, new Vector3(0.866f, 1, 0), false, 0, -3),
                (GridLayout.CellLayout.Hexagon, new Vector3(0.866f, 1, 0), true, 0, -2),
            })
            {
                using var scene = new Scene();
                var grid = Add<WendwayTilemap>();
                var (floor, walls) = (Painted(-4, bottom, 5, 4), Painted(0, -9, 1, 2));
                (grid.floor, grid.walls) = (floor, new[] { walls });
                floor.SetTile(new Vector3Int(3, 3, 0), null);
                foreach (var tilemap in new[] { floor, walls })
                {
                    (tilemap.cellLayout, tilemap.cellSize, tilemap.SwapsAxes) = (layout, size, swapsAxes);
                    (tilemap.transform.position, tilemap.transform.rotation) =
                        (new Vector3(30, -7, 0), Quaternion.Euler(pitch, 0, 0));
                }
                Vector3 Middle(int x, int y) => layout == GridLayout.CellLayout.Hexagon
                    ? floor.CellToWorld(new Vector3Int(x, y, 0))
                    : (floor.CellToWorld(new Vector3Int(x, y, 0))
                        + floor.CellToWorld(new Vector3Int(x + 1, y + 1, 0))) / 2;
                Engine.Play();
                var map = grid.Map!.Value;
                foreach (var cell in map.GetNodes())
                {
                    var (x, y) = (cell.X - 4, cell.Y + bottom);
                    Check.Near(Vector3.Distance(map.PositionOf(cell).ToVector3(), Middle(x, y)), 0);
                    Check.Equal(map.IsOpen(cell), (x != 0 || y >= 2) && (x, y) != (3, 3));
                }
                Check.Equal(Engine.DrawGizmos().Count, map.GetInfo().NodeCount);
                Check.That(grid.FindPath(Middle(-3, -1), Middle(3, -1)).Count > 2);
                var agent = Walker(Middle(-3, -1), Middle(3, -1));
                agent.radius = 0.07f;
                Arrive(agent, Middle(3, -1));
            }
        }

        public static void OneTilemapIsBothFloorAndWallsByItsColliderTypes()
        {
            using var scene = new Scene();
            var (grid, level) = (Add<WendwayTilemap>(), Painted(0, 0, 3, 1));
            level.SetTile(new Vector3Int(1, 0, 0), new Tile { colliderType = Tile.ColliderType.None });
            (grid.floor, grid.walls) = (level, new[] { level });
            Engine.Play();
            Check.Same(Cells(grid), new[] { false, true, false });
        }

        public static void ARescanReadsChangedTilesAndGrowsTheGrid()
        {
            using var scene = new Scene();
            var (grid, walls) = (Add<WendwayTilemap>(), Painted(0, 0, 1, 1));
            walls.SetTile(new Vector3Int(3, 0, 2), new Tile());
            walls.IsSilent = true;
            grid.walls = new[] { walls };
            Engine.Play();
            Check.Same(Cells(grid), new[] { false, true, true, false });
            walls.SetTile(default, null);
            Check.NoGarbage(3, () => grid.Rescan(new BoundsInt(new Vector3Int(-9, -9, 0), new Vector3Int(11, 99, 1))));
            Check.Same(Cells(grid), new[] { true, true, true, false });
            walls.SetTile(new Vector3Int(-1, 0, 0), new Tile());
            grid.Rescan(new Vector3Int(-1, 0, 0));
            Check.Same(Cells(grid), new[] { false, true, true, true, false });
        }

        public static void ChangedTilesAreFollowedAtOnceOrWithNoEventWithinOneSweep()
        {
            foreach (bool isSilent in new[] { false, true })
            {
                using var scene = new Scene();
                var (grid, floor, walls) = (Add<WendwayTilemap>(), Painted(-30, -25, 30, 25), Painted(0, 0, 1, 1));
                (grid.floor, grid.walls, floor.IsSilent, walls.IsSilent) = (floor, new[] { walls }, isSilent, isSilent);
                // A sweep of these 3,000 cells takes three frames.
                int lag = isSilent ? 3 : 0, builds = 0;
                grid.Built += _ => builds++;
                Engine.Play();
                var map = grid.Map!.Value;
                map.SetOpen(new NavNode(1, 1), false);
                walls.SetTile(default, null);
                walls.SetTile(new Vector3Int(29, 24, 0), new Tile());
                walls.SetTile(new Vector3Int(99, 0, 0), new Tile());
                floor.SetTile(new Vector3Int(-30, -25, 0), null);
                floor.SetTile(new Vector3Int(-29, -24, 0), new Tile());
                Painted(5, 5, 6, 6);
                Frames(lag);
                var shut = new NavNode[] { new(0, 0), new(1, 1), new(59, 49) };
                Check.Same(map.GetNodes().Where(cell => !map.IsOpen(cell)), shut);
                Check.NoGarbage(3, () => Frames(3));

                floor.SetTile(new Vector3Int(30, 0, 0), new Tile());
                floor.SetTile(new Vector3Int(31, 0, 0), new Tile());
                Frames(isSilent ? 1 : 0);
                Check.Near(Length(grid.FindPath(new Vector3(28.5f, 0.5f, 0), new Vector3(31.5f, 0.5f, 0))), 3);
                Check.Equal(builds, 2);
                UnityEngine.Object.Destroy(walls.gameObject);
                Frames(5);
                Check.That(grid.Map.Value.IsOpen(new NavNode(59, 49)));
                grid.enabled = false;
                Check.That(!Tilemap.HasListeners);
            }
        }

        public static void AnObstacleShutsJustTheCellsThatItCovers()
        {
            using var scene = new Scene();
            var grid = Add<WendwayTilemap>();
            grid.floor = Painted(0, 0, 9, 9);
            var door = Solid<BoxCollider2D>(new Vector3(1.5f, 1.5f, 0), Vector3.one);
            var (ball, fence) =
                (Solid<CircleCollider2D>(new Vector3(7, 2, 0), Vector3.one * 1.5f), Add<CompositeCollider2D>());
            fence.Paths =
                new[] { new Vector2[] { new(0.5f, 5.5f), new(2.5f, 5.5f), new(2.5f, 7.5f), new(0.5f, 7.5f) } };
            Array.ForEach(
                new Component[] { door, ball, fence }, part => part.gameObject.AddComponent<WendwayObstacle>());
            Engine.Play();
            Check.Equal(Cells(grid).Count(isOpen => !isOpen), 1 + 4 + 8);
            door.transform.position = new Vector3(3.5f, 1.5f, 0);
            ball.enabled = fence.enabled = false;
            grid.Rescan(grid.floor.cellBounds);
            Engine.Frame();
            Check.Same(
                grid.Map!.Value.GetNodes().Where(cell => !grid.Map.Value.IsOpen(cell)), new[] { new NavNode(3, 1) });
        }

        public static void AGroupGoesOnFromASavedGame()
        {
            using var scene = new Scene();
            var (grid, goal) = (Add<WendwayTilemap>(), new Vector3(6.5f, 0.5f, 0));
            (grid.floor, grid.walls) = (Painted(-10, -10, 10, 10), new[] { Painted(0, -10, 1, 5) });
            var crate = Solid<BoxCollider2D>(new Vector3(-3, 7, 0), Vector3.one * 2).gameObject;
            crate.AddComponent<WendwayObstacle>();
            var group = new[] { -1.5f, 0.5f, 2.5f }.Select(y => Add<WendwayAgent>(new Vector3(-7.5f, y, 0))).ToArray();
            Engine.Play();
            WendwayAgent.MoveGroup(group, goal);
            Frames(30);
            var (bytes, mapId) = (grid.Map!.Value.Navigator.Save(), grid.Map.Value.Id);
            var saved = group.Select(agent => (agent, agent.Agent!.Value.Id)).ToList();
            crate.SetActive(false);
            grid.Rebuild();
            Array.ForEach(group, agent => agent.Stop());
            Frames(5);

            grid.Restore(bytes, mapId);
            saved.ForEach(member => member.agent.Resume(member.Id));
            Until(group[0], () => group.All(agent => agent.Status == AgentStatus.Arrived));
            Check.That(group.All(agent => Vector3.Distance(agent.transform.position, goal) < 2.5f));
            Check.Equal(Cells(grid).Count(isOpen => !isOpen), 15);
        }

        public static void BadTilemapsAreNamed()
        {
            foreach (var (spoil, error) in new (Action<WendwayTilemap>, string)[]
            {
                (grid => (grid.floor, grid.walls) = (null, Array.Empty<Tilemap>()), "set floor, walls or both"),
                (grid => grid.walls = new Tilemap[1], "empty slot"),
                (grid => grid.floor = Add<Tilemap>(), "has no tiles"),
                (grid => grid.floor!.SetTile(new Vector3Int(9000, 9000, 0), new Tile()), "stray tiles"),
                (grid => grid.walls[0] = grid.floor!, "Collider Type None"),
                (grid => grid.walls[0].transform.position = At(0.5f, 0), "under one Grid"),
                (grid => grid.floor!.transform.rotation = Quaternion.Euler(40, 0, 0), "tilted"),
            })
            {
                using var scene = new Scene();
                var grid = Add<WendwayTilemap>();
                (grid.floor, grid.walls) = (Painted(0, 0, 5, 5), new[] { Painted(2, 2, 3, 3) });
                spoil(grid);
                Engine.Play();
                Frames(3);
                grid.Rescan(default(Vector3Int));
                ExpectError(grid, error);
            }
        }

        /// <summary>A tilemap with tiles from a low corner up to a high one, which is left out.</summary>
        internal static Tilemap Painted(int left, int bottom, int right, int top)
        {
            var tilemap = Add<Tilemap>();
            for (int y = bottom; y < top; y++)
            {
                for (int x = left; x < right; x++)
                {
                    tilemap.SetTile(new Vector3Int(x, y, 0), new Tile());
                }
            }
            return tilemap;
        }
    }
}
