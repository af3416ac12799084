using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class SurroundingsTests
    {
        public static void WallsAreFoundAndSlidAlong()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 10, 10);
            Check.That(map.TryGetNearestWall(At(2, 5), 3, out var wall) && !map.TryGetNearestWall(At(2, 5), 1, out _));
            CheckNear(wall.Position, At(0, 5));
            CheckNear(wall.Normal, At(1, 0));
            Check.Near(wall.Distance, 2);
            CheckNear(map.Slide(At(2, 5), At(-2, 7)), At(0, 7));
            Refused(ErrorKind.OffMap, () => navigator.Draw(".#").Slide(At(1.5f, 0.5f), At(0.5f, 0.5f)), "cannot stand");
        }

        public static void AViewHasARangeAConeAndASight()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("....r.#.");
            int[] Seen(ViewOptions? view, SightOptions? sight = null) =>
                map.GetFieldOfView(Cell(2, 0), view, sight).Select(cell => cell.X).OrderBy(x => x).ToArray();
            Check.Same(Seen(null), Enumerable.Range(0, 7));
            Check.Same(Seen(new ViewOptions { Range = 1 }), Enumerable.Range(1, 3));
            Check.Same(Seen(new ViewOptions { Facing = At(-1, 0), Angle = 90 }), Enumerable.Range(0, 3));
            Check.Same(Seen(null, new SightOptions { BlockedBy = new byte[] { 1 } }), Enumerable.Range(0, 5));
            var first = new NavNode[1];
            Check.Equal((map.CopyFieldOfView(Cell(2, 0), first), first[0]), (7, Cell(2, 0)));
        }
    }
}
