#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>How to find a path. An option that a map cannot honour is an error, never ignored.</summary>
    public sealed class PathOptions
    {
        internal WendwayPathOptions Raw = Defaults.Path();

        /// <summary>By default the library chooses.</summary>
        public PathAlgorithm Algorithm { get => (PathAlgorithm)Raw.algorithm; set => Raw.algorithm = (uint)value; }

        /// <summary>If the goal cannot be reached, go as near to it as can be.</summary>
        public bool Partial { get => Raw.partial != 0; set => Raw.partial = Values.Flag(value); }

        /// <summary>Straightens a path on a square or flying-voxel grid.</summary>
        public bool Smooth { get => Raw.smooth != 0; set => Raw.smooth = Values.Flag(value); }

        /// <summary>Adds a point wherever the slope of a mesh changes.</summary>
        public bool FollowGround { get => Raw.follow_ground != 0; set => Raw.follow_ground = Values.Flag(value); }

        /// <summary>On a square grid, the character covers this many cells each way, from 1 to 256.</summary>
        public int Size { get => (int)Raw.size; set => Raw.size = Values.Unsigned(value, nameof(Size)); }

        /// <summary>
        /// How far an end may move to a place where one can stand: in world units, or in cells between nodes.
        /// By default it does not; but on a mesh built for a radius it may move twice that, and on waypoints it goes
        /// to the nearest.
        /// </summary>
        public float? Snap
        {
            get => Values.Optional(Raw.snap);
            set => Raw.snap = Values.OrUnset(value, nameof(Snap));
        }

        /// <summary>On a mesh, how far an end may move up or down. The default is 4.</summary>
        public float SnapHeight { get => Raw.snap_height; set => Raw.snap_height = value; }

        /// <summary>
        /// On grids, a goal that would cost more steps than this is unreachable. The default is infinite.
        /// </summary>
        public float CostLimit { get => Raw.cost_limit; set => Raw.cost_limit = value; }

        /// <summary>On grids, the path may end from this many steps from the goal.</summary>
        public float? BandLeast
        {
            get => Values.Optional(Raw.band_least);
            set => Raw.band_least = Values.OrUnset(value, nameof(BandLeast));
        }

        /// <summary>And up to this many. Set both or neither.</summary>
        public float? BandMost
        {
            get => Values.Optional(Raw.band_most);
            set => Raw.band_most = Values.OrUnset(value, nameof(BandMost));
        }

        /// <summary>
        /// What each kind costs, from kind 0: 0.01 to 1000, or infinite for impassable. Later kinds weigh 1.
        /// If there are none, they are the map's own.
        /// </summary>
        public ReadOnlyMemory<float> Weights { get; set; }

        /// <summary>On grids, this query's own changes to cells.</summary>
        public ReadOnlyMemory<CellOverride> Overrides { get; set; }
    }
}
