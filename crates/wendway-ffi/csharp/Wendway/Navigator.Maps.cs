#nullable enable

using System;
using System.Collections.Generic;
using Wendway.Native;

namespace Wendway
{
    public sealed unsafe partial class Navigator
    {
        /// <summary>
        /// Adds a grid of open squares. Until it is placed, cell (2, 3) has its centre at (2.5, 0, 3.5).
        /// </summary>
        public NavMap AddSquare(int width, int height, GridRules? rules = null)
        {
            using var call = Enter();
            var raw = rules?.Raw ?? Defaults.Rules();
            uint columns = Values.Unsigned(width, nameof(width)), rows = Values.Unsigned(height, nameof(height));
            ulong map;
            call.Check(Imports.wendway_add_square(call.Handle, columns, rows, &raw, &map));
            return new NavMap(this, map);
        }

        /// <summary>Adds a grid of squares, drawn with <c>.</c> for open cells and <c>#</c> for walls.</summary>
        public NavMap AddRows(IReadOnlyList<string> rows, GridRules? rules = null)
        {
            using var call = Enter();
            using var pins = new Pins();
            var raw = rules?.Raw ?? Defaults.Rules();
            var texts = pins.Texts(rows, nameof(rows), out var count);
            ulong map;
            call.Check(Imports.wendway_add_rows(call.Handle, texts, count, &raw, &map));
            return new NavMap(this, map);
        }

        /// <summary>Adds a grid of open hexagons, named by column and row.</summary>
        public NavMap AddHex(int width, int height, HexLayout layout)
        {
            using var call = Enter();
            uint columns = Values.Unsigned(width, nameof(width)), rows = Values.Unsigned(height, nameof(height));
            ulong map;
            call.Check(Imports.wendway_add_hex(call.Handle, columns, rows, (uint)layout, &map));
            return new NavMap(this, map);
        }

        /// <summary>Adds a grid of open cubes, of these sizes along x, y and z.</summary>
        public NavMap AddVoxel(int width, int height, int depth, VoxelRules? rules = null)
        {
            using var call = Enter();
            var raw = rules?.Raw ?? Defaults.VoxelRules();
            uint x = Values.Unsigned(width, nameof(width)), y = Values.Unsigned(height, nameof(height));
            ulong map;
            call.Check(Imports.wendway_add_voxel(call.Handle, x, y, Values.Unsigned(depth, nameof(depth)), &raw, &map));
            return new NavMap(this, map);
        }

        /// <summary>Adds a graph with no waypoints yet.</summary>
        public NavMap AddWaypointGraph()
        {
            using var call = Enter();
            ulong map;
            call.Check(Imports.wendway_add_waypoint_graph(call.Handle, &map));
            return new NavMap(this, map);
        }

        /// <summary>
        /// Adds a navmesh of floors less obstacles, kept a radius from their edges. Outlines may overlap.
        /// </summary>
        public NavMap AddOutlines(
            IEnumerable<NavPoint[]> floors,
            IEnumerable<NavPoint[]>? obstacles = null,
            float radius = 0,
            WorldSpace space = WorldSpace.Unset)
        {
            using var call = Enter();
            using var pins = new Pins();
            var (corners, sizes) = (new List<NavPoint>(), new List<uint>());
            var raw = Defaults.Outlines();
            raw.floor_count = Gather(floors, nameof(floors));
            raw.obstacle_count = obstacles is null ? 0 : Gather(obstacles, nameof(obstacles));
            (raw.radius, raw.space, raw.corner_count) = (radius, (uint)space, (uint)corners.Count);
            raw.corners = (WendwayPoint*)pins.Pin(corners.ToArray());
            raw.outline_sizes = pins.Pin(sizes.ToArray());
            ulong map;
            call.Check(Imports.wendway_add_outlines(call.Handle, &raw, &map));
            return new NavMap(this, map);

            uint Gather(IEnumerable<NavPoint[]> outlines, string name)
            {
                var before = sizes.Count;
                foreach (var outline in Values.NotNull(outlines, name))
                {
                    corners.AddRange(Values.NotNull(outline, name));
                    sizes.Add((uint)outline.Length);
                }
                return (uint)(sizes.Count - before);
            }
        }

        /// <summary>
        /// Adds the map in a file's bytes, of any format. The faces of a 3D file are taken as all walkable.
        /// </summary>
        /// <remarks>Files that it names are looked for in <paramref name="others"/>.</remarks>
        public NavMap ReadMap(
            ReadOnlySpan<byte> bytes, ReadOptions? options = null, IReadOnlyDictionary<string, byte[]>? others = null)
        {
            using var call = Enter();
            using var pins = new Pins();
            var raw = Pin(options, pins);
            var files = new List<WendwayFile>();
            foreach (var other in others ?? new Dictionary<string, byte[]>())
            {
                files.Add(new WendwayFile
                {
                    name = pins.Text(other.Key, nameof(others)),
                    bytes = pins.Pin(Values.NotNull(other.Value, nameof(others))),
                    byte_count = (uint)other.Value.Length,
                });
            }
            ulong map;
            fixed (byte* start = &Values.Start(bytes))
            fixed (WendwayFile* firstFile = files.ToArray())
            {
                call.Check(Imports.wendway_read_map(
                    call.Handle, start, (uint)bytes.Length, firstFile, (uint)files.Count, &raw, &map));
            }
            return new NavMap(this, map);
        }

        /// <summary>Adds the map in the file at a path. Any other file that it names is looked for beside it.</summary>
        public NavMap LoadMap(string path, ReadOptions? options = null)
        {
            using var call = Enter();
            using var pins = new Pins();
            var raw = Pin(options, pins);
            ulong map;
            call.Check(Imports.wendway_load_map(call.Handle, pins.Text(path, nameof(path)), &raw, &map));
            return new NavMap(this, map);
        }

        private static WendwayReadOptions Pin(ReadOptions? options, Pins pins)
        {
            var raw = options?.Raw ?? Defaults.Read();
            if (options?.Walls is { } walls)
            {
                raw.walls = pins.Texts(walls, nameof(options.Walls), out raw.wall_count);
            }
            if (options?.Floor is { } floor)
            {
                raw.floor = pins.Texts(floor, nameof(options.Floor), out raw.floor_count);
            }
            if (options?.Ignore is { } ignore)
            {
                raw.ignore = pins.Texts(ignore, nameof(options.Ignore), out raw.ignore_count);
            }
            if (options?.Level is { } level)
            {
                raw.level = pins.Text(level, nameof(options.Level));
            }
            if (options?.Project is { } project)
            {
                raw.project = pins.Text(project, nameof(options.Project));
            }
            if (options?.Terrain is { } terrain)
            {
                raw.terrain = pins.Texts(terrain, nameof(options.Terrain), out raw.terrain_count);
            }
            if (options?.Rules is { } rules)
            {
                raw.rules = pins.Pin(new[] { rules.Raw });
            }
            return raw;
        }
    }
}
