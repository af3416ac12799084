using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    internal static class AgentTests
    {
        public static void ItsFieldsSetHowItMovesEvenOnTheWay()
        {
            using var scene = new Scene();
            Grid();
            var agent = Walker(new Vector3(-8.5f, 1, 0.5f), At(8.5f, 0.5f));
            agent.baseOffset = 1;
            Engine.Play();
            Engine.Frame();
            Check.That(agent.Velocity.magnitude < 0.5f && agent.transform.forward.z > 0.9f);
            Frames(60);
            Check.Near(agent.Velocity.x, 3.5, 0.01);
            Check.Near(agent.transform.forward.x, 1);
            (agent.speed, agent.stoppingDistance) = (1, 3);
            Frames(60);
            Check.Near(agent.Velocity.x, 1, 0.01);
            Arrive(agent, new Vector3(8.5f, 1, 0.5f));
            Check.That(Vector3.Distance(agent.transform.position, new Vector3(5.5f, 1, 0.5f)) < 0.05f);
        }

        public static void ItChasesATargetAndStopsWhenThatIsDestroyed()
        {
            using var scene = new Scene();
            Grid();
            var agent = Walker(At(-8, -8), At(0, 0));
            Engine.Play();
            for (int frame = 0; frame < 200; frame++)
            {
                agent.target!.position += At(0.04f, 0.02f);
                Engine.Frame();
            }
            Arrive(agent, At(8, 4));
            agent.target!.position = At(-8, 4);
            Frames(30);
            Engine.DestroyNow(agent.target.gameObject);
            Engine.Frame();
            Check.That(agent.Status == AgentStatus.Idle && agent.Velocity == Vector3.zero);
        }

        public static void ATargetThatPausesBetweenStepsIsArrivedAtOnce()
        {
            using var scene = new Scene();
            Grid();
            var agent = Walker(At(0, 0), At(1, 0));
            int arrivals = 0;
            agent.Arrived += () => arrivals++;
            Engine.Play();
            for (int step = 0; step < 5; step++)
            {
                Frames(90);
                agent.target!.position += At(0.05f, 0);
            }
            Check.Equal(arrivals, 1);
        }

        public static void ADestinationTakesEffectAtOnceAndStopEndsIt()
        {
            using var scene = new Scene();
            Grid();
            var agent = Walker(At(0, 0), At(-8, 0));
            Engine.Play();
            agent.SetDestination(At(5, 5));
            Check.Equal(agent.Status, AgentStatus.Moving);
            Frames(20);
            agent.Stop();
            var stopped = agent.transform.position;
            Frames(20);
            Check.That(agent.Status == AgentStatus.Idle && agent.transform.position == stopped && stopped.x > 0);
        }

        public static void AManualAgentLeavesItsTransformToTheGame()
        {
            using var scene = new Scene();
            Grid();
            Wall();
            var agent = Walker(At(-5, 0), At(5, 0));
            agent.manual = true;
            Engine.Play();
            Frames(30);
            Check.That(agent.transform.position == At(-5, 0) && agent.DesiredVelocity.magnitude > 0);
            var trail = Until(agent, () =>
            {
                agent.transform.position += agent.DesiredVelocity * Time.deltaTime;
                return agent.Status == AgentStatus.Arrived;
            });
            Check.That(trail.Max(point => point.z) > 6 && Vector3.Distance(trail.Last(), At(5, 0)) < 0.15f);
            Check.That(agent.transform.rotation == Quaternion.identity);
        }

        public static void ItWaitsForADoorToOpen()
        {
            using var scene = new Scene();
            Grid();
            var door = Solid<BoxCollider>(Vector3.zero, new Vector3(1, 1, 30)).gameObject;
            door.AddComponent<WendwayObstacle>();
            var (agent, refusals) = (Walker(At(-5, 0), At(5, 0)), 0);
            agent.NoPath += () => refusals++;
            Engine.Play();
            Frames(100);
            Check.Equal((agent.Status, refusals), (AgentStatus.NoPath, 1));
            door.SetActive(false);
            Arrive(agent, At(5, 0));
        }

        public static void TheGameAnimatesALink()
        {
            using var scene = new Scene();
            Vector3 near = At(-2.5f, 0.5f), far = At(2.5f, 0.5f);
            Grid().Built += map => map.SetLink(near.ToNavPoint(), far.ToNavPoint(), 5);
            Wall();
            var (agent, links) = (Walker(At(-5, 0), At(5, 0)), new List<(Vector3, Vector3)>());
            agent.waitAtLinks = true;
            agent.ReachedLink += (from, to) => links.Add((from, to));
            Engine.Play();
            Until(agent, () => links.Count > 0);
            agent.transform.position = Vector3.up * 5;
            Frames(10);
            Check.Equal(agent.transform.position, Vector3.up * 5);
            agent.FinishLink();
            Check.Equal(agent.transform.position, far);
            Arrive(agent, At(5, 0));
            Check.Same(links, new[] { (near, far) });
        }

        public static void TheFrameBudgetSpreadsASearch()
        {
            int FramesToSetOff(int budget)
            {
                using var scene = new Scene();
                var grid = Grid();
                (grid.nodeRadius, grid.frameBudget) = (0.1f, budget);
                // Terrain rules out jump points, which would need few nodes.
                grid.Built += map => map.SetGroundHeight(new NavNode(0, 0), 0.1f);
                Wall();
                var agent = Walker(At(-5, -5), At(5, -5));
                Engine.Play();
                return Until(agent, () => agent.Velocity != Vector3.zero).Count;
            }
            // The agent is five cells wide, so each cell that the search reaches costs many units.
            Check.Equal(FramesToSetOff(2_000_000), 1);
            Check.That(FramesToSetOff(10_000) > 10);
        }

        public static void QueriesAndSteadyFramesMakeNoGarbage()
        {
            using var scene = new Scene();
            var (grid, wall) = (Grid(), Wall().gameObject);
            wall.AddComponent<WendwayObstacle>();
            (grid.groundMask, grid.showExplored) = (1 << Ground, true);
            Solid<BoxCollider>(Vector3.down, new Vector3(30, 2, 30), Ground);
            var (agent, path, arrivals) = (Walker(At(-5, 0), At(5, 0)), new List<Vector3>(), 0);
            agent.speed = 10;
            agent.Arrived += () => agent.target!.position = At(++arrivals % 2 == 0 ? 5 : -5, 0);
            Walker(At(-8, 0), At(8, 0)).manual = true;
            Engine.Play();
            Check.NoGarbage(10_000, () => grid.FindPath(At(-5, 8), At(-3, 8), path));
            Check.Equal(path.Count, 2);
            Action frame = () =>
            {
                wall.transform.position = At(MathF.Sin(Time.time), -2.1f);
                Engine.Frame();
            };
            while (arrivals < 1 && Time.time < 30)
            {
                frame();
            }
            Check.NoGarbage(600, frame);
            Check.That(arrivals > 2);
        }
    }
}
