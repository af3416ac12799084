#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>
    /// All that a map component has between one build and the next. Its navigator holds no other map.
    /// </summary>
    internal sealed class BuiltMap
    {
        private readonly MapInfo shape;
        // The z of a 2D map.
        private readonly float depth;

        internal BuiltMap(NavMap map, PathOptions agentOptions, PathOptions queryOptions, int scannedLayers)
        {
            Map = map;
            AgentOptions = agentOptions;
            QueryOptions = queryOptions;
            ScannedLayers = scannedLayers;
            shape = map.GetInfo();
            IsFlat = shape.Space == WorldSpace.Flat;
            depth = IsFlat ? map.PositionOf(default).Z : 0;
        }

        internal NavMap Map { get; set; }
        internal PathOptions AgentOptions { get; }
        internal PathOptions QueryOptions { get; }
        internal int ScannedLayers { get; }
        internal bool IsFlat { get; }
        internal ObstacleCarver? Carver { get; set; }
        internal int? Budget { get; set; }
        internal Dictionary<NavAgent, WendwayAgent> Agents { get; } = new Dictionary<NavAgent, WendwayAgent>();

        /// <summary>What the last FindPath found, and the nodes that it reached.</summary>
        internal NavPath Path { get; } = new NavPath();
        internal ExploredGizmos Explored { get; } = new ExploredGizmos();

        /// <summary>
        /// A position as the library should have it. In a 2D game its z is a sprite's depth or the camera's, and must
        /// not count as distance.
        /// </summary>
        internal NavPoint Project(Vector3 position) =>
            new NavPoint(position.x, position.y, IsFlat ? depth : position.z);

        /// <summary>Whether a map can stand in for the one that was built, which a grid goes on scanning.</summary>
        internal bool Suits(NavMap other)
        {
            var info = other.GetInfo();
            return (info.Kind, info.Space, info.Width, info.Height, info.Depth)
                == (shape.Kind, shape.Space, shape.Width, shape.Height, shape.Depth);
        }

        /// <summary>Whether the map's handle still names a map that suits, after a restore.</summary>
        internal bool IsIntact()
        {
            try
            {
                return Suits(Map);
            }
            catch (WendwayException error) when (error.Kind == ErrorKind.StaleHandle)
            {
                return false;
            }
        }
    }
}
