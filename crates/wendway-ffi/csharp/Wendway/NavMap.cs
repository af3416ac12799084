#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>A map in a navigator. Queries see an edit at once, and agents at the next update.</summary>
    public readonly unsafe partial struct NavMap : IEquatable<NavMap>
    {
        private readonly Navigator? navigator;

        internal NavMap(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>Its native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns it.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(NavMap), "Navigator.AddSquare");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static NavMap FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>Its counterpart in a clone of its navigator that was made after it was.</summary>
        public NavMap In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>What kind of map it is, and its size.</summary>
        public MapInfo GetInfo()
        {
            using var call = Navigator.Enter();
            WendwayMapInfo info;
            call.Check(Imports.wendway_map_info(call.Handle, Id, &info));
            return new MapInfo(info);
        }

        /// <summary>Removes it, with its agents, discs, requests and flow fields.</summary>
        public void Remove()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_map(call.Handle, Id));
        }

        /// <summary>
        /// Moves <paramref name="replacement"/>, whose own handle goes stale, into its place. This map's agents stay,
        /// and the replacement's are removed.
        /// </summary>
        public void ReplaceWith(NavMap replacement)
        {
            using var call = Navigator.Enter();
            RequireSameNavigator(replacement, "the replacement belongs to another navigator");
            call.Check(Imports.wendway_replace_map(call.Handle, Id, replacement.Id));
        }

        /// <summary>
        /// The map as it is now, for other threads to search while the navigator goes on. No cells are copied until
        /// this map is next edited. There can be 4,096 at once.
        /// </summary>
        public SharedMap Share()
        {
            using var call = Navigator.Enter();
            ulong shared;
            var status = Imports.wendway_share_map(call.Handle, Id, &shared);
            call.Check(Library.CollectIfFull(status) ? Imports.wendway_share_map(call.Handle, Id, &shared) : status);
            return new SharedMap(shared);
        }

        /// <summary>The map as a .wway file.</summary>
        public byte[] Write()
        {
            using var call = Navigator.Enter();
            uint count;
            call.CheckFill(Imports.wendway_write_map(call.Handle, Id, null, 0, &count));
            var bytes = new byte[count];
            fixed (byte* start = bytes)
            {
                call.Check(Imports.wendway_write_map(call.Handle, Id, start, count, &count));
            }
            return bytes;
        }

        /// <summary>Writes a .wway file whole or not at all.</summary>
        public void Save(string path)
        {
            using var call = Navigator.Enter();
            using var pins = new Pins();
            call.Check(Imports.wendway_save_map(call.Handle, Id, pins.Text(path, nameof(path))));
        }

        /// <summary>Puts a new agent on the map. Its path options can have no overrides, band or aim.</summary>
        public NavAgent AddAgent(NavPoint position, AgentOptions? options = null, PathOptions? pathOptions = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(pathOptions, out var rawPath);
            var raw = options?.Raw ?? Defaults.Agent();
            ulong agent;
            call.Check(Imports.wendway_add_agent(call.Handle, Id, position.Raw, &raw, &rawPath, &agent));
            return new NavAgent(Navigator, agent);
        }

        /// <summary>Puts a disc on the map, at rest, for agents to avoid.</summary>
        public NavDisc AddDisc(NavPoint position, DiscOptions? options = null)
        {
            using var call = Navigator.Enter();
            var raw = options?.Raw ?? Defaults.Disc();
            ulong disc;
            call.Check(Imports.wendway_add_disc(call.Handle, Id, position.Raw, &raw, &disc));
            return new NavDisc(Navigator, disc);
        }

        /// <summary>
        /// Adds a field that leads from everywhere on the map to the cheapest of some nodes. It follows edits.
        /// </summary>
        public FlowField AddFlowField(ReadOnlySpan<NavNode> goals, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            ulong field;
            fixed (NavNode* start = &Values.Start(goals))
            {
                call.Check(Imports.wendway_add_flow_field(
                    call.Handle, Id, (WendwayNode*)start, (uint)goals.Length, &raw, &field));
            }
            return new FlowField(Navigator, field);
        }

        /// <summary>Like <see cref="AddFlowField"/>, for goals that are positions, each with a cost of its own.</summary>
        public FlowField AddFlowFieldAt(ReadOnlySpan<FlowGoal> goals, PathOptions? options = null)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(options, out var raw);
            ulong field;
            fixed (FlowGoal* start = &Values.Start(goals))
            {
                call.Check(Imports.wendway_add_flow_field_at(
                    call.Handle, Id, (WendwayFlowGoal*)start, (uint)goals.Length, &raw, &field));
            }
            return new FlowField(Navigator, field);
        }

        /// <inheritdoc/>
        public bool Equals(NavMap other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NavMap other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(NavMap left, NavMap right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(NavMap left, NavMap right) => !left.Equals(right);

        /// <summary>A clone's handle would be taken for this navigator's copy of that map.</summary>
        private void RequireSameNavigator(NavMap other, string message)
        {
            if (other.Navigator != navigator)
            {
                throw new WendwayException(ErrorKind.StaleHandle, message);
            }
        }
    }
}
