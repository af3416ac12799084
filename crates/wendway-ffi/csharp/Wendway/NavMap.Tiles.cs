#nullable enable

using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// Adds, as a map of its own, a copy of the part of this navmesh in the box between two opposite corners.
        /// </summary>
        public NavMap CopyTile(NavPoint corner, NavPoint opposite)
        {
            using var call = Navigator.Enter();
            ulong tile;
            call.Check(Imports.wendway_copy_tile(call.Handle, Id, corner.Raw, opposite.Raw, &tile));
            return new NavMap(Navigator, tile);
        }

        /// <summary>
        /// Puts a copy of a tile in place of whatever this navmesh has in the tile's box, and joins it to the ground
        /// round that. Agents carry on, and polygons are numbered afresh.
        /// </summary>
        public void AddTile(NavMap tile)
        {
            using var call = Navigator.Enter();
            RequireSameNavigator(tile, "the tile belongs to another navigator");
            call.Check(Imports.wendway_add_tile(call.Handle, Id, tile.Id));
        }

        /// <summary>Removes what this navmesh has in the box between two opposite corners.</summary>
        public void RemoveTile(NavPoint corner, NavPoint opposite)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_tile(call.Handle, Id, corner.Raw, opposite.Raw));
        }

        /// <summary>Bakes again wherever a change to the level between two opposite corners can matter.</summary>
        /// <remarks>The level must have every face that is near the box, out to twice the agent's height plus six radii.</remarks>
        public void Rebake(MeshFaces level, NavPoint corner, NavPoint opposite, BakeOptions? options = null)
        {
            var id = Id;
            Navigator.WithFaces(level, (handle, raw, pins, _) =>
                Imports.wendway_rebake(handle, id, raw, Navigator.Pin(options, null, pins), corner.Raw, opposite.Raw));
        }
    }
}
