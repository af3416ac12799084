#nullable enable

using System;

namespace Wendway
{
    /// <summary>Geometry to import or bake: all that is in its arrays, its height map and its file.</summary>
    public ref struct MeshFaces
    {
        /// <summary>The kind of a face that a bake must not let an agent walk on or step over.</summary>
        public const byte Unwalkable = 255;

        /// <summary>The vertices.</summary>
        public ReadOnlySpan<NavPoint> Vertices { get; set; }

        /// <summary>The vertices of each face in turn, from 0.</summary>
        public ReadOnlySpan<int> Indices { get; set; }

        /// <summary>How many of the indices each face takes, unless all are triangles.</summary>
        public ReadOnlySpan<int> FaceSizes { get; set; }

        /// <summary>Each face's kind of terrain, unless all are 0.</summary>
        public ReadOnlySpan<byte> Kinds { get; set; }

        /// <summary>Pairs of vertices whose edge cannot be crossed, even if faces meet there.</summary>
        public ReadOnlySpan<int> WallIndices { get; set; }

        /// <summary>
        /// Positions where agents start. If there are any, a bake of the whole level keeps only the ground that can be
        /// reached from one, on foot or by the links that the bake adds.
        /// </summary>
        public ReadOnlySpan<NavPoint> Seeds { get; set; }

        /// <summary>A height map, row by row. A row runs along x, and a height of NaN leaves a hole.</summary>
        public ReadOnlySpan<float> Heights { get; set; }

        /// <summary>How many heights are in each row.</summary>
        public int HeightColumns { get; set; }

        /// <summary>Where the first row starts. Heights are measured from here.</summary>
        public NavPoint HeightOrigin { get; set; }

        /// <summary>The distance between the heights of a row, if not 1.</summary>
        public float? ColumnSpacing { get; set; }

        /// <summary>The distance between rows, if not 1.</summary>
        public float? RowSpacing { get; set; }

        /// <summary>The contents of an OBJ or glTF file that names no other file.</summary>
        public ReadOnlySpan<byte> FileBytes { get; set; }

        /// <summary>Or the path of an OBJ or glTF file.</summary>
        public string? FilePath { get; set; }

        /// <summary>What the file's materials mean.</summary>
        public ReadOptions? ReadOptions { get; set; }
    }
}
