#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>Leads from everywhere on a map to the cheapest of some goals.</summary>
    public readonly unsafe struct FlowField : IEquatable<FlowField>
    {
        private readonly Navigator? navigator;

        internal FlowField(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>Its native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns it.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(FlowField), "NavMap.AddFlowField");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static FlowField FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>Its counterpart in a clone of its navigator that was made after it was.</summary>
        public FlowField In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>The map that the field was added to.</summary>
        public NavMap GetMap()
        {
            using var call = Navigator.Enter();
            ulong map;
            call.Check(Imports.wendway_flow_map(call.Handle, Id, &map));
            return new NavMap(Navigator, map);
        }

        /// <summary>Where the field leads from a position, if there is a way.</summary>
        public bool TryGetStep(NavPoint position, out FlowStep step)
        {
            using var call = Navigator.Enter();
            WendwayFlowStep answer = default;
            uint found;
            call.Check(Imports.wendway_flow_at(call.Handle, Id, position.Raw, &answer, &found));
            step = new FlowStep(answer);
            return found != 0;
        }

        /// <summary>The cost from a node to a goal. Where there is no way it is infinite.</summary>
        public double GetCost(NavNode node)
        {
            using var call = Navigator.Enter();
            double cost;
            call.Check(Imports.wendway_flow_cost(call.Handle, Id, node.Raw, &cost));
            return cost;
        }

        /// <summary>
        /// The node to go to next, which on a mesh is that of the next bend. There is none at a goal, or where there
        /// is no way.
        /// </summary>
        public bool TryGetNext(NavNode node, out NavNode next)
        {
            using var call = Navigator.Enter();
            WendwayNode answer = default;
            uint found;
            call.Check(Imports.wendway_flow_next(call.Handle, Id, node.Raw, &answer, &found));
            next = new NavNode(answer);
            return found != 0;
        }

        /// <summary>The cost from every node, in the order of <see cref="NavMap.CopyNodes"/>.</summary>
        /// <returns>How many there are, even if the span holds only the first of them.</returns>
        public int CopyCosts(Span<float> costs)
        {
            using var call = Navigator.Enter();
            uint count;
            fixed (float* start = costs)
            {
                call.CheckFill(Imports.wendway_copy_flow_costs(
                    call.Handle, Id, start, (uint)costs.Length, &count));
            }
            return checked((int)count);
        }

        /// <summary>Removes it.</summary>
        public void Remove()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_flow_field(call.Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(FlowField other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is FlowField other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(FlowField left, FlowField right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(FlowField left, FlowField right) => !left.Equals(right);
    }
}
