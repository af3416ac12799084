#nullable enable

using Wendway.Native;

namespace Wendway
{
    public sealed unsafe partial class Navigator
    {
        /// <summary>A native call, given the navigator's handle and faces that are pinned.</summary>
        internal delegate WendwayStatus FacesCall(ulong handle, WendwayFaces* faces, Pins pins, ulong* map);

        /// <summary>
        /// Adds a navmesh of faces that are all walkable. Cracks, T-junctions and the like are repaired.
        /// </summary>
        public NavMap AddMesh(MeshFaces faces, ImportOptions? options = null) =>
            new(this, WithFaces(faces, (handle, raw, pins, map) =>
                Imports.wendway_add_mesh(handle, raw, pins.Pin(new[] { options?.Raw ?? Defaults.Import() }), map)));

        /// <summary>Adds a navmesh of where an agent can walk on a 3D level, of any shapes and winding.</summary>
        public NavMap AddBakedMesh(MeshFaces level, BakeOptions? options = null, BakeProgress? progress = null) =>
            new(this, WithFaces(level, (handle, raw, pins, map) =>
                Imports.wendway_add_baked_mesh(handle, raw, Pin(options, progress, pins), map)));

        /// <summary>Like <see cref="AddBakedMesh"/>, for only the tile between two opposite corners.</summary>
        /// <remarks>The level must have every face that is near the box, out to the agent's height plus three radii.</remarks>
        public NavMap AddBakedTile(
            MeshFaces level,
            NavPoint corner,
            NavPoint opposite,
            BakeOptions? options = null,
            BakeProgress? progress = null) =>
            new(this, WithFaces(level, (handle, raw, pins, map) => Imports.wendway_add_baked_tile(
                handle, raw, Pin(options, progress, pins), corner.Raw, opposite.Raw, map)));

        internal static WendwayBakeOptions* Pin(BakeOptions? options, BakeProgress? progress, Pins pins)
        {
            var raw = options?.Raw ?? Defaults.Bake();
            raw.progress = progress is null ? null : pins.Pin(progress.Raw);
            return pins.Pin(new[] { raw });
        }

        /// <summary>Makes a call with some faces, and returns the map that it has added, if any.</summary>
        internal ulong WithFaces(MeshFaces faces, FacesCall native)
        {
            using var call = Enter();
            using var pins = new Pins();
            var raw = Defaults.Faces();
            ulong map = 0;
            fixed (NavPoint* vertices = &Values.Start(faces.Vertices), seeds = &Values.Start(faces.Seeds))
            fixed (int* indices = &Values.Start(faces.Indices), sizes = &Values.Start(faces.FaceSizes))
            fixed (int* walls = &Values.Start(faces.WallIndices))
            fixed (byte* kinds = &Values.Start(faces.Kinds), bytes = &Values.Start(faces.FileBytes))
            fixed (float* heights = &Values.Start(faces.Heights))
            {
                raw.vertices = (WendwayPoint*)vertices;
                raw.vertex_count = (uint)faces.Vertices.Length;
                raw.indices = (uint*)indices;
                raw.index_count = (uint)faces.Indices.Length;
                raw.face_sizes = (uint*)sizes;
                raw.face_size_count = (uint)faces.FaceSizes.Length;
                raw.kinds = kinds;
                raw.kind_count = (uint)faces.Kinds.Length;
                raw.wall_indices = (uint*)walls;
                raw.wall_index_count = (uint)faces.WallIndices.Length;
                raw.seeds = (WendwayPoint*)seeds;
                raw.seed_count = (uint)faces.Seeds.Length;
                raw.heights = heights;
                raw.height_count = (uint)faces.Heights.Length;
                raw.height_columns = Values.Unsigned(faces.HeightColumns, nameof(faces.HeightColumns));
                raw.height_origin = faces.HeightOrigin.Raw;
                (raw.column_spacing, raw.row_spacing) = (faces.ColumnSpacing ?? 1, faces.RowSpacing ?? 1);
                raw.file_bytes = bytes;
                raw.file_byte_count = (uint)faces.FileBytes.Length;
                raw.file_path = faces.FilePath is null ? null : pins.Text(faces.FilePath, nameof(faces.FilePath));
                raw.read_options = pins.Pin(new[] { Pin(faces.ReadOptions, pins) });
                call.Check(native(call.Handle, &raw, pins, &map));
            }
            return map;
        }
    }
}
