#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // What can be reached, and at what cost, without the path there.
    public readonly unsafe partial struct NavMap
    {
        /// <summary>The cost of the cheapest path between two positions. Where there is no way it is infinite.</summary>
        public double GetPathCost(NavPoint from, NavPoint to, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            double cost;
            call.Check(Imports.wendway_path_cost(call.Handle, Id, from.Raw, to.Raw, &raw, &cost));
            return cost;
        }

        /// <summary>
        /// Like <see cref="GetPathCost"/>, from one position to each of several. More than eight goals share one search.
        /// </summary>
        /// <returns>How many costs there are, even if the span holds only the first of them.</returns>
        public int CopyPathCosts(
            NavPoint from, ReadOnlySpan<NavPoint> goals, Span<double> costs, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint count;
            fixed (NavPoint* firstGoal = &Values.Start(goals))
            fixed (double* start = costs)
            {
                call.CheckFill(Imports.wendway_path_costs(
                    call.Handle, Id, from.Raw, (WendwayPoint*)firstGoal, (uint)goals.Length, &raw,
                    start, (uint)costs.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary><see cref="CopyPathCosts"/>, to a new array.</summary>
        public double[] GetPathCosts(NavPoint from, ReadOnlySpan<NavPoint> goals, PathOptions? options = null)
        {
            var costs = new double[goals.Length];
            CopyPathCosts(from, goals, costs, options);
            return costs;
        }

        /// <summary>Whether there is a path. Labels of the map's regions usually tell, with no search.</summary>
        public bool IsConnected(NavPoint from, NavPoint to, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint connected;
            call.Check(Imports.wendway_is_connected(call.Handle, Id, from.Raw, to.Raw, &raw, &connected));
            return connected != 0;
        }

        /// <summary>
        /// A random position that can be reached within <see cref="PathOptions.CostLimit"/>, and that is within a
        /// distance in a straight line, which may be infinite. There is none if the agent cannot stand at the start.
        /// The same seed gives the same position, so give a new one each time.
        /// </summary>
        public bool TryGetRandomPosition(
            NavPoint from, float distance, ulong seed, out NavPoint position, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPoint answer = default;
            uint found;
            call.Check(Imports.wendway_random_position(
                call.Handle, Id, from.Raw, distance, seed, &raw, &answer, &found));
            position = new NavPoint(answer);
            return found != 0;
        }
    }
}
