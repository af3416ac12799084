#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // The options that are not one number in C. The others are in Options.g.cs.
    public sealed partial class PathOptions
    {
        /// <summary>
        /// The least distance from the goal at which the path may end, as if nothing were in the way: in steps on a
        /// grid, and otherwise in world units.
        /// </summary>
        public float? BandLeast
        {
            get => Values.Optional(Raw.band_least);
            set => Raw.band_least = Values.OrUnset(value, nameof(BandLeast));
        }

        /// <summary>
        /// The greatest distance from the goal at which the path may end. Set this and <see cref="BandLeast"/>, or
        /// neither.
        /// </summary>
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

        /// <summary>On grids, what blocks the lines of sight of a path that is to hide or to see.</summary>
        public SightOptions? Sight { get; set; }
    }
}
