#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>Whether a path gets there.</summary>
    public enum PathStatus
    {
        /// <summary>There is no path, and so there are no points.</summary>
        Unreachable = (int)WendwayPathStatus.Unreachable,
        /// <summary>It reaches the goal.</summary>
        Found = (int)WendwayPathStatus.Found,
        /// <summary>The goal cannot be reached, and as asked, it goes as near as can be.</summary>
        Partial = (int)WendwayPathStatus.Partial,
        /// <summary>The request has not been answered yet.</summary>
        Pending = (int)WendwayPathStatus.Pending,
    }

    /// <summary>What an agent is doing.</summary>
    public enum AgentStatus
    {
        /// <summary>It has no destination.</summary>
        Idle = (int)WendwayAgentStatus.Idle,
        /// <summary>It is on its way, or waiting for its first path.</summary>
        Moving = (int)WendwayAgentStatus.Moving,
        /// <summary>It waits for <see cref="NavAgent.FinishLink"/>.</summary>
        AtLink = (int)WendwayAgentStatus.AtLink,
        /// <summary>It has reached its destination.</summary>
        Arrived = (int)WendwayAgentStatus.Arrived,
        /// <summary>Its destination cannot be reached. It tries again after edits.</summary>
        NoPath = (int)WendwayAgentStatus.NoPath,
    }

    /// <summary>What can happen to an agent. Ignore any that a later release adds.</summary>
    public enum AgentEventKind
    {
        /// <summary>It came within its stopping distance of its destination.</summary>
        Arrived = (int)WendwayEventKind.Arrived,
        /// <summary>Its destination cannot be reached.</summary>
        NoPath = (int)WendwayEventKind.NoPath,
        /// <summary>It came to a link, and has crossed unless it waits at links.</summary>
        ReachedLink = (int)WendwayEventKind.ReachedLink,
        /// <summary>It was walled in or no longer fits, and has been moved to the nearest open place.</summary>
        Displaced = (int)WendwayEventKind.Displaced,
        /// <summary>Its search failed, and it is now idle.</summary>
        Failed = (int)WendwayEventKind.Failed,
    }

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
        /// <summary>Another thread is using the navigator.</summary>
        Busy = (int)WendwayStatus.Busy,
        /// <summary>A bug in the library. The navigator can now only be disposed of.</summary>
        Internal = (int)WendwayStatus.Internal,
        /// <summary>A file can be read in more than one way. The message names the options that say which.</summary>
        Ambiguous = (int)WendwayStatus.Ambiguous,
        /// <summary>A file is over one of the limits in <see cref="ReadOptions"/>.</summary>
        OverLimit = (int)WendwayStatus.OverLimit,
    }
}
