using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class DistanceTests
    {
        public static void CostsAreInfiniteWhereThereIsNoWay()
        {
            using var navigator = new Navigator();
            var (map, from) = (navigator.Draw("..r.#."), At(0.5f, 0.5f));
            var (goals, wading) = (new[] { At(3.5f, 0.5f), At(5.5f, 0.5f) }, new PathOptions { Weights = new[] { 1, 3f } });
            Check.Equal((map.GetPathCost(from, goals[0]), map.GetPathCost(from, goals[0], wading)), (3, 5));
            Check.Equal(map.GetPathCost(from, goals[1]), double.PositiveInfinity);
            Check.Same(map.GetPathCosts(from, goals, wading), new[] { 5, double.PositiveInfinity });
            var first = new double[1];
            Check.Equal((map.CopyPathCosts(from, goals, first), first[0]), (2, 3));
            Check.That(map.IsConnected(from, goals[0]) && !map.IsConnected(from, goals[1]));
        }

        public static void RandomPositionsCanBeReached()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("...#.");
            float[] Picks(float distance) => Enumerable.Range(0, 50)
                .Select(seed => map.TryGetRandomPosition(At(0.5f, 0.5f), distance, (ulong)seed << 40, out var at) ? at.X : -1)
                .Distinct().OrderBy(x => x).ToArray();
            Check.Same(Picks(float.PositiveInfinity), new[] { 0.5f, 1.5f, 2.5f });
            Check.Same(Picks(1.2f), new[] { 0.5f, 1.5f });
            Check.That(!map.TryGetRandomPosition(At(3.5f, 0.5f), 9, 1, out _));
        }

        public static void AMovementAreaEndsAtTheCostLimit()
        {
            using var navigator = new Navigator();
            var (map, options) = (navigator.AddRectangles(0, 0, 10, 10), new PathOptions { CostLimit = 2 });
            var corners = map.GetMovementArea(At(5, 5), options);
            Check.Near(corners.Max(corner => corner.Position.X), 7, 0.01);
            Check.Near(corners.Min(corner => corner.Position.Y), 3, 0.01);
            Check.Equal(map.CopyMovementArea(At(5, 5), default, options), corners.Length);
            Refused(ErrorKind.Unsupported, () => navigator.Draw(".").GetMovementArea(At(0.5f, 0.5f)), "only a mesh");
        }

        public static void AFieldOnAMeshWeighsItsGoals()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 10, 2, 20, 0, 22, 2);
            var goals = new[] { new FlowGoal(At(1, 1)), new FlowGoal(At(9, 1), 4) };
            Check.Equal((goals[1].Position, goals[1].Cost), (At(9, 1), 4));
            var field = map.AddFlowFieldAt(goals);
            Check.That(field.TryGetStep(At(6, 1), out var step) && !step.IsLink);
            Check.Near(step.Cost, 5);
            CheckNear(step.Next, At(1, 1));
            CheckNear(step.Direction, At(-1, 0));
            Check.That(!field.TryGetStep(At(21, 1), out _));
            Refused(ErrorKind.BadValue, () => map.AddFlowFieldAt(new[] { new FlowGoal(At(1, 1), -1) }), "cost");
        }
    }
}
