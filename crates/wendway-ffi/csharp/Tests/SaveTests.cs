using System;
using System.Linq;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class SaveTests
    {
        public static void ARestoredGameGoesOnWithHandlesThatWereStoredAsNumbers()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw("........./.........");
            var (agent, field) = (map.AddAgent(At(0.5f, 0.5f)), map.AddFlowField(new[] { Cell(0, 0) }));
            agent.SetDestination(At(8.5f, 0.5f));
            navigator.Update(0.5f);
            var request = map.RequestNodePath(Cell(0, 1), Cell(5, 1));
            var bytes = navigator.Save();
            Check.Same(navigator.Save(), bytes);

            using var loaded = new Navigator();
            var own = loaded.AddSquare(2, 2);
            loaded.Restore(bytes);
            navigator.Update(9);
            loaded.Update(9);
            Check.Equal(loaded.GetStateHash(), navigator.GetStateHash());
            Check.That(loaded.TryNextEvent(out var happened) && happened.Agent == NavAgent.FromId(loaded, agent.Id));
            Check.Equal(NavMap.FromId(loaded, map.Id).GetInfo().Width, 9);
            Check.Equal(FlowField.FromId(loaded, field.Id).GetCost(Cell(8, 0)), 8);
            Check.Equal(PathRequest.FromId(loaded, request.Id).Poll(new NavPath()), PathStatus.Found);
            Refused(ErrorKind.StaleHandle, () => own.GetInfo());
            Refused(ErrorKind.StaleHandle, () => NavAgent.FromId(loaded, map.Id).Stop());
        }

        public static void ARestoreThatFailsChangesNothing()
        {
            using var navigator = new Navigator();
            var map = navigator.AddSquare(300, 300);
            var (whole, small) = (navigator.Save(), navigator.Save(SavedMaps.Edited));
            Check.That(small.Length < whole.Length / 10);
            Refused(ErrorKind.BadValue, () => navigator.Save((SavedMaps)7));

            using var loaded = new Navigator();
            var (own, restores) = (loaded.AddSquare(2, 2), 0);
            loaded.Restored += () => restores++;
            Refused(ErrorKind.BadValue, () => loaded.Restore(small), "leaves out a map");
            Refused(ErrorKind.BadFile, () => loaded.Restore(whole.SkipLast(1).ToArray()), "damaged");
            Refused(ErrorKind.BadFile, () => loaded.Restore(default));
            Check.Equal((own.GetInfo().Width, restores), (2, 0));
            loaded.AddSquare(300, 300);
            loaded.Restore(small);
            Check.Equal((map.In(loaded).GetInfo().Width, restores), (300, 1));
        }

        public static void CopyFromRollsBack()
        {
            using var navigator = new Navigator();
            var map = navigator.Draw(".....");
            var (agent, restores) = (map.AddAgent(At(0.5f, 0.5f)), 0);
            void Count() => restores++;
            navigator.Restored += Count;
            using var snapshot = navigator.Clone();
            agent.Teleport(At(4.5f, 0.5f));
            map.SetOpen(Cell(2, 0), false);
            var late = map.AddAgent(At(0.5f, 0.5f));

            navigator.CopyFrom(snapshot);
            navigator.Restored -= Count;
            navigator.CopyFrom(navigator);
            Check.Equal((navigator.GetStateHash(), restores), (snapshot.GetStateHash(), 1));
            Check.That(map.IsOpen(Cell(2, 0)) && agent.GetState().Position == At(0.5f, 0.5f));
            Refused(ErrorKind.StaleHandle, () => late.Stop());
            snapshot.Dispose();
            Check.Throws<ObjectDisposedException>(() => navigator.CopyFrom(snapshot));
        }
    }
}
