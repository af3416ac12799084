#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // What is round a position: the nearest wall, where a move ends, and the cells that are in view.
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// The nearest wall within a distance on the same floor of a grid or a mesh, if any. A wall is whatever stops
        /// the middle of an agent with these options. The call throws if that agent cannot stand at the position.
        /// </summary>
        public bool TryGetNearestWall(NavPoint position, float distance, out NavWall wall, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayWall answer = default;
            uint found;
            call.Check(Imports.wendway_nearest_wall(call.Handle, Id, position.Raw, distance, &raw, &answer, &found));
            wall = new NavWall(answer);
            return found != 0;
        }

        /// <summary>
        /// Where an agent with these options ends up on a grid or a mesh if it moves straight towards a position, and
        /// slides along any wall in the way. The call throws if the agent cannot stand at the start.
        /// </summary>
        public NavPoint Slide(NavPoint from, NavPoint towards, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            WendwayPoint end;
            call.Check(Imports.wendway_slide(call.Handle, Id, from.Raw, towards.Raw, &raw, &end));
            return new NavPoint(end);
        }

        /// <summary>
        /// The cells of a square or hex grid that can be seen from a cell, which comes first. A cell that blocks is
        /// listed if any part of it can be seen, and any other exactly when <see cref="Raycast"/> finds nothing.
        /// </summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyFieldOfView(
            NavNode from, Span<NavNode> cells, ViewOptions? view = null, SightOptions? sight = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedSight(sight);
            var raw = view?.Raw ?? Defaults.View();
            uint count;
            fixed (NavNode* start = cells)
            {
                call.CheckFill(Imports.wendway_field_of_view(
                    call.Handle, Id, from.Raw, &raw, pinned.Raw, (WendwayNode*)start, (uint)cells.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyFieldOfView"/>, to a new array. It looks twice, first to count.
        public NavNode[] GetFieldOfView(NavNode from, ViewOptions? view = null, SightOptions? sight = null)
        {
            using var call = Navigator.Enter();
            var cells = new NavNode[CopyFieldOfView(from, default, view, sight)];
            CopyFieldOfView(from, cells, view, sight);
            return cells;
        }
    }
}
