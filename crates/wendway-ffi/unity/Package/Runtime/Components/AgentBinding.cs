#nullable enable
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Keeps the library's agent in step with a component's fields and Transform.</summary>
    internal sealed class AgentBinding
    {
        private readonly WendwayAgent owner;
        private readonly Complaint badPlace = new Complaint(), badGoal = new Complaint();
        private WendwayMap? onlyMap;
        private BuiltMap? home;
        private NavAgent handle;
        private (float, float, float, float, float, bool, bool)? applied;
        private ((bool, int, uint, uint, bool, float), float, float) appliedMore;
        private NavPoint? destination, sent;
        // After a rebuild, the library's new agent arrives again at the goal that the old one had reached.
        private NavPoint? reached;
        private bool isReturning;
        private Vector3 placed;

        internal AgentBinding(WendwayAgent owner) => this.owner = owner;

        internal bool IsOn { get; private set; }
        internal NavAgent? Agent => home == null || home.Map.Navigator.IsDisposed ? null : (NavAgent?)handle;
        internal AgentStatus Status => Agent?.GetState().Status ?? AgentStatus.Idle;

        private (float, float, float, float, float, bool, bool) Settings =>
            (owner.speed, owner.acceleration, owner.radius, owner.stoppingDistance, owner.turnRate,
                owner.manual, owner.waitAtLinks);

        // No tuple here has more than seven items, since Mono makes garbage for a longer one.
        private ((bool, int, uint, uint, bool, float), float, float) MoreSettings =>
            ((owner.avoidance, owner.avoidancePriority, owner.avoidanceLayers, owner.avoidanceMask,
                owner.holdsGround, owner.height), owner.stoppingRadius, owner.linkSpeed);

        private Vector3 Feet => owner.transform.position - Vector3.up * owner.baseOffset;

        internal void Switch(bool on)
        {
            IsOn = on;
            Leave();
            reached = null;
            badPlace.Withdraw();
            badGoal.Withdraw();
        }

        /// <summary>Keeps a destination, to send now and again after each rebuild.</summary>
        internal void Aim(NavPoint? position) => (destination, sent, reached) = (position, null, null);

        /// <summary>The library's agent, brought up to date for an order that cannot wait for a map.</summary>
        internal NavAgent ReadyAgent()
        {
            Require.That(IsOn, "the agent must be enabled, in Play mode");
            Synchronise(isUrgent: false);
            return Agent ?? throw Require.Failure($"{owner.name} must be on a map that is enabled and built");
        }

        /// <summary><see cref="BuiltMap.Project"/>, for an agent that is on a map.</summary>
        internal NavPoint Project(Vector3 position) => home!.Project(position);

        /// <summary>Keeps the destination of an order that was given straight to the library's agent.</summary>
        internal void AdoptOrder()
        {
            owner.target = null;
            destination = sent = handle.GetState().Destination;
            (reached, isReturning) = (null, false);
            badGoal.Withdraw();
        }

        /// <returns>Whether the game has yet to hear of it.</returns>
        internal bool NoteArrival()
        {
            bool isNews = reached == null;
            (reached, isReturning) = (sent, false);
            if (destination != null)
            {
                Aim(null);
            }
            return isNews;
        }

        internal void MoveTransform()
        {
            var state = handle.GetState();
            if (state.Status == AgentStatus.NoPath || (state.Status == AgentStatus.Moving && !isReturning))
            {
                reached = null;
            }
            if (!owner.manual && state.Status != AgentStatus.AtLink)
            {
                Place(state, turn: state.Velocity != default);
            }
        }

        /// <summary>Takes over an agent that is in the map's navigator already, as after a restore.</summary>
        internal void Resume(ulong id)
        {
            Require.That(IsOn, "the agent must be enabled, in Play mode");
            var current = ChooseMap().Prepare() ?? throw Require.Failure("its map must be enabled and built");
            var saved = NavAgent.FromId(current.Map.Navigator, id);
            var state = saved.GetState();
            if (current != home || saved != handle)
            {
                Require.That(!current.Agents.ContainsKey(saved), "another component has the agent with that id");
                Leave();
                (home, handle) = (current, saved);
                current.Agents.Add(handle, owner);
            }
            badPlace.Withdraw();
            Adopt(state);
        }

        /// <summary>Goes back with the library's agent, or lets go if the restored game lacks that agent.</summary>
        internal void FollowRestore()
        {
            try
            {
                Adopt(handle.GetState());
            }
            catch (WendwayException error) when (error.Kind == ErrorKind.StaleHandle)
            {
                Forget();
            }
        }

        /// <summary>Lets go of the library's agent without removing it. The next frame adds a new one.</summary>
        internal void Forget()
        {
            home?.Agents.Remove(handle);
            (home, sent) = (null, null);
        }

        internal void Synchronise(bool isUrgent)
        {
            if (badPlace.IsFresh)
            {
                return;
            }
            try
            {
                var current = ChooseMap().Prepare();
                if (current != home)
                {
                    Leave();
                }
                if (current == null)
                {
                    return;
                }
                Require.That(float.IsFinite(owner.baseOffset), "baseOffset must be finite");
                if (home == null)
                {
                    Join(current);
                }
                KeepUp(current);
                badPlace.Withdraw();
            }
            catch (WendwayException error)
            {
                Leave();
                badPlace.Make(owner, error.Message);
                return;
            }
            if (isUrgent || !badGoal.IsFresh)
            {
                SendGoal();
            }
        }

        private WendwayMap ChooseMap()
        {
            if (owner.map != null)
            {
                return owner.map;
            }
            var maps = WendwayMap.Enabled;
            if (onlyMap == null || (maps.Count == 1 && maps[0] != onlyMap))
            {
                onlyMap = maps.Count == 1
                    ? maps[0]
                    : throw Require.Failure($"map is not set, and the scene has {maps.Count} enabled maps");
            }
            return onlyMap;
        }

        private void Join(BuiltMap current)
        {
            RefuseToBeScanned(current);
            handle = current.Map.AddAgent(current.Project(Feet), MakeOptions(), current.AgentOptions);
            reached = owner.transform.position == placed ? reached : null;
            isReturning = reached != null;
            (home, applied, appliedMore, placed) = (current, Settings, MoreSettings, owner.transform.position);
            current.Agents.Add(handle, owner);
            var level = new Vector3(owner.transform.forward.x, 0, owner.transform.forward.z);
            if (!current.IsFlat && level != Vector3.zero)
            {
                handle.SetHeading(level.ToNavPoint());
            }
        }

        // It would be walled in by its own collider, or stand on top of it.
        private void RefuseToBeScanned(BuiltMap current)
        {
            foreach (var (collider, _) in new SolidColliders().Under(owner))
            {
                if ((current.ScannedLayers & (1 << collider.gameObject.layer)) != 0
                    && (collider is Collider2D) == current.IsFlat)
                {
                    throw Require.Failure(
                        $"its own collider on {collider.name} is in the grid's obstacleMask or groundMask; "
                        + "put it on another layer, and rebuild the grid");
                }
            }
        }

        private void KeepUp(BuiltMap current)
        {
            if (applied != Settings || appliedMore != MoreSettings)
            {
                handle.SetOptions(MakeOptions(), current.AgentOptions);
                (applied, appliedMore) = (Settings, MoreSettings);
            }
            if (Status == AgentStatus.AtLink)
            {
                return;
            }
            if (owner.manual)
            {
                handle.SetPosition(Project(Feet));
            }
            else if (owner.transform.position != placed)
            {
                handle.Teleport(Project(Feet));
                reached = null;
                // If it had arrived, it must set off again.
                sent = Status == AgentStatus.Moving ? sent : null;
            }
            placed = owner.transform.position;
        }

        private void SendGoal()
        {
            destination = owner.target != null ? null : destination;
            var given = owner.target != null ? owner.target.position : destination?.ToVector3();
            var goal = given is Vector3 place ? Project(place) : (NavPoint?)null;
            reached = goal == reached ? reached : null;
            // A target at rest is still chased, or its next step would be a new order.
            if (goal == sent && (owner.target == null || Status == AgentStatus.Idle))
            {
                return;
            }
            try
            {
                if (goal is not NavPoint point)
                {
                    handle.Stop();
                }
                else if (owner.target != null)
                {
                    handle.Chase(point);
                }
                else
                {
                    handle.SetDestination(point);
                }
                sent = goal;
                badGoal.Withdraw();
            }
            catch (WendwayException error)
            {
                handle.Stop();
                sent = null;
                badGoal.Make(owner, $"cannot go to {goal}: {error.Message}");
            }
        }

        private void Leave()
        {
            Agent?.Remove();
            Forget();
        }

        /// <summary>Takes the place and the order of the library's agent, which the game did not give.</summary>
        private void Adopt(AgentState state)
        {
            bool isDone = state.Status == AgentStatus.Arrived && owner.target == null;
            destination = sent = isDone ? null : state.Destination;
            (applied, reached, isReturning) = (null, null, false);
            Place(state, turn: !owner.manual);
        }

        private void Place(AgentState state, bool turn)
        {
            var position = state.Position.ToVector3() + Vector3.up * owner.baseOffset;
            if (home!.IsFlat)
            {
                position.z = owner.transform.position.z;
            }
            else if (owner.turnRate > 0 && turn)
            {
                owner.transform.rotation = Quaternion.LookRotation(state.Heading.ToVector3());
            }
            owner.transform.position = position;
            // Read back, since a parent's transform rounds it.
            placed = owner.transform.position;
        }

        private AgentOptions MakeOptions()
        {
            Require.That(owner.avoidancePriority is >= 0 and <= 255, "avoidancePriority must be from 0 to 255");
            return new AgentOptions
            {
                Speed = Require.NotNegative(owner.speed, nameof(owner.speed)),
                Acceleration = owner.acceleration,
                Radius = Require.NotNegative(owner.radius, nameof(owner.radius)),
                StoppingDistance = Require.NotNegative(owner.stoppingDistance, nameof(owner.stoppingDistance)),
                TurnRate = owner.turnRate == 0 ? float.PositiveInfinity : owner.turnRate,
                Manual = owner.manual,
                WaitAtLinks = owner.waitAtLinks,
                StoppingRadius = Require.NotNegative(owner.stoppingRadius, nameof(owner.stoppingRadius)),
                LinkSpeed = owner.linkSpeed == 0 ? float.PositiveInfinity : owner.linkSpeed,
                // The library refuses avoidance for an agent with no body.
                Avoidance = owner.avoidance && owner.radius > 0,
                AvoidancePriority = owner.avoidancePriority,
                AvoidanceLayers = owner.avoidanceLayers,
                AvoidanceMask = owner.avoidanceMask,
                HoldsGround = owner.holdsGround,
                Height = Require.NotNegative(owner.height, nameof(owner.height)),
            };
        }
    }
}
