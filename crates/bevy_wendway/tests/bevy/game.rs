//! An app that runs frames of a fixed length, and keeps the plug-in's messages.

use std::time::{Duration, Instant};

pub use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetPlugin};
pub use bevy_ecs::prelude::*;
pub use bevy_math::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;
pub use bevy_wendway::Error;
pub use bevy_wendway::prelude::*;
pub use bevy_wendway::wendway::{ErrorKind, Faces, ImportOptions};

pub const FRAME: Duration = Duration::from_millis(20);

pub struct Game {
    pub app: App,
    /// The folder of assets.
    pub files: Dir,
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(
        Last,
        |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned());
        },
    );
}

/// Open ground of 20 by 20 cells, each 1 wide.
pub fn grid() -> Map {
    Map::square(20, 20, Rules::EIGHT_WAY).unwrap()
}

/// The same in x and y.
pub fn flat_grid() -> Map {
    grid().with_placement(Placement::flat([0.0, 0.0], 1.0)).unwrap()
}

/// The same ground as a navmesh.
pub fn mesh() -> Map {
    let mut floor = Faces::new();
    floor.add_polygon(
        [[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]].map(|[x, z]| [x, 0.0, z]),
        0,
    );
    Map::mesh(&floor, ImportOptions::default()).unwrap()
}

pub fn ground(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn at(position: Vec3) -> Transform {
    Transform::from_translation(position)
}

pub fn walker() -> NavAgent {
    NavAgent::new(0.4, 5.0)
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.distance(expected) < 0.02, "{actual} is not near {expected}");
}

impl Game {
    pub fn new() -> Self {
        Self::with(WendwayPlugin::default())
    }

    pub fn with(plugin: WendwayPlugin) -> Self {
        let (mut app, files) = (App::new(), Dir::default());
        let reader = MemoryAssetReader { root: files.clone() };
        app.register_asset_source(
            AssetSourceId::Default,
            AssetSourceBuilder::new(move || Box::new(reader.clone())),
        )
        .add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            TransformPlugin,
            AssetPlugin::default(),
            plugin,
        ))
        .init_asset::<bevy_mesh::Mesh>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        listen::<AgentEvent>(&mut app);
        listen::<MapReady>(&mut app);
        listen::<NavError>(&mut app);
        Self { app, files }
    }

    /// A game with one map, and that map's entity.
    pub fn on(map: Map) -> (Self, Entity) {
        let mut game = Self::new();
        let map = game.spawn(NavMap::new(map));
        (game, map)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn send(&mut self, from: Vec3, to: Vec3) -> Entity {
        self.spawn((walker(), at(from), Destination::Point(to)))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.app.world().get::<GlobalTransform>(entity).unwrap().translation()
    }

    pub fn state(&self, agent: Entity) -> AgentState {
        *self.app.world().get(agent).unwrap()
    }

    pub fn navigation(&mut self) -> &mut Navigation {
        self.app.world_mut().resource_mut::<Navigation>().into_inner()
    }

    /// The length of the shortest path for a point, if there is one.
    pub fn distance(&mut self, map: Entity, from: Vec3, to: Vec3) -> Option<f32> {
        let path = self.navigation().find_path(map, from, to, &PathOptions::default()).unwrap();
        (path.status == PathStatus::Found)
            .then(|| path.points.windows(2).map(|leg| leg[0].distance(leg[1])).sum())
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    /// Runs until an agent has arrived, and returns where it was in each frame.
    #[track_caller]
    pub fn walk(&mut self, agent: Entity) -> Vec<Vec3> {
        let mut trail = Vec::new();
        for _ in 0..2000 {
            self.run(1);
            trail.push(self.position(agent));
            if self.state(agent).status == AgentStatus::Arrived {
                return trail;
            }
        }
        panic!(
            "{:?} at {}, with {:?}",
            self.state(agent),
            self.position(agent),
            self.take::<NavError>()
        );
    }

    /// Runs until there is a message that background work sends.
    #[track_caller]
    pub fn wait_for<M: Message>(&mut self) -> M {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(120) {
            self.run(1);
            if let Some(message) = self.take().pop() {
                return message;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("no message came, but {:?}", self.take::<NavError>());
    }

    /// The messages since the last call.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard<M>>().0)
    }

    /// The one error since the last call, which must be about this entity.
    #[track_caller]
    pub fn error_of(&mut self, entity: Entity) -> Error {
        let errors = self.take::<NavError>();
        assert!(matches!(&errors[..], [only] if only.entity == entity), "{errors:?}");
        errors[0].error.clone()
    }

    #[track_caller]
    pub fn assert_no_errors(&mut self) {
        let errors = self.take::<NavError>();
        assert!(errors.is_empty(), "{errors:?}");
    }
}
