using System;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class GarbageTests
    {
        private const int Rounds = 10_000;

        public static void TheCheckSeesGarbage() =>
            Check.Throws<InvalidOperationException>(
                () => Check.NoGarbage(1, () => GC.KeepAlive(new object())), "allocated");

        public static void QueriesMakeNone()
        {
            using var navigator = new Navigator();
            var (map, path, points) = (navigator.Draw(".#./.r."), new NavPath(), new NavPoint[8]);
            var (from, to) = (At(0.5f, 0.5f), At(2.5f, 0.5f));
            var options = new PathOptions
            {
                Weights = new[] { 1, 2f },
                Overrides = new[] { new CellOverride(Cell(0, 1), OverrideKind.NoStop) },
            };
            var (sight, field) = (new SightOptions { BlockedBy = new byte[] { 1 } }, map.AddFlowField(new NavNode[1]));
            Check.NoGarbage(Rounds, () => map.FindPath(from, to, points));
            Check.NoGarbage(Rounds, () => map.FindPath(from, to, path, options));
            Check.Equal((points[3], path.Points[3]), (to, to));
            Check.NoGarbage(Rounds, () => map.Raycast(from, to, out _, sight));
            var (hiding, cells) = (new PathOptions { Aim = PathAim.Hide, Sight = sight }, new NavNode[6]);
            Check.NoGarbage(Rounds, () => map.FindPath(from, to, points, hiding));
            Check.NoGarbage(Rounds, () => map.CopyFieldOfView(default, cells, null, sight));
            Check.NoGarbage(Rounds, () => field.TryGetStep(to, out _));
            Check.NoGarbage(Rounds, () => field.TryGetNext(map.NodeAt(to), out _));
            Check.NoGarbage(Rounds, () =>
            {
                var request = map.RequestPath(to, from);
                navigator.Update(0);
                request.Poll(path);
            });
            Check.Equal(path.Points[3], from);
        }

        public static void FramesMakeNone()
        {
            using var navigator = new Navigator();
            var agent = navigator.Draw("....").AddAgent(At(0.5f, 0.5f));
            var (states, points, arrivals) = (new AgentState[4], new NavPoint[4], 0);
            agent.SetDestination(At(3.5f, 0.5f));
            Check.NoGarbage(Rounds, () =>
            {
                navigator.Update(0.3f);
                navigator.CopyAgents(states);
                agent.CopyRemainingPath(points);
                while (navigator.TryNextEvent(out var happened))
                {
                    arrivals++;
                    happened.Agent.SetDestination(At(4 - agent.GetState().Position.X, 0.5f));
                }
            });
            Check.That(arrivals > 1000 && states[0].Agent == agent);
        }
    }
}
