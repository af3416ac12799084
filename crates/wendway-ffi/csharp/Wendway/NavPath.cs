#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>A path. Give the same one to each query, and it makes garbage only when it has to grow.</summary>
    public sealed class NavPath
    {
        private NavPoint[] points = Array.Empty<NavPoint>();
        private NavNode[] nodes = Array.Empty<NavNode>();
        private int[] links = Array.Empty<int>();
        private uint[] linkTags = Array.Empty<uint>();
        private PathInfo info;

        /// <inheritdoc cref="PathInfo.Status"/>
        public PathStatus Status => info.Status;

        /// <inheritdoc cref="PathInfo.Algorithm"/>
        public PathAlgorithm Algorithm => info.Algorithm;

        /// <inheritdoc cref="PathInfo.Length"/>
        public double Length => info.Length;

        /// <inheritdoc cref="PathInfo.Cost"/>
        public double Cost => info.Cost;

        /// <inheritdoc cref="PathInfo.Expanded"/>
        public long Expanded => info.Expanded;

        // These spans are not read-only, since Debian's Mono could not index them.

        /// <summary>Its points, from the start. The next query into this path overwrites them.</summary>
        public Span<NavPoint> Points => points.AsSpan(0, info.Count);

        /// <summary>The node at each point.</summary>
        public Span<NavNode> Nodes => nodes.AsSpan(0, info.Count);

        /// <summary>The indices of the points that are reached by a link from the point before.</summary>
        public Span<int> Links => links.AsSpan(0, info.LinkCount);

        /// <summary>The tag of each of those links, or 0 if it was given none.</summary>
        public Span<uint> LinkTags => linkTags.AsSpan(0, info.LinkCount);

        /// <summary>Makes it empty and unreachable, as a query that throws also does. It keeps its memory.</summary>
        public void Clear() => info = default;

        /// <summary>Copies the finder's last path. The caller has held the finder since the query.</summary>
        internal PathStatus Load(ILastPath finder, PathInfo answer)
        {
            finder.CopyLastPoints(Values.Room(ref points, answer.Count));
            finder.CopyLastNodes(Values.Room(ref nodes, answer.Count));
            finder.CopyLastLinks(Values.Room(ref links, answer.LinkCount));
            finder.CopyLastLinkTags(Values.Room(ref linkTags, answer.LinkCount));
            info = answer;
            return Status;
        }
    }
}
