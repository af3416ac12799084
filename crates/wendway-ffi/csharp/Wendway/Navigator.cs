#nullable enable

using System;
using System.Threading;
using Wendway.Native;

namespace Wendway
{
    /// <summary>Owns maps, path requests, agents and flow fields. Any thread may use it, but one at a time.</summary>
    /// <example><code>
    /// using var navigator = new Navigator();
    /// NavMap map = navigator.AddRows(new[] { ".#.", "..." });
    /// NavPath path = map.FindNodePath(new NavNode(0, 0), new NavNode(2, 0));
    /// </code></example>
    public sealed unsafe partial class Navigator : IDisposable
    {
        // Held across a call and the calls that fetch its path or its error, which another thread's would replace.
        private readonly object gate = new();
        private ulong handle;
        private WendwayAgentState[] rawStates = Array.Empty<WendwayAgentState>();
        // Kept between calls of NavMap.FindPaths, so that they make no garbage.
        internal WendwayPath[] RawPaths = Array.Empty<WendwayPath>();

        /// <summary>Makes one with nothing in it. There can be 4,096 at once.</summary>
        public Navigator()
        {
            Library.CheckVersion();
            ulong created;
            var status = Imports.wendway_create(&created);
            if (Library.CollectIfFull(status))
            {
                status = Imports.wendway_create(&created);
            }
            Library.Check(status);
            handle = created;
        }

        private Navigator(ulong handle) => this.handle = handle;

        /// <summary>Frees a navigator that was not disposed of.</summary>
        ~Navigator() => Destroy();

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => Volatile.Read(ref handle) == 0;

        /// <summary>
        /// Frees it and all that it owns, once any call on another thread has ended. It may be called again.
        /// </summary>
        public void Dispose()
        {
            lock (gate)
            {
                Destroy();
            }
            GC.SuppressFinalize(this);
        }

        /// <summary>
        /// A copy that goes on exactly as this would, for rollback or another thread. See <see cref="NavMap.In"/>.
        /// </summary>
        public Navigator Clone()
        {
            using var call = Enter();
            ulong copy;
            var status = Imports.wendway_clone(call.Handle, &copy);
            call.Check(Library.CollectIfFull(status) ? Imports.wendway_clone(call.Handle, &copy) : status);
            return new Navigator(copy);
        }

        /// <summary>A copy of the navigator's settings.</summary>
        public NavigatorSettings GetSettings()
        {
            using var call = Enter();
            WendwaySettings raw;
            call.Check(Imports.wendway_settings(call.Handle, &raw, (uint)sizeof(WendwaySettings)));
            return new NavigatorSettings { Raw = raw };
        }

        /// <summary>Changes the settings, from the next update.</summary>
        public void SetSettings(NavigatorSettings settings)
        {
            using var call = Enter();
            var raw = Values.NotNull(settings, nameof(settings)).Raw;
            call.Check(Imports.wendway_set_settings(call.Handle, &raw));
        }

        /// <summary>
        /// Runs one frame: mends what edits have broken, searches within the budget, and moves the agents.
        /// </summary>
        public void Update(float seconds)
        {
            using var call = Enter();
            call.Check(Imports.wendway_update(call.Handle, seconds));
        }

        /// <summary>How busy it is.</summary>
        public Workload GetWorkload()
        {
            using var call = Enter();
            WendwayWorkload workload;
            call.Check(Imports.wendway_workload(call.Handle, &workload));
            return new Workload(workload);
        }

        /// <summary>
        /// A hash of all that it owns, the same on every platform, to check that peers in lockstep agree.
        /// </summary>
        public ulong GetStateHash()
        {
            using var call = Enter();
            ulong hash;
            call.Check(Imports.wendway_state_hash(call.Handle, &hash));
            return hash;
        }

        /// <summary>Every agent, in an order that only adding and removing change.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyAgents(Span<AgentState> states)
        {
            using var call = Enter();
            uint count;
            fixed (WendwayAgentState* start = Values.Room(ref rawStates, states.Length))
            {
                call.CheckFill(Imports.wendway_agents(call.Handle, start, (uint)states.Length, &count));
            }
            for (var index = 0; index < Math.Min(count, states.Length); index++)
            {
                states[index] = new AgentState(this, rawStates[index]);
            }
            return checked((int)count);
        }

        /// <summary>
        /// Takes the next of the last update's events, if any is left. The next update drops those not taken.
        /// </summary>
        public bool TryNextEvent(out AgentEvent happened)
        {
            using var call = Enter();
            WendwayEvent raw;
            uint found;
            call.Check(Imports.wendway_next_event(call.Handle, &raw, &found));
            happened = found != 0 ? new AgentEvent(this, raw) : default;
            return found != 0;
        }

        /// <summary>
        /// Takes the navigator for this thread, which may enter again, until the call is disposed of.
        /// </summary>
        internal Call Enter()
        {
            if (!Monitor.TryEnter(gate))
            {
                throw Library.Failure(WendwayStatus.Busy);
            }
            if (handle == 0)
            {
                Leave();
                throw new ObjectDisposedException(nameof(Navigator));
            }
            return new Call(this, handle);
        }

        internal void Leave()
        {
            Monitor.Exit(gate);
            // Without this, the finalizer could run while native code is still at work.
            GC.KeepAlive(this);
        }

        private void Destroy()
        {
            // The constructor may have thrown because there is no native library to call.
            if (handle != 0)
            {
                // Destroying fails only on a stale or busy handle, and this one is neither.
                _ = Imports.wendway_destroy(handle);
                Volatile.Write(ref handle, 0);
            }
        }
    }
}
