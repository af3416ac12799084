#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// A body that the game moves, and that agents with <see cref="AgentOptions.Avoidance"/> keep clear of. It goes
    /// through walls and other discs, and may be off the map.
    /// </summary>
    public readonly struct NavDisc : IEquatable<NavDisc>
    {
        private readonly Navigator? navigator;

        internal NavDisc(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>The disc's native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns the disc.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(NavDisc), "NavMap.AddDisc");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static NavDisc FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>The disc's counterpart in a clone of its navigator that was made after the disc was.</summary>
        public NavDisc In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>
        /// Says where the disc is and how it is moving, so that agents can get out of its way in time. Each update
        /// moves the disc on at that velocity.
        /// </summary>
        public void Move(NavPoint position, NavPoint velocity = default)
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_move_disc(call.Handle, Id, position.Raw, velocity.Raw));
        }

        /// <summary>Removes the disc.</summary>
        public void Remove()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_disc(call.Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(NavDisc other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NavDisc other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(NavDisc left, NavDisc right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(NavDisc left, NavDisc right) => !left.Equals(right);
    }
}
