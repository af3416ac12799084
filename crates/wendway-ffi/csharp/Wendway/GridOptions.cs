#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>How things move on a voxel grid. All but the motion is for walking. Heights are in cells.</summary>
    public sealed class VoxelRules
    {
        internal WendwayVoxelRules Raw = Defaults.VoxelRules();

        /// <summary>Whether agents fly or walk. The default is to fly to all 26 neighbours.</summary>
        public VoxelMotion Motion { get => (VoxelMotion)Raw.motion; set => Raw.motion = (uint)value; }

        /// <summary>Which neighbours a walker may step to.</summary>
        public GridMoves Moves { get => (GridMoves)Raw.moves; set => Raw.moves = (uint)value; }

        /// <summary>The height that a walker needs. The default is 2.</summary>
        public int Headroom
        {
            get => (int)Raw.headroom;
            set => Raw.headroom = Values.Unsigned(value, nameof(Headroom));
        }

        /// <summary>The most that a walker can climb in a step. The default is 1.</summary>
        public int StepUp { get => (int)Raw.step_up; set => Raw.step_up = Values.Unsigned(value, nameof(StepUp)); }

        /// <summary>The most that a walker can fall. The default is 3.</summary>
        public int Drop { get => (int)Raw.drop; set => Raw.drop = Values.Unsigned(value, nameof(Drop)); }
    }

    /// <summary>Where a grid lies in the world.</summary>
    public sealed class GridPlacement
    {
        internal WendwayPlacement Raw = Defaults.Placement();

        /// <summary>Which way is up. A 2D game needs <c>Flat</c>, since otherwise y is a height.</summary>
        public WorldSpace Space { get => (WorldSpace)Raw.space; set => Raw.space = (uint)value; }

        /// <summary>The low corner of the first cell.</summary>
        public NavPoint Origin { get => new(Raw.origin); set => Raw.origin = value.Raw; }

        /// <summary>The distance between the centres of neighbours, unless there are steps. The default is 1.</summary>
        public float CellSize { get => Raw.cell_size; set => Raw.cell_size = value; }

        /// <summary>
        /// Turns, flips or skews a flat grid, by giving the offset from a cell to the next along its x and y.
        /// </summary>
        public GridPlacement SetSteps(NavPoint x, NavPoint y)
        {
            (Raw.step_count, Raw.step_x, Raw.step_y, Raw.step_z) = (2, x.Raw, y.Raw, default);
            return this;
        }

        /// <summary>Turns, flips or skews a voxel grid, by giving the offset to the next cell on each axis.</summary>
        public GridPlacement SetSteps(NavPoint x, NavPoint y, NavPoint z)
        {
            (Raw.step_count, Raw.step_x, Raw.step_y, Raw.step_z) = (3, x.Raw, y.Raw, z.Raw);
            return this;
        }
    }
}
