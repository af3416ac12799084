#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// Builds an index of a grid or a waypoint graph, which later queries use by themselves. After an edit they
        /// use only what is still sure to be right, updates mend what they can, and a path's algorithm says what
        /// answered.
        /// </summary>
        public void BuildIndex(IndexOptions? options = null)
        {
            using var call = Navigator.Enter();
            var raw = Defaults.Index();
            ReadOnlyMemory<float> weights = options?.Weights ?? default;
            raw.memory_limit_kib = Values.Unsigned(options?.MemoryLimitKiB ?? 0, nameof(options.MemoryLimitKiB));
            raw.size = Values.Unsigned(options?.Size ?? 1, nameof(options.Size));
            raw.keeps_others = options?.KeepsOthers == true ? 1u : 0u;
            fixed (float* start = &Values.Start(weights.Span))
            {
                raw.weights = start;
                raw.weight_count = (uint)weights.Length;
                call.Check(Imports.wendway_build_index(call.Handle, Id, &raw));
            }
        }

        /// <summary>Frees its index, if it has one.</summary>
        public void RemoveIndex()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_index(call.Handle, Id));
        }

        /// <summary>What its index holds, if one has been built.</summary>
        public IndexInfo? GetIndexInfo()
        {
            using var call = Navigator.Enter();
            WendwayIndexInfo info;
            uint found;
            call.Check(Imports.wendway_index_info(call.Handle, Id, &info, &found));
            return found != 0 ? new IndexInfo(info) : null;
        }
    }
}
