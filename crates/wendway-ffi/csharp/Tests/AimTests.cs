using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class AimTests
    {
        public static void ARequestFleesFromThreats()
        {
            using var navigator = new Navigator();
            var (map, path) = (navigator.Draw("........."), new NavPath());
            var options = new PathOptions { Aim = PathAim.Flee, CostLimit = 3 };
            var request = map.RequestPathToAny(At(3.5f, 0.5f), new[] { At(1.5f, 0.5f) }, options);
            navigator.Update(0);
            Check.Equal((request.Poll(path), path.Points[^1]), (PathStatus.Found, At(6.5f, 0.5f)));
            Refused(ErrorKind.Unsupported, () => map.AddAgent(At(0.5f, 0.5f), null, options), "aim");
        }

        public static void SmokeHidesOnlyIfTheSightSaysSo()
        {
            using var navigator = new Navigator();
            var (map, options) = (navigator.Draw("...r.."), new PathOptions { Aim = PathAim.Hide });
            Check.Equal(map.FindPath(At(2.5f, 0.5f), At(0.5f, 0.5f), options).Status, PathStatus.Unreachable);
            options.Sight = new SightOptions { BlockedBy = new byte[] { 1 } };
            Check.Equal(map.FindPath(At(2.5f, 0.5f), At(0.5f, 0.5f), options).Points[^1], At(4.5f, 0.5f));
        }

        public static void DangerCostsAsMuchAsTheCautionSays()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("S..G");
            map.SetDanger(Cell(1, 0), Cell(2, 0), new[] { 2, 0.5f });
            Check.Equal((map.GetDanger(Cell(1, 0)), map.GetDanger(Cell(3, 0))), (2, 0));
            Check.Near(map.Solve().Cost, 5.5);
            Check.Near(map.Solve(new PathOptions { Caution = 2 }).Cost, 8);
            Refused(ErrorKind.BadValue, () => map.SetDanger(Cell(1, 0), Cell(2, 0), new float[1]));
        }
    }
}
