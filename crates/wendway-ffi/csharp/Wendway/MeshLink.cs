#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>A link of a mesh, which stays through every edit, changes of tiles and a replaced map.</summary>
    public readonly struct MeshLink : IEquatable<MeshLink>
    {
        private readonly Navigator? navigator;

        internal MeshLink(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>The link's native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns the link.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(MeshLink), "NavMap.AddLink");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static MeshLink FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>The link's counterpart in a clone of its navigator that was made after the link was.</summary>
        public MeshLink In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>Removes the link.</summary>
        public void Remove()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_link_by_id(call.Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(MeshLink other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is MeshLink other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(MeshLink left, MeshLink right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(MeshLink left, MeshLink right) => !left.Equals(right);
    }
}
