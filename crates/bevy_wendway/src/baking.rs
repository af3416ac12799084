//! Baking a map in the background from the scene's meshes, whenever they change.

mod level;
mod scene;

use bevy_app::{App, PostUpdate};
use bevy_asset::{AssetEvent, Assets};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;
use bevy_transform::TransformSystems;
use wendway::{BakeOptions, Map};

use self::level::Level;
pub use self::scene::NavGeometry;
use self::scene::{Changes, Scene};
use crate::error::{Error, Fault, Reporter};
use crate::job::Job;
use crate::map::{NavMap, Source};

/// A level is reported if its meshes have moved in this many frames in a row.
const RESTLESS_FRAMES: u32 = 300;

impl NavMap {
    /// A navmesh that is baked in the background from the meshes that have [`NavGeometry`], for the smallest agent that
    /// will walk on it. It is baked again when those meshes change, and agents use the old one meanwhile.
    pub fn baked(agent: BakeOptions) -> Self {
        Self::from_source(Source::Scene(agent))
    }
}

/// The state of one map's baking.
#[derive(Default)]
struct Baker {
    /// The meshes as they last were.
    level: Level,
    /// Whether those differ from the ones that the latest bake began with.
    is_outdated: bool,
    /// In how many frames in a row some of them have moved.
    frames_in_motion: u32,
    job: Option<Job<wendway::Result<Map>>>,
    gathering: Fault,
}

pub(crate) fn add_to(app: &mut App) {
    scene::observe(app.world_mut());
    let bake_maps = bake_maps.run_if(resource_exists::<Assets<Mesh>>);
    app.add_systems(PostUpdate, bake_maps.after(TransformSystems::Propagate));
}

/// Starts a bake for each map whose meshes have changed, and hands over those that have ended. A map has one bake at a time.
fn bake_maps(
    mut maps: Query<(Entity, &mut NavMap), Allow<Disabled>>,
    mut bakers: Local<EntityHashMap<Baker>>,
    (scene, mut changes): (Scene, Changes),
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut reporter: Reporter,
) {
    // A map that was replaced by another `NavMap` starts afresh.
    bakers.retain(|&entity, _| maps.get_mut(entity).is_ok_and(|(_, map)| !map.is_changed()));
    let events: Vec<_> = events.read().collect();
    for (entity, mut map) in &mut maps {
        let Source::Scene(agent) = map.source else { continue };
        let baker = bakers.entry(entity).or_default();
        let moved = changes.moved_part_of(&baker.level);
        baker.frames_in_motion = moved.map_or(0, |_| baker.frames_in_motion.saturating_add(1));
        if let Some(mesh) = moved.filter(|_| baker.frames_in_motion == RESTLESS_FRAMES) {
            reporter.check::<()>(entity, Err(Error::RestlessMesh(mesh)));
        }
        let may_differ = moved.is_some() || baker.level.is_loading || changes.is_rearranged();
        if may_differ || map.is_changed() || events.iter().any(|event| !is_modification(event)) {
            let level = reporter.check_once(entity, &mut baker.gathering, scene.level_of(entity));
            let level = level.unwrap_or_default();
            baker.is_outdated |= level.parts != baker.level.parts;
            baker.level = level;
        }
        let uses = |event: &&AssetEvent<Mesh>| {
            baker.level.parts.values().any(|part| event.is_modified(part.mesh))
        };
        baker.is_outdated |= events.iter().filter(|event| is_modification(event)).any(uses);

        let map = map.bypass_change_detection();
        if let Some(result) = Job::take_result(&mut baker.job) {
            map.deliver(result.map_err(Into::into));
        }
        // A level with no parts is a scene that has yet to be spawned.
        let is_whole = !baker.level.is_loading && !baker.level.parts.is_empty();
        if baker.is_outdated && baker.job.is_none() && is_whole {
            baker.is_outdated = false;
            baker.job = reporter.check(entity, baker.level.faces(&scene.meshes)).map(|faces| {
                Job::start(move |cancellation| Map::bake(&faces, agent, |_| cancellation.check()))
            });
        }
    }
    changes.clear();
}

fn is_modification(event: &AssetEvent<Mesh>) -> bool {
    matches!(event, AssetEvent::Modified { .. })
}
