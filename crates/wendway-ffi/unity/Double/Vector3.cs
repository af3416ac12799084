using System;

namespace UnityEngine
{
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);

        public float magnitude => MathF.Sqrt(Dot(this, this));

        public float this[int index]
        {
            get => index == 0 ? x : index == 1 ? y : z;
            set => (x, y, z) = (index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z);
        }

        public static Vector3 Scale(Vector3 a, Vector3 b) => Each(a, b, (one, other) => one * other);
        public static float Dot(Vector3 lhs, Vector3 rhs) => Sum(Each(lhs, rhs, (a, b) => a * b));
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
            new Vector3(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Min(Vector3 lhs, Vector3 rhs) => Each(lhs, rhs, (a, b) => a < b ? a : b);
        public static Vector3 Max(Vector3 lhs, Vector3 rhs) => Each(lhs, rhs, (a, b) => a > b ? a : b);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);

        // As in Unity, == allows for rounding and Equals does not, and neither holds for NaN.
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => Distance(lhs, rhs) < 1e-5f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public bool Equals(Vector3 other) => (x, y, z) == (other.x, other.y, other.z);
        public override bool Equals(object? other) => other is Vector3 vector && Equals(vector);
        public override int GetHashCode() => (x, y, z).GetHashCode();
        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2}, {z:F2})");

        internal static Vector3 Each(Vector3 a, Vector3 b, Func<float, float, float> combine) =>
            new Vector3(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z));

        private static float Sum(Vector3 parts) => parts.x + parts.y + parts.z;
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }
}
