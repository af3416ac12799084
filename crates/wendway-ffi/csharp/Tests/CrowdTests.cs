using System;
using System.Linq;
using System.Numerics;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class CrowdTests
    {
        private const float Radius = 0.4f, Tick = 1 / 30f;
        private static readonly NavPoint West = At(2.5f, 10.5f), Middle = At(10.5f, 10.5f), East = At(17.5f, 10.5f);

        public static void TwoAgentsPassHeadOn()
        {
            using var navigator = new Navigator();
            var map = Field(navigator);
            var (one, other) = (Avoider(map, West), Avoider(map, East));
            one.SetDestination(East);
            other.SetDestination(West);
            for (var frame = 0; frame < 240; frame++)
            {
                navigator.Update(Tick);
                Check.That(Distance(one, other.GetState().Position) > 0.94f * 2 * Radius);
            }
            Check.That(Distance(one, East) < Radius && Distance(other, West) < Radius);
        }

        public static void AGroupGathersOrKeepsItsFormation()
        {
            using var navigator = new Navigator();
            var map = Field(navigator);
            float[] columns = { 4.5f, 7.5f, 10.5f, 13.5f };
            var group = columns.Select(x => Avoider(map, At(x, 2.5f))).ToArray();
            navigator.MoveGroup(group, At(9, 8.5f), new GroupOptions { KeepFormation = true });
            Check.That(group.Zip(columns, (agent, x) => NearestOnTheWay(agent, At(x, 8.5f))).Max() < Radius);
            Check.NoGarbage(10, () => navigator.MoveGroup(group, At(10, 16)));
            for (var frame = 0; frame < 300; frame++)
            {
                navigator.Update(Tick);
            }
            Check.That(group.All(agent => agent.GetState().Status == AgentStatus.Arrived));
            Check.That(group.All(agent => Distance(agent, At(10, 16)) < 2));
        }

        public static void ADiscIsAvoidedByThoseWhoseMaskHasItsLayer()
        {
            const uint Top = 1u << 31;
            using var navigator = new Navigator();
            var map = Field(navigator);
            map.AddDisc(default, new DiscOptions { Radius = 1, AvoidanceLayers = Top }).Move(Middle);
            foreach (var mask in new[] { Top, ~Top })
            {
                var agent = Avoider(map, West, mask);
                Check.Equal(agent.GetOptions().AvoidanceMask, mask);
                agent.SetDestination(East);
                var nearest = NearestOnTheWay(agent, Middle);
                Check.That(mask == Top ? nearest > 0.94f * (1 + Radius) : nearest < 0.1f);
                agent.Remove();
            }
        }

        public static void AnAgentIsStuckUntilADiscIsRemoved()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw(".........");
            var (agent, disc) = (Avoider(map, At(0.5f, 0.5f)), map.AddDisc(At(4.5f, 0.5f)));
            agent.SetDestination(At(8.5f, 0.5f));
            Check.Equal((navigator.AwaitEvent().Kind, agent.GetState().IsStuck), (AgentEventKind.Stuck, true));
            disc.Remove();
            Check.Equal((navigator.AwaitEvent().Kind, agent.GetState().IsStuck), (AgentEventKind.Arrived, false));
            Refused(ErrorKind.StaleHandle, disc.Remove);
        }

        public static void AnAgentFollowsAGivenPath()
        {
            using var navigator = new Navigator();
            var agent = Field(navigator).AddAgent(At(2.5f, 2.5f));
            agent.SetPath(new[] { West, Middle, At(10.5f, 2.5f) });
            Check.That(NearestOnTheWay(agent, Middle) < 0.1f);
            CheckNear(agent.GetState().Position, At(10.5f, 2.5f));
        }

        public static void ADiscIsAHandleOfOneNavigator()
        {
            using var navigator = new Navigator();
            var disc = Field(navigator).AddDisc(Middle);
            using var clone = navigator.Clone();
            Check.That(disc == NavDisc.FromId(disc.Navigator, disc.Id) && disc != disc.In(clone));
            disc.In(clone).Remove();
            disc.Move(West, At(1, 0));
            Refused(ErrorKind.StaleHandle, () => disc.In(clone).Move(West));
            Refused(ErrorKind.StaleHandle, () => NavMap.FromId(navigator, disc.Id).Remove());
            Check.Throws<InvalidOperationException>(() => default(NavDisc).Remove(), "AddDisc");
        }

        public static void BadInputIsRefused()
        {
            using var navigator = new Navigator();
            var map = Field(navigator);
            var (agent, stranger) = (Avoider(map, West), Avoider(Field(navigator), West));
            using var clone = navigator.Clone();
            Refused(ErrorKind.BadValue, () => map.AddAgent(West, new AgentOptions { Avoidance = true }), "radius");
            Refused(ErrorKind.BadValue, () => map.AddAgent(West, new AgentOptions { AvoidancePriority = 256 }), "255");
            Refused(ErrorKind.BadValue, () => map.AddDisc(West, new DiscOptions { Radius = 0 }), "radius");
            Refused(ErrorKind.BadValue, () => map.AddDisc(West).Move(West, At(float.NaN, 0)));
            Refused(ErrorKind.BadValue, () => agent.SetPath(default), "at least one point");
            Refused(ErrorKind.BadValue, () => navigator.MoveGroup(new[] { agent, stranger }, East), "one map");
            Refused(ErrorKind.StaleHandle, () => navigator.MoveGroup(new[] { agent, agent.In(clone) }, East));
            Check.Throws<InvalidOperationException>(() => navigator.MoveGroup(new[] { agent, default }, East));
            Check.Equal(agent.GetState().Status, AgentStatus.Idle);
        }

        private static NavMap Field(Navigator navigator) =>
            navigator.Draw(string.Join("/", Enumerable.Repeat(new string('.', 20), 20)));

        private static NavAgent Avoider(NavMap map, NavPoint at, uint mask = uint.MaxValue) =>
            map.AddAgent(at, new AgentOptions { Radius = Radius, Avoidance = true, AvoidanceMask = mask });

        private static float Distance(NavAgent agent, NavPoint point) =>
            Vector3.Distance(agent.GetState().Position, point);

        /// <summary>Updates until an agent arrives, and returns the nearest that it came to a point.</summary>
        private static float NearestOnTheWay(NavAgent agent, NavPoint point)
        {
            var nearest = Distance(agent, point);
            for (var frame = 0; agent.GetState().Status != AgentStatus.Arrived; frame++)
            {
                Check.That(frame < 600);
                agent.Navigator.Update(Tick);
                nearest = Math.Min(nearest, Distance(agent, point));
            }
            return nearest;
        }
    }
}
