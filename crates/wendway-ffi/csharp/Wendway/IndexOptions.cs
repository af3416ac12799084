#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>How to build an index.</summary>
    public sealed class IndexOptions
    {
        /// <summary>
        /// The most KiB that the build may hold at once. Rather than pass this limit, the build uses a lighter method,
        /// or none. The default, 0, is 1 MiB, plus 256 bytes for each cell or 4 KiB for each waypoint. On a mesh it is
        /// 64 MiB, plus 1 KiB for each edge of a polygon.
        /// </summary>
        public int MemoryLimitKiB { get; set; }

        /// <summary>On a grid or a mesh, the <see cref="PathOptions.Weights"/> of the agents to serve.</summary>
        public ReadOnlyMemory<float> Weights { get; set; }

        /// <summary>On a square grid, the <see cref="PathOptions.Size"/> of those agents. The default is 1.</summary>
        public int Size { get; set; } = 1;

        /// <summary>On a mesh, their <see cref="PathOptions.Radius"/>. The default, 0, is the mesh's own.</summary>
        public float Radius { get; set; }

        /// <summary>On a mesh, their <see cref="PathOptions.Height"/>. The default, 0, is the mesh's own.</summary>
        public float Height { get; set; }

        /// <summary>
        /// On a grid or a mesh, whether the indices for other sizes and weights stay, up to eight in all. Otherwise the
        /// new index replaces them.
        /// </summary>
        public bool KeepsOthers { get; set; }

        /// <summary>The native form, given where the caller has pinned the weights.</summary>
        internal unsafe WendwayIndexOptions ToNative(float* weights)
        {
            var raw = Defaults.Index();
            raw.memory_limit_kib = Values.Unsigned(MemoryLimitKiB, nameof(MemoryLimitKiB));
            raw.size = Values.Unsigned(Size, nameof(Size));
            (raw.radius, raw.height, raw.keeps_others) = (Radius, Height, KeepsOthers ? 1u : 0u);
            raw.weights = weights;
            raw.weight_count = (uint)Weights.Length;
            return raw;
        }
    }
}
