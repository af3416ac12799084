using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }

    public struct BoundsInt
    {
        public BoundsInt(Vector3Int position, Vector3Int size) => (this.position, this.size) = (position, size);

        public Vector3Int position { get; set; }
        public Vector3Int size { get; set; }
        public int xMin => Math.Min(position.x, position.x + size.x);
        public int yMin => Math.Min(position.y, position.y + size.y);
        public int zMin => Math.Min(position.z, position.z + size.z);
        public int xMax => Math.Max(position.x, position.x + size.x);
        public int yMax => Math.Max(position.y, position.y + size.y);
        public int zMax => Math.Max(position.z, position.z + size.z);
    }

    /// <summary>In Unity the layout and the size of cells come from a parent Grid.</summary>
    public class GridLayout : Behaviour
    {
        public enum CellLayout
        {
            Rectangle = 0,
            Hexagon = 1,
            Isometric = 2,
            IsometricZAsY = 3,
        }

        public CellLayout cellLayout { get; internal set; }
        public Vector3 cellSize { get; internal set; } = new Vector3(1, 1, 0);

        /// <summary>The swizzle YXZ, which gives hexagons flat tops.</summary>
        internal bool SwapsAxes { get; set; }

        public Vector3 CellToWorld(Vector3Int cellPosition)
        {
            var (x, y) = (cellPosition.x, cellPosition.y);
            var local = Vector3.Scale(cellSize, cellLayout switch
            {
                CellLayout.Rectangle => new Vector3(x, y, 0),
                CellLayout.Hexagon => new Vector3(x + (y & 1) / 2f, y * 0.75f, 0),
                _ => new Vector3(x - y, x + y, 0) / 2,
            });
            return transform.TransformPoint(SwapsAxes ? new Vector3(local.y, local.x, 0) : local);
        }
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : Object
    {
    }

    public class Tile : TileBase
    {
        public enum ColliderType
        {
            None = 0,
            Sprite = 1,
            Grid = 2,
        }

        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    public sealed class Tilemap : GridLayout
    {
        private readonly Dictionary<(int, int, int), TileBase> tiles = new Dictionary<(int, int, int), TileBase>();
        private BoundsInt bounds;

#if UNITY_2022_1_OR_NEWER
        /// <summary>Players have this from Unity 2022.1.</summary>
        public static event Action<Tilemap, SyncTile[]>? tilemapTileChanged;

        public struct SyncTile
        {
            public Vector3Int position { get; internal set; }
        }

        internal static bool HasListeners => tilemapTileChanged != null;

        /// <summary>Whether SetTile raises no event, as in a player of Unity 2021.</summary>
        internal bool IsSilent { get; set; }
#endif

        /// <summary>As in Unity, the bounds grow with each tile, and do not shrink when one is erased.</summary>
        public BoundsInt cellBounds => Alive(bounds);

        public bool HasTile(Vector3Int position) => Alive(tiles).ContainsKey((position.x, position.y, position.z));

        public Tile.ColliderType GetColliderType(Vector3Int position) =>
            HasTile(position)
                ? ((Tile)tiles[(position.x, position.y, position.z)]).colliderType : Tile.ColliderType.None;

        public void SetTile(Vector3Int position, TileBase? tile)
        {
            Store(position, tile);
#if UNITY_2022_1_OR_NEWER
            if (!IsSilent)
            {
                tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position } });
            }
#endif
        }

        private void Store(Vector3Int position, TileBase? tile)
        {
            var (x, y, z) = (position.x, position.y, position.z);
            if (tile == null)
            {
                tiles.Remove((x, y, z));
                return;
            }
            tiles[(x, y, z)] = tile;
            var old = bounds.size.x == 0 ? new BoundsInt(position, default) : bounds;
            var low = new Vector3Int(Math.Min(old.xMin, x), Math.Min(old.yMin, y), Math.Min(old.zMin, z));
            bounds = new BoundsInt(low, new Vector3Int(
                Math.Max(old.xMax, x + 1) - low.x, Math.Max(old.yMax, y + 1) - low.y,
                Math.Max(old.zMax, z + 1) - low.z));
        }
    }
}
