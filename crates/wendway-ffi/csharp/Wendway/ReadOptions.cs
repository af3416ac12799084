#nullable enable

using System.Collections.Generic;
using Wendway.Native;

namespace Wendway
{
    // The options that are lists, texts or limits. The others are in Options.g.cs.
    public sealed partial class ReadOptions
    {
        /// <summary>
        /// What blocks a grid, or just "none": layers, properties, classes, terrains, values, colours or letters.
        /// Without these or a floor, the file must follow a convention. In a level to bake, they are materials that
        /// cannot be walked on.
        /// </summary>
        public IReadOnlyList<string>? Walls { get; set; }

        /// <summary>The names of what is floor. If any are given, all but floor and terrain is a wall.</summary>
        public IReadOnlyList<string>? Floor { get; set; }

        /// <summary>The materials of a 3D file whose faces are left out.</summary>
        public IReadOnlyList<string>? Ignore { get; set; }

        /// <summary>The level of an LDtk project, if not the first. A world's name, or "*", joins its levels.</summary>
        public string? Level { get; set; }

        /// <summary>
        /// The Tiled project that defines the map's classes, named like any other file that the map needs; or "none".
        /// <see cref="Navigator.LoadMap"/> otherwise takes the nearest.
        /// </summary>
        public string? Project { get; set; }

        /// <summary>The names, or a 3D file's materials, that are kinds 1, 2 and so on.</summary>
        public IReadOnlyList<string>? Terrain { get; set; }

        /// <summary>The rules of a square grid. A .wway file has its own.</summary>
        public GridRules? Rules { get; set; }

        /// <summary>The most cells that a grid may have.</summary>
        public int MaxCells
        {
            get => (int)Raw.max_cells;
            set => Raw.max_cells = Values.Unsigned(value, nameof(MaxCells));
        }

        /// <summary>The most faces that a mesh may have.</summary>
        public int MaxPolygons
        {
            get => (int)Raw.max_polygons;
            set => Raw.max_polygons = Values.Unsigned(value, nameof(MaxPolygons));
        }

        /// <summary>The most KiB in the file and those that it names, unpacked.</summary>
        public int MaxKiB
        {
            get => (int)Raw.max_kib;
            set => Raw.max_kib = Values.Unsigned(value, nameof(MaxKiB));
        }

        /// <summary>The most other files that the file may name.</summary>
        public int MaxFiles
        {
            get => (int)Raw.max_files;
            set => Raw.max_files = Values.Unsigned(value, nameof(MaxFiles));
        }

        /// <summary>How deeply XML or JSON may nest, up to 127.</summary>
        public int MaxNesting
        {
            get => (int)Raw.max_nesting;
            set => Raw.max_nesting = Values.Unsigned(value, nameof(MaxNesting));
        }
    }
}
