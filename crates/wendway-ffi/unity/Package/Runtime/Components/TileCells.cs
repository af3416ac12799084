#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wendway.Unity
{
    /// <summary>Reads a grid's cells from tilemaps, with the bounds that those had when the grid was built.</summary>
    internal sealed class TileCells
    {
        private const int MostCells = 1 << 22, MostCellsDrawn = 1 << 16;
        private const int CellsPerSweep = 1024;

        private readonly Tilemap? floor;
        private readonly Tilemap[] walls;
        // The tilemap whose cells the grid's are.
        private readonly Tilemap layout;
        private readonly (int X, int Y, int Width, int Height) area;
        private readonly bool[] row;
        // What the latest reading of each cell found, row by row.
        private readonly bool[] lastOpen;
        // The index in lastOpen at which the next sweep starts.
        private int sweptTo;
        private float markWidth;

        internal TileCells(WendwayTilemap source)
        {
            floor = source.floor != null ? source.floor : null;
            walls = (Tilemap[]?)source.walls?.Clone() ?? Array.Empty<Tilemap>();
            Require.That(
                Array.TrueForAll(walls, wall => wall != null), "walls has an empty slot; fill it or remove it");
            Require.That(floor != null || walls.Length > 0, "set floor, walls or both");
            layout = floor ?? walls[0];
            area = Measure();
            Require.That(
                area.Width > 0 && area.Height > 0, $"{layout.name} has no tiles; paint some, and call Rebuild");
            Require.That(
                (long)area.Width * area.Height <= MostCells,
                $"the tiles span {area.Width} by {area.Height} cells, and a grid may have {MostCells}; "
                + "erase stray tiles, and compress the tilemap's bounds");
            (row, lastOpen) = (new bool[area.Width], new bool[area.Width * area.Height]);
        }

        internal bool IsHex => layout.cellLayout == GridLayout.CellLayout.Hexagon;

        /// <summary>The radius of the largest circle in a rectangular or isometric cell.</summary>
        internal float InnerRadius { get; private set; }

        /// <summary>Whether tiles have been painted outside the grid.</summary>
        internal bool IsOutgrown => Measure() is { Width: > 0, Height: > 0 } now && (now.X < area.X || now.Y < area.Y
            || now.X + now.Width > area.X + area.Width || now.Y + now.Height > area.Y + area.Height);

        internal NavMap Build(Navigator navigator)
        {
            // Unity shifts the odd rows of hexagons. Flat tops are the same rows, with the world's axes swapped.
            var map = IsHex
                ? navigator.AddHex(
                    area.Width, area.Height, area.Y % 2 == 0 ? HexLayout.PointyOdd : HexLayout.PointyEven)
                : navigator.AddSquare(area.Width, area.Height);
            Place(map);
            Require.That(
                Read(map, area.X, area.Y, area.X + area.Width, area.Y + area.Height),
                "no cell is open; if one tilemap is both floor and walls, give its floor tiles the Collider Type None");
            map.RefreshRegions();
            return map;
        }

        /// <summary>Whether a tilemap is the floor or one of the walls.</summary>
        internal bool Reads(Tilemap tilemap) => tilemap == floor || Array.IndexOf(walls, tilemap) >= 0;

        /// <summary>Looks for changed tiles in the next few cells, so that every cell has its turn.</summary>
        internal void Sweep(NavMap map)
        {
            for (int left = Math.Min(CellsPerSweep, lastOpen.Length); left > 0;)
            {
                int count = Math.Min(left, area.Width - sweptTo % area.Width);
                var (x, y) = (area.X + sweptTo % area.Width, area.Y + sweptTo / area.Width);
                Read(map, x, y, x + count, y + 1, changesOnly: true);
                (sweptTo, left) = ((sweptTo + count) % lastOpen.Length, left - count);
            }
        }

        /// <summary>
        /// Reads the tiles from a low corner up to a high one, which is left out. With changesOnly, a cell is written
        /// only if its tiles have opened or shut it since it was last read, so that a script's own edits stay.
        /// </summary>
        /// <returns>Whether any of them is open.</returns>
        internal bool Read(NavMap map, int left, int bottom, int right, int top, bool changesOnly = false)
        {
            (left, right) = (Math.Max(left, area.X), Math.Min(right, area.X + area.Width));
            bool isAnyOpen = false;
            for (int y = Math.Max(bottom, area.Y); left < right && y < Math.Min(top, area.Y + area.Height); y++)
            {
                var cells = row.AsSpan(0, right - left);
                cells.Fill(floor is null);
                Paint(floor, left, right, y, open: true);
                foreach (var wall in walls)
                {
                    Paint(wall, left, right, y, open: false);
                }
                Write(map, new NavNode(left - area.X, y - area.Y), cells, changesOnly);
                isAnyOpen |= cells.IndexOf(true) >= 0;
            }
            return isAnyOpen;
        }

        internal void Draw(NavMap map)
        {
            if (area.Width * area.Height > MostCellsDrawn)
            {
                return;
            }
            for (int index = 0; index < area.Width * area.Height; index++)
            {
                var cell = new NavNode(index % area.Width, index / area.Width);
                Gizmos.color = map.IsOpen(cell) ? Drawing.Open : Drawing.Wall;
                Gizmos.DrawCube(map.PositionOf(cell).ToVector3(), Vector3.one * markWidth);
            }
        }

        /// <summary>Gives the map the cells of a row, from the first of them.</summary>
        private void Write(NavMap map, NavNode first, Span<bool> cells, bool changesOnly)
        {
            var last = lastOpen.AsSpan(first.Y * area.Width + first.X, cells.Length);
            if (changesOnly)
            {
                for (int index = 0; index < cells.Length; index++)
                {
                    if (cells[index] != last[index])
                    {
                        map.SetOpen(new NavNode(first.X + index, first.Y), cells[index]);
                    }
                }
            }
            else
            {
                map.SetOpenCells(first, new NavNode(first.X + cells.Length - 1, first.Y), cells);
            }
            cells.CopyTo(last);
        }

        /// <summary>Sets each cell of the row on which a tilemap has a tile, at any z.</summary>
        private void Paint(Tilemap? tilemap, int left, int right, int y, bool open)
        {
            // A tilemap that has been destroyed has no tiles.
            if (tilemap == null)
            {
                return;
            }
            var bounds = tilemap.cellBounds;
            bool onlyIfSolid = !open && tilemap == floor;
            for (int z = bounds.zMin; z < bounds.zMax; z++)
            {
                for (int x = left; x < right; x++)
                {
                    var cell = new Vector3Int(x, y, z);
                    if (tilemap.HasTile(cell)
                        && !(onlyIfSolid && tilemap.GetColliderType(cell) == Tile.ColliderType.None))
                    {
                        row[x - left] = open;
                    }
                }
            }
        }

        private void Place(NavMap map)
        {
            // Measured over many cells to lessen rounding, and over an even number, so that rows of hexagons line up.
            const int Span = 64;
            var zero = Corner(layout, 0, 0);
            var (stepX, stepY) = ((Corner(layout, Span, 0) - zero) / Span, (Corner(layout, 0, Span) - zero) / Span);
            float cellWidth = Math.Min(stepX.magnitude, stepY.magnitude), slack = cellWidth / 1000;
            markWidth = cellWidth / 3;
            bool isFlat = Math.Abs(stepX.z) + Math.Abs(stepY.z) <= slack;
            Require.That(
                isFlat || Math.Abs(stepX.y) + Math.Abs(stepY.y) <= slack,
                $"{layout.name} is tilted; turn it to lie in x and y, or in x and z");
            var plane = isFlat ? new Vector3(1, 1, 0) : new Vector3(1, 0, 1);
            foreach (var wall in walls)
            {
                foreach (var (x, y) in new[] { (0, 0), (1, 0), (0, 1) })
                {
                    Require.That(
                        Vector3.Scale(Corner(wall, x, y) - Corner(layout, x, y), plane).magnitude <= cellWidth / 10,
                        $"the cells of {wall.name} are not those of {layout.name}; "
                        + "put both under one Grid, with no offset");
                }
            }

            var (sideX, sideY) = (Vector3.Scale(stepX, plane), Vector3.Scale(stepY, plane));
            InnerRadius = Vector3.Cross(sideX, sideY).magnitude / Math.Max(sideX.magnitude, sideY.magnitude) / 2;
            var placement = new GridPlacement { Space = isFlat ? WorldSpace.Flat : WorldSpace.YUp };
            placement.SetSteps(sideX.ToNavPoint(), sideY.ToNavPoint());
            map.SetPlacement(placement);
            // CellToWorld gives the middle of a hexagon, and the low corner of any other cell.
            var firstCentre = Corner(layout, area.X, area.Y) + (IsHex ? Vector3.zero : (stepX + stepY) / 2);
            placement.Origin = (firstCentre - map.PositionOf(default).ToVector3()).ToNavPoint();
            map.SetPlacement(placement);
        }

        /// <summary>The cells that the floor spans, or with no floor, that the walls span.</summary>
        private (int X, int Y, int Width, int Height) Measure()
        {
            var (left, bottom, right, top) = (int.MaxValue, int.MaxValue, int.MinValue, int.MinValue);
            for (int index = 0; index < (floor is null ? walls.Length : 1); index++)
            {
                var tilemap = floor ?? walls[index];
                if (tilemap != null && tilemap.cellBounds is var bounds && bounds.xMin < bounds.xMax)
                {
                    (left, bottom) = (Math.Min(left, bounds.xMin), Math.Min(bottom, bounds.yMin));
                    (right, top) = (Math.Max(right, bounds.xMax), Math.Max(top, bounds.yMax));
                }
            }
            return left < right ? (left, bottom, right - left, top - bottom) : default;
        }

        private static Vector3 Corner(Tilemap tilemap, int x, int y) => tilemap.CellToWorld(new Vector3Int(x, y, 0));
    }
}
