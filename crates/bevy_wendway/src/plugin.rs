//! The plug-in, and the order of its systems.

use bevy_app::{App, FixedPostUpdate, Plugin, PostStartup, PostUpdate};
use bevy_asset::{AssetApp, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy_time::{Time, Virtual};
use bevy_transform::TransformSystems;

use crate::agent::{AgentEvent, reading, writing};
use crate::asset::{MapAsset, MapLoader};
use crate::disc::NavDisc;
use crate::error::NavError;
use crate::link::NavLink;
use crate::map::{self, MapReady};
use crate::navigation::Navigation;
use crate::prop;
use crate::shape::{NavArea, NavObstacle};

/// Finds paths and moves agents. By default it does so once a frame, in `PostUpdate`.
///
/// It also works with `MinimalPlugins`, but then has no assets and bakes no meshes.
#[derive(Clone, Debug)]
pub struct WendwayPlugin {
    schedule: InternedScheduleLabel,
}

/// The plug-in's systems, which run in this order, and before transforms are propagated.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, SystemSet)]
pub enum NavSystems {
    /// Copies maps, obstacles, areas, links, discs, agents and their destinations into the navigator. It also runs once
    /// in `PostStartup`, so that what is spawned in `Startup` can be queried in the first frame.
    Read,
    /// Updates the navigator by the schedule's `Time`.
    Update,
    /// Writes the agents' `Transform`s, `AgentState`s and `AgentEvent`s.
    Write,
}

/// The systems of [`NavSystems::Read`]. They have a schedule of their own so that they see each change once, from
/// whichever schedule they are run.
#[derive(Clone, Debug, Hash, PartialEq, Eq, ScheduleLabel)]
struct Reading;

impl WendwayPlugin {
    /// The plug-in on a fixed timestep, in `FixedPostUpdate`. The same orders at the same ticks then give the same moves
    /// at any frame rate.
    pub fn fixed() -> Self {
        Self::in_schedule(FixedPostUpdate)
    }

    /// The plug-in in any schedule.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for WendwayPlugin {
    fn default() -> Self {
        Self::in_schedule(PostUpdate)
    }
}

impl Plugin for WendwayPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Navigation>()
            .add_message::<AgentEvent>()
            .add_message::<MapReady>()
            .add_message::<NavError>();

        let mut schedule = Schedule::new(Reading);
        // Every one of these systems changes the navigator, so threads would gain nothing.
        schedule.set_executor(SingleThreadedExecutor::new());
        let world = app.world_mut();
        let props = (
            prop::register::<NavObstacle>(world),
            prop::register::<NavArea>(world),
            prop::register::<NavLink>(world),
            prop::register::<NavDisc>(world),
        );
        map::observe(world);
        reading::observe(world);
        let load_maps = map::load_maps.run_if(resource_exists::<Assets<MapAsset>>);
        schedule
            .add_systems((load_maps, map::put_maps, props.chain(), reading::read_agents).chain());
        app.add_schedule(schedule);

        let read = || (|world: &mut World| world.run_schedule(Reading)).in_set(NavSystems::Read);
        let write =
            (writing::write_agents, writing::write_child_agents, writing::write_events).chain();
        let sets = (NavSystems::Read, NavSystems::Update, NavSystems::Write).chain();
        app.configure_sets(self.schedule, sets.before(TransformSystems::Propagate))
            .add_systems(PostStartup, read())
            .add_systems(
                self.schedule,
                (read(), update.in_set(NavSystems::Update), write.in_set(NavSystems::Write)),
            );

        if self.schedule != PostUpdate.intern() {
            // No fixed tick runs while time is paused, but a loading screen may be waiting for a map.
            app.add_systems(PostUpdate, read().run_if(|time: Res<Time<Virtual>>| time.is_paused()));
        }
        #[cfg(feature = "bake")]
        crate::baking::add_to(app);
        add_assets(app);
    }

    fn finish(&self, app: &mut App) {
        add_assets(app);
    }
}

/// Adds the map asset and its loader, unless that has been done or the app has no asset server yet.
fn add_assets(app: &mut App) {
    if !app.world().contains_resource::<Assets<MapAsset>>()
        && let Some(server) = app.world().get_resource::<AssetServer>().cloned()
    {
        app.init_asset::<MapAsset>().register_asset_loader(MapLoader(server));
    }
}

fn update(mut navigation: ResMut<Navigation>, time: Res<Time>) {
    if let Err(error) = navigation.navigator.update(time.delta_secs()) {
        log::error!("the navigator could not be updated: {error}");
    }
}
