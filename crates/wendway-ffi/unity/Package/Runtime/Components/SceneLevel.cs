#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Chooses the colliders that make up the level to bake.</summary>
    internal static class SceneLevel
    {
        /// <summary>
        /// The solid colliders on some layers, less characters, loose bodies and what is carved instead.
        /// </summary>
        internal static Collider[] Colliders(int layers, int carvedLayers)
        {
            Physics.SyncTransforms();
            // Newer versions of Unity warn of this call, but the first releases of 2021.3 lack its replacement.
#pragma warning disable CS0618
            var all = UnityEngine.Object.FindObjectsOfType<Collider>();
#pragma warning restore CS0618
            var level = Array.FindAll(all, collider =>
                collider.enabled && !collider.isTrigger && IsOn(collider, layers)
                && collider is not CharacterController
                && (collider.attachedRigidbody == null || collider.attachedRigidbody.isKinematic)
                && collider.GetComponentInParent<WendwayAgent>() == null
                && !(IsOn(collider, carvedLayers) && collider.GetComponentInParent<WendwayObstacle>() != null));
            Require.That(level.Length > 0, "no collider to bake is on colliderMask; add the layers of the level");
            // Unity's order can differ from run to run, and the order of faces can change a baked mesh.
            return level.OrderBy(collider => (Key(collider.bounds.min), Key(collider.bounds.max))).ToArray();
        }

        private static bool IsOn(Collider collider, int layers) => (layers & (1 << collider.gameObject.layer)) != 0;

        private static (float, float, float) Key(Vector3 point) => (point.x, point.y, point.z);
    }
}
