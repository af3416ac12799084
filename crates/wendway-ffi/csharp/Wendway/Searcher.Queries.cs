#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public sealed unsafe partial class Searcher
    {
        /// <inheritdoc cref="NavMap.FindPath(NavPoint, NavPoint, PathOptions)"/>
        public NavPath FindPath(SharedMap map, NavPoint from, NavPoint to, PathOptions? options = null)
        {
            var path = new NavPath();
            FindPath(map, from, to, path, options);
            return path;
        }

        /// <inheritdoc cref="NavMap.FindPath(NavPoint, NavPoint, NavPath, PathOptions)"/>
        public PathStatus FindPath(SharedMap map, NavPoint from, NavPoint to, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = native.Enter();
            return path.Load(this, FindPath(map, from, to, Span<NavPoint>.Empty, options));
        }

        /// <inheritdoc cref="NavMap.FindPath(NavPoint, NavPoint, Span{NavPoint}, PathOptions)"/>
        public PathInfo FindPath(
            SharedMap map, NavPoint from, NavPoint to, Span<NavPoint> points, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavPoint* start = points)
            {
                CheckSearch(call, map, Imports.wendway_searcher_find_path(
                    call.Handle, HandleOf(map), from.Raw, to.Raw, &raw,
                    (WendwayPoint*)start, (uint)points.Length, &path));
            }
            return new PathInfo(path, points.Length);
        }

        /// <inheritdoc cref="NavMap.FindNodePath(NavNode, NavNode, PathOptions)"/>
        public NavPath FindNodePath(SharedMap map, NavNode from, NavNode to, PathOptions? options = null)
        {
            var path = new NavPath();
            FindNodePath(map, from, to, path, options);
            return path;
        }

        /// <inheritdoc cref="NavMap.FindNodePath(NavNode, NavNode, NavPath, PathOptions)"/>
        public PathStatus FindNodePath(
            SharedMap map, NavNode from, NavNode to, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = native.Enter();
            return path.Load(this, FindNodePath(map, from, to, Span<NavNode>.Empty, options));
        }

        /// <inheritdoc cref="NavMap.FindNodePath(NavNode, NavNode, Span{NavNode}, PathOptions)"/>
        public PathInfo FindNodePath(
            SharedMap map, NavNode from, NavNode to, Span<NavNode> nodes, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavNode* start = nodes)
            {
                CheckSearch(call, map, Imports.wendway_searcher_find_node_path(
                    call.Handle, HandleOf(map), from.Raw, to.Raw, &raw,
                    (WendwayNode*)start, (uint)nodes.Length, &path));
            }
            return new PathInfo(path, nodes.Length);
        }

        /// <inheritdoc cref="NavMap.FindPathToAny(NavPoint, ReadOnlySpan{NavPoint}, PathOptions)"/>
        public NavPath FindPathToAny(
            SharedMap map, NavPoint from, ReadOnlySpan<NavPoint> goals, PathOptions? options = null)
        {
            var path = new NavPath();
            FindPathToAny(map, from, goals, path, options);
            return path;
        }

        /// <inheritdoc cref="NavMap.FindPathToAny(NavPoint, ReadOnlySpan{NavPoint}, NavPath, PathOptions)"/>
        public PathStatus FindPathToAny(
            SharedMap map, NavPoint from, ReadOnlySpan<NavPoint> goals, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = native.Enter();
            return path.Load(this, FindPathToAny(map, from, goals, Span<NavPoint>.Empty, options));
        }

        /// <inheritdoc cref="NavMap.FindPathToAny(NavPoint, ReadOnlySpan{NavPoint}, Span{NavPoint}, PathOptions)"/>
        public PathInfo FindPathToAny(
            SharedMap map, NavPoint from, ReadOnlySpan<NavPoint> goals, Span<NavPoint> points,
            PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavPoint* firstGoal = &Values.Start(goals), start = points)
            {
                CheckSearch(call, map, Imports.wendway_searcher_find_path_to_any(
                    call.Handle, HandleOf(map), from.Raw, (WendwayPoint*)firstGoal, (uint)goals.Length, &raw,
                    (WendwayPoint*)start, (uint)points.Length, &path));
            }
            return new PathInfo(path, points.Length);
        }

        /// <inheritdoc cref="NavMap.FindNodePathToAny(NavNode, ReadOnlySpan{NavNode}, PathOptions)"/>
        public NavPath FindNodePathToAny(
            SharedMap map, NavNode from, ReadOnlySpan<NavNode> goals, PathOptions? options = null)
        {
            var path = new NavPath();
            FindNodePathToAny(map, from, goals, path, options);
            return path;
        }

        /// <inheritdoc cref="NavMap.FindNodePathToAny(NavNode, ReadOnlySpan{NavNode}, NavPath, PathOptions)"/>
        public PathStatus FindNodePathToAny(
            SharedMap map, NavNode from, ReadOnlySpan<NavNode> goals, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = native.Enter();
            return path.Load(this, FindNodePathToAny(map, from, goals, Span<NavNode>.Empty, options));
        }

        /// <inheritdoc cref="NavMap.FindNodePathToAny(NavNode, ReadOnlySpan{NavNode}, Span{NavNode}, PathOptions)"/>
        public PathInfo FindNodePathToAny(
            SharedMap map, NavNode from, ReadOnlySpan<NavNode> goals, Span<NavNode> nodes, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavNode* firstGoal = &Values.Start(goals), start = nodes)
            {
                CheckSearch(call, map, Imports.wendway_searcher_find_node_path_to_any(
                    call.Handle, HandleOf(map), from.Raw, (WendwayNode*)firstGoal, (uint)goals.Length, &raw,
                    (WendwayNode*)start, (uint)nodes.Length, &path));
            }
            return new PathInfo(path, nodes.Length);
        }

        /// <inheritdoc cref="NavMap.CopyMovementRange"/>
        public int CopyMovementRange(SharedMap map, NavNode from, Span<ReachedCell> cells, PathOptions? options = null)
        {
            using var call = native.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint count;
            fixed (ReachedCell* start = cells)
            {
                CheckSearch(call, map, Imports.wendway_searcher_movement_range(
                    call.Handle, HandleOf(map), from.Raw, &raw, (WendwayReach*)start, (uint)cells.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary><see cref="CopyMovementRange"/>, to a new array. It searches twice, first to count.</summary>
        public ReachedCell[] GetMovementRange(SharedMap map, NavNode from, PathOptions? options = null)
        {
            using var call = native.Enter();
            var cells = new ReachedCell[CopyMovementRange(map, from, default, options)];
            CopyMovementRange(map, from, cells, options);
            return cells;
        }

        private static ulong HandleOf(SharedMap map) => Values.NotNull(map, nameof(map)).Handle;

        private static void CheckSearch(Call call, SharedMap map, WendwayStatus status)
        {
            // Without this, the map's finalizer could run between reading its handle and starting the search.
            GC.KeepAlive(map);
            if (status == WendwayStatus.StaleHandle && map.IsDisposed)
            {
                throw new ObjectDisposedException(nameof(SharedMap));
            }
            call.CheckFill(status);
        }
    }
}
