#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>The two ends of one path in a batch. See <see cref="NavMap.FindPaths"/>.</summary>
    public readonly struct PathQuery
    {
        private readonly WendwayQuery raw;

        /// <summary>Makes a query for a path between two positions.</summary>
        public PathQuery(NavPoint from, NavPoint to) => raw = new WendwayQuery { from = from.Raw, to = to.Raw };

        /// <summary>Where the path starts.</summary>
        public NavPoint From => new(raw.from);

        /// <summary>Where the path should end.</summary>
        public NavPoint To => new(raw.to);
    }
}
