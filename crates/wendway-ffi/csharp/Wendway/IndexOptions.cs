#nullable enable

using System;

namespace Wendway
{
    /// <summary>How to build an index.</summary>
    public sealed class IndexOptions
    {
        /// <summary>
        /// The most KiB that the build may hold at once. Rather than pass this limit, the build uses a lighter method,
        /// or none. The default, 0, is 1 MiB, plus 160 bytes for each cell or 4 KiB for each waypoint.
        /// </summary>
        public int MemoryLimitKiB { get; set; }

        /// <summary>On a grid, the <see cref="PathOptions.Weights"/> of the agents to serve.</summary>
        public ReadOnlyMemory<float> Weights { get; set; }
    }
}
