#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public sealed unsafe partial class Navigator : ILastPath
    {
        /// <summary>The points of the path last found or polled, so that a short span costs no second search.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastPoints(Span<NavPoint> points)
        {
            using var call = Enter();
            uint count;
            fixed (NavPoint* start = points)
            {
                call.CheckFill(Imports.wendway_path_points(
                    call.Handle, (WendwayPoint*)start, (uint)points.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>The node at each of the last path's points.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastNodes(Span<NavNode> nodes)
        {
            using var call = Enter();
            uint count;
            fixed (NavNode* start = nodes)
            {
                call.CheckFill(Imports.wendway_path_nodes(
                    call.Handle, (WendwayNode*)start, (uint)nodes.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>The indices of the last path's points that are reached by a link.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastLinks(Span<int> indices)
        {
            using var call = Enter();
            uint count;
            fixed (int* start = indices)
            {
                call.CheckFill(Imports.wendway_path_links(
                    call.Handle, (uint*)start, (uint)indices.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>The tag of each link that the last path takes, or 0 if it was given none.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastLinkTags(Span<uint> tags)
        {
            using var call = Enter();
            uint count;
            fixed (uint* start = tags)
            {
                call.CheckFill(Imports.wendway_path_link_tags(call.Handle, start, (uint)tags.Length, &count));
            }
            return checked((int)count);
        }
    }
}
