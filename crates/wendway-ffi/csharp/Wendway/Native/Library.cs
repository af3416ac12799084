#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Wendway.Native
{
    /// <summary>The calls that need no navigator.</summary>
    internal static unsafe class Library
    {
        private static bool isChecked;

        // Not a static constructor, which would hide the reason inside a TypeInitializationException.
        internal static void CheckVersion()
        {
            if (isChecked)
            {
                return;
            }
            var version = Imports.wendway_abi_version();
            if (version < Imports.WENDWAY_ABI_VERSION)
            {
                throw new WendwayException(
                    ErrorKind.Unsupported,
                    $"the native library has ABI version {version}, and this needs {Imports.WENDWAY_ABI_VERSION}");
            }
            isChecked = true;
        }

        /// <summary>
        /// Frees forgotten navigators, searchers and shared maps if there was no room for another. The collector
        /// cannot tell that they are large.
        /// </summary>
        internal static bool CollectIfFull(WendwayStatus status)
        {
            if (status != WendwayStatus.OutOfMemory)
            {
                return false;
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return true;
        }

        internal static void Check(WendwayStatus status)
        {
            if (status != WendwayStatus.Ok)
            {
                throw Failure(status);
            }
        }

        internal static WendwayException Failure(WendwayStatus status) =>
            new((ErrorKind)status, Marshal.PtrToStringUTF8((IntPtr)Imports.wendway_status_text((uint)status)));
    }
}
