#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>
    /// A grid, a tilemap, waypoints or a navmesh. It is built when first needed, and freed when disabled.
    /// </summary>
    public abstract class WendwayMap : MonoBehaviour
    {
        /// <summary>Before the game's scripts, so that they see where agents are in this frame.</summary>
        internal const int Order = -100;

        internal static readonly List<WendwayMap> Enabled = new List<WendwayMap>();

        [Tooltip("How much searching this map does for its agents in a frame. A unit is about one plain cell.")]
        public int frameBudget = 50_000;
        [Tooltip("Draws the map as gizmos.")]
        public bool showMap = true;
        [Tooltip("Draws the last path that FindPath found.")]
        public bool showPath = true;

        private readonly Complaint badBuild = new Complaint(), badBudget = new Complaint(), badQuery = new Complaint();
        private BuiltMap? built;
        private bool isOutdated;

        /// <summary>Raised after each build, which is the time to add links or kinds of terrain.</summary>
        public event Action<NavMap>? Built;

        /// <summary>
        /// The library's map, until the next build. Null while disabled, or after a build has logged an error.
        /// </summary>
        public NavMap? Map => Prepare()?.Map;

        /// <summary>Like <see cref="Map"/>, but null where that would have to build one.</summary>
        private protected NavMap? MapIfBuilt => isOutdated ? null : built?.Map;

        private protected abstract bool ShowsExplored { get; }
        private protected virtual int ScannedLayers => 0;

        /// <summary>How far the paths of FindPath keep from walls. Each agent has a radius of its own.</summary>
        private protected virtual float PathRadius => 0;

        /// <summary>
        /// The layers whose obstacles are cut out of the map. A map that scans for obstacles has none.
        /// </summary>
        private protected virtual int CarvedLayers => 0;

        /// <summary>
        /// Builds the map afresh from its fields and the scene. Agents keep their places and destinations.
        /// </summary>
        public void Rebuild()
        {
            Release();
            Prepare();
        }

        /// <summary>
        /// Replaces the map and its agents with a game from the <c>Save</c> of this component's navigator. Then give
        /// each agent its saved id, with <see cref="WendwayAgent.Resume"/>. If this throws, nothing has changed.
        /// </summary>
        /// <param name="bytes">The saved game.</param>
        /// <param name="mapId">The <c>Id</c> that <see cref="Map"/> had when the game was saved.</param>
        public void Restore(byte[] bytes, ulong mapId)
        {
            var current = Prepare() ?? throw Require.Failure("the map must be enabled, in Play mode, and built");
            var navigator = current.Map.Navigator;
            // The map's id can be checked only after a restore, so that is done in a copy.
            using var loaded = navigator.Clone();
            loaded.Restore(bytes ?? throw new ArgumentNullException(nameof(bytes)));
            Require.That(current.Suits(NavMap.FromId(loaded, mapId)), "the saved map is of another kind or size");
            foreach (var agent in new List<WendwayAgent>(current.Agents.Values))
            {
                agent.Binding.Forget();
            }
            current.Map = NavMap.FromId(navigator, mapId);
            navigator.CopyFrom(loaded);
        }

        /// <summary>A path's start, bends and end, or nothing if there is no way.</summary>
        public List<Vector3> FindPath(Vector3 startPosition, Vector3 targetPosition)
        {
            var path = new List<Vector3>();
            FindPath(startPosition, targetPosition, path);
            return path;
        }

        /// <summary>The same into a list that is used again, which makes no garbage.</summary>
        /// <returns>Whether there is a way.</returns>
        public bool FindPath(Vector3 startPosition, Vector3 targetPosition, List<Vector3> path)
        {
            (path ?? throw new ArgumentNullException(nameof(path))).Clear();
            try
            {
                Require.That(Enabled.Contains(this), "the map must be enabled, in Play mode");
                if (Prepare() is not BuiltMap current)
                {
                    return false;
                }
                current.Explored.Clear();
                var (from, to) = (current.Project(startPosition), current.Project(targetPosition));
                current.Map.FindPath(from, to, current.Path, current.QueryOptions);
                if (ShowsExplored)
                {
                    current.Explored.Record(current.Map);
                }
                foreach (var point in current.Path.Points)
                {
                    path.Add(point.ToVector3());
                }
                return current.Path.Status == PathStatus.Found;
            }
            catch (WendwayException error)
            {
                // Not withdrawn on success, since good and bad queries may alternate in every frame.
                badQuery.MakeOnceInARun(
                    this, $"cannot find a path from {startPosition} to {targetPosition}: {error.Message}");
                return false;
            }
        }

        internal BuiltMap? Prepare()
        {
            if (isOutdated)
            {
                Release();
            }
            if (built == null && !badBuild.Stands && Enabled.Contains(this) && (built = TryBuild()) != null)
            {
                CheckAgainNextFrame();
                RaiseBuilt(built.Map);
            }
            return built;
        }

        /// <summary>Has the map built afresh when it is next needed.</summary>
        private protected void Invalidate() => isOutdated = true;

        private protected abstract NavMap Build(Navigator navigator);

        /// <summary>How to search the map that has just been built.</summary>
        private protected virtual PathOptions MakePathOptions() => new PathOptions();

        private protected virtual void FollowScene(NavMap map)
        {
        }

        /// <summary>
        /// Called after each build. Colliders that the game has just destroyed last until the frame ends, and those of
        /// tiles that it has just painted appear only then. So a map that was built from colliders must look again.
        /// </summary>
        private protected virtual void CheckAgainNextFrame()
        {
        }

        /// <summary>Whether the scene has changed in a way that only a new build can follow.</summary>
        private protected virtual bool NeedsRebuild() => false;

        /// <summary>Called when the map has been replaced by a saved game's or a snapshot's.</summary>
        private protected virtual void OnRestored()
        {
        }

        /// <summary>Called when the component is enabled or disabled.</summary>
        private protected virtual void OnSwitched(bool isOn)
        {
        }

        /// <summary>Outside Play mode there is no map.</summary>
        private protected abstract void Draw(NavMap? map);

        private BuiltMap? TryBuild()
        {
            Navigator? navigator = null;
            try
            {
                navigator = new Navigator();
                navigator.Restored += FollowRestore;
                var (map, forQueries) = (Build(navigator), MakePathOptions());
                forQueries.Radius = PathRadius;
                var made = new BuiltMap(map, MakePathOptions(), forQueries, ScannedLayers);
                made.Carver = CarvedLayers == 0 ? null : new ObstacleCarver(this, CarvedLayers, made.IsFlat);
                made.Carver?.Follow(made.Map);
                return made;
            }
            catch (WendwayException error)
            {
                navigator?.Dispose();
                badBuild.Make(this, error.Message);
            }
            catch (DllNotFoundException)
            {
                badBuild.Make(
                    this, "the package has no native library for this platform; assemble it with that --target");
            }
            return null;
        }

        private void RaiseBuilt(NavMap map)
        {
            try
            {
                Built?.Invoke(map);
            }
            catch (Exception fromHandler)
            {
                // Or the query or the agent that happened to need the map first would be blamed, and fail.
                Debug.LogException(fromHandler, this);
            }
        }

        /// <summary>Brings the components into step with a navigator whose contents have been replaced.</summary>
        private void FollowRestore()
        {
            if (built is not BuiltMap current)
            {
                return;
            }
            if (!current.IsIntact())
            {
                const string Cause = "its navigator was given a game that lacks this map, so the map is built afresh; "
                    + "load a saved game with this component's Restore";
                new Complaint().Make(this, Cause);
                Release();
                return;
            }
            // A saved game has no carvings. A snapshot has its own, which stay until the game has put its obstacles
            // back.
            if (current.Map.Navigator.Carvings.Count == 0)
            {
                current.Carver?.Follow(current.Map);
            }
            OnRestored();
            current.Budget = null;
            current.Path.Clear();
            current.Explored.Clear();
            foreach (var agent in new List<WendwayAgent>(current.Agents.Values))
            {
                agent.Binding.FollowRestore();
            }
        }

        private void Release()
        {
            built?.Map.Navigator.Dispose();
            built = null;
            isOutdated = false;
            badBuild.Withdraw();
            badBudget.Withdraw();
            badQuery.Withdraw();
        }

        private void OnEnable()
        {
            Enabled.Add(this);
            OnSwitched(isOn: true);
            badQuery.Withdraw();
        }

        // Unity calls this on leaving Play mode and before it reloads scripts, so nothing native outlives either.
        private void OnDisable()
        {
            Enabled.Remove(this);
            OnSwitched(isOn: false);
            Release();
        }

        // With scene reload off, this object is used again in the next Play, whose scripts subscribe afresh.
        private void OnDestroy() => Built = null;

        // Unity may call this while loading, when the scene cannot be scanned.
        private void OnValidate() => Invalidate();

        private void Update()
        {
            isOutdated |= built != null && NeedsRebuild();
            if (Prepare() is not BuiltMap current)
            {
                return;
            }
            var navigator = current.Map.Navigator;
            ApplyBudget(current);
            FollowScene(current.Map);
            current.Carver?.Follow(current.Map);
            navigator.Update(Time.deltaTime);
            foreach (var agent in current.Agents)
            {
                agent.Value.Binding.MoveTransform();
            }
            // A handler may disable or rebuild the map.
            while (built == current && navigator.TryNextEvent(out var happened))
            {
                if (current.Agents.TryGetValue(happened.Agent, out var agent))
                {
                    agent.Raise(happened);
                }
            }
        }

        private void ApplyBudget(BuiltMap current)
        {
            if (frameBudget < 1)
            {
                if (!badBudget.Stands)
                {
                    badBudget.Make(this, $"frameBudget must be at least 1, but is {frameBudget}");
                }
            }
            else if (current.Budget != frameBudget)
            {
                badBudget.Withdraw();
                current.Map.Navigator.SetSettings(new NavigatorSettings { Budget = frameBudget });
                current.Budget = frameBudget;
            }
        }

        private void OnDrawGizmos()
        {
            if (showMap)
            {
                Draw(built?.Map);
            }
            if (built != null && ShowsExplored)
            {
                built.Explored.Draw(built.Map);
            }
            if (built != null && showPath)
            {
                Drawing.Lines(built.Path.Points, Drawing.Path);
            }
        }
    }
}
