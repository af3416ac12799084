using System.Linq;
using UnityEngine;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    /// <summary>The package's sample, and the scripts in docs/unity.md.</summary>
    internal static class SampleTests
    {
        public static void TheSampleRunsFromAnEmptyScene()
        {
            using var scene = new Scene();
            var level = Add<Samples.SampleLevel>();
            Engine.Play();
            var route = level.gameObject.Components.OfType<Samples.StartAndEnd>().Single();
            var (agent, ball) = (route.character!, Engine.Objects.Single(found => found.name == "Ball").transform);
            var trail = Until(agent, () =>
            {
                Check.That(Vector3.Distance(agent.transform.position, ball.position) > 1.5f && route.Path.Count > 1);
                return agent.Status == AgentStatus.Arrived;
            });
            Check.That(Vector3.Distance(trail[0], route.start!.position) < 0.6f
                && Vector3.Distance(trail.Last(), route.end!.position) < 0.6f);
            Check.That(trail.Max(point => point.y) > 1.2f);
            Check.That(Engine.Objects.All(made => made.layer != 31));
        }

        public static void TheSampleSaysWhatItLacks()
        {
            using var scene = new Scene();
            var route = Add<Samples.StartAndEnd>();
            Engine.Play();
            Frames(5);
            ExpectError(route, "needs a map");
        }

        public static void TheManualsPathfinder()
        {
            using var scene = new Scene();
            var script = Add<Pathfinder>();
            (script.grid, script.start, script.end) = (Grid(), Marker(At(-5, 0)), Marker(At(5, 0)));
            Wall();
            Engine.Play();
            Engine.Frame();
            Check.That(script.path.Max(point => point.z) > 6);
        }

        public static void TheManualsPatrol()
        {
            using var scene = new Scene();
            Grid();
            var script = Add<Patrol>();
            (script.agent, script.posts) =
                (script.gameObject.AddComponent<WendwayAgent>(), new[] { Marker(At(5, 0)), Marker(At(0, 5)) });
            Engine.Play();
            foreach (var post in script.posts.Concat(script.posts))
            {
                Until(script.agent, () => Vector3.Distance(script.transform.position, post.position) < 0.15f);
            }
            Check.That(script.transform.position.z > 4.8f);
        }

        public static void TheManualsQuickSave()
        {
            using var scene = new Scene();
            var script = Add<QuickSave>();
            (script.grid, script.hero) = (Grid(), Add<WendwayAgent>(At(-8, 0)));
            Engine.Play();
            script.hero.SetDestination(At(8, 0));
            Frames(30);
            var then = script.hero.transform.position;
            script.Save();

            // A rebuild makes a new navigator, as a new run of the game would.
            script.grid.Rebuild();
            script.hero.SetDestination(At(-8, -8));
            Frames(30);
            script.Load();
            Check.That(script.hero.transform.position == then);
            Arrive(script.hero, At(8, 0));
            Check.Equal(script.grid.Map!.Value.Navigator.GetWorkload().Agents, 1);
        }

        public static void TheManualsOwnMover()
        {
            using var scene = new Scene();
            Grid();
            Wall();
            var agent = Walker(At(-5, 0), At(5, 0));
            agent.gameObject.AddComponent<OwnMover>().agent = agent;
            Engine.Play();
            Arrive(agent, At(5, 0));
            Check.That(agent.manual);
        }
    }
}
