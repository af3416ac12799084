#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A grid round this object's position, scanned from the colliders in the scene.</summary>
    [AddComponentMenu("Wendway/Wendway Grid"), DefaultExecutionOrder(Order)]
    public sealed class WendwayGrid : WendwayMap
    {
        [Tooltip("Draws the cells that the last FindPath reached.")]
        public bool showExplored;
        public GridMode mode;
        [Tooltip("The box to scan, in world units. It does not turn or scale with the Transform.")]
        public Vector3 size = new Vector3(30, 10, 30);
        [Tooltip("Half a cell's width. A cell is a wall if a sphere of this radius there touches an obstacle.")]
        public float nodeRadius = 0.5f;
        [Tooltip("Shrinks that sphere. Use 0.9 for tiles, whose colliders touch the next cell's sphere.")]
        public float probeScale = 1;
        [Tooltip("The layers of the obstacles. Triggers are ignored.")]
        public LayerMask obstacleMask;
        [Tooltip("In Ground mode, the layers to walk on. With none, the ground is level with this object.")]
        public LayerMask groundMask;
        [Tooltip("The steepest step over that ground, in degrees.")]
        public float maxSlope = 45;
        [Tooltip("How far a start or a target may move to reach an open cell.")]
        public float snapDistance = 2;
        [Tooltip("Straightens paths, which otherwise go from cell to cell.")]
        public bool smooth = true;

        private readonly ObstacleWatch obstacles = new ObstacleWatch();
        // Destroy removes a collider, and a tilemap updates its own, only later in the frame. So each region that the
        // game asks for is looked at again in the next frame.
        private readonly Queue<(Bounds Region, int Frame)> rechecks = new Queue<(Bounds, int)>();
        private GridScanner? scanner;

        private protected override bool ShowsExplored => showExplored;
        private protected override int ScannedLayers => scanner!.Layers;
        private protected override float PathRadius => nodeRadius;

        /// <summary>
        /// Scans again each cell that a collider within a box could affect. Agents whose paths are cut reroute.
        /// A collider that is destroyed in this frame leaves the grid in the next.
        /// </summary>
        public void Rescan(Bounds region)
        {
            if (Map is NavMap map)
            {
                RescanChanges(map);
                scanner!.Scan(map, region);
                rechecks.Enqueue((region, Time.frameCount));
            }
        }

        private protected override NavMap Build(Navigator navigator)
        {
            scanner = new GridScanner(this);
            scanner.SyncTransforms();
            obstacles.TakeChanges();
            rechecks.Clear();
            return scanner.Build(navigator);
        }

        private protected override PathOptions MakePathOptions() =>
            new PathOptions { Snap = Require.NotNegative(snapDistance, nameof(snapDistance)), Smooth = smooth };

        private protected override void FollowScene(NavMap map)
        {
            if (!obstacles.IsIdle || rechecks.Count > 0)
            {
                RescanChanges(map);
            }
            while (rechecks.Count > 0 && rechecks.Peek().Frame < Time.frameCount)
            {
                scanner!.Scan(map, rechecks.Dequeue().Region, changesOnly: true);
            }
        }

        private protected override void CheckAgainNextFrame() => rechecks.Enqueue((scanner!.Box, Time.frameCount));

        private protected override void Draw(NavMap? map)
        {
            Gizmos.color = Drawing.Outline;
            if (map is NavMap cells)
            {
                scanner!.Draw(cells);
            }
            else
            {
                Gizmos.DrawWireCube(
                    transform.position, mode == GridMode.Flat2D ? new Vector3(size.x, size.y, 0) : size);
            }
        }

        // Every scan starts here. One that saw an obstacle in a place not noted would leave walls behind it.
        private void RescanChanges(NavMap map)
        {
            scanner!.SyncTransforms();
            foreach (var region in obstacles.TakeChanges())
            {
                scanner.Scan(map, region);
            }
        }
    }
}
