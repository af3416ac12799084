#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// Adds an obstacle. On a mesh, each agent keeps its own radius from it. On a grid, it shuts every cell that it
        /// overlaps. An agent that it covers is moved out.
        /// </summary>
        public NavShape AddObstacle(Shape shape)
        {
            using var call = Navigator.Enter();
            ulong id;
            fixed (NavPoint* corners = &Values.Start(shape.Corners))
            {
                var raw = shape.ToRaw(corners);
                call.Check(Imports.wendway_add_obstacle(call.Handle, Id, &raw, &id));
            }
            return new NavShape(Navigator, id);
        }

        /// <summary>
        /// Paints a kind of terrain over the ground that a shape reaches. Where areas overlap, the highest priority
        /// wins, and of those the area that was added last.
        /// </summary>
        public NavShape AddArea(Shape shape, byte kind, int priority = 0)
        {
            using var call = Navigator.Enter();
            var rank = Values.Unsigned(priority, nameof(priority));
            ulong id;
            fixed (NavPoint* corners = &Values.Start(shape.Corners))
            {
                var raw = shape.ToRaw(corners);
                call.Check(Imports.wendway_add_area(call.Handle, Id, &raw, kind, rank, &id));
            }
            return new NavShape(Navigator, id);
        }

        /// <summary>Adds a link to this mesh. Events and paths give its tag, and a query can bar its kind.</summary>
        public MeshLink AddLink(NavPoint from, NavPoint to, LinkOptions? options = null)
        {
            using var call = Navigator.Enter();
            var raw = options?.Raw ?? Defaults.Link();
            ulong id;
            call.Check(Imports.wendway_add_link(call.Handle, Id, from.Raw, to.Raw, &raw, &id));
            return new MeshLink(Navigator, id);
        }

        /// <summary>
        /// The corners of the convex pieces of this mesh that an agent has room on, to draw them. They are cut to the
        /// box between two opposite corners, on every floor.
        /// </summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyPieces(
            NavPoint corner, NavPoint opposite, Span<PieceCorner> corners, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            uint count;
            fixed (PieceCorner* start = corners)
            {
                call.CheckFill(Imports.wendway_pieces(
                    call.Handle, Id, corner.Raw, opposite.Raw, &raw,
                    (WendwayPieceCorner*)start, (uint)corners.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>
        /// Takes a tile in which this mesh's pieces have changed for agents of up to a radius, if there is one. At
        /// first every tile has changed.
        /// </summary>
        public bool TryNextChangedTile(float radius, out NavPoint low, out NavPoint high)
        {
            using var call = Navigator.Enter();
            WendwayChangedTile tile = default;
            uint found;
            call.Check(Imports.wendway_next_changed_tile(call.Handle, Id, radius, &tile, &found));
            (low, high) = (new NavPoint(tile.low), new NavPoint(tile.high));
            return found != 0;
        }
    }
}
