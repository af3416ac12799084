#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wendway.Unity
{
    /// <summary>
    /// A grid whose cells are those of rectangular, isometric or hexagonal tilemaps. It needs no colliders, and
    /// follows the tiles as they change.
    /// </summary>
    [AddComponentMenu("Wendway/Wendway Tilemap"), DefaultExecutionOrder(Order)]
    public sealed class WendwayTilemap : WendwayMap
    {
        [Tooltip("Draws the cells that the last FindPath reached.")]
        public bool showExplored;
        [Tooltip("The tiles to walk on. If this is empty, every cell within the walls' bounds is floor.")]
        public Tilemap? floor;
        [Tooltip("Their tiles are walls. If the floor is listed, its tiles of Collider Type None stay open.")]
        public Tilemap[] walls = Array.Empty<Tilemap>();
        [Tooltip("The layers on which a Wendway Obstacle shuts cells.")]
        public LayerMask obstacleMask = ~0;
        [Tooltip("How far a start or a target may move to reach an open cell.")]
        public float snapDistance = 2;
        [Tooltip("Straightens paths, which otherwise go from cell to cell. Paths over hexagons always do that.")]
        public bool smooth = true;

        private TileCells? cells;

        private protected override bool ShowsExplored => showExplored;
        private protected override int CarvedLayers => obstacleMask;
        // Paths over hexagons are not smoothed, so they keep to the middles of cells with no radius.
        private protected override float PathRadius => cells!.IsHex ? 0 : cells.InnerRadius;

        /// <summary>Reads one cell again: see <see cref="Rescan(BoundsInt)"/>.</summary>
        public void Rescan(Vector3Int cell) => Rescan(new BoundsInt(cell, new Vector3Int(1, 1, 1)));

        /// <summary>
        /// Reads some of the tilemaps' cells now, and undoes any edit that a script has made to those cells. Agents
        /// whose paths are cut reroute. If tiles have been painted outside the grid, it is rebuilt.
        /// </summary>
        public void Rescan(BoundsInt region)
        {
            if (Map is not NavMap map)
            {
                return;
            }
            if (cells!.IsOutgrown)
            {
                Rebuild();
            }
            else
            {
                cells.Read(map, region.xMin, region.yMin, region.xMax, region.yMax);
            }
        }

        private protected override NavMap Build(Navigator navigator)
        {
            cells = new TileCells(this);
            return cells.Build(navigator);
        }

        private protected override PathOptions MakePathOptions() => new PathOptions
        {
            Snap = Require.NotNegative(snapDistance, nameof(snapDistance)),
            Smooth = smooth && !cells!.IsHex,
        };

        private protected override bool NeedsRebuild() => cells!.IsOutgrown;

        // This finds the changes that no event tells of, which in Unity 2021 is all of them.
        private protected override void FollowScene(NavMap map) => cells!.Sweep(map);

        // Unity 2021 has this event only in the editor. It is left unused there, so that Play mode is like a player.
#if UNITY_2022_1_OR_NEWER
        private protected override void OnSwitched(bool isOn)
        {
            Tilemap.tilemapTileChanged -= FollowTiles;
            if (isOn)
            {
                Tilemap.tilemapTileChanged += FollowTiles;
            }
        }

        private void FollowTiles(Tilemap tilemap, Tilemap.SyncTile[] tiles)
        {
            if (MapIfBuilt is not NavMap map || !cells!.Reads(tilemap))
            {
                return;
            }
            if (cells.IsOutgrown)
            {
                Invalidate();
                return;
            }
            foreach (var tile in tiles)
            {
                var (x, y) = (tile.position.x, tile.position.y);
                cells.Read(map, x, y, x + 1, y + 1, changesOnly: true);
            }
        }
#endif

        private protected override void Draw(NavMap? map)
        {
            if (map is NavMap grid)
            {
                cells!.Draw(grid);
            }
        }
    }
}
