#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>Puts a grid at another place and scale. It copies the grid, so do it when setting up.</summary>
        public void SetPlacement(GridPlacement placement)
        {
            using var call = Navigator.Enter();
            var raw = Values.NotNull(placement, nameof(placement)).Raw;
            call.Check(Imports.wendway_set_placement(call.Handle, Id, &raw));
        }

        /// <summary>
        /// Limits the rise of a step on a square or hex grid, and its slope in degrees. It copies the grid.
        /// </summary>
        public void SetClimb(float maxStep, float maxSlope = 90)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_climb(call.Handle, Id, maxStep, maxSlope));
        }

        /// <summary>Opens or shuts a cell, a waypoint or a polygon.</summary>
        public void SetOpen(NavNode node, bool open)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_open(call.Handle, Id, node.Raw, Values.Flag(open)));
        }

        /// <summary>Opens or shuts an area of a grid: the box between two corner cells, both included.</summary>
        public void FillOpen(NavNode corner, NavNode opposite, bool open)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_fill_open(call.Handle, Id, corner.Raw, opposite.Raw, Values.Flag(open)));
        }

        /// <summary>Says for each cell of an area whether it is open, with x changing fastest and then y.</summary>
        public void SetOpenCells(NavNode corner, NavNode opposite, ReadOnlySpan<bool> open)
        {
            using var call = Navigator.Enter();
            fixed (bool* start = &Values.Start(open))
            {
                call.Check(Imports.wendway_set_open_cells(
                    call.Handle, Id, corner.Raw, opposite.Raw, (byte*)start, (uint)open.Length));
            }
        }

        /// <summary>Sets a cell's kind of terrain, which a query's weights give a cost.</summary>
        public void SetKind(NavNode node, byte kind)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_kind(call.Handle, Id, node.Raw, kind));
        }

        /// <summary>Sets the kind of a whole area.</summary>
        public void FillKind(NavNode corner, NavNode opposite, byte kind)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_fill_kind(call.Handle, Id, corner.Raw, opposite.Raw, kind));
        }

        /// <summary>Sets the kind of each cell of an area.</summary>
        public void SetKinds(NavNode corner, NavNode opposite, ReadOnlySpan<byte> kinds)
        {
            using var call = Navigator.Enter();
            fixed (byte* start = &Values.Start(kinds))
            {
                call.Check(Imports.wendway_set_kinds(
                    call.Handle, Id, corner.Raw, opposite.Raw, start, (uint)kinds.Length));
            }
        }

        /// <summary>
        /// Sets the danger of each cell of an area: what it costs to enter the cell besides the step, from 0 to a
        /// million steps, times <see cref="PathOptions.Caution"/>. Agents heed it when they next search.
        /// </summary>
        public void SetDanger(NavNode corner, NavNode opposite, ReadOnlySpan<float> danger)
        {
            using var call = Navigator.Enter();
            fixed (float* start = &Values.Start(danger))
            {
                call.Check(Imports.wendway_set_danger(
                    call.Handle, Id, corner.Raw, opposite.Raw, start, (uint)danger.Length));
            }
        }

        /// <summary>Sets how far the ground in a cell of a square or hex grid is above the grid's origin.</summary>
        public void SetGroundHeight(NavNode node, float height)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_ground_height(call.Handle, Id, node.Raw, height));
        }

        /// <summary>Sets the height of the ground in each cell of an area.</summary>
        public void SetGroundHeights(NavNode corner, NavNode opposite, ReadOnlySpan<float> heights)
        {
            using var call = Navigator.Enter();
            fixed (float* start = &Values.Start(heights))
            {
                call.Check(Imports.wendway_set_ground_heights(
                    call.Handle, Id, corner.Raw, opposite.Raw, start, (uint)heights.Length));
            }
        }

        /// <summary>Says which ways one can go between two cells of a square grid that share a side.</summary>
        public void SetPassage(NavNode from, NavNode to, Passage passage)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_passage(call.Handle, Id, from.Raw, to.Raw, (uint)passage));
        }

        /// <summary>
        /// Adds a one-way link, or changes its cost. On waypoints it is an edge between the nearest two.
        /// </summary>
        public void SetLink(NavPoint from, NavPoint to, float cost)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_link(call.Handle, Id, from.Raw, to.Raw, cost));
        }

        /// <summary>Removes the link from one position to another, and says whether there was one.</summary>
        public bool RemoveLink(NavPoint from, NavPoint to)
        {
            using var call = Navigator.Enter();
            uint removed;
            call.Check(Imports.wendway_remove_link(call.Handle, Id, from.Raw, to.Raw, &removed));
            return removed != 0;
        }

        /// <summary>
        /// Works out again which parts of an edited grid are connected, so that a query between separate parts
        /// needs no search.
        /// </summary>
        public void RefreshRegions()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_refresh_regions(call.Handle, Id));
        }

        /// <summary>Adds a waypoint to a graph. They are numbered from 0, in the order added.</summary>
        public NavNode AddWaypoint(NavPoint position)
        {
            using var call = Navigator.Enter();
            WendwayNode node;
            call.Check(Imports.wendway_add_waypoint(call.Handle, Id, position.Raw, &node));
            return new NavNode(node);
        }

        /// <summary>Joins two waypoints both ways, at the cost of their distance.</summary>
        public void Connect(NavNode first, NavNode second)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_connect(call.Handle, Id, first.Raw, second.Raw));
        }

        /// <summary>Removes the edges between two waypoints.</summary>
        public void Disconnect(NavNode first, NavNode second)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_disconnect(call.Handle, Id, first.Raw, second.Raw));
        }
    }
}
