#nullable enable

using System;
using System.Buffers;
using System.Runtime.InteropServices;

namespace Wendway.Native
{
    /// <summary>Holds a <see cref="SightOptions"/> in place for native code, and makes no garbage.</summary>
    internal readonly unsafe ref struct PinnedSight
    {
        private readonly MemoryHandle blockedBy;
        private readonly MemoryHandle through;

        internal PinnedSight(SightOptions? sight)
        {
            this = default;
            if (sight is null)
            {
                return;
            }
            var raw = Defaults.Sight();
            blockedBy = Values.Pin(sight.BlockedBy, out raw.blocked_by_count);
            through = Values.Pin(sight.Through, out raw.through_count);
            raw.blocked_by = (byte*)blockedBy.Pointer;
            raw.through = (byte*)through.Pointer;
            // A query's options point to the struct, so it cannot be a field of this one, which may be copied.
            Raw = (WendwaySight*)Marshal.AllocHGlobal(sizeof(WendwaySight));
            *Raw = raw;
        }

        /// <summary>The native struct, or null for the defaults.</summary>
        internal WendwaySight* Raw { get; }

        public void Dispose()
        {
            blockedBy.Dispose();
            through.Dispose();
            Marshal.FreeHGlobal((IntPtr)Raw);
        }
    }
}
