#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// A character that finds and follows its own paths. Agents keep apart only if they have
    /// <see cref="AgentOptions.Avoidance"/>.
    /// </summary>
    public readonly unsafe struct NavAgent : IEquatable<NavAgent>
    {
        private readonly Navigator? navigator;

        internal NavAgent(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>Its native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns it.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(NavAgent), "NavMap.AddAgent");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static NavAgent FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>Its counterpart in a clone of its navigator that was made after it was.</summary>
        public NavAgent In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>Its position, velocity, heading and the rest.</summary>
        public AgentState GetState()
        {
            using var call = Navigator.Enter();
            WendwayAgentState state;
            call.Check(Imports.wendway_agent(call.Handle, Id, &state));
            return new AgentState(Navigator, state);
        }

        /// <summary>A copy of the options that the agent was last given.</summary>
        public AgentOptions GetOptions()
        {
            using var call = Navigator.Enter();
            WendwayAgentOptions raw;
            call.Check(Imports.wendway_agent_options(call.Handle, Id, &raw, (uint)sizeof(WendwayAgentOptions)));
            return new AgentOptions { Raw = raw };
        }

        /// <summary>
        /// A copy of the path options that the agent was last given, with all 256 weights or none, and no sight.
        /// </summary>
        public PathOptions GetPathOptions()
        {
            using var call = Navigator.Enter();
            var weights = new float[256];
            WendwayPathOptions raw;
            fixed (float* start = weights)
            {
                call.Check(Imports.wendway_agent_path_options(
                    call.Handle, Id, &raw, (uint)sizeof(WendwayPathOptions), start, (uint)weights.Length));
            }
            // The array is no longer pinned. Each call that takes the options pins Weights afresh.
            raw.weights = null;
            return new PathOptions { Raw = raw, Weights = weights.AsMemory(0, (int)raw.weight_count) };
        }

        /// <summary>
        /// Replaces all of its options; null means the defaults. If those for paths change, it plans again.
        /// </summary>
        public void SetOptions(AgentOptions? options, PathOptions? pathOptions)
        {
            using var call = Navigator.Enter();
            using var pinned = new PinnedOptions(pathOptions, out var rawPath);
            var raw = options?.Raw ?? Defaults.Agent();
            call.Check(Imports.wendway_set_agent_options(call.Handle, Id, &raw, &rawPath));
        }

        /// <summary>Sends it somewhere. A new destination ends in an event, unless another order comes first.</summary>
        public void SetDestination(NavPoint destination)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_destination(call.Handle, Id, destination.Raw));
        }

        /// <summary>
        /// Sends it after a moving target: call this every frame. While the target moves by a little at a time, it
        /// keeps pace, and neither <c>Arrived</c> nor <c>NoPath</c> is raised again.
        /// </summary>
        public void Chase(NavPoint target)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_chase(call.Handle, Id, target.Raw));
        }

        /// <summary>
        /// Sends the agent along a path of the game's own. It finds its way to the first point, and from there each
        /// point must be a straight walk or a link from the one before. If an edit cuts the path, the agent finds its
        /// own way to the last point.
        /// </summary>
        public void SetPath(ReadOnlySpan<NavPoint> points)
        {
            using var call = Navigator.Enter();
            fixed (NavPoint* start = &Values.Start(points))
            {
                call.Check(Imports.wendway_set_path(call.Handle, Id, (WendwayPoint*)start, (uint)points.Length));
            }
        }

        /// <summary>
        /// How far it has yet to walk. Links add nothing. The distance is infinite if the agent has no path, or is
        /// waiting for one to a new destination.
        /// </summary>
        public double GetDistanceLeft()
        {
            using var call = Navigator.Enter();
            double distance;
            call.Check(Imports.wendway_distance_left(call.Handle, Id, &distance));
            return distance;
        }

        /// <summary>Makes the agent look for a better path, as it does by itself if an edit blocks its path.</summary>
        public void Replan()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_replan(call.Handle, Id));
        }

        /// <summary>Halts it at once, and takes away its destination.</summary>
        public void Stop()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_stop(call.Handle, Id));
        }

        /// <summary>Puts it somewhere else on its map. If it was on its way, it goes on from there.</summary>
        public void Teleport(NavPoint position)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_teleport(call.Handle, Id, position.Raw));
        }

        /// <summary>
        /// Tells it where the game has really moved it. It takes the nearest place that is on the map.
        /// </summary>
        public void SetPosition(NavPoint position)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_position(call.Handle, Id, position.Raw));
        }

        /// <summary>Shoves it. It slides along walls and never passes through one.</summary>
        public void Push(NavPoint by)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_push(call.Handle, Id, by.Raw));
        }

        /// <summary>Turns it to face a direction at once.</summary>
        public void SetHeading(NavPoint heading)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_heading(call.Handle, Id, heading.Raw));
        }

        /// <summary>Puts it at the far end of the link that it waits at, from where it goes on.</summary>
        public void FinishLink()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_finish_link(call.Handle, Id));
        }

        /// <summary>The points that it has yet to pass, as of the last update.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyRemainingPath(Span<NavPoint> points)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (NavPoint* start = points)
            {
                call.CheckFill(Imports.wendway_remaining_path(
                    call.Handle, Id, (WendwayPoint*)start, (uint)points.Length, &count));
            }
            return checked((int)count);
        }

        /// <see cref="CopyRemainingPath"/>, to a new array.
        public NavPoint[] GetRemainingPath()
        {
            using var call = Navigator.Enter();
            var points = new NavPoint[CopyRemainingPath(default)];
            CopyRemainingPath(points);
            return points;
        }

        /// <summary>Removes it, and its events that have not been taken.</summary>
        public void Remove()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_agent(call.Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(NavAgent other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NavAgent other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(NavAgent left, NavAgent right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(NavAgent left, NavAgent right) => !left.Equals(right);
    }
}
