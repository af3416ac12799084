using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class ShapeTests
    {
        public static void ACrateIsWalkedRoundAtEachRadius()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 20, 6);
            var crate = map.AddObstacle(Shape.Cuboid(At(10, 2), At(2, 4, 2)));
            Check.Near(map.FindPath(At(5, 1), At(15, 1)).Length, 12);
            var wide = new PathOptions { Radius = 1.2f };
            Check.Equal(map.FindPath(At(5, 3), At(15, 3), wide).Status, PathStatus.Unreachable);
            crate.SetOpen(true);
            Check.Near(map.FindPath(At(5, 3), At(15, 3), wide).Length, 10);
            crate.SetOpen(false);
            crate.Move(At(10, 0), 90);
            Check.Near(map.FindPath(At(5, 3), At(15, 3), wide).Length, 10);
            using var clone = navigator.Clone();
            Check.That(crate == NavShape.FromId(crate.Navigator, crate.Id) && crate != crate.In(clone));
            crate.Remove();
            var post = Shape.Cylinder(At(10, 5), 0.5f, 1);
            Check.Equal((post.Position, post.Angle), (At(10, 5), 0f));
            Check.Near(map.FindPath(At(5, 0.5f), At(15, 0.5f)).Length, 10);
        }

        public static void AnAreaIsDrawnInTheTileThatHasChanged()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 32, 32);
            var tiles = 0;
            while (map.TryNextChangedTile(0, out _, out _))
            {
                tiles++;
            }
            Check.Equal(tiles, 1024);
            map.AddArea(Shape.Prism(At(5.4f, 7.4f), new[] { At(0, 0), At(0.2f, 0), At(0, 0.2f) }, 1), 3);
            Check.That(map.TryNextChangedTile(0, out var low, out var high));
            Check.Equal((low, high), (At(5, 7), At(6, 8)));
            var corners = new PieceCorner[map.CopyPieces(low, high, default)];
            map.CopyPieces(low, high, corners);
            Check.That(corners.Any(corner => corner.Kind == 3) && corners.All(corner => corner.IsPassable));
            Check.That(corners.All(corner => !corner.IsWall && corner.Node == corners[0].Node));
            Check.That(corners.Any(corner => corner.Piece > 0) && corners.Any(corner => corner.Position == low));
        }

        public static void ALinkGivesItsTagAndCanBeBarred()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 4, 4, 6, 0, 10, 4);
            var link = map.AddLink(At(4, 2), At(6, 2), new LinkOptions { Kind = 2, Tag = 77 });
            Check.Same(map.FindPath(At(1, 2), At(9, 2)).LinkTags.ToArray(), new uint[] { 77 });
            var tags = new uint[1];
            Check.Equal((navigator.CopyLastLinkTags(tags), tags[0]), (1, 77u));
            using var clone = navigator.Clone();
            Check.That(link == MeshLink.FromId(link.Navigator, link.Id) && link != link.In(clone));
            using var shared = map.Share();
            using var searcher = new Searcher();
            searcher.FindPath(shared, At(1, 2), At(9, 2));
            Check.Equal(searcher.CopyLastLinkTags(default), 1);
            map.AddAgent(At(3.9f, 2)).SetDestination(At(9, 2));
            navigator.Update(0.2f);
            Check.That(navigator.TryNextEvent(out var reached));
            Check.Equal((reached.LinkKind, reached.LinkTag), (2, 77u));
            var heavy = new PathOptions { BarredLinks = 1 << 2 };
            Check.Equal(map.FindPath(At(1, 2), At(9, 2), heavy).Status, PathStatus.Unreachable);
            link.Remove();
            Check.Equal(map.FindPath(At(1, 2), At(9, 2)).Status, PathStatus.Unreachable);
        }
    }
}
