#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// The memory for one query at a time, on any <see cref="SharedMap"/>. Give each thread its own, and keep it: the
    /// memory grows to the largest search so far, and is reused. Its answers are those of <see cref="NavMap"/>.
    /// </summary>
    public sealed unsafe partial class Searcher : IDisposable, ILastPath
    {
        private readonly OwnedHandle native;

        /// <summary>Makes one that holds no memory yet. There can be 4,096 at once.</summary>
        public Searcher()
        {
            Library.CheckVersion();
            ulong created;
            var status = Imports.wendway_create_searcher(&created);
            Library.Check(Library.CollectIfFull(status) ? Imports.wendway_create_searcher(&created) : status);
            native = new OwnedHandle.OfSearcher(created);
        }

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => native.IsDisposed;

        /// <summary>Frees it, once any call on another thread has ended. It may be called again.</summary>
        public void Dispose() => native.Dispose();

        /// <summary>The points of the path last found, so that a short span costs no second search.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastPoints(Span<NavPoint> points)
        {
            using var call = native.Enter();
            uint count;
            fixed (NavPoint* start = points)
            {
                call.CheckFill(Imports.wendway_searcher_path_points(
                    call.Handle, (WendwayPoint*)start, (uint)points.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>The node at each of the last path's points.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastNodes(Span<NavNode> nodes)
        {
            using var call = native.Enter();
            uint count;
            fixed (NavNode* start = nodes)
            {
                call.CheckFill(Imports.wendway_searcher_path_nodes(
                    call.Handle, (WendwayNode*)start, (uint)nodes.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>The indices of the last path's points that are reached by a link.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastLinks(Span<int> indices)
        {
            using var call = native.Enter();
            uint count;
            fixed (int* start = indices)
            {
                call.CheckFill(Imports.wendway_searcher_path_links(
                    call.Handle, (uint*)start, (uint)indices.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>The tag of each link that the last path takes, or 0 if it was given none.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLastLinkTags(Span<uint> tags)
        {
            using var call = native.Enter();
            uint count;
            fixed (uint* start = tags)
            {
                call.CheckFill(Imports.wendway_searcher_path_link_tags(call.Handle, start, (uint)tags.Length, &count));
            }
            return checked((int)count);
        }
    }
}
