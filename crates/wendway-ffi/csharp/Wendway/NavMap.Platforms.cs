#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // Levels that are seen from the side.
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// Adds, as a map of its own, the waypoints at which a character can rest on this square grid, seen from the
        /// side. They are joined by all the ways in which it can walk, climb, jump and fall.
        /// </summary>
        /// <remarks>
        /// A waypoint is at the middle of the character's feet, and an edge costs its seconds times the weight of the
        /// cell that it ends in. The new map has the grid's places, and does not follow its edits.
        /// </remarks>
        public NavMap AddPlatforms(PlatformerOptions? character = null)
        {
            using var call = Navigator.Enter();
            var raw = character?.Raw ?? Defaults.Platformer();
            ulong platforms;
            call.Check(Imports.wendway_add_platforms(call.Handle, Id, &raw, &platforms));
            return new NavMap(Navigator, platforms);
        }

        /// <summary>
        /// How a character takes a path on a map from <see cref="AddPlatforms"/>, given the path's nodes. A straight
        /// walk or climb is one step, however many waypoints it passes.
        /// </summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyPlatformSteps(ReadOnlySpan<NavNode> nodes, Span<PlatformStep> steps)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (NavNode* firstNode = &Values.Start(nodes))
            fixed (PlatformStep* start = steps)
            {
                call.CheckFill(Imports.wendway_platform_steps(
                    call.Handle, Id, (WendwayNode*)firstNode, (uint)nodes.Length,
                    (WendwayPlatformStep*)start, (uint)steps.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyPlatformSteps"/>, to a new array.
        public PlatformStep[] GetPlatformSteps(ReadOnlySpan<NavNode> nodes)
        {
            using var call = Navigator.Enter();
            var steps = new PlatformStep[CopyPlatformSteps(nodes, default)];
            CopyPlatformSteps(nodes, steps);
            return steps;
        }
    }
}
