#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>The cheapest path between two positions: its start, bends and end.</summary>
        public NavPath FindPath(NavPoint from, NavPoint to, PathOptions? options = null)
        {
            var path = new NavPath();
            FindPath(from, to, path, options);
            return path;
        }

        /// <summary>The cheapest path between two positions: its start, bends and end. It reuses a path.</summary>
        public PathStatus FindPath(NavPoint from, NavPoint to, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = Navigator.Enter();
            return path.Load(Navigator, FindPath(from, to, Span<NavPoint>.Empty, options));
        }

        /// <summary>
        /// The cheapest path between two positions: its start, bends and end. It writes as many points as fit.
        /// </summary>
        public PathInfo FindPath(NavPoint from, NavPoint to, Span<NavPoint> points, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavPoint* start = points)
            {
                call.CheckFill(Imports.wendway_find_path(
                    call.Handle, Id, from.Raw, to.Raw, &raw, (WendwayPoint*)start, (uint)points.Length, &path));
            }
            return new PathInfo(path, points.Length);
        }

        /// <summary>The cheapest path between two nodes. On a grid it lists every cell.</summary>
        public NavPath FindNodePath(NavNode from, NavNode to, PathOptions? options = null)
        {
            var path = new NavPath();
            FindNodePath(from, to, path, options);
            return path;
        }

        /// <summary>The cheapest path between two nodes. On a grid it lists every cell. It reuses a path.</summary>
        public PathStatus FindNodePath(NavNode from, NavNode to, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = Navigator.Enter();
            return path.Load(Navigator, FindNodePath(from, to, Span<NavNode>.Empty, options));
        }

        /// <summary>
        /// The cheapest path between two nodes. On a grid it lists every cell. It writes as many nodes as fit.
        /// </summary>
        public PathInfo FindNodePath(NavNode from, NavNode to, Span<NavNode> nodes, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavNode* start = nodes)
            {
                call.CheckFill(Imports.wendway_find_node_path(
                    call.Handle, Id, from.Raw, to.Raw, &raw, (WendwayNode*)start, (uint)nodes.Length, &path));
            }
            return new PathInfo(path, nodes.Length);
        }

        /// <summary>
        /// The cheapest path to any of some positions. With a <see cref="PathOptions.Aim"/>, those are what to flee,
        /// hide from or see.
        /// </summary>
        public NavPath FindPathToAny(NavPoint from, ReadOnlySpan<NavPoint> goals, PathOptions? options = null)
        {
            var path = new NavPath();
            FindPathToAny(from, goals, path, options);
            return path;
        }

        /// <summary>The cheapest path to any of some positions. It reuses a path.</summary>
        public PathStatus FindPathToAny(
            NavPoint from, ReadOnlySpan<NavPoint> goals, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = Navigator.Enter();
            return path.Load(Navigator, FindPathToAny(from, goals, Span<NavPoint>.Empty, options));
        }

        /// <summary>The cheapest path to any of some positions. It writes as many points as fit.</summary>
        public PathInfo FindPathToAny(
            NavPoint from, ReadOnlySpan<NavPoint> goals, Span<NavPoint> points, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavPoint* firstGoal = &Values.Start(goals), start = points)
            {
                call.CheckFill(Imports.wendway_find_path_to_any(
                    call.Handle, Id, from.Raw, (WendwayPoint*)firstGoal, (uint)goals.Length, &raw,
                    (WendwayPoint*)start, (uint)points.Length, &path));
            }
            return new PathInfo(path, points.Length);
        }

        /// <summary>The cheapest path to any of some nodes.</summary>
        public NavPath FindNodePathToAny(NavNode from, ReadOnlySpan<NavNode> goals, PathOptions? options = null)
        {
            var path = new NavPath();
            FindNodePathToAny(from, goals, path, options);
            return path;
        }

        /// <summary>The cheapest path to any of some nodes. It reuses a path.</summary>
        public PathStatus FindNodePathToAny(
            NavNode from, ReadOnlySpan<NavNode> goals, NavPath path, PathOptions? options = null)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = Navigator.Enter();
            return path.Load(Navigator, FindNodePathToAny(from, goals, Span<NavNode>.Empty, options));
        }

        /// <summary>The cheapest path to any of some nodes. It writes as many nodes as fit.</summary>
        public PathInfo FindNodePathToAny(
            NavNode from, ReadOnlySpan<NavNode> goals, Span<NavNode> nodes, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPath path;
            fixed (NavNode* firstGoal = &Values.Start(goals), start = nodes)
            {
                call.CheckFill(Imports.wendway_find_node_path_to_any(
                    call.Handle, Id, from.Raw, (WendwayNode*)firstGoal, (uint)goals.Length, &raw,
                    (WendwayNode*)start, (uint)nodes.Length, &path));
            }
            return new PathInfo(path, nodes.Length);
        }

        /// <summary>
        /// Finds a path for each query in turn. <paramref name="paths"/> must have room for an answer to each, and
        /// their points follow one another in <paramref name="points"/>. If a query is refused, the call throws.
        /// </summary>
        /// <remarks>The navigator keeps only the last path, so a truncated batch must be searched again.</remarks>
        /// <returns>How many points there are in all, even if the span holds only the first of them.</returns>
        public int FindPaths(
            ReadOnlySpan<PathQuery> queries, Span<PathInfo> paths, Span<NavPoint> points, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            var answers = Values.Room(ref Navigator.RawPaths, paths.Length);
            uint count;
            fixed (PathQuery* firstQuery = &Values.Start(queries))
            fixed (WendwayPath* firstAnswer = answers)
            fixed (NavPoint* start = points)
            {
                call.CheckFill(Imports.wendway_find_paths(
                    call.Handle, Id, (WendwayQuery*)firstQuery, (uint)queries.Length, &raw,
                    firstAnswer, (uint)answers.Length, (WendwayPoint*)start, (uint)points.Length, &count));
            }
            var room = points.Length;
            for (var index = 0; index < queries.Length; index++)
            {
                paths[index] = new PathInfo(answers[index], room);
                room = Math.Max(0, room - paths[index].Count);
            }
            return checked((int)count);
        }

        /// <summary>Asks for a path between two positions, which updates find within their budget.</summary>
        public PathRequest RequestPath(NavPoint from, NavPoint to, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            ulong request;
            call.Check(Imports.wendway_request_path(call.Handle, Id, from.Raw, to.Raw, &raw, &request));
            return new PathRequest(Navigator, request);
        }

        /// <summary>Asks for a path between two nodes, which updates find within their budget.</summary>
        public PathRequest RequestNodePath(NavNode from, NavNode to, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            ulong request;
            call.Check(Imports.wendway_request_node_path(call.Handle, Id, from.Raw, to.Raw, &raw, &request));
            return new PathRequest(Navigator, request);
        }

        /// <summary>Asks for a path to any of some positions, which updates find within their budget.</summary>
        public PathRequest RequestPathToAny(NavPoint from, ReadOnlySpan<NavPoint> goals, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            ulong request;
            fixed (NavPoint* start = &Values.Start(goals))
            {
                call.Check(Imports.wendway_request_path_to_any(
                    call.Handle, Id, from.Raw, (WendwayPoint*)start, (uint)goals.Length, &raw, &request));
            }
            return new PathRequest(Navigator, request);
        }
    }
}
