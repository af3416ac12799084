//! Baking a map in the background from the scene's meshes, whenever they change.

mod level;

use std::ops::ControlFlow;
use std::sync::Arc;

use bevy_asset::{AssetEvent, Assets};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use wendway::{BakeOptions, Faces, Map};

pub use self::level::NavGeometry;
use self::level::{Changes, Level, Scene};
use crate::error::{Fault, Reporter};
use crate::map::{NavMap, Source};

impl NavMap {
    /// A navmesh that is baked in the background from the meshes that have [`NavGeometry`], for the smallest agent that
    /// will walk on it. It is baked again when those meshes change, and agents use the old one meanwhile.
    pub fn baked(agent: BakeOptions) -> Self {
        Self { source: Source::Scene(agent), waiting: None }
    }
}

/// The state of one map's baking.
#[derive(Default)]
pub(crate) struct Baker {
    /// The meshes as they last were.
    level: Level,
    /// Whether those differ from the ones that the latest bake began with.
    is_outdated: bool,
    job: Option<Job>,
    fault: Fault,
}

/// A bake that is under way. Dropping it cancels the bake.
struct Job {
    task: Task<wendway::Result<Map>>,
    _interest: Arc<()>,
}

impl Job {
    fn start(faces: Faces, agent: BakeOptions) -> Self {
        let interest = Arc::new(());
        let watch = Arc::downgrade(&interest);
        let proceed = move |_| match watch.strong_count() {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        let pool = AsyncComputeTaskPool::get_or_init(TaskPool::new);
        Self {
            task: pool.spawn(async move { Map::bake(&faces, agent, proceed) }),
            _interest: interest,
        }
    }
}

/// Starts a bake for each map whose meshes have changed, and hands over those that have ended. A map has one bake at a time.
pub(crate) fn bake_maps(
    mut maps: Query<(Entity, &mut NavMap)>,
    mut bakers: Local<EntityHashMap<Baker>>,
    (scene, mut changes): (Scene, Changes),
    (meshes, mut events): (Res<Assets<Mesh>>, MessageReader<AssetEvent<Mesh>>),
    mut reporter: Reporter,
) {
    // A map that was replaced by another `NavMap` starts afresh.
    bakers.retain(|&entity, _| maps.get_mut(entity).is_ok_and(|(_, map)| !map.is_changed()));
    let (has_lost_any, events) = (changes.take_removals(), events.read().collect::<Vec<_>>());
    for (entity, mut map) in &mut maps {
        let Source::Scene(agent) = map.source else { continue };
        let baker = bakers.entry(entity).or_default();
        if map.is_changed() || has_lost_any || changes.may_affect(&baker.level) {
            let level = reporter.check_once(entity, &mut baker.fault, scene.level_of(entity));
            let level = level.unwrap_or_default();
            baker.is_outdated |= level != baker.level;
            baker.level = level;
        }
        baker.is_outdated |= events
            .iter()
            .any(|event| matches!(event, AssetEvent::Modified { id } if baker.level.uses(*id)));
        if let Some(result) = baker.job.as_mut().and_then(|job| check_ready(&mut job.task)) {
            baker.job = None;
            map.bypass_change_detection().waiting =
                reporter.check(entity, result.map_err(Into::into));
        }
        if baker.is_outdated && baker.job.is_none() && baker.level.is_loaded(&meshes) {
            let faces = reporter.check(entity, baker.level.faces(&meshes));
            (baker.job, baker.is_outdated) = (faces.map(|faces| Job::start(faces, agent)), false);
        }
    }
}
