#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // What a map's file said besides the map.
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// What reading its file took for granted, such as which layer holds the walls: sentences, for whoever drew
        /// the level.
        /// </summary>
        public string[] GetNotes()
        {
            using var call = Navigator.Enter();
            var map = Id;
            var notes = ReadText(call, (handle, text, capacity, count) =>
                Imports.wendway_map_notes(handle, map, text, capacity, count));
            return notes.Length == 0 ? Array.Empty<string>() : notes.Split('\n');
        }

        /// <summary>
        /// The cell that Tiled or LDtk shows at this column and row. Tiles and cells have the same coordinates, except
        /// on an infinite or a staggered map, or a joined world.
        /// </summary>
        public NavNode CellOfTile(int column, int row)
        {
            using var call = Navigator.Enter();
            WendwayNode cell;
            call.Check(Imports.wendway_cell_of_tile(call.Handle, Id, new NavNode(column, row).Raw, &cell));
            return new NavNode(cell);
        }

        /// <summary>Undoes <see cref="CellOfTile"/>.</summary>
        public (int Column, int Row) TileOfCell(NavNode cell)
        {
            using var call = Navigator.Enter();
            WendwayNode tile;
            call.Check(Imports.wendway_tile_of_cell(call.Handle, Id, cell.Raw, &tile));
            return (tile.x, tile.y);
        }
    }
}
