#nullable enable
using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A navmesh, from the scene's colliders, a Mesh or a .wway file.</summary>
    [AddComponentMenu("Wendway/Wendway Nav Mesh"), DefaultExecutionOrder(Order)]
    public sealed class WendwayNavMesh : WendwayMap
    {
        [Tooltip("The layers whose colliders are baked, apart from agents, obstacles, triggers and loose bodies.")]
        public LayerMask colliderMask;
        [Tooltip("Or a .wway file, renamed to end in .bytes. This object's Transform does not move it.")]
        public TextAsset? file;
        [Tooltip("Mirrors the file in x, as Unity mirrors the glTF or OBJ model that the file was baked from.")]
        public bool mirrorFile = true;
        [Tooltip("Or a Mesh with Read/Write on, which this object's Transform places.")]
        public Mesh? mesh;
        [Tooltip("The Mesh is a whole level, to bake. Otherwise every face is walkable.")]
        public bool bake;
        [Tooltip("How far a baked mesh keeps from walls and ledges.")]
        public float bakeRadius = 0.6f;
        [Tooltip("The headroom that it needs.")]
        public float bakeHeight = 2;
        [Tooltip("The highest step that it can take.")]
        public float bakeStep = 0.9f;
        [Tooltip("The steepest slope that it can walk on, in degrees.")]
        public float bakeSlope = 45;
        [Tooltip("How far a start or a target may move sideways to get onto the mesh.")]
        public float snapDistance = 2;
        [Tooltip("The layers on which a Wendway Obstacle is carved out of the navmesh.")]
        public LayerMask obstacleMask = ~0;

        private Collider[] bakedColliders = Array.Empty<Collider>();
        private int? rebuildFrame;

        private protected override bool ShowsExplored => false;
        private protected override int CarvedLayers => obstacleMask;

        /// <summary>
        /// The navmesh as a .wway file that <see cref="file"/> loads to the same place, given the same
        /// <see cref="mirrorFile"/>. Use it to bake once, and not each time that the game starts. Carvings are left
        /// out.
        /// </summary>
        /// <exception cref="WendwayException">The map is not built.</exception>
        public byte[] ToFile()
        {
            var map = Map ?? throw Require.Failure("the map must be enabled, in Play mode, and built");
            using var uncarved = map.Navigator.CloneWithoutCarvings();
            var bytes = map.In(uncarved).Write();
            return NeedsMirror(map) ? uncarved.ReadMap(bytes, new ReadOptions { MirrorX = true }).Write() : bytes;
        }

        private protected override NavMap Build(Navigator navigator)
        {
            Require.That(
                (colliderMask != 0 ? 1 : 0) + (file != null ? 1 : 0) + (mesh != null ? 1 : 0) == 1,
                "set just one of colliderMask, file and mesh");
            (bakedColliders, rebuildFrame) = (Array.Empty<Collider>(), null);
            Require.That(file == null || !bake, "bake is for a mesh; a file is baked already");
            var map = file != null ? Read(navigator, file.bytes)
                : mesh != null ? Import(navigator, mesh) : BakeColliders(navigator);
            var info = map.GetInfo();
            Require.That(info.Kind == MapKind.Mesh, $"file holds a {info.Kind} map, not a navmesh");
            Require.That(info.Space != WorldSpace.ZUp, "file holds a Z-up navmesh, and Unity is Y-up");
            Require.That(info.NodeCount > 0, "the mesh has no face to walk on");
            return map;
        }

        private protected override PathOptions MakePathOptions() =>
            new PathOptions { Snap = Require.NotNegative(snapDistance, nameof(snapDistance)), FollowGround = true };

        private protected override void CheckAgainNextFrame() => rebuildFrame = Time.frameCount;

        // A rebuild would throw the restored game away.
        private protected override void OnRestored() => rebuildFrame = null;

        private protected override bool NeedsRebuild()
        {
            if (!(rebuildFrame < Time.frameCount))
            {
                return false;
            }
            rebuildFrame = null;
            return Array.Exists(bakedColliders, collider => collider == null);
        }

        private protected override void Draw(NavMap? map)
        {
            if (map is not NavMap polygons)
            {
                return;
            }
            foreach (var polygon in polygons.GetNodes())
            {
                var corners = polygons.GetOutline(polygon);
                var colour = polygons.IsOpen(polygon) ? Drawing.Outline : Drawing.Wall;
                Drawing.Lines(corners, colour);
                Drawing.Line(corners[^1].ToVector3(), corners[0].ToVector3(), colour);
            }
        }

        // A flat navmesh does not come from a 3D model.
        private bool NeedsMirror(NavMap map) => mirrorFile && map.GetInfo().Space == WorldSpace.YUp;

        /// <summary>What a file holds is known only once it has been read. Most hold a 3D navmesh.</summary>
        private NavMap Read(Navigator navigator, byte[] bytes)
        {
            try
            {
                var map = navigator.ReadMap(bytes, new ReadOptions { MirrorX = mirrorFile });
                if (!mirrorFile || NeedsMirror(map))
                {
                    return map;
                }
                map.Remove();
            }
            catch (WendwayException) when (mirrorFile)
            {
                // The file may hold a map that cannot be mirrored, which Build then names. Any other error recurs.
            }
            return navigator.ReadMap(bytes);
        }

        private NavMap Import(Navigator navigator, Mesh source)
        {
            Require.That(source.isReadable, "mesh cannot be read; turn on Read/Write in its import settings");
            var indices = source.triangles;
            var scale = transform.lossyScale;
            // A mirror image is inside out, which would make its solids look like rooms.
            if (scale.x * scale.y * scale.z < 0)
            {
                Array.Reverse(indices);
            }
            var vertices = Array.ConvertAll(source.vertices, vertex => transform.TransformPoint(vertex).ToNavPoint());
            var faces = new MeshFaces { Vertices = vertices, Indices = indices };
            if (!bake)
            {
                try
                {
                    return navigator.AddMesh(faces);
                }
                catch (WendwayException error) when (indices.Length > 0)
                {
                    throw Require.Failure(
                        $"mesh is not a navmesh; if it is a level with walls or props, tick bake ({error.Message})");
                }
            }
            return Bake(navigator, faces);
        }

        private NavMap BakeColliders(Navigator navigator)
        {
            bakedColliders = SceneLevel.Colliders(colliderMask, obstacleMask);
            var level = new ColliderFaces();
            Array.ForEach(bakedColliders, level.AddSurface);
            var vertices = level.Vertices.ConvertAll(Conversions.ToNavPoint).ToArray();
            return Bake(navigator, new MeshFaces { Vertices = vertices, Indices = level.Indices.ToArray() });
        }

        private NavMap Bake(Navigator navigator, MeshFaces level)
        {
            return navigator.AddBakedMesh(level, new BakeOptions
            {
                Radius = Require.NotNegative(bakeRadius, nameof(bakeRadius)),
                Height = Require.Positive(bakeHeight, nameof(bakeHeight)),
                MaxStep = Require.NotNegative(bakeStep, nameof(bakeStep)),
                MaxSlope = Require.NotNegative(bakeSlope, nameof(bakeSlope)),
            });
        }
    }
}
