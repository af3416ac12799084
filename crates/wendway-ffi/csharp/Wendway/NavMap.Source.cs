#nullable enable

using System;
using System.Text;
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
            uint count;
            call.CheckFill(Imports.wendway_map_notes(call.Handle, Id, null, 0, &count));
            fixed (byte* text = new byte[count])
            {
                call.Check(Imports.wendway_map_notes(call.Handle, Id, text, count, &count));
                return count == 1 ? Array.Empty<string>() : Encoding.UTF8.GetString(text, (int)count - 1).Split('\n');
            }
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
