#nullable enable

using System.Text;

namespace Wendway.Native
{
    /// <summary>Locks a handle for one thread until disposed of, and turns its errors into exceptions.</summary>
    internal readonly unsafe ref struct Call
    {
        private readonly OwnedHandle owner;

        internal Call(OwnedHandle owner, ulong handle)
        {
            this.owner = owner;
            Handle = handle;
        }

        internal ulong Handle { get; }

        public void Dispose() => owner.Leave();

        internal void Check(WendwayStatus status)
        {
            if (status != WendwayStatus.Ok)
            {
                throw Failure(status);
            }
        }

        /// <summary>For a call that fills a span, where the count tells the caller if it was too short.</summary>
        internal void CheckFill(WendwayStatus status)
        {
            if (status != WendwayStatus.BufferTooSmall)
            {
                Check(status);
            }
        }

        private WendwayException Failure(WendwayStatus status)
        {
            uint count = 0;
            _ = owner.CopyMessage(null, 0, &count);
            fixed (byte* message = new byte[count])
            {
                return owner.CopyMessage(message, count, &count) == WendwayStatus.Ok
                    ? new WendwayException((ErrorKind)status, Encoding.UTF8.GetString(message, (int)count - 1))
                    : Library.Failure(status);
            }
        }
    }
}
