#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>One query's own change to a cell, such as one that another unit stands in.</summary>
    public readonly struct CellOverride
    {
        private readonly WendwayOverride raw;

        /// <summary>Makes one. Only a dearer cell has a cost, in steps.</summary>
        public CellOverride(NavNode node, OverrideKind kind, float cost = 0) =>
            raw = new WendwayOverride { node = node.Raw, kind = (uint)kind, cost = cost };

        /// <summary>The cell.</summary>
        public NavNode Node => new(raw.node);

        /// <summary>How the query treats the cell.</summary>
        public OverrideKind Kind => (OverrideKind)raw.kind;

        /// <summary>For a dearer cell, the extra cost in steps.</summary>
        public float Cost => raw.cost;
    }
}
