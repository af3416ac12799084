#nullable enable

using System.Buffers;

namespace Wendway.Native
{
    /// <summary>Pins the arrays of a query's options for native code, and makes no garbage.</summary>
    internal readonly unsafe ref struct PinnedOptions
    {
        private readonly MemoryHandle weights;
        private readonly MemoryHandle overrides;
        private readonly PinnedSight sight;

        internal PinnedOptions(PathOptions? options, out WendwayPathOptions raw)
        {
            raw = options?.Raw ?? Defaults.Path();
            weights = Values.Pin(options?.Weights ?? default, out raw.weight_count);
            overrides = Values.Pin(options?.Overrides ?? default, out raw.override_count);
            sight = new PinnedSight(options?.Sight);
            raw.weights = (float*)weights.Pointer;
            raw.overrides = (WendwayOverride*)overrides.Pointer;
            raw.sight = sight.Raw;
        }

        public void Dispose()
        {
            weights.Dispose();
            overrides.Dispose();
            sight.Dispose();
        }
    }
}
