using System;
using System.Collections.Generic;
using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class BadInputTests
    {
        public static void BadNumbersAreRefused()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("S.G");
            var agent = map.AddAgent(At(0.5f, 0.5f));
            var hash = navigator.GetStateHash();
            foreach (var bad in new[] { float.NaN, float.NegativeInfinity })
            {
                Refused(ErrorKind.BadValue, () => navigator.Update(bad));
                Refused(ErrorKind.BadValue, () => map.FindPath(At(bad, 0), At(1, 0)));
                Refused(ErrorKind.BadValue, () => agent.SetDestination(At(0, bad)));
                Refused(ErrorKind.BadValue, () => agent.SetOptions(new AgentOptions { Speed = bad }, null), "speed");
                Refused(ErrorKind.BadValue, () => map.Solve(new PathOptions { Snap = bad }), "snap");
                Refused(ErrorKind.BadValue, () => map.Solve(new PathOptions { Weights = new[] { 1, bad } }), "kind 1");
            }
            Refused(ErrorKind.OffMap, () => map.IsOpen(Cell(-1, 0)));
            Refused(ErrorKind.BadValue, () => navigator.AddHex(1, 1, (HexLayout)(-1)));
            Refused(ErrorKind.BadValue, () => navigator.AddSquare(int.MaxValue, int.MaxValue));
            Refused(ErrorKind.BadValue, () => navigator.SetSettings(new NavigatorSettings { Searches = 65 }));
            Refused(ErrorKind.Unsupported, () => map.Solve(new PathOptions { Algorithm = PathAlgorithm.Shortest }));
            Check.Equal(navigator.GetStateHash(), hash);
        }

        public static void ANegativeNumberIsNotTakenForAHugeOrAnUnsetOne()
        {
            using var navigator = new Navigator();
            Check.Throws<ArgumentOutOfRangeException>(() => navigator.AddSquare(1, -1), "height");
            Check.Throws<ArgumentOutOfRangeException>(() => navigator.AddVoxel(1, 1, -1), "depth");
            Check.Throws<ArgumentOutOfRangeException>(() => _ = new NavigatorSettings { Budget = -1 }, "Budget");
            Check.Throws<ArgumentOutOfRangeException>(() => _ = new PathOptions { Snap = -1 }, "Snap");
        }

        public static void NullIsRefusedByName()
        {
            using var navigator = new Navigator();
            var map = navigator.AddSquare(1, 1);
            var request = map.RequestNodePath(default, default);
            foreach (var (name, action) in new (string, Action)[]
            {
                ("rows", () => navigator.AddRows(null!)),
                ("rows", () => navigator.AddRows(new string[1])),
                ("floors", () => navigator.AddOutlines(null!)),
                ("obstacles", () => navigator.AddOutlines(Array.Empty<NavPoint[]>(), new NavPoint[1][])),
                ("Terrain", () => navigator.ReadMap(default, new ReadOptions { Terrain = new string[1] })),
                ("others", () => navigator.ReadMap(default, null, new Dictionary<string, byte[]> { ["a"] = null! })),
                ("settings", () => navigator.SetSettings(null!)),
                ("path", () => navigator.LoadMap(null!)),
                ("path", () => map.Save(null!)),
                ("path", () => map.FindPath(default, default, (NavPath)null!)),
                ("path", () => request.Poll((NavPath)null!)),
                ("placement", () => map.SetPlacement(null!)),
                ("clone", () => map.In(null!)),
                ("navigator", () => NavAgent.FromId(null!, 1)),
                ("source", () => navigator.CopyFrom(null!)),
            })
            {
                Check.Equal(Check.Throws<ArgumentNullException>(action).ParamName, name);
            }
        }

        public static void SpansOfTheWrongLengthAreRefused()
        {
            using var navigator = new Navigator();
            var (map, last) = (navigator.AddSquare(2, 2), Cell(1, 1));
            Refused(ErrorKind.BadValue, () => map.SetOpenCells(default, last, new bool[3]));
            Refused(ErrorKind.BadValue, () => map.SetKinds(default, last, new byte[5]));
            Refused(ErrorKind.BadValue, () => map.SetGroundHeights(default, last, default));
            var tooMany = new PathOptions { Weights = Enumerable.Repeat(1f, 257).ToArray() };
            Refused(ErrorKind.BadValue, () => map.FindNodePath(default, last, tooMany), "256");
            foreach (var indices in new[] { new[] { 0, 1 }, new[] { 0, 1, 4 }, new[] { 0, 1, -1 } })
            {
                Refused(ErrorKind.BadValue, () =>
                    navigator.AddMesh(new MeshFaces { Vertices = Rectangle(0, 0, 1, 1), Indices = indices }));
            }
        }

        public static void TextIsNeverCutShortOrChanged()
        {
            using var navigator = new Navigator();
            Check.Throws<ArgumentException>(() => navigator.AddRows(new[] { "..\0#" }), "NUL");
            Check.Throws<ArgumentException>(() => navigator.LoadMap("level\0.wway"), "NUL");
            Check.Throws<ArgumentException>(() => navigator.LoadMap("half\ud800.wway"));
        }

        public static void AHandleWorksOnlyWhileItNamesSomethingInItsNavigator()
        {
            using Navigator navigator = new(), other = new();
            var (map, foreign) = (navigator.AddSquare(1, 1), other.AddSquare(1, 1));
            var agent = map.AddAgent(map.PositionOf(default));
            using var clone = navigator.Clone();
            Refused(ErrorKind.StaleHandle, () => map.In(other).GetInfo());
            Refused(ErrorKind.StaleHandle, () => map.ReplaceWith(foreign), "another navigator");
            Refused(ErrorKind.StaleHandle, () => map.ReplaceWith(map.In(clone)), "another navigator");
            map.Remove();
            navigator.AddSquare(1, 1).AddAgent(At(0.5f, 0, 0.5f));
            Refused(ErrorKind.StaleHandle, map.Remove);
            Refused(ErrorKind.StaleHandle, agent.Stop);
        }

        public static void ADefaultHandleSaysWhatItIs()
        {
            Check.Throws<InvalidOperationException>(default(NavMap).Remove, "NavMap is a default value");
            Check.Throws<InvalidOperationException>(default(NavAgent).Stop, "NavAgent is a default value");
            Check.Throws<InvalidOperationException>(default(PathRequest).Cancel, "PathRequest is a default value");
            Check.Throws<InvalidOperationException>(default(FlowField).Remove, "FlowField is a default value");
        }

        public static void AnExceptionKeepsItsKindAndMessage()
        {
            var error = new WendwayException(ErrorKind.Overflow, "too far");
            Check.Equal((error.Kind, error.Message), (ErrorKind.Overflow, "too far"));
        }
    }
}
