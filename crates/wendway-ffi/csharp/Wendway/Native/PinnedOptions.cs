#nullable enable

using System;
using System.Buffers;

namespace Wendway.Native
{
    /// <summary>Pins the arrays of a query's options for native code, and makes no garbage.</summary>
    internal readonly unsafe ref struct PinnedOptions
    {
        private readonly MemoryHandle weights;
        private readonly MemoryHandle overrides;

        internal PinnedOptions(PathOptions? options, out WendwayPathOptions raw)
        {
            raw = options?.Raw ?? Defaults.Path();
            weights = Pin(options?.Weights ?? default, out raw.weight_count);
            overrides = Pin(options?.Overrides ?? default, out raw.override_count);
            raw.weights = (float*)weights.Pointer;
            raw.overrides = (WendwayOverride*)overrides.Pointer;
        }

        public void Dispose()
        {
            weights.Dispose();
            overrides.Dispose();
        }

        private static MemoryHandle Pin<T>(ReadOnlyMemory<T> memory, out uint count)
        {
            count = (uint)memory.Length;
            return memory.IsEmpty ? default : memory.Pin();
        }
    }
}
