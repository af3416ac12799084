#nullable enable

using System;
using System.Threading;

namespace Wendway.Native
{
    /// <summary>The native handle of a navigator, searcher or index builder, which one thread may use at a time.</summary>
    internal abstract unsafe class OwnedHandle : IDisposable
    {
        // Held across a call and the calls that fetch its path or its error, which another thread's would replace.
        private readonly object gate = new();
        private readonly string ownerName;
        private ulong handle;

        private OwnedHandle(ulong handle, string ownerName) => (this.handle, this.ownerName) = (handle, ownerName);

        ~OwnedHandle() => Close();

        internal bool IsDisposed => Volatile.Read(ref handle) == 0;

        /// <summary>Waits for any call on another thread to end.</summary>
        public void Dispose()
        {
            lock (gate)
            {
                Close();
            }
            GC.SuppressFinalize(this);
        }

        /// <summary>Takes the handle for this thread, which may enter again, until the call is disposed of.</summary>
        internal Call Enter()
        {
            if (!Monitor.TryEnter(gate))
            {
                throw Library.Failure(WendwayStatus.Busy);
            }
            if (handle == 0)
            {
                Leave();
                throw new ObjectDisposedException(ownerName);
            }
            return new Call(this, handle);
        }

        internal void Leave()
        {
            Monitor.Exit(gate);
            // Without this, the finalizer could run while native code is still at work.
            GC.KeepAlive(this);
        }

        /// <summary>Copies the message of the last call to fail.</summary>
        internal abstract WendwayStatus CopyMessage(byte* message, uint capacity, uint* count);

        private protected abstract WendwayStatus Destroy();

        private void Close()
        {
            if (handle != 0)
            {
                // Destroying fails only on a stale or busy handle, and this one is neither.
                _ = Destroy();
                Volatile.Write(ref handle, 0);
            }
        }

        internal sealed class OfNavigator : OwnedHandle
        {
            internal OfNavigator(ulong handle) : base(handle, nameof(Navigator))
            {
            }

            internal override WendwayStatus CopyMessage(byte* message, uint capacity, uint* count) =>
                Imports.wendway_error_message(handle, message, capacity, count);

            private protected override WendwayStatus Destroy() => Imports.wendway_destroy(handle);
        }

        internal sealed class OfSearcher : OwnedHandle
        {
            internal OfSearcher(ulong handle) : base(handle, nameof(Searcher))
            {
            }

            internal override WendwayStatus CopyMessage(byte* message, uint capacity, uint* count) =>
                Imports.wendway_searcher_error_message(handle, message, capacity, count);

            private protected override WendwayStatus Destroy() => Imports.wendway_destroy_searcher(handle);
        }

        internal sealed class OfIndexBuilder : OwnedHandle
        {
            internal OfIndexBuilder(ulong handle) : base(handle, nameof(IndexBuilder))
            {
            }

            internal override WendwayStatus CopyMessage(byte* message, uint capacity, uint* count) =>
                Imports.wendway_index_builder_error_message(handle, message, capacity, count);

            private protected override WendwayStatus Destroy() => Imports.wendway_destroy_index_builder(handle);
        }
    }
}
