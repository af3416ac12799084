#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// Builds an index while the game goes on. <see cref="Step"/> it a little in each frame, or <see cref="Finish"/> it
    /// on another thread, and then give it to <see cref="NavMap.AdoptIndex"/>. One thread may use it at a time.
    /// </summary>
    public sealed unsafe class IndexBuilder : IDisposable
    {
        private readonly OwnedHandle native;

        internal IndexBuilder(ulong handle) => native = new OwnedHandle.OfIndexBuilder(handle);

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => native.IsDisposed;

        /// <summary>A rough fraction of the work that is done, which rises to 1.</summary>
        public float Progress
        {
            get
            {
                using var call = Enter();
                float progress;
                call.Check(Imports.wendway_index_builder_progress(call.Handle, &progress));
                return progress;
            }
        }

        /// <summary>Frees it, finished or not, once any call on another thread has ended.</summary>
        public void Dispose() => native.Dispose();

        /// <summary>Does about this many units of work, as in an update's budget.</summary>
        /// <returns>Whether the index is finished.</returns>
        public bool Step(int budget)
        {
            using var call = Enter();
            uint isFinished;
            call.Check(Imports.wendway_index_builder_step(
                call.Handle, Values.Unsigned(budget, nameof(budget)), &isFinished));
            return isFinished != 0;
        }

        /// <summary>Does all the work that is left.</summary>
        public void Finish()
        {
            using var call = Enter();
            call.Check(Imports.wendway_index_builder_finish(call.Handle));
        }

        internal Call Enter() => native.Enter();
    }
}
