//! The component that makes an entity a map, and the system that gives its map to the navigator.

use bevy_asset::{AssetEvent, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Affine3A;
use wendway::Map;

use crate::asset::MapAsset;
use crate::error::{Fault, Reporter, Result};
use crate::navigation::Navigation;
use crate::placing::placed;
use crate::space::Poses;

/// A map that agents walk on. Insert another on the same entity to replace the map under them.
///
/// A grid is placed by the `Transform` that its entity has when it becomes ready, if any.
#[derive(Component, Debug)]
#[component(on_add = expect, on_remove = remove)]
pub struct NavMap {
    pub(crate) source: Source,
    /// A map that has yet to be given to the navigator.
    pub(crate) waiting: Option<Map>,
}

#[derive(Debug)]
pub(crate) enum Source {
    Given,
    Asset {
        handle: Handle<MapAsset>,
        is_copied: bool,
        fault: Fault,
    },
    #[cfg(feature = "bake")]
    Scene(wendway::BakeOptions),
}

/// A message that a map has become ready, or has been replaced. Its obstacles, areas, links and agents are on it too.
#[derive(Clone, Copy, Debug, Message, PartialEq, Eq)]
pub struct MapReady {
    /// The entity that has the [`NavMap`].
    pub map: Entity,
}

impl NavMap {
    /// A map that the game has made.
    pub fn new(map: Map) -> Self {
        Self { source: Source::Given, waiting: Some(map) }
    }

    /// A copy of an asset, which is ready when the asset has loaded, and is replaced if the asset changes.
    pub fn from_asset(handle: Handle<MapAsset>) -> Self {
        let source = Source::Asset { handle, is_copied: false, fault: Fault::default() };
        Self { source, waiting: None }
    }
}

fn expect(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut navigation) = world.get_resource_mut::<Navigation>() {
        navigation.expect_map(context.entity);
    }
}

fn remove(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut navigation) = world.get_resource_mut::<Navigation>() {
        navigation.remove_map(context.entity);
    }
}

/// Gives each map that comes from an asset a copy of it, whenever that has loaded or changed.
pub(crate) fn copy_assets(
    mut maps: Query<(Entity, &mut NavMap)>,
    mut events: MessageReader<AssetEvent<MapAsset>>,
    (assets, server): (Res<Assets<MapAsset>>, Res<AssetServer>),
    mut reporter: Reporter,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, mut map) in &mut maps {
        let NavMap { source: Source::Asset { handle, is_copied, fault }, waiting } =
            map.bypass_change_detection()
        else {
            continue;
        };
        if *is_copied && !events.iter().any(|event| event.is_modified(handle.id())) {
            continue;
        }
        let copy: Result<Map> = match (assets.get(handle.id()), server.load_state(handle.id())) {
            (Some(asset), _) => asset.0.try_clone().map_err(Into::into),
            (None, LoadState::Failed(error)) => Err(error.into()),
            (None, _) => continue,
        };
        *waiting = reporter.check_once(entity, fault, copy);
        *is_copied = waiting.is_some();
    }
}

/// Gives the navigator the maps that are waiting.
pub(crate) fn put_maps(
    mut maps: Query<(Entity, &mut NavMap)>,
    mut navigation: ResMut<Navigation>,
    poses: Poses,
    mut ready: MessageWriter<MapReady>,
    mut reporter: Reporter,
) {
    for (entity, mut component) in &mut maps {
        let Some(map) = component.bypass_change_detection().waiting.take() else { continue };
        let pose = match component.source {
            // The meshes were baked where they are in the world.
            #[cfg(feature = "bake")]
            Source::Scene(_) => Affine3A::IDENTITY,
            _ => poses.of(entity).unwrap_or(Affine3A::IDENTITY),
        };
        let result = placed(map, &pose).and_then(|map| navigation.put_map(entity, map));
        if reporter.check(entity, result).is_some() {
            ready.write(MapReady { map: entity });
        }
    }
}
