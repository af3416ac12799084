#nullable enable

using System.Threading;
using Wendway.Native;

namespace Wendway
{
    /// <summary>How a bake stands. Another thread may read it, and cancel the bake.</summary>
    public sealed class BakeProgress
    {
        /// <summary>An array of one, so that it can be pinned.</summary>
        internal readonly WendwayProgress[] Raw = new WendwayProgress[1];

        /// <summary>What share of the work is done, from 0 to 1.</summary>
        public float Share => Volatile.Read(ref Raw[0].share);

        /// <summary>Makes the bake end soon, with <see cref="ErrorKind.Cancelled"/>.</summary>
        public void Cancel() => Volatile.Write(ref Raw[0].cancel, 1);
    }
}
