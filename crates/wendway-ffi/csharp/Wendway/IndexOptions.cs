#nullable enable

using System;

namespace Wendway
{
    /// <summary>How to build an index.</summary>
    public sealed class IndexOptions
    {
        /// <summary>
        /// The most KiB that the build may hold at once. Rather than pass this limit, the build uses a lighter method,
        /// or none. The default, 0, is 1 MiB, plus 256 bytes for each cell or 4 KiB for each waypoint.
        /// </summary>
        public int MemoryLimitKiB { get; set; }

        /// <summary>On a grid, the <see cref="PathOptions.Weights"/> of the agents to serve.</summary>
        public ReadOnlyMemory<float> Weights { get; set; }

        /// <summary>On a square grid, the <see cref="PathOptions.Size"/> of those agents. The default is 1.</summary>
        public int Size { get; set; } = 1;

        /// <summary>
        /// On a grid, whether the indices for other sizes and weights stay, up to eight in all. Otherwise the new
        /// index replaces them.
        /// </summary>
        public bool KeepsOthers { get; set; }
    }
}
