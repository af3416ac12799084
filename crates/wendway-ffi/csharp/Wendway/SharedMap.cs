#nullable enable

using System;
using System.Threading;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// A map as it was at one moment, from <see cref="NavMap.Share"/>. Any number of threads may search it at once,
    /// each with its own <see cref="Searcher"/>. Later edits do not reach it, and it can outlive its navigator.
    /// </summary>
    public sealed class SharedMap : IDisposable
    {
        private long handle;

        internal SharedMap(ulong handle) => this.handle = (long)handle;

        /// <summary>Frees a shared map that was not disposed of.</summary>
        ~SharedMap() => Destroy();

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => Handle == 0;

        /// <summary>The native handle, or 0. Native code refuses one that goes stale after it is read here.</summary>
        internal ulong Handle => (ulong)Volatile.Read(ref handle);

        /// <summary>
        /// Frees it, once the searches that are under way have finished. This never waits, and may be called again.
        /// </summary>
        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        private void Destroy()
        {
            var old = Interlocked.Exchange(ref handle, 0);
            if (old != 0)
            {
                // Destroying fails only on a stale handle, and only one thread can have taken this one.
                _ = Imports.wendway_destroy_shared_map((ulong)old);
            }
        }
    }
}
