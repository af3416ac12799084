#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>An obstacle or an area that is on a map.</summary>
    public readonly struct NavShape : IEquatable<NavShape>
    {
        private readonly Navigator? navigator;

        internal NavShape(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>The shape's native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns the shape.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(NavShape), "NavMap.AddObstacle");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static NavShape FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>The shape's counterpart in a clone of its navigator that was made after the shape was.</summary>
        public NavShape In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>Moves the shape to a position, and turns it to an angle in degrees.</summary>
        public void Move(NavPoint position, float angle = 0)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_move_shape(call.Handle, Id, position.Raw, angle));
        }

        /// <summary>
        /// Opens or shuts the shape, like a door. A shut area is an obstacle, and an open obstacle is in nobody's way.
        /// </summary>
        public void SetOpen(bool open)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_set_shape_open(call.Handle, Id, Values.Flag(open)));
        }

        /// <summary>Removes the shape.</summary>
        public void Remove()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_shape(call.Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(NavShape other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NavShape other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(NavShape left, NavShape right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(NavShape left, NavShape right) => !left.Equals(right);
    }
}
