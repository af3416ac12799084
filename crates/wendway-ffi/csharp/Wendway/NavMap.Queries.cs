#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>Every node, open or not. A grid's come row by row.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyNodes(Span<NavNode> nodes)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (NavNode* start = nodes)
            {
                call.CheckFill(Imports.wendway_nodes(
                    call.Handle, Id, (WendwayNode*)start, (uint)nodes.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyNodes"/>, to a new array.
        public NavNode[] GetNodes()
        {
            using var call = Navigator.Enter();
            var nodes = new NavNode[CopyNodes(default)];
            CopyNodes(nodes);
            return nodes;
        }

        /// <summary>The cell that a text map marks S, if there is one.</summary>
        public bool TryGetStart(out NavNode start)
        {
            using var call = Navigator.Enter();
            WendwayNode answer = default;
            uint found;
            call.Check(Imports.wendway_map_start(call.Handle, Id, &answer, &found));
            start = new NavNode(answer);
            return found != 0;
        }

        /// <summary>The cell that a text map marks G, if there is one.</summary>
        public bool TryGetGoal(out NavNode goal)
        {
            using var call = Navigator.Enter();
            WendwayNode answer = default;
            uint found;
            call.Check(Imports.wendway_map_goal(call.Handle, Id, &answer, &found));
            goal = new NavNode(answer);
            return found != 0;
        }

        /// <summary>The cell or polygon at a position, or the nearest waypoint, whether or not it is open.</summary>
        public NavNode NodeAt(NavPoint position)
        {
            using var call = Navigator.Enter();
            WendwayNode node;
            call.Check(Imports.wendway_node_at(call.Handle, Id, position.Raw, &node));
            return new NavNode(node);
        }

        /// <summary>The middle of a node, on the ground.</summary>
        public NavPoint PositionOf(NavNode node)
        {
            using var call = Navigator.Enter();
            WendwayPoint position;
            call.Check(Imports.wendway_position_of(call.Handle, Id, node.Raw, &position));
            return new NavPoint(position);
        }

        /// <summary>
        /// The nearest position within a distance where a character with these options can stand, if any.
        /// </summary>
        public bool TryGetNearest(NavPoint position, float distance, out NavPoint nearest, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPoint answer = default;
            uint found;
            call.Check(Imports.wendway_nearest(call.Handle, Id, position.Raw, distance, &raw, &answer, &found));
            nearest = new NavPoint(answer);
            return found != 0;
        }

        /// <summary>Whether a node is open, and not a wall or a shut door.</summary>
        public bool IsOpen(NavNode node)
        {
            using var call = Navigator.Enter();
            uint open;
            call.Check(Imports.wendway_is_open(call.Handle, Id, node.Raw, &open));
            return open != 0;
        }

        /// <summary>The kind of terrain of a cell or a polygon.</summary>
        public byte GetKind(NavNode node)
        {
            using var call = Navigator.Enter();
            uint kind;
            call.Check(Imports.wendway_kind(call.Handle, Id, node.Raw, &kind));
            return (byte)kind;
        }

        /// <summary>What it costs to enter a cell of a grid besides the step. See <see cref="SetDanger"/>.</summary>
        public float GetDanger(NavNode node)
        {
            using var call = Navigator.Enter();
            float danger;
            call.Check(Imports.wendway_danger(call.Handle, Id, node.Raw, &danger));
            return danger;
        }

        /// <summary>How far the ground in a cell of a square or hex grid is above the grid's origin.</summary>
        public float GetGroundHeight(NavNode node)
        {
            using var call = Navigator.Enter();
            float height;
            call.Check(Imports.wendway_ground_height(call.Handle, Id, node.Raw, &height));
            return height;
        }

        /// <summary>What stands between two cells of a square grid that share a side.</summary>
        public Passage GetPassage(NavNode from, NavNode to)
        {
            using var call = Navigator.Enter();
            WendwayPassage passage;
            call.Check(Imports.wendway_passage(call.Handle, Id, from.Raw, to.Raw, &passage));
            return (Passage)passage;
        }

        /// <summary>The corners of a polygon of a mesh, in order.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyOutline(NavNode node, Span<NavPoint> corners)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (NavPoint* start = corners)
            {
                call.CheckFill(Imports.wendway_outline(
                    call.Handle, Id, node.Raw, (WendwayPoint*)start, (uint)corners.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyOutline"/>, to a new array.
        public NavPoint[] GetOutline(NavNode node)
        {
            using var call = Navigator.Enter();
            var corners = new NavPoint[CopyOutline(node, default)];
            CopyOutline(node, corners);
            return corners;
        }

        /// <summary>Every link, one way at a time. On waypoints, every edge.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyLinks(Span<NavLink> links)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (NavLink* start = links)
            {
                call.CheckFill(Imports.wendway_links(
                    call.Handle, Id, (WendwayLink*)start, (uint)links.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyLinks"/>, to a new array.
        public NavLink[] GetLinks()
        {
            using var call = Navigator.Enter();
            var links = new NavLink[CopyLinks(default)];
            CopyLinks(links);
            return links;
        }

        /// <summary>
        /// The nodes that the last search reached on a grid or on waypoints, to draw. Ask straight after it.
        /// </summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyExplored(Span<ExploredNode> nodes)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (ExploredNode* start = nodes)
            {
                call.CheckFill(Imports.wendway_explored(
                    call.Handle, Id, (WendwayExplored*)start, (uint)nodes.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyExplored"/>, to a new array.
        public ExploredNode[] GetExplored()
        {
            using var call = Navigator.Enter();
            var nodes = new ExploredNode[CopyExplored(default)];
            CopyExplored(nodes);
            return nodes;
        }

        /// <summary>Whether something is in the way, on a grid or a mesh.</summary>
        public bool Raycast(NavPoint from, NavPoint to, out NavHit hit, SightOptions? sight = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedSight(sight);
            WendwayHit answer = default;
            uint found;
            call.Check(Imports.wendway_raycast(call.Handle, Id, from.Raw, to.Raw, pinned.Raw, &answer, &found));
            hit = new NavHit(answer);
            return found != 0;
        }

        /// <summary>Every cell or waypoint that can be reached within <see cref="PathOptions.CostLimit"/>.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyMovementRange(NavNode from, Span<ReachedCell> cells, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint count;
            fixed (ReachedCell* start = cells)
            {
                call.CheckFill(Imports.wendway_movement_range(
                    call.Handle, Id, from.Raw, &raw, (WendwayReach*)start, (uint)cells.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyMovementRange"/>, to a new array. It searches twice, first to count.
        public ReachedCell[] GetMovementRange(NavNode from, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            var cells = new ReachedCell[CopyMovementRange(from, default, options)];
            CopyMovementRange(from, cells, options);
            return cells;
        }

        /// <summary>
        /// The corners of the convex pieces of a mesh that can be reached within <see cref="PathOptions.CostLimit"/>.
        /// The pieces do not overlap.
        /// </summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyMovementArea(NavPoint from, Span<PieceCorner> corners, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint count;
            fixed (PieceCorner* start = corners)
            {
                call.CheckFill(Imports.wendway_movement_area(
                    call.Handle, Id, from.Raw, &raw, (WendwayPieceCorner*)start, (uint)corners.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyMovementArea"/>, to a new array. It searches twice, first to count.
        public PieceCorner[] GetMovementArea(NavPoint from, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            var corners = new PieceCorner[CopyMovementArea(from, default, options)];
            CopyMovementArea(from, corners, options);
            return corners;
        }
    }
}
