#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // What can be reached, and at what cost, without the path there.
    public sealed unsafe partial class Searcher
    {
        /// <inheritdoc cref="NavMap.GetPathCost"/>
        public double GetPathCost(SharedMap map, NavPoint from, NavPoint to, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            double cost;
            CheckSearch(call, map, Imports.wendway_searcher_path_cost(
                call.Handle, HandleOf(map), from.Raw, to.Raw, &raw, &cost));
            return cost;
        }

        /// <inheritdoc cref="NavMap.CopyPathCosts"/>
        public int CopyPathCosts(
            SharedMap map, NavPoint from, ReadOnlySpan<NavPoint> goals, Span<double> costs, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint count;
            fixed (NavPoint* firstGoal = &Values.Start(goals))
            fixed (double* start = costs)
            {
                CheckSearch(call, map, Imports.wendway_searcher_path_costs(
                    call.Handle, HandleOf(map), from.Raw, (WendwayPoint*)firstGoal, (uint)goals.Length, &raw,
                    start, (uint)costs.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary><see cref="CopyPathCosts"/>, to a new array.</summary>
        public double[] GetPathCosts(
            SharedMap map, NavPoint from, ReadOnlySpan<NavPoint> goals, PathOptions? options = null)
        {
            var costs = new double[goals.Length];
            CopyPathCosts(map, from, goals, costs, options);
            return costs;
        }

        /// <inheritdoc cref="NavMap.IsConnected"/>
        public bool IsConnected(SharedMap map, NavPoint from, NavPoint to, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint connected;
            CheckSearch(call, map, Imports.wendway_searcher_is_connected(
                call.Handle, HandleOf(map), from.Raw, to.Raw, &raw, &connected));
            return connected != 0;
        }

        /// <inheritdoc cref="NavMap.TryGetRandomPosition"/>
        public bool TryGetRandomPosition(
            SharedMap map, NavPoint from, float distance, ulong seed, out NavPoint position,
            PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPoint answer = default;
            uint found;
            CheckSearch(call, map, Imports.wendway_searcher_random_position(
                call.Handle, HandleOf(map), from.Raw, distance, seed, &raw, &answer, &found));
            position = new NavPoint(answer);
            return found != 0;
        }
    }
}
