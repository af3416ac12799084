using System;
using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class PathTests
    {
        public static void AnIndexAnswersAgainOnceAnUpdateHasMendedIt()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRows(new[] { ".#.", "...", "..." }, new GridRules { Moves = GridMoves.Four });
            NavNode from = new(0, 0), to = new(2, 0);
            map.BuildIndex();
            var path = map.FindNodePath(from, to);
            Check.That(path.Cost == 4 && path.Algorithm == PathAlgorithm.Indexed);

            map.BuildIndex(new IndexOptions { Weights = new[] { 1f, 2f }, MemoryLimitKiB = 64 });
            map.SetOpen(new NavNode(1, 1), false);
            Check.That(map.FindNodePath(from, to).Algorithm == PathAlgorithm.AStar);
            map.BuildIndex(new IndexOptions { Size = 2, KeepsOthers = true });
            navigator.Update(0);
            path = map.FindNodePath(from, to);
            Check.That(path.Cost == 6 && path.Algorithm == PathAlgorithm.Indexed);
            Check.That(map.GetIndexInfo() is { HasLabels: true, HasLandmarks: false, HasHierarchy: true, IsStale: true, MemoryBytes: > 0 });
            map.RemoveIndex();
            Check.That(map.GetIndexInfo() is null);
        }

        public static void AnIndexIsBuiltOnAnotherThreadWhileItsMapIsEdited()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRows(new[] { ".#.", "...", "..." }, new GridRules { Moves = GridMoves.Four });
            using var builder = map.CreateIndexBuilder(new IndexOptions { Weights = new[] { 1f, 2f } });
            Check.That(!builder.Step(0) && builder.Progress == 0);
            var build = System.Threading.Tasks.Task.Run(builder.Finish);
            map.SetOpen(new NavNode(1, 1), false);
            build.Wait();
            Check.That(builder.Step(0) && builder.Progress == 1);
            map.AdoptIndex(builder);
            builder.Dispose();
            Check.That(builder.IsDisposed && map.GetIndexInfo() is { NeedsMending: true });
            navigator.Update(0);
            var path = map.FindNodePath(new NavNode(0, 0), new NavNode(2, 0));
            Check.That(path.Cost == 6 && path.Algorithm == PathAlgorithm.Indexed);
        }

        public static void EachFormOfAQueryGivesTheSamePath()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw(".#../....", FourWay);
            map.SetPlacement(new GridPlacement { Space = WorldSpace.Flat, CellSize = 2 });
            var (path, points, nodes) = (new NavPath(), new NavPoint[4], new NavNode[5]);
            var bends = new[] { At(1, 1), At(1, 3), At(5, 3), At(5, 1) };
            var cells = new[] { Cell(0, 0), Cell(0, 1), Cell(1, 1), Cell(2, 1), Cell(2, 0) };
            var (goals, goalCells) = (new[] { At(7, 1), bends[3] }, new[] { Cell(3, 0), cells[4] });

            Check.Equal(map.FindPath(bends[0], bends[3], path), PathStatus.Found);
            Check.Same(path.Points.ToArray(), bends);
            Check.Same(path.Nodes.ToArray(), bends.Select(map.NodeAt));
            var info = map.FindPath(bends[0], bends[3], points, new PathOptions { Algorithm = PathAlgorithm.AStar });
            Check.Equal((info.Cost, info.Length, info.Algorithm), (4, 8, PathAlgorithm.AStar));
            Check.That(info.Expanded >= 4);
            Check.Same(points, bends);

            Check.Same(map.FindPathToAny(bends[0], goals).Points.ToArray(), bends);
            Check.Equal(map.FindPathToAny(bends[0], goals.AsSpan(0, 1), path), PathStatus.Found);
            Check.Near(path.Cost, 5);
            Check.Equal(map.FindPathToAny(bends[0], goals, points = new NavPoint[4]).Count, 4);
            Check.Same(points, bends);

            Check.Equal(map.FindNodePath(cells[0], cells[4], path), PathStatus.Found);
            Check.Same(path.Nodes.ToArray(), cells);
            Check.Same(map.FindNodePathToAny(cells[0], goalCells).Nodes.ToArray(), cells);
            Check.Equal(map.FindNodePathToAny(cells[0], goalCells.AsSpan(0, 1), path), PathStatus.Found);
            Check.Equal(path.Nodes[^1], Cell(3, 0));
            Check.Equal(map.FindNodePathToAny(cells[0], goalCells, nodes).Count, 5);
            Check.Same(nodes, cells);
        }

        public static void ABatchLaysItsPathsEndToEnd()
        {
            using var navigator = new Navigator();
            var (map, a, b) = (navigator.Draw("...#."), At(0.5f, 0.5f), At(2.5f, 0.5f));
            var queries = new PathQuery[] { new(a, b), new(a, At(4.5f, 0.5f)), new(b, a) };
            var (paths, points) = (new PathInfo[3], new NavPoint[4]);
            Check.Equal((queries[0].From, queries[0].To), (a, b));
            Check.Equal(map.FindPaths(queries, paths, points), 4);
            Check.Same(points, new[] { a, b, b, a });
            Check.Same(
                paths.Select(path => path.Status),
                new[] { PathStatus.Found, PathStatus.Unreachable, PathStatus.Found });
            Check.Equal(map.FindPaths(queries, paths, points.AsSpan(0, 3)), 4);
            Check.Same(paths.Select(path => path.IsTruncated), new[] { false, false, true });
            Check.NoGarbage(100, () => map.FindPaths(queries, paths, points));

            Refused(ErrorKind.BadValue, () => map.FindPaths(queries, new PathInfo[2], points), "3 queries");
            queries[1] = new PathQuery(a, At(9, 9));
            Refused(ErrorKind.OffMap, () => map.FindPaths(queries, paths, points), "queries[1]");
        }

        public static void AReusedPathKeepsNothingOfTheLastAnswer()
        {
            using var navigator = new Navigator();
            var (map, path) = (navigator.Draw("....#."), new NavPath());
            Action[] emptiers =
            {
                path.Clear,
                () => map.FindNodePath(Cell(0, 0), Cell(5, 0), path),
                () => Refused(ErrorKind.OffMap, () => map.FindNodePath(Cell(0, 0), Cell(9, 0), path)),
            };
            foreach (var empty in emptiers)
            {
                Check.Equal(map.FindNodePath(Cell(0, 0), Cell(3, 0), path), PathStatus.Found);
                empty();
                Check.Equal((path.Status, path.Points.Length, path.Nodes.Length), (PathStatus.Unreachable, 0, 0));
            }
        }

        public static void OverridesBandsAndSnappingApply()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("S...G#");
            var overrides =
                new[] { new CellOverride(Cell(1, 0), OverrideKind.Dearer, 5), new(Cell(2, 0), OverrideKind.Blocked) };
            Check.Equal(
                (overrides[0].Node, overrides[0].Kind, overrides[0].Cost), (Cell(1, 0), OverrideKind.Dearer, 5));
            Check.Near(map.Solve(new PathOptions { Overrides = overrides.AsMemory(0, 1) }).Cost, 9);
            Check.Equal(
                map.Solve(new PathOptions { Overrides = overrides.AsMemory(1) }).Status, PathStatus.Unreachable);
            Check.Near(map.Solve(new PathOptions { BandLeast = 1, BandMost = 3 }).Cost, 1);
            Check.Near(map.FindNodePath(Cell(0, 0), Cell(5, 0), new PathOptions { Snap = 1 }).Cost, 4);
        }

        public static void ASearchCanBeDrawn()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("S..G");
            map.Solve(new PathOptions { Algorithm = PathAlgorithm.AStar });
            var explored = map.GetExplored();
            var second = explored.Single(node => node.Node == Cell(1, 0));
            Check.Equal((second.IsClosed, second.Cost, second.Estimate), (true, 1, 2));
            Check.Equal(map.CopyExplored(default), explored.Length);
        }

        public static void ARequestIsSpreadOverUpdates()
        {
            using var navigator = new Navigator();
            navigator.SetSettings(new NavigatorSettings { Budget = 20 });
            Check.That(navigator.GetSettings() is { Budget: 20, Searches: 2 });
            var (map, path) = (navigator.AddHex(200, 2, HexLayout.PointyOdd), new NavPath());
            var request = map.RequestNodePath(Cell(0, 0), Cell(199, 0));
            var updates = 0;
            for (; updates < 1000 && request.Poll(path) == PathStatus.Pending; updates++)
            {
                Check.Equal(navigator.GetWorkload().Pending, 1);
                navigator.Update(0);
                Check.That(navigator.GetWorkload().Work > 0 && navigator.GetWorkload().Mending == 0);
            }
            Check.That(updates > 1 && path.Cost == 199 && path.Nodes.Length == 200);
            Refused(ErrorKind.StaleHandle, () => request.Poll(path));
        }

        public static void AnAnswerThatDoesNotFitIsNotLost()
        {
            using var navigator = new Navigator();
            var (map, points) = (navigator.Draw("...."), new[] { At(0.5f, 0.5f), At(3.5f, 0.5f) });
            var (request, cancelled) = (map.RequestPath(points[0], points[1]), map.RequestPath(points[1], points[0]));
            cancelled.Cancel();
            navigator.Update(0);
            Check.That(request.Poll(new NavPoint[1]).IsTruncated);
            var whole = new NavPoint[2];
            Check.Equal(navigator.CopyLastPoints(whole), 2);
            Check.Same(whole, points);
            Refused(ErrorKind.StaleHandle, cancelled.Cancel);
        }
    }
}
