#nullable enable

using System;
using Wendway.Native;

namespace Wendway
{
    // The weights that a map gives to queries that have none.
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// Sets the weights of a grid or a mesh, by kind. They serve every query, agent, flow field and index that
        /// has no <see cref="PathOptions.Weights"/>, and a .wway file keeps them.
        /// </summary>
        public void SetWeights(ReadOnlySpan<float> weights)
        {
            using var call = Navigator.Enter();
            fixed (float* start = &Values.Start(weights))
            {
                call.Check(Imports.wendway_set_weights(call.Handle, Id, start, (uint)weights.Length));
            }
        }

        /// <summary>Its own weights: 256 of them, or none if every kind weighs 1.</summary>
        public float[] GetWeights()
        {
            using var call = Navigator.Enter();
            var weights = new float[256];
            uint count;
            fixed (float* start = weights)
            {
                call.Check(Imports.wendway_map_weights(call.Handle, Id, start, (uint)weights.Length, &count));
            }
            return count == 0 ? Array.Empty<float>() : weights;
        }
    }
}
