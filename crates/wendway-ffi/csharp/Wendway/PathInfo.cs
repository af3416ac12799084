#nullable enable

using Wendway.Native;

namespace Wendway
{
    // The properties that C also has are in Results.g.cs.
    public readonly partial struct PathInfo
    {
        private readonly WendwayPath raw;

        internal PathInfo(WendwayPath raw, int capacity)
        {
            this.raw = raw;
            IsTruncated = raw.count > capacity;
        }

        /// <summary>
        /// Whether the span holds only the start of the path. The <c>CopyLastPoints</c> of the navigator or
        /// searcher gives it all.
        /// </summary>
        public bool IsTruncated { get; }
    }
}
