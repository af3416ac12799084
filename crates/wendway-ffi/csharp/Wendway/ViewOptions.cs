#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>How far, and which way, a viewer looks. By default it looks all round, without limit.</summary>
    public sealed class ViewOptions
    {
        internal WendwayView Raw = Defaults.View();

        /// <summary>How far a cell's centre may be from the viewer's. Neighbours are 1 apart.</summary>
        public float Range { get => Raw.range; set => Raw.range = value; }

        /// <summary>The direction in the world of the middle of the cone, if the angle is under 360.</summary>
        public NavPoint Facing { get => new(Raw.facing); set => Raw.facing = value.Raw; }

        /// <summary>How many degrees wide the cone is in all. The default is 360.</summary>
        public float Angle { get => Raw.angle; set => Raw.angle = value; }
    }
}
