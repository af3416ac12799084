using System.Collections.Generic;
using UnityEngine;
using Wendway.Checks;
using static Wendway.Unity.Tests.Scene;

namespace Wendway.Unity.Tests
{
    internal static class SaveTests
    {
        public static void ARollbackTakesAgentsBackAndLateOnesJoinAgain()
        {
            using var scene = new Scene();
            var (grid, agent) = (Grid(), Add<WendwayAgent>(At(-8, 0)));
            Engine.Play();
            agent.SetDestination(At(8, 0));
            Frames(30);
            var (navigator, then) = (grid.Map!.Value.Navigator, agent.transform.position);
            using var snapshot = navigator.Clone();
            var late = Walker(At(0, 5), At(5, 5));
            grid.frameBudget = 777;
            agent.SetDestination(At(-8, -8));
            Frames(30);

            navigator.CopyFrom(snapshot);
            Check.That(agent.transform.position == then && late.Agent == null);
            Arrive(agent, At(8, 0));
            Arrive(late, At(5, 5));
            Check.Equal((navigator.GetSettings().Budget, navigator.GetWorkload().Agents), (777, 2));
        }

        public static void AGameThatDoesNotFitIsRefused()
        {
            using var scene = new Scene();
            var (grid, agent, other) = (Grid(), Walker(At(-8, 0), At(8, 0)), Add<WendwayAgent>());
            Engine.Play();
            Frames(2);
            using var foreign = new Navigator();
            var (mapId, bytes) = (foreign.AddSquare(3, 3).Id, foreign.Save());
            Check.Throws<WendwayException>(() => grid.Restore(bytes, mapId), "another kind or size");
            Check.Throws<WendwayException>(() => grid.Restore(bytes, 1), "not of a map");
            Check.Throws<WendwayException>(() => agent.Resume(1), "not of an agent");
            Check.Throws<WendwayException>(() => other.Resume(agent.Agent!.Value.Id), "another component");
            Check.Equal(agent.Status, AgentStatus.Moving);

            grid.Map!.Value.Navigator.Restore(bytes);
            ExpectError(grid, "built afresh");
            Arrive(agent, At(8, 0));
        }

        public static void AnAgentWhoseEventsWereLostStillTellsOfItsLink()
        {
            using var scene = new Scene();
            var (grid, near, far) = (Grid(), At(-2.5f, 0.5f), At(2.5f, 0.5f));
            grid.Built += map => map.SetLink(near.ToNavPoint(), far.ToNavPoint(), 1);
            var (agent, links) = (Add<WendwayAgent>(At(-5, 0)), new List<(Vector3, Vector3)>());
            agent.waitAtLinks = true;
            agent.ReachedLink += (from, to) => links.Add((from, to));
            Engine.Play();
            Frames(2);
            var navigator = grid.Map!.Value.Navigator;
            for (int trip = 0; trip < 1100; trip++)
            {
                agent.Agent!.Value.SetDestination(At(-6 + trip % 2, 0).ToNavPoint());
                navigator.Update(5);
            }
            agent.SetDestination(At(5, 0));
            navigator.Update(5);
            Frames(2);
            Check.Same(links, new[] { (near, far) });
        }
    }
}
