#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>Why a call failed. Later releases may add to these.</summary>
    public enum ErrorKind
    {
        /// <summary>A span is misaligned.</summary>
        BadPointer = (int)WendwayStatus.BadPointer,
        /// <summary>What a handle named has been removed, or belongs to another navigator.</summary>
        StaleHandle = (int)WendwayStatus.StaleHandle,
        /// <summary>A position or a node is not on the map.</summary>
        OffMap = (int)WendwayStatus.OffMap,
        /// <summary>A value is NaN or out of its range.</summary>
        BadValue = (int)WendwayStatus.BadValue,
        /// <summary>This kind of map, the algorithm asked for, or this native library cannot do that.</summary>
        Unsupported = (int)WendwayStatus.Unsupported,
        /// <summary>A file's contents cannot be read.</summary>
        BadFile = (int)WendwayStatus.BadFile,
        /// <summary>A file cannot be opened or written.</summary>
        IO = (int)WendwayStatus.Io,
        /// <summary>The allocator refused, or there are no handles left.</summary>
        OutOfMemory = (int)WendwayStatus.OutOfMemory,
        /// <summary>A path is too long or too dear for its cost to be counted.</summary>
        Overflow = (int)WendwayStatus.Overflow,
        /// <summary>A file names another that was not given. The message is exactly that name.</summary>
        MissingFile = (int)WendwayStatus.MissingFile,
        /// <summary>Another thread is using the navigator or searcher.</summary>
        Busy = (int)WendwayStatus.Busy,
        /// <summary>A bug in the library. The navigator or searcher can now only be disposed of.</summary>
        Internal = (int)WendwayStatus.Internal,
        /// <summary>A file can be read in more than one way. The message names the options that say which.</summary>
        Ambiguous = (int)WendwayStatus.Ambiguous,
        /// <summary>A file is over one of the limits in <see cref="ReadOptions"/>.</summary>
        OverLimit = (int)WendwayStatus.OverLimit,
        /// <summary>A bake was stopped by <see cref="BakeProgress.Cancel"/>.</summary>
        Cancelled = (int)WendwayStatus.Cancelled,
    }
}
