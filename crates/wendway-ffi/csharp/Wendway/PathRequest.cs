#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// A search that <see cref="Wendway.Navigator.Update"/> carries out. Poll it until it is answered, or cancel it.
    /// </summary>
    public readonly unsafe struct PathRequest : IEquatable<PathRequest>
    {
        private readonly Navigator? navigator;

        internal PathRequest(Navigator navigator, ulong id)
        {
            this.navigator = navigator;
            Id = id;
        }

        /// <summary>Its native handle, which is 0 only for <c>default</c>.</summary>
        public ulong Id { get; }

        /// <summary>The navigator that owns it.</summary>
        public Navigator Navigator => navigator ?? throw Values.Unmade(nameof(PathRequest), "NavMap.RequestPath");

        /// <summary>
        /// Undoes <see cref="Id"/>, as for a navigator that has restored a saved game. A number that names nothing
        /// there gives a stale handle.
        /// </summary>
        public static PathRequest FromId(Navigator navigator, ulong id) =>
            new(Values.NotNull(navigator, nameof(navigator)), id);

        /// <summary>Its counterpart in a clone of its navigator that was made after it was.</summary>
        public PathRequest In(Navigator clone) => new(Values.NotNull(clone, nameof(clone)), Id);

        /// <summary>Puts the answer in a path. Unless it is pending, that ends the request.</summary>
        public PathStatus Poll(NavPath path)
        {
            Values.NotNull(path, nameof(path)).Clear();
            using var call = Navigator.Enter();
            return path.Load(Navigator, Poll(Span<NavPoint>.Empty));
        }

        /// <summary>Writes as many points of the answer as fit. Unless it is pending, that ends the request.</summary>
        public PathInfo Poll(Span<NavPoint> points)
        {
            using var call = Navigator.Enter();
            WendwayPath path;
            fixed (NavPoint* start = points)
            {
                call.CheckFill(Imports.wendway_poll(call.Handle, Id, (WendwayPoint*)start, (uint)points.Length, &path));
            }
            return new PathInfo(path, points.Length);
        }

        /// <summary>Ends it, answered or not.</summary>
        public void Cancel()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_cancel(call.Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(PathRequest other) => navigator == other.navigator && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PathRequest other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(PathRequest left, PathRequest right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PathRequest left, PathRequest right) => !left.Equals(right);
    }
}
