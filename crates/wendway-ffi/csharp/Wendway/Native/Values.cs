#nullable enable

using System;
using System.Buffers;
using System.Runtime.InteropServices;

namespace Wendway.Native
{
    /// <summary>Arguments checked, and turned into the numbers that native code takes.</summary>
    internal static class Values
    {
        // WENDWAY_UNSET, which the generator of the imports leaves out.
        private const float Unset = -1;

        internal static uint Flag(bool value) => value ? 1u : 0u;

        internal static uint Unsigned(int value, string name) => value >= 0 ? (uint)value : throw Negative(value, name);

        internal static float? Optional(float value) => value == Unset ? null : value;

        /// <summary>Refuses -1, which native code would take for null. Native code refuses other negatives.</summary>
        internal static float OrUnset(float? value, string name) =>
            value == Unset ? throw Negative(value, name) : value ?? Unset;

        internal static int? Optional(int count) => count < 0 ? null : count;

        internal static int OrUnset(int? count, string name) => count is int given ? (int)Unsigned(given, name) : -1;

        internal static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        internal static InvalidOperationException Unmade(string type, string maker) =>
            new($"This {type} is a default value, and names nothing. Get one from a call such as {maker}.");

        /// <summary>
        /// For <c>fixed</c>. Debian's Mono cannot link to the ReadOnlySpan methods that return a reference.
        /// </summary>
        internal static ref T Start<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        /// <summary>Pins some memory, if there is any, until the handle is disposed of.</summary>
        internal static MemoryHandle Pin<T>(ReadOnlyMemory<T> memory, out uint count)
        {
            count = (uint)memory.Length;
            return memory.IsEmpty ? default : memory.Pin();
        }

        /// <summary>The first <paramref name="length"/> items of an array, which is replaced if too short.</summary>
        internal static Span<T> Room<T>(ref T[] array, int length)
        {
            if (array.Length < length)
            {
                array = new T[Math.Max(length, 2 * array.Length)];
            }
            return array.AsSpan(0, length);
        }

        private static ArgumentOutOfRangeException Negative(object value, string name) =>
            new(name, value, "It cannot be negative.");
    }
}
