using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Threading;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class SearcherTests
    {
        public static void ItAnswersAsTheMapDidWhenItWasShared()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("..#../..#..", FourWay);
            map.SetLink(At(1.5f, 0.5f), At(3.5f, 0.5f), 5);
            var (from, to, expected) = (At(0.5f, 0.5f), At(4.5f, 0.5f), map.FindNodePath(Cell(0, 0), Cell(4, 0)));
            using var shared = map.Share();
            map.SetOpen(Cell(1, 0), false);
            navigator.Dispose();

            using var searcher = new Searcher();
            var path = searcher.FindNodePath(shared, Cell(0, 0), Cell(4, 0));
            Check.Same(path.Nodes.ToArray(), expected.Nodes.ToArray());
            Check.Same(path.Links.ToArray(), new[] { 2 });
            Check.Equal(searcher.FindPath(shared, from, to).Cost, 7);
            var (points, nodes) = (new[] { to, At(1.5f, 1.5f) }, new[] { Cell(4, 0), Cell(0, 1) });
            Check.Equal(searcher.FindPathToAny(shared, from, points).Cost, 2);
            Check.Equal(searcher.FindNodePathToAny(shared, Cell(0, 0), nodes).Cost, 1);
            Check.Equal(searcher.FindPathToAny(shared, from, points, path), PathStatus.Found);
            Check.Equal(searcher.FindNodePathToAny(shared, Cell(0, 0), nodes, path), PathStatus.Found);
            Check.Equal(searcher.FindPathToAny(shared, from, points, new NavPoint[9]).Cost, 2);
            Check.Equal(searcher.FindNodePathToAny(shared, Cell(0, 0), nodes, new NavNode[9]).Count, 2);
            Check.That(searcher.FindPath(shared, from, to, new NavPoint[1]).IsTruncated);
            Check.That(searcher.FindNodePath(shared, Cell(0, 0), Cell(4, 0), nodes).IsTruncated);
            Check.Equal(
                (searcher.CopyLastPoints(points), searcher.CopyLastNodes(nodes), searcher.CopyLastLinks(default)),
                (4, 4, 1));
            Check.Equal(searcher.GetMovementRange(shared, Cell(0, 0), new PathOptions { CostLimit = 1 }).Length, 3);
            Check.Equal(searcher.CopyMovementRange(shared, Cell(0, 0), default), 8);
            Check.NoGarbage(1000, () => searcher.FindPath(shared, from, to, path));
        }

        public static void ItSaysWhatCanBeReachedAndAtWhatCost()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("...#.", FourWay);
            using var shared = map.Share();
            using var searcher = new Searcher();
            var (from, goals) = (At(0.5f, 0.5f), new[] { At(2.5f, 0.5f), At(4.5f, 0.5f) });
            Check.Equal(searcher.GetPathCost(shared, from, goals[0]), 2);
            Check.Same(searcher.GetPathCosts(shared, from, goals), new[] { 2, double.PositiveInfinity });
            Check.Equal(searcher.CopyPathCosts(shared, from, goals, default), 2);
            Check.That(searcher.IsConnected(shared, from, goals[0]) && !searcher.IsConnected(shared, from, goals[1]));
            for (ulong seed = 0; seed < 9; seed++)
            {
                Check.That(map.TryGetRandomPosition(from, 9, seed, out var expected));
                Check.That(searcher.TryGetRandomPosition(shared, from, 9, seed, out var found) && found == expected);
            }
            Check.That(!searcher.TryGetRandomPosition(shared, At(3.5f, 0.5f), 9, 0, out _));
        }

        public static void MisuseIsRefused()
        {
            using var navigator = new Navigator();
            using var shared = navigator.AddSquare(4, 4).Share();
            using var searcher = new Searcher();
            Refused(ErrorKind.OffMap, () => searcher.FindNodePath(shared, Cell(0, 0), Cell(9, 0)), "9");
            Check.Throws<ArgumentNullException>(() => searcher.FindPath(null!, default, default), "map");
            Check.That(!shared.IsDisposed && !searcher.IsDisposed);
            shared.Dispose();
            Check.Throws<ObjectDisposedException>(() => searcher.FindPath(shared, default, default), "SharedMap");
            searcher.Dispose();
            Check.Throws<ObjectDisposedException>(() => searcher.CopyLastLinks(default), "Searcher");
            Check.That(shared.IsDisposed && searcher.IsDisposed);
        }

        public static void ThreadsSearchOneMapWhileItIsEditedAndUntilItIsDisposedOf()
        {
            const int Threads = 4;
            using var navigator = new Navigator();
            var map = navigator.AddSquare(64, 64);
            using var shared = map.Share();
            using var busy = new CountdownEvent(Threads);
            var endings = new ConcurrentBag<Exception>();
            var threads = Enumerable.Range(0, Threads).Select(row => new Thread(() =>
            {
                using var searcher = new Searcher();
                var path = new NavPath();
                try
                {
                    for (var round = 0; ; round++)
                    {
                        searcher.FindNodePath(shared, Cell(0, row), Cell(63, row), path);
                        Check.Equal((path.Cost, path.Nodes[^1]), (63, Cell(63, row)));
                        _ = round == 300 && busy.Signal();
                    }
                }
                catch (Exception error)
                {
                    endings.Add(error);
                }
            })).ToList();
            threads.ForEach(thread => thread.Start());
            for (var frame = 0; !busy.IsSet && endings.IsEmpty; frame++)
            {
                map.FillOpen(Cell(30, 0), Cell(30, 63), frame % 2 == 1);
                navigator.Update(0.1f);
            }
            shared.Dispose();
            threads.ForEach(thread => thread.Join());
            Check.Same(endings.Where(error => error is not ObjectDisposedException), Array.Empty<Exception>());
            Check.Equal(endings.Count, Threads);
        }
    }
}
