using System.Collections.Generic;
using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class AgentTests
    {
        public static void AFastAgentDoesNotOvershoot()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, -1, 11, 0, 10, 0, 11, 10);
            var agent = map.AddAgent(At(0, 0), new AgentOptions { Speed = 7 });
            agent.SetDestination(At(10, 10));
            foreach (var expected in new[] { At(7, 0), At(10, 4), At(10, 10), At(10, 10) })
            {
                navigator.Update(1);
                CheckNear(agent.GetState().Position, expected);
            }
            Check.Equal((agent.GetState().Status, agent.GetState().Velocity), (AgentStatus.Arrived, default));
        }

        public static void AnAgentStaysOnTheMeshEvenIfSentElsewhere()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 4, 2, 4, 0, 6, 2, 4, 2, 6, 6);
            var agent = map.AddAgent(At(1, 1), new AgentOptions { Speed = 0.25f });
            foreach (var (destination, ticks) in new[] { (At(5, 5), 20), (At(1, 1.9f), 30) })
            {
                agent.SetDestination(destination);
                for (var tick = 0; tick < ticks; tick++)
                {
                    navigator.Update(1);
                    Check.That(map.TryGetNearest(agent.GetState().Position, 1e-4f, out _));
                }
            }
            CheckNear(agent.GetState().Position, At(1, 1.9f));
        }

        public static void ReplanningDoesNotFlipBetweenRoutes()
        {
            using var navigator = new Navigator();
            var agent = navigator.Draw("...../..#../.....").AddAgent(At(0.5f, 1.5f));
            agent.SetDestination(At(4.5f, 1.5f));
            for (var tick = 0; tick < 40; tick++)
            {
                agent.Replan();
                navigator.Update(0.05f);
            }
            Check.Equal(agent.GetState().Status, AgentStatus.Arrived);
        }

        public static void AnAgentCanBeSteered()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw(".........");
            var agent = map.AddAgent(At(0.5f, 0.5f));
            Check.Equal(agent.GetState().Destination, null);
            agent.SetHeading(At(0, 2));
            Check.Equal(agent.GetState().Heading, At(0, 1));
            agent.SetOptions(new AgentOptions { Speed = 2, Manual = true }, null);
            agent.SetDestination(At(8.5f, 0.5f));
            Check.That(agent.GetState().IsPlanning);
            navigator.Update(0.1f);
            var state = agent.GetState();
            Check.Equal((state.Agent, state.Map, state.Destination), (agent, map, At(8.5f, 0.5f)));
            Check.Equal((state.Position, state.IsPlanning), (At(0.5f, 0.5f), false));
            CheckNear(state.DesiredVelocity, At(2, 0));
            Check.Same(agent.GetRemainingPath(), new[] { At(8.5f, 0.5f) });
            agent.SetPosition(At(1.25f, 0.5f));
            Check.Equal(agent.GetState().Position, At(1.25f, 0.5f));
            agent.Teleport(At(6, 0.5f));
            agent.Stop();
            Check.Equal((agent.GetState().Status, agent.GetState().Position), (AgentStatus.Idle, At(6, 0.5f)));
            Check.Equal(agent.CopyRemainingPath(default), 0);
        }

        public static void AnAgentGivesBackItsOptions()
        {
            using var navigator = new Navigator();
            var wading = new PathOptions { Partial = true, Weights = new[] { 1, 2.5f } };
            var agent = navigator.Draw("...").AddAgent(At(0.5f, 0.5f), new AgentOptions { Speed = 7 }, wading);
            agent.SetOptions(agent.GetOptions(), agent.GetPathOptions());
            var path = agent.GetPathOptions();
            Check.Equal((agent.GetOptions().Speed, path.Partial, path.Snap, path.Weights.Length), (7, true, null, 256));
            Check.Same(path.Weights.ToArray().Take(3), new[] { 1, 2.5f, 1 });
            agent.SetOptions(null, null);
            Check.That(agent.GetPathOptions() is { Partial: false, Weights: { IsEmpty: true } });
        }

        public static void AChaseArrivesOnce()
        {
            using var navigator = new Navigator();
            var (agent, arrivals) = (navigator.Draw("....").AddAgent(At(0.5f, 0.5f)), 0);
            Check.Equal(agent.GetDistanceLeft(), double.PositiveInfinity);
            for (var frame = 1; frame <= 60; frame++)
            {
                agent.Chase(At(1 + (frame / 60f), 0.5f));
                navigator.Update(1 / 60f);
                arrivals += navigator.TryNextEvent(out _) ? 1 : 0;
            }
            Check.Equal((arrivals, agent.GetState().Position), (1, At(2, 0.5f)));
            agent.SetDestination(At(3.5f, 0.5f));
            navigator.Update(0);
            Check.Equal(agent.GetDistanceLeft(), 1.5);
        }

        public static void AnAgentWaitsAtALink()
        {
            using var navigator = new Navigator();
            var (map, near, far) = (navigator.Draw("..#.."), At(1.5f, 0.5f), At(3.5f, 0.5f));
            var agent = map.AddAgent(At(0.5f, 0.5f), new AgentOptions { WaitAtLinks = true });
            agent.SetDestination(At(4.5f, 0.5f));
            Check.Equal(navigator.AwaitEvent().Kind, AgentEventKind.NoPath);
            map.SetLink(near, far, 2);
            var reached = navigator.AwaitEvent();
            Check.Equal(
                (reached.Agent, reached.Kind, reached.From, reached.To, reached.Error),
                (agent, AgentEventKind.ReachedLink, near, far, null));
            Check.Equal(agent.GetState().Status, AgentStatus.AtLink);
            agent.FinishLink();
            Check.Equal(navigator.AwaitEvent().Kind, AgentEventKind.Arrived);
            Check.That(!navigator.TryNextEvent(out _));
        }

        public static void EventsWaitUntilTheyAreReadAndAnyLossIsReported()
        {
            using var navigator = new Navigator();
            var agent = navigator.Draw("..").AddAgent(At(0.5f, 0.5f));
            for (var trip = 0; trip < 1100; trip++)
            {
                agent.SetDestination(At(1.5f - trip % 2, 0.5f));
                navigator.Update(5);
            }
            var kinds = new List<AgentEventKind>();
            while (navigator.TryNextEvent(out var happened))
            {
                kinds.Add(happened.Kind);
            }
            Check.Same(kinds, Enumerable.Repeat(AgentEventKind.Arrived, 1028).Append(AgentEventKind.EventsLost));
        }

        public static void AnUrgentRequestIsAnsweredFirst()
        {
            using var navigator = new Navigator();
            navigator.SetSettings(new NavigatorSettings { Budget = 50 });
            var (map, path) = (navigator.AddHex(200, 200, HexLayout.PointyOdd), new NavPath());
            var usual = map.RequestNodePath(Cell(0, 0), Cell(99, 0));
            var urgent = map.RequestNodePath(Cell(0, 0), Cell(199, 0), new PathOptions { Priority = 1 });
            while (urgent.Poll(path) == PathStatus.Pending)
            {
                navigator.Update(0);
            }
            Check.Equal((path.Cost, usual.Poll(new NavPath())), (199, PathStatus.Pending));
        }

        public static void AFailedSearchIsAnEvent()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("..../....");
            var agent = map.AddAgent(At(0.5f, 0.5f), null, new PathOptions { Algorithm = PathAlgorithm.JumpPoints });
            agent.SetDestination(At(3.5f, 0.5f));
            map.SetPassage(Cell(1, 0), Cell(2, 0), Passage.Wall);
            var failed = navigator.AwaitEvent();
            Check.Equal((failed.Kind, failed.Error), (AgentEventKind.Failed, ErrorKind.Unsupported));
        }

        public static void ACrowdIsReadInOneCall()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("...");
            var agents = Enumerable.Range(0, 3).Select(x => map.AddAgent(At(x + 0.5f, 0.5f))).ToArray();
            Check.Equal(navigator.CopyAgents(new AgentState[1]), 3);
            agents[1].Remove();
            var states = new AgentState[5];
            Check.Equal((navigator.CopyAgents(states), navigator.GetWorkload().Agents), (2, 2));
            Check.Same(states[..2].Select(state =>
                (state.Agent, state.Position.X)), new[] { (agents[0], 0.5f), (agents[2], 2.5f) });
        }

        public static void ACloneGoesOnAsTheOriginalDoes()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw(".........");
            var (agent, field) = (map.AddAgent(At(0.5f, 0.5f)), map.AddFlowField(new[] { Cell(0, 0) }));
            var request = map.RequestNodePath(Cell(0, 0), Cell(8, 0));
            agent.SetDestination(At(8.5f, 0.5f));
            using var clone = navigator.Clone();
            navigator.Update(1);
            Check.That(navigator.GetStateHash() != clone.GetStateHash());
            clone.Update(1);
            Check.Equal(navigator.GetStateHash(), clone.GetStateHash());
            navigator.Dispose();
            CheckNear(agent.In(clone).GetState().Position, At(4, 0.5f));
            Check.Equal(request.In(clone).Poll(new NavPath()), PathStatus.Found);
            Check.Equal((map.In(clone).GetInfo().Width, field.In(clone).GetCost(Cell(8, 0))), (9, 8));
            Check.Equal(field.In(clone).GetMap(), map.In(clone));
        }
    }
}
