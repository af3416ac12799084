#nullable enable

using System.Text;

namespace Wendway.Native
{
    /// <summary>Locks a navigator for one thread until disposed of, and turns its errors into exceptions.</summary>
    internal readonly unsafe ref struct Call
    {
        private readonly Navigator navigator;

        internal Call(Navigator navigator, ulong handle)
        {
            this.navigator = navigator;
            Handle = handle;
        }

        internal ulong Handle { get; }

        public void Dispose() => navigator.Leave();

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
            _ = Imports.wendway_error_message(Handle, null, 0, &count);
            fixed (byte* message = new byte[count])
            {
                return Imports.wendway_error_message(Handle, message, count, &count) == WendwayStatus.Ok
                    ? new WendwayException((ErrorKind)status, Encoding.UTF8.GetString(message, (int)count - 1))
                    : Library.Failure(status);
            }
        }
    }
}
