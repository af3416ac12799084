using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    /// <summary>Scenes that do as games do, with the components' default settings.</summary>
    internal static class GameTests
    {
        // Camera.ScreenToWorldPoint gives a click the z of the camera, and a sprite's z only sorts it.
        public static void InA2DGameNoDepthCounts()
        {
            foreach (bool usesTiles in new[] { false, true })
            {
                using var scene = new Scene();
                var map = usesTiles ? Dungeon() : (WendwayMap)Grid(GridMode.Flat2D);
                map.transform.position = new Vector3(0, 0, 4);
                Solid<BoxCollider2D>(new Vector3(6, -6, 0), Vector3.one * 2).gameObject.AddComponent<WendwayObstacle>();
                var hero = Add<WendwayAgent>(new Vector3(-7.5f, -5.5f, -1));
                var (archer, tower) = (Add<WendwayAgent>(new Vector3(7.5f, 7.5f, 2)), new Vector3(6, -6, -10));
                (archer.stoppingRadius, archer.target) = (3, Marker(tower));
                int refusals = 0;
                archer.NoPath += () => refusals++;
                Engine.Play();
                hero.SetDestination(new Vector3(3.5f, 0.5f, -10));
                Arrive(hero, new Vector3(3.5f, 0.5f, -1));
                Until(archer, () => archer.Status != AgentStatus.Moving);
                Check.Equal((archer.Status, refusals), (AgentStatus.Arrived, 0));
                Check.Near(Vector3.Distance(archer.transform.position, new Vector3(6, -6, 2)), 3, 0.2);

                hero.SetPath(new[] { new Vector3(3.5f, 2.5f, -10), new Vector3(5.5f, 2.5f, -10) });
                Arrive(hero, new Vector3(5.5f, 2.5f, -1));
                var camp = new Vector3(4.5f, 6.5f, -10);
                WendwayAgent.MoveGroup(new[] { hero, archer }, camp);
                Until(hero, () => (hero.Status, archer.Status) == (AgentStatus.Arrived, AgentStatus.Arrived));
                Check.Near(Vector3.Distance(archer.transform.position, new Vector3(camp.x, camp.y, 2)), 3, 0.2);
                var inWall = new Vector3(6.5f, -5.5f, -10);
                Check.That(map.FindPath(hero.transform.position, inWall).Count > 1);
                hero.transform.position = inWall;
                Engine.Frame();
                Check.Near(Vector3.Distance(hero.transform.position, inWall), 1.2, 0.3);
            }
        }

        public static void MonstersRerouteAsThePlayerBuildsAndDigs()
        {
            using var scene = new Scene();
            var (map, lair) = (Dungeon(), new Vector3(7.5f, -7.5f, 0));
            var pack = new[] { -7.5f, -5.5f, -3.5f }.Select(y => Walker(new Vector3(-7.5f, y, 0), lair)).ToArray();
            Engine.Play();
            Frames(30);
            for (int y = 5; y < 10; y++)
            {
                map.walls[0].SetTile(new Vector3Int(0, y, 0), new Tile());
            }
            Until(pack[0], () => pack.All(monster => monster.Status == AgentStatus.NoPath));
            map.walls[0].SetTile(new Vector3Int(0, -8, 0), null);
            Until(pack[0], () => pack.All(monster => Vector3.Distance(monster.transform.position, lair) < 2.5f));
        }

        public static void GuardsChaseThePlayerThroughADoorAndAPause()
        {
            using var scene = new Scene();
            var (navmesh, door) = (BakedFloor(), Solid<BoxCollider>(new Vector3(0, 1, 8), new Vector3(0.3f, 2, 4.4f)));
            Wall();
            door.gameObject.AddComponent<WendwayObstacle>();
            var player = Solid<CharacterController>(new Vector3(6, 1, -6), Vector3.one).transform;
            var guards = new[] { -6f, -4, -2 }.Select(z =>
            {
                var guard = Solid<CapsuleCollider>(new Vector3(-6, 1, z), Vector3.one).gameObject;
                var agent = guard.AddComponent<WendwayAgent>();
                (agent.baseOffset, agent.target, agent.stoppingDistance) = (1, player, 1.5f);
                return agent;
            }).ToArray();
            Engine.Play();
            Until(guards[0], () => guards.All(guard => guard.Status == AgentStatus.NoPath));
            door.transform.position += Vector3.up * 3;
            Frames(90);
            var paused = guards.Select(guard => guard.transform.position).ToList();
            for (int frame = 0; frame < 9; frame++)
            {
                Engine.Frame(0);
            }
            Check.Same(guards.Select(guard => guard.transform.position), paused);
            Until(guards[0], () =>
            {
                player.position += Vector3.forward * (player.position.z < 0 ? 0.02f : 0);
                return guards.All(guard => Vector3.Distance(guard.transform.position, player.position) < 3);
            });
            Check.That(guards.All(guard => guard.transform.position is { x: > 0.5f, y: > 0.99f and < 1.01f }));

            var stored = navmesh.ToFile();
            (navmesh.file, navmesh.colliderMask) = (new TextAsset(stored), 0);
            navmesh.Rebuild();
            guards[0].SetDestination(At(-6, -6));
            guards[0].stoppingDistance = 0.1f;
            Arrive(guards[0], new Vector3(-6, 1, -6));
        }

        // A tilemap's collider takes in the tiles that a script has painted only at the end of the frame.
        public static void ALevelThatIsGeneratedInTheFirstFrameIsSeenAsThatFrameEnds()
        {
            using var scene = new Scene();
            var (sprites, baked) = (Grid(GridMode.Flat2D), BakedFloor());
            var (placeholder, wall) = (Wall(), Solid<BoxCollider2D>(Vector3.zero, Vector3.one));
            wall.enabled = false;
            Engine.Play();
            UnityEngine.Object.Destroy(placeholder.gameObject);
            Engine.Frame();
            wall.enabled = true;
            Engine.Frame();
            Check.Equal(Cells(sprites).Count(isOpen => !isOpen), 4);
            Check.Near(Length(baked.FindPath(At(-5, 0), At(5, 0))), 10);
        }

        public static void AGameThatIsLoadedInTheFirstFrameIsNotBakedOver()
        {
            using var scene = new Scene();
            var (navmesh, door) = (BakedFloor(), Wall());
            Engine.Play();
            navmesh.Restore(navmesh.Map!.Value.Navigator.Save(), navmesh.Map.Value.Id);
            var loaded = navmesh.Map.Value.Navigator;
            UnityEngine.Object.Destroy(door.gameObject);
            Frames(3);
            Check.That(!loaded.IsDisposed);
        }

        public static void AMistakeInABuiltHandlerIsTheMapsAndStopsNoAgent()
        {
            using var scene = new Scene();
            var (grid, agent) = (Grid(), Walker(At(0, 0), At(5, 0)));
            grid.Built += map => map.SetLink(default, At(500, 0).ToNavPoint(), 1);
            Engine.Play();
            Engine.Frame();
            ExpectError(grid, "off the map");
            Check.Equal(agent.Status, AgentStatus.Moving);
        }

        /// <summary>A floor of 20 by 20 tiles round the origin, with a wall up the middle as far as y = 5.</summary>
        private static WendwayTilemap Dungeon()
        {
            var map = Add<WendwayTilemap>();
            map.floor = TilemapTests.Painted(-10, -10, 10, 10);
            map.walls = new[] { TilemapTests.Painted(0, -10, 1, 5) };
            return map;
        }
    }
}
