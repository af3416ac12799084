using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class JumpTests
    {
        public static void ACharacterWalksToAGapAndJumpsIt()
        {
            using var navigator = new Navigator();
            var level = navigator.Draw("......../......../......../###..###");
            var map = level.AddPlatforms(new PlatformerOptions { RunSpeed = 5 });
            var path = map.FindPath(At(0.5f, 3), At(7.5f, 3));
            var steps = map.GetPlatformSteps(path.Nodes);
            var (walk, jump) = (steps[0], steps.Single(step => step.Movement == PlatformMovement.Jump));
            Check.Equal((walk.Movement, walk.From, walk.Velocity), (PlatformMovement.Walk, At(0.5f, 3), At(5, 0)));
            Check.That(jump.From.X < 4 && jump.To.X > 4 && jump.Velocity.Y < 0);
            Check.That(jump.Delay < jump.Seconds && !jump.EndsOnLadder);
            Check.Near(steps.Sum(step => step.Seconds), path.Cost);
            Check.Equal(map.CopyPlatformSteps(path.Nodes, default), steps.Length);
            var grounded = level.AddPlatforms(new PlatformerOptions { JumpHeight = 0 });
            Check.That(!grounded.IsConnected(At(0.5f, 3), At(7.5f, 3)));
            Refused(ErrorKind.Unsupported, () => map.AddPlatforms(), "only a square grid");
        }

        public static void ABakeJumpsGapsAndKeepsWhatItsSeedsReach()
        {
            using var navigator = new Navigator();
            var corners = Rectangle(0, 0, 6, 6).Concat(Rectangle(7, 0, 13, 6)).Select(at => At(at.X, 0, at.Y)).ToArray();
            var (from, to) = (At(3, 0, 3), At(10, 0, 3));
            var (indices, sizes) = (Enumerable.Range(0, 8).ToArray(), new[] { 4, 4 });
            var level = new MeshFaces { Vertices = corners, Indices = indices, FaceSizes = sizes };
            Check.That(navigator.AddBakedMesh(level).TryGetNearest(to, 1, out _));
            level.Seeds = new[] { from };
            Check.That(!navigator.AddBakedMesh(level).TryGetNearest(to, 1, out _));
            var map = navigator.AddBakedMesh(level, new BakeOptions { MaxGap = 3 });
            Check.That(map.IsConnected(from, to, new PathOptions { BarredLinks = 1u << LinkOptions.Drop }));
            Check.That(!map.IsConnected(from, to, new PathOptions { BarredLinks = 1u << LinkOptions.Jump }));
        }
    }
}
