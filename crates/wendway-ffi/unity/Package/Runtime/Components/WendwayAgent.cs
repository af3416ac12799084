#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A character that goes to a target. By default it keeps apart from other agents.</summary>
    [AddComponentMenu("Wendway/Wendway Agent"), DisallowMultipleComponent, DefaultExecutionOrder(WendwayMap.Order - 1)]
    public sealed class WendwayAgent : MonoBehaviour
    {
        [Tooltip("May be left empty if the scene has only one map.")]
        public WendwayMap? map;
        [Tooltip("What to go to, and to follow if it moves.")]
        public Transform? target;
        public float speed = 3.5f;
        public float acceleration = 12;
        [Tooltip("The room that it needs. In a Volume grid or on hexagons, it may be up to half a cell.")]
        public float radius = 0.5f;
        [Tooltip("It has arrived when this much of its path is left.")]
        public float stoppingDistance = 0.1f;
        [Tooltip("It has also arrived when this near to its destination, which may then be out of reach.")]
        public float stoppingRadius;
        [Tooltip("How far the Transform is above the character's feet.")]
        public float baseOffset;
        [Tooltip("How fast it turns to face its way, in degrees a second. At 0, or on a 2D grid, it does not.")]
        public float turnRate = 720;
        [Tooltip("The game moves and turns the Transform, by DesiredVelocity.")]
        public bool manual;
        [Tooltip("It waits at each link until FinishLink is called, as a manual agent always does.")]
        public bool waitAtLinks;
        [Tooltip("How fast it crosses links that it does not wait at. At 0, it crosses at once.")]
        public float linkSpeed;
        [Tooltip("It keeps apart from other agents that have avoidance, unless its radius is 0.")]
        public bool avoidance = true;
        [Tooltip("From 0 to 255. Of two agents in each other's way, the one of lower priority gives way.")]
        public int avoidancePriority;
        [Tooltip("The avoidance layers that it is in, as bits. They are not Unity's layers.")]
        public uint avoidanceLayers = 1;
        [Tooltip("The avoidance layers whose agents it avoids, as bits.")]
        public uint avoidanceMask = uint.MaxValue;
        [Tooltip("While it has nowhere to go, others walk round it. Otherwise it steps aside for them.")]
        public bool holdsGround;
        [Tooltip("Agents that are wholly above one another ignore each other. At 0, it is three times the radius.")]
        public float height;
        [Tooltip("Draws the rest of its path.")]
        public bool showPath = true;

        private readonly Complaint badSearch = new Complaint();
        private AgentBinding? binding;

        /// <summary>It has come within its stopping distance.</summary>
        public event Action? Arrived;

        /// <summary>There is no way to its target. It tries again when the map changes.</summary>
        public event Action? NoPath;

        /// <summary>It has come to a link, from one position to another.</summary>
        public event Action<Vector3, Vector3>? ReachedLink;

        /// <summary>Others have kept it from getting nearer for some seconds. It keeps trying.</summary>
        public event Action? Stuck;

        /// <summary>
        /// The library's agent, while this is on a map. It lasts until either is disabled or the map is rebuilt.
        /// </summary>
        public NavAgent? Agent => Binding.Agent;

        /// <summary>What it is doing. While it is on no map, it is idle.</summary>
        public AgentStatus Status => Binding.Status;

        /// <summary>How it moved in this frame, per second.</summary>
        public Vector3 Velocity => Agent?.GetState().Velocity.ToVector3() ?? Vector3.zero;

        /// <summary>How it wants to move, per second. For a manual agent, this is the move to make.</summary>
        public Vector3 DesiredVelocity => Agent?.GetState().DesiredVelocity.ToVector3() ?? Vector3.zero;

        internal AgentBinding Binding => binding ??= new AgentBinding(this);

        /// <summary>Sends it to a position, in place of any target.</summary>
        public void SetDestination(Vector3 position)
        {
            target = null;
            Binding.Aim(position.ToNavPoint());
            if (Binding.IsOn)
            {
                Binding.Synchronise(isUrgent: true);
            }
        }

        /// <summary>
        /// Sends the agent along a path of the game's own, in place of any target: see <see cref="NavAgent.SetPath"/>.
        /// After a rebuild of the map, the agent finds its own way to the last point.
        /// </summary>
        /// <exception cref="WendwayException">The agent is on no map, or cannot walk the path.</exception>
        public void SetPath(IReadOnlyList<Vector3> points)
        {
            var path = new NavPoint[(points ?? throw new ArgumentNullException(nameof(points))).Count];
            var agent = Binding.ReadyAgent();
            for (int index = 0; index < path.Length; index++)
            {
                path[index] = Binding.Project(points[index]);
            }
            agent.SetPath(path);
            Binding.AdoptOrder();
        }

        /// <summary>
        /// Sends agents of one map to one place, in place of any targets: see <see cref="Navigator.MoveGroup"/>.
        /// </summary>
        /// <exception cref="WendwayException">The agents are not all on one map, or the place is off it.</exception>
        public static void MoveGroup(IReadOnlyList<WendwayAgent> agents, Vector3 position, GroupOptions? options = null)
        {
            var members = new NavAgent[(agents ?? throw new ArgumentNullException(nameof(agents))).Count];
            for (int index = 0; index < members.Length; index++)
            {
                Require.That(agents[index] != null, "a member of the group is null or destroyed");
                members[index] = agents[index].Binding.ReadyAgent();
                Require.That(members[index].Navigator == members[0].Navigator, "a group must be on one map");
            }
            if (members.Length > 0)
            {
                members[0].Navigator.MoveGroup(members, agents[0].Binding.Project(position), options);
            }
            foreach (var agent in agents)
            {
                agent.Binding.AdoptOrder();
            }
        }

        /// <summary>Halts it, and takes away its target or destination.</summary>
        public void Stop()
        {
            target = null;
            Binding.Aim(null);
            Agent?.Stop();
        }

        /// <summary>
        /// Lets it go on from the far end of the link that it waits at, if any. Until then the game may move it
        /// freely.
        /// </summary>
        public void FinishLink()
        {
            if (Status == AgentStatus.AtLink)
            {
                Agent?.FinishLink();
                Binding.MoveTransform();
            }
        }

        /// <summary>
        /// After <see cref="WendwayMap.Restore"/>, takes over the agent that had this <c>Id</c> when the game was
        /// saved, with its position, path and destination. A <see cref="target"/> still overrides the destination.
        /// </summary>
        public void Resume(ulong agentId) => Binding.Resume(agentId);

        internal void Raise(AgentEvent happened)
        {
            try
            {
                switch (happened.Kind)
                {
                    // An earlier handler in this frame may have sent it elsewhere.
                    // Where events were lost, the status tells of the last one, which the game may be waiting for.
                    case AgentEventKind.Arrived or AgentEventKind.EventsLost when Status == AgentStatus.Arrived:
                        if (Binding.NoteArrival())
                        {
                            Arrived?.Invoke();
                        }
                        break;
                    case AgentEventKind.NoPath:
                    case AgentEventKind.EventsLost when Status == AgentStatus.NoPath:
                        NoPath?.Invoke();
                        break;
                    case AgentEventKind.ReachedLink:
                        ReachedLink?.Invoke(happened.From.ToVector3(), happened.To.ToVector3());
                        break;
                    case AgentEventKind.EventsLost when Status == AgentStatus.AtLink && Agent is NavAgent waiting:
                        // The first point that is left of its path is the link's far end.
                        ReachedLink?.Invoke(
                            waiting.GetState().Position.ToVector3(), waiting.GetRemainingPath()[0].ToVector3());
                        break;
                    case AgentEventKind.Stuck:
                    case AgentEventKind.EventsLost when Agent?.GetState().IsStuck == true:
                        Stuck?.Invoke();
                        break;
                    case AgentEventKind.Failed:
                        // In a chase, it fails in every frame.
                        badSearch.MakeOnceInARun(this, $"its search failed: {happened.Error}");
                        break;
                }
            }
            catch (Exception fromHandler)
            {
                // Or the agents after this one would lose their events.
                Debug.LogException(fromHandler, this);
            }
        }

        private void OnEnable() => Binding.Switch(on: true);

        private void Update() => Binding.Synchronise(isUrgent: false);

        private void OnDisable() => Binding.Switch(on: false);

        // With scene reload off, this object is used again in the next Play, whose scripts subscribe afresh.
        private void OnDestroy()
        {
            binding = null;
            (Arrived, NoPath, ReachedLink, Stuck) = (null, null, null, null);
            badSearch.Withdraw();
        }

        private void OnDrawGizmos()
        {
            if (showPath && Agent is NavAgent agent && agent.GetRemainingPath() is { Length: > 0 } rest)
            {
                Drawing.Line(agent.GetState().Position.ToVector3(), rest[0].ToVector3(), Drawing.Route);
                Drawing.Lines(rest, Drawing.Route);
            }
        }
    }
}
