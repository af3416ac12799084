using System.Collections.Generic;
using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class MeshTests
    {
        public static void BigPolygonsAndTJunctionsDoNotMislead()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 4, 20, 6, 0, 10, 20, 4, 0, 6, 1, 4, 3, 6, 20);
            var (from, to) = (At(3, 2.5f), At(7, 2.5f));
            var path = map.FindPath(from, to, new PathOptions { Algorithm = PathAlgorithm.Shortest });
            Check.Near(path.Length, 4.236);
            Check.Same(path.Points.ToArray(), new[] { from, At(4, 3), At(6, 3), to });
            var points =
                map.FindPath(from, to, new PathOptions { Algorithm = PathAlgorithm.Corridor }).Points.ToArray();
            Check.Equal((points[0], points[^1]), (from, to));
            Check.That(points.Zip(points[1..], (start, end) => map.Raycast(start, end, out _)).All(isHit => !isHit));
        }

        public static void WindingChangesNothing()
        {
            using var navigator = new Navigator();
            foreach (var map in new[]
            {
                navigator.AddRectangles(0, 0, 4, 2, 4, 0, 6, 2, 4, 2, 6, 6),
                navigator.AddRectangles(4, 0, 0, 2, 6, 0, 4, 2, 6, 2, 4, 6),
                navigator.AddRectangles(0, 0, 4, 2, 6, 0, 4, 2, 4, 2, 6, 6),
            })
            {
                var path = map.FindPath(At(1, 1), At(5, 5));
                Check.Near(path.Length, 6.325);
                Check.Same(path.Points.ToArray(), new[] { At(1, 1), At(4, 2), At(5, 5) });
            }
        }

        public static void ASeamFarFromTheOriginIsClosed()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(8190, 0, 8192, 2, 8192.0009765625f, 0, 8194, 2);
            var path = map.FindPath(At(8191, 1), At(8193, 1));
            Check.Equal((path.Length, path.Points.Length), (2, 2));
        }

        public static void AnAgentAtAWallStaysOnItsSide()
        {
            using var navigator = new Navigator();
            var faces = new MeshFaces
            {
                Vertices = Rectangle(0, 0, 2, 2).Concat(Rectangle(2, 0, 4, 2)).ToArray(),
                Indices = new[] { 0, 1, 2, 3, 4, 5, 6, 7 },
                FaceSizes = new[] { 4, 4 },
                Kinds = new byte[] { 3, 4 },
                WallIndices = new[] { 1, 2 },
            };
            var map = navigator.AddMesh(faces, new ImportOptions { Space = WorldSpace.Flat });
            var agent = map.AddAgent(At(1, 1));
            agent.Push(At(2, 0));
            agent.Push(At(2, 0));
            CheckNear(agent.GetState().Position, At(2, 1));
            var polygon = map.NodeAt(At(3, 1));
            Check.Equal(map.GetKind(polygon), 4);
            Check.That(new HashSet<NavPoint>(map.GetOutline(polygon)).SetEquals(Rectangle(2, 0, 4, 2)));
            Check.Equal(map.CopyOutline(polygon, new NavPoint[1]), 4);
            Check.That(map.Raycast(At(1, 1), At(3, 1), out var hit) && hit.Position == At(2, 1));
        }

        public static void ATeleporterIsTakenUntilItIsRemoved()
        {
            using var navigator = new Navigator();
            var map = navigator.AddRectangles(0, 0, 20, 2);
            map.SetLink(At(1, 1), At(19, 1), 0);
            var path = map.FindPath(At(2, 1), At(18, 1));
            Check.Equal((path.Cost, path.Length), (2, 2));
            Check.Same(path.Links.ToArray(), new[] { 2 });
            Check.Equal(map.FindPath(At(2, 1), At(18, 1), new NavPoint[4]).LinkCount, 1);
            var links = new int[1];
            Check.Equal((navigator.CopyLastLinks(links), links[0]), (1, 2));
            Check.Equal((map.RemoveLink(At(1, 1), At(19, 1)), map.RemoveLink(At(1, 1), At(19, 1))), (true, false));
            map.FindPath(At(2, 1), At(18, 1), path);
            Check.Equal((path.Length, path.Links.Length), (16, 0));
        }

        public static void AFailedLookUpSaysSo()
        {
            using var navigator = new Navigator();
            Check.That(!navigator.AddRectangles().TryGetNearest(At(9, 11), 100, out _));
            Check.That(navigator.AddRectangles(0, 0, 9, 9).TryGetNearest(At(4, 11), 3, out var nearest));
            CheckNear(nearest, At(4, 9));
        }

        public static void OutlinesAreCutAndShrunk()
        {
            using var navigator = new Navigator();
            var map = navigator.AddOutlines(
                new[] { Rectangle(0, 0, 10, 10) }, new[] { Rectangle(4, -1, 6, 6) }, 0.5f, WorldSpace.Flat);
            var path = map.FindPath(At(1, 1), At(9, 1));
            Check.Near(path.Points.ToArray().Select(point => point.Y).Max(), 6.5, 0.1);
            Check.Equal((map.GetInfo().Kind, map.GetInfo().Space), (MapKind.Mesh, WorldSpace.Flat));
        }

        public static void ABakedMeshKeepsItsRadiusFromLedges()
        {
            using var navigator = new Navigator();
            var level = new MeshFaces
            {
                Vertices = new[] { At(0, 0, 0), At(0, 0, 10), At(10, 0, 10), At(10, 0, 0) },
                Indices = new[] { 0, 1, 2, 0, 2, 3 },
            };
            var map = navigator.AddBakedMesh(level, new BakeOptions { Radius = 2 });
            Check.That(map.TryGetNearest(At(0, 0, 5), 5, out var edge));
            Check.Near(edge.X, 2, 0.6);
            Check.Near(navigator.AddBakedMesh(level).FindPath(At(1.5f, 0, 5), At(8.5f, 0, 5)).Length, 7);
        }

        public static void TilesOfAHeightMapComeAndGo()
        {
            using var navigator = new Navigator();
            var level = new MeshFaces { Heights = new float[8], HeightColumns = 4, ColumnSpacing = 10, RowSpacing = 8 };
            level.HeightOrigin = At(0, 0.1f, 0);
            var (progress, from, to) = (new BakeProgress(), At(2, 0, 4), At(28, 0, 4));
            var map = navigator.AddBakedTile(level, At(0, 0, 0), At(15, 0, 8), null, progress);
            Check.Equal(progress.Share, 1);
            map.AddTile(navigator.AddBakedMesh(level).CopyTile(At(15, 0, 0), At(30, 0, 8)));
            Check.Equal(map.FindPath(from, to).Points.Length, 2);
            map.RemoveTile(At(10, 0, 0), At(12, 0, 8));
            Check.Equal(map.FindPath(from, to).Status, PathStatus.Unreachable);
            map.AddTile(navigator.AddBakedTile(level, At(10, 0, 0), At(12, 0, 8)));
            map.Rebake(level, At(10, 0, 0), At(12, 0, 8));
            Check.Near(map.FindPath(from, to).Length, 26);
        }

        public static void AFileIsBakedWithoutItsIgnoredMaterialsUnlessCancelled()
        {
            using var navigator = new Navigator();
            var obj = "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 0 5 0\nv 0 5 9\nv 9 5 0\nf 1 2 3\nusemtl sky\nf 4 5 6";
            var bytes = System.Text.Encoding.UTF8.GetBytes(obj);
            var level = new MeshFaces { FileBytes = bytes, ReadOptions = new ReadOptions { Ignore = new[] { "sky" } } };
            Check.Equal(navigator.AddBakedMesh(level).GetInfo().NodeCount, 1);
            var missing = Check.Throws<WendwayException>(
                () => navigator.AddBakedMesh(new MeshFaces { FilePath = "missing.obj" }), "missing.obj");
            Check.Equal(missing.Kind, ErrorKind.IO);
            var progress = new BakeProgress();
            progress.Cancel();
            var error = Check.Throws<WendwayException>(
                () => navigator.AddBakedMesh(new MeshFaces { FileBytes = bytes }, null, progress));
            Check.Equal(error.Kind, ErrorKind.Cancelled);
        }

        public static void APathCanFollowTheGround()
        {
            using var navigator = new Navigator();
            var roof = navigator.AddMesh(new MeshFaces
            {
                Vertices = new[] { At(0, 0, 0), At(0, 0, 2), At(2, 1, 2), At(2, 1, 0), At(4, 0, 2), At(4, 0, 0) },
                Indices = new[] { 0, 1, 2, 3, 3, 2, 4, 5 },
                FaceSizes = new[] { 4, 4 },
            });
            var (from, to) = (At(1, 0.5f, 1), At(3, 0.5f, 1));
            Check.Equal(roof.FindPath(from, to).Points.Length, 2);
            CheckNear(roof.FindPath(from, to, new PathOptions { FollowGround = true }).Points[1], At(2, 1, 1));
            Check.Equal(roof.FindPath(At(1, 3, 1), to).Status, PathStatus.Found);
            Check.Equal(
                roof.FindPath(At(1, 3, 1), to, new PathOptions { SnapHeight = 1 }).Status, PathStatus.Unreachable);
        }
    }
}
