//! The component that makes an entity a map, and the systems that give its map to the navigator.

use bevy_asset::{AssetEvent, AssetServer, Assets, Handle};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_transform::components::Transform;
use wendway::{Map, Placement, ReadOptions, Weights};

use crate::asset::MapAsset;
use crate::error::{Fault, Reporter, Result};
use crate::loading::{Loading, Recipe};
use crate::navigation::Navigation;
use crate::placing::placement_at;
use crate::space::Poses;

/// A map that agents walk on. Insert another on the same entity to change the map under them. They wait while that one is
/// being loaded or baked.
///
/// A grid is placed by the transform that its entity has when the map becomes ready.
#[derive(Component, Debug)]
#[require(Transform)]
pub struct NavMap {
    pub(crate) source: Source,
    placement: Option<Placement>,
    weights: Option<Box<Weights>>,
    /// A map that has yet to be given to the navigator.
    waiting: Option<Result<Map>>,
    /// The fault of a transform that cannot move the waiting map.
    placing: Fault,
}

#[derive(Debug)]
pub(crate) enum Source {
    Given,
    Asset(Box<Loading>),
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
        Self { waiting: Some(Ok(map)), ..Self::from_source(Source::Given) }
    }

    /// The map in a file. It is read in the background, and again if the asset changes.
    pub fn from_asset(file: Handle<MapAsset>, options: ReadOptions) -> Self {
        Self::from_source(Source::Asset(Box::new(Loading::new(file, Recipe::Read(options)))))
    }

    /// Like [`from_asset`](Self::from_asset), for an OBJ or glTF level, which is baked for this `agent`.
    #[cfg(feature = "bake")]
    pub fn from_model(
        file: Handle<MapAsset>,
        options: ReadOptions,
        agent: wendway::BakeOptions,
    ) -> Self {
        Self::from_source(Source::Asset(Box::new(Loading::new(file, Recipe::Bake(options, agent)))))
    }

    pub(crate) fn from_source(source: Source) -> Self {
        Self { source, placement: None, weights: None, waiting: None, placing: Fault::default() }
    }

    /// This grid, laid out as given and not as its file has it. A text map, a table or a picture needs this in a 2D game.
    #[must_use]
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement: Some(placement), ..self }
    }

    /// This map, with costs for its kinds of terrain.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(Box::new(weights)), ..self }
    }

    /// Takes the map that its source has made, or why there is none.
    pub(crate) fn deliver(&mut self, map: Result<Map>) {
        self.waiting = Some(map);
    }

    /// A map with the placement and the weights that this component gives.
    fn adjust(&self, mut map: Map) -> Result<Map> {
        if let Some(placement) = self.placement {
            map = map.with_placement(placement)?;
        }
        match &self.weights {
            Some(weights) => Ok(map.with_weights((**weights).clone())?),
            None => Ok(map),
        }
    }
}

/// Adds the observers that tell `Navigation` at once when a map entity is spawned or despawned.
pub(crate) fn observe(world: &mut World) {
    world.add_observer(|on: On<Add, NavMap>, mut navigation: ResMut<Navigation>| {
        navigation.await_map(on.entity);
    });
    world.add_observer(|on: On<Remove, NavMap>, mut navigation: ResMut<Navigation>| {
        navigation.remove_map(on.entity);
    });
}

/// Goes on reading the maps that come from assets.
pub(crate) fn load_maps(
    mut maps: Query<&mut NavMap, Allow<Disabled>>,
    mut events: MessageReader<AssetEvent<MapAsset>>,
    (assets, server): (Res<Assets<MapAsset>>, Res<AssetServer>),
) {
    let events: Vec<_> = events.read().collect();
    for mut component in &mut maps {
        // Only the game's own changes are to count as changes.
        let component = component.bypass_change_detection();
        let Source::Asset(loading) = &mut component.source else { continue };
        events.iter().for_each(|event| loading.notice(event));
        if let Some(map) = loading.advance(&assets, &server) {
            component.deliver(map);
        }
    }
}

/// Gives the navigator the maps that are waiting.
pub(crate) fn put_maps(
    mut maps: Query<(Entity, &mut NavMap, Has<Disabled>)>,
    mut navigation: ResMut<Navigation>,
    poses: Poses,
    mut ready: MessageWriter<MapReady>,
    mut reporter: Reporter,
) {
    for (entity, mut component, is_disabled) in &mut maps {
        let is_new = component.is_changed();
        let component = component.bypass_change_detection();
        let pose = match component.source {
            // The meshes were baked where they are in the world.
            #[cfg(feature = "bake")]
            Source::Scene(_) => Affine3A::IDENTITY,
            _ => poses.of(entity).unwrap_or(Affine3A::IDENTITY),
        };
        // A map that its transform cannot move waits until the transform is put right.
        let can_move = match &component.waiting {
            Some(Ok(map)) => placement_at(map, &pose).map(drop),
            _ => Ok(()),
        };
        let can_move = reporter.check_once(entity, &mut component.placing, can_move).is_some();
        let result = component.waiting.take_if(|_| can_move && !is_disabled).map(|map| {
            let map = component.adjust(map?)?;
            match placement_at(&map, &pose)? {
                Some(placement) => navigation.put_map(entity, map.with_placement(placement)?),
                None => navigation.put_map(entity, map),
            }
        });
        if result.and_then(|result| reporter.check(entity, result)).is_some() {
            ready.write(MapReady { map: entity });
        } else if is_new {
            // Whatever was spawned with the new map must not be tried on the old one.
            navigation.await_map(entity);
        }
        navigation.set_map_disabled(entity, is_disabled);
    }
}
