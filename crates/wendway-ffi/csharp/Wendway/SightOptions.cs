#nullable enable

using System;

namespace Wendway
{
    /// <summary>What stops a line of sight on a grid. By default, walls and thin walls do.</summary>
    public sealed class SightOptions
    {
        /// <summary>Kinds that block even where they are open, like smoke.</summary>
        public ReadOnlyMemory<byte> BlockedBy { get; set; }

        /// <summary>Kinds that can be seen through even where they are walls, like a window.</summary>
        public ReadOnlyMemory<byte> Through { get; set; }
    }
}
