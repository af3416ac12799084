#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wendway.Native
{
    /// <summary>
    /// Pins any number of arrays and texts for native code. It makes garbage, so only set-up calls use it.
    /// </summary>
    internal sealed unsafe class Pins : IDisposable
    {
        // This throws on half a surrogate pair, where Encoding.UTF8 would quietly change the text.
        private static readonly UTF8Encoding Strict = new(false, true);
        private readonly List<GCHandle> handles = new();

        public void Dispose()
        {
            handles.ForEach(handle => handle.Free());
            handles.Clear();
        }

        internal T* Pin<T>(T[] values) where T : unmanaged
        {
            var handle = GCHandle.Alloc(values, GCHandleType.Pinned);
            handles.Add(handle);
            return (T*)handle.AddrOfPinnedObject();
        }

        internal byte* Text(string text, string name)
        {
            if (Values.NotNull(text, name).Contains('\0'))
            {
                throw new ArgumentException("The text has a NUL in it, which would cut it short.", name);
            }
            return Pin(Strict.GetBytes(text + '\0'));
        }

        internal byte** Texts(IReadOnlyList<string> texts, string name, out uint count)
        {
            var pointers = new IntPtr[Values.NotNull(texts, name).Count];
            for (var index = 0; index < pointers.Length; index++)
            {
                pointers[index] = (IntPtr)Text(texts[index], name);
            }
            count = (uint)pointers.Length;
            return (byte**)Pin(pointers);
        }
    }
}
