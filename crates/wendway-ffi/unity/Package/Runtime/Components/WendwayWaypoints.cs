#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Transforms joined by lines. A path runs between the waypoints nearest to its ends.</summary>
    [AddComponentMenu("Wendway/Wendway Waypoints"), DefaultExecutionOrder(Order)]
    public sealed class WendwayWaypoints : WendwayMap
    {
        [Tooltip("Draws the waypoints that the last FindPath reached.")]
        public bool showExplored;
        [Tooltip("Each can be walked both ways, unless it is one-way.")]
        public List<Line> lines = new List<Line>();

        private protected override bool ShowsExplored => showExplored;

        private protected override NavMap Build(Navigator navigator)
        {
            Require.That(lines.Count > 0, "lines is empty; add one between two Transforms");
            var map = navigator.AddWaypointGraph();
            // By position, so that two roads that each have a Transform at their crossing are joined.
            var places = new HashSet<NavPoint>();
            for (int index = 0; index < lines.Count; index++)
            {
                var line = lines[index];
                if (line.from == null || line.to == null)
                {
                    throw Require.Failure($"line {index} needs a Transform at each end");
                }
                NavPoint from = Add(line.from), to = Add(line.to);
                Require.That(from != to, $"line {index} has both ends in one place");
                float length = Vector3.Distance(line.from.position, line.to.position);
                map.SetLink(from, to, length);
                if (!line.oneWay)
                {
                    map.SetLink(to, from, length);
                }
            }
            return map;

            NavPoint Add(Transform waypoint)
            {
                var place = waypoint.position.ToNavPoint();
                if (places.Add(place))
                {
                    map.AddWaypoint(place);
                }
                return place;
            }
        }

        private protected override void Draw(NavMap? map)
        {
            if (map is NavMap graph)
            {
                foreach (var edge in graph.GetLinks())
                {
                    Drawing.Line(edge.From.ToVector3(), edge.To.ToVector3(), Drawing.Outline);
                }
                return;
            }
            foreach (var line in lines)
            {
                if (line.from != null && line.to != null)
                {
                    Drawing.Line(line.from.position, line.to.position, Drawing.Outline);
                }
            }
        }

        /// <summary>A way between two waypoints, which costs its length.</summary>
        [Serializable]
        public struct Line
        {
            public Transform? from, to;
            public bool oneWay;
        }
    }
}
