#nullable enable

using Wendway.Native;

namespace Wendway
{
    /// <summary>A position that a flow field leads to. See <see cref="NavMap.AddFlowFieldAt"/>.</summary>
    public readonly struct FlowGoal
    {
        private readonly WendwayFlowGoal raw;

        /// <summary>Makes a goal at a position.</summary>
        public FlowGoal(NavPoint position, float cost = 0) =>
            raw = new WendwayFlowGoal { position = position.Raw, cost = cost };

        /// <summary>Where the goal is.</summary>
        public NavPoint Position => new(raw.position);

        /// <summary>
        /// What is added to the cost of getting there, from 0 to a million. A goal that costs 10 is taken only where
        /// it is over 10 nearer than one that costs 0.
        /// </summary>
        public float Cost => raw.cost;
    }
}
