#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    /// <summary>An upright solid, for an obstacle or an area. In a 2D world its height does not count.</summary>
    public readonly struct Shape
    {
        private readonly NavPoint size;
        private readonly float radius;
        private readonly float height;
        private readonly ReadOnlyMemory<NavPoint> corners;

        private Shape(
            NavPoint position, float angle, NavPoint size, float radius, float height, ReadOnlyMemory<NavPoint> corners)
        {
            (Position, Angle) = (position, angle);
            (this.size, this.radius, this.height, this.corners) = (size, radius, height, corners);
        }

        /// <summary>The middle of a box or a cylinder. A prism's corners are relative to it.</summary>
        public NavPoint Position { get; }

        /// <summary>
        /// The degrees by which it is turned about the up axis. With Y up, 90 take z to x, and otherwise x to y.
        /// </summary>
        public float Angle { get; }

        /// <summary>A box with this size along x, y and z, before it is turned.</summary>
        public static Shape Cuboid(NavPoint centre, NavPoint size, float angle = 0) =>
            new(centre, angle, size, 0, 0, default);

        /// <summary>An upright cylinder.</summary>
        public static Shape Cylinder(NavPoint centre, float radius, float height) =>
            new(centre, 0, default, radius, height, default);

        /// <summary>A convex polygon of 3 to 256 corners, which reaches to a height above the highest.</summary>
        public static Shape Prism(NavPoint position, ReadOnlyMemory<NavPoint> corners, float height, float angle = 0) =>
            new(position, angle, default, 0, height, corners);

        /// <summary>The corners, which must stay pinned while <see cref="ToRaw"/>'s result is in use.</summary>
        internal ReadOnlySpan<NavPoint> Corners => corners.Span;

        internal unsafe WendwayShape ToRaw(NavPoint* pinned)
        {
            var raw = Defaults.Shape();
            (raw.position, raw.angle) = (Position.Raw, Angle);
            (raw.size, raw.radius, raw.height) = (size.Raw, radius, height);
            raw.corner_count = (uint)corners.Length;
            raw.corners = (WendwayPoint*)pinned;
            return raw;
        }
    }
}
