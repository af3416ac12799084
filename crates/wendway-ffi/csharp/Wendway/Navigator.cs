#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// Owns maps, path requests, agents, discs and flow fields. Any thread may use it, but one at a time.
    /// </summary>
    /// <example><code>
    /// using var navigator = new Navigator();
    /// NavMap map = navigator.AddRows(new[] { ".#.", "..." });
    /// NavPath path = map.FindNodePath(new NavNode(0, 0), new NavNode(2, 0));
    /// </code></example>
    public sealed unsafe partial class Navigator : IDisposable
    {
        private readonly OwnedHandle native;
        private WendwayAgentState[] rawStates = Array.Empty<WendwayAgentState>();
        private ulong[] rawMembers = Array.Empty<ulong>();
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
            native = new OwnedHandle.OfNavigator(created);
        }

        private Navigator(ulong handle) => native = new OwnedHandle.OfNavigator(handle);

        /// <summary>Whether it has been disposed of.</summary>
        public bool IsDisposed => native.IsDisposed;

        /// <summary>
        /// Frees it and all that it owns, once any call on another thread has ended. It may be called again.
        /// </summary>
        public void Dispose() => native.Dispose();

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
        /// Sends agents of one map to one place. Members that are near each other and have the same path options share
        /// one search. Each gets its own events, and leaves the group when it is sent elsewhere. If this throws, no
        /// agent's order has changed.
        /// </summary>
        public void MoveGroup(ReadOnlySpan<NavAgent> agents, NavPoint destination, GroupOptions? options = null)
        {
            using var call = Enter();
            var members = Values.Room(ref rawMembers, agents.Length);
            for (var index = 0; index < members.Length; index++)
            {
                var agent = Values.Start(agents.Slice(index));
                // A clone's handle would be taken for this navigator's copy of that agent.
                members[index] = agent.Navigator == this
                    ? agent.Id
                    : throw new WendwayException(ErrorKind.StaleHandle, "a member belongs to another navigator");
            }
            var raw = options?.Raw ?? Defaults.Group();
            fixed (ulong* start = members)
            {
                call.Check(Imports.wendway_move_group(call.Handle, start, (uint)members.Length, destination.Raw, &raw));
            }
        }

        /// <summary>
        /// Takes the oldest event that has not been read, if any. Events wait through any number of updates, but once
        /// 1,024 are waiting, and four more for each agent, an agent's further events are replaced by one
        /// <see cref="AgentEventKind.EventsLost"/>.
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
        internal Call Enter() => native.Enter();
    }
}
