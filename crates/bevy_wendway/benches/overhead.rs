//! What the plug-in adds to the navigator's own time, for 10,000 walking agents.
//!
//! A whole frame of an app is timed against a bare navigator that is given the same orders, in turns.

use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use bevy_wendway::prelude::*;
use bevy_wendway::wendway::Navigator;

const SIDE: usize = 512;
const AGENTS: usize = 10_000;
const ORDERS_EACH_FRAME: usize = 20;
const WARM_UP: usize = 300;
const FRAMES: usize = 600;
const FRAME: Duration = Duration::from_micros(16_667);

/// Rooms of 32 cells, with a wide door in each wall.
fn is_wall(x: usize, z: usize) -> bool {
    let is_door = |along: usize| (10..22).contains(&(along % 32));
    x.is_multiple_of(32) && !is_door(z) || z.is_multiple_of(32) && !is_door(x)
}

fn level() -> Map {
    let row = |z| (0..SIDE).map(|x| if is_wall(x, z) { '#' } else { '.' }).collect();
    let rows: Vec<String> = (0..SIDE).map(row).collect();
    Map::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>(), Rules::EIGHT_WAY).unwrap()
}

fn open_place(rng: &mut fastrand::Rng) -> Vec3 {
    let mut cells = std::iter::repeat_with(|| (rng.usize(..SIDE), rng.usize(..SIDE)));
    let (x, z) = cells.find(|&(x, z)| !is_wall(x, z)).unwrap();
    Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5)
}

/// The median milliseconds of a frame, for the bare navigator and for the app.
fn race(body: &NavAgent) -> [f64; 2] {
    let (mut rng, mut navigator, mut app) =
        (fastrand::Rng::with_seed(1), Navigator::new(), App::new());
    app.add_plugins((TimePlugin, WendwayPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .world_mut()
        .spawn(NavMap::new(level()));
    let map = navigator.add_map(level()).unwrap();
    let agents = [(); AGENTS].map(|()| {
        let [from, to] = [(); 2].map(|()| open_place(&mut rng));
        let id = navigator.add_agent(map, from.to_array(), &body.options).unwrap();
        navigator.set_destination(id, to.to_array()).unwrap();
        let bundle = (body.clone(), Transform::from_translation(from), Destination::Point(to));
        (id, app.world_mut().spawn(bundle).id())
    });

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..WARM_UP + FRAMES {
        let orders =
            [(); ORDERS_EACH_FRAME].map(|()| (agents[rng.usize(..AGENTS)], open_place(&mut rng)));
        let start = Instant::now();
        for ((id, _), to) in orders {
            navigator.set_destination(id, to.to_array()).unwrap();
        }
        navigator.update(FRAME.as_secs_f32()).unwrap();
        while navigator.next_event().is_some() {}
        let middle = Instant::now();
        for ((_, entity), to) in orders {
            *app.world_mut().get_mut(entity).unwrap() = Destination::Point(to);
        }
        app.update();
        times[0].push(middle - start);
        times[1].push(middle.elapsed());
    }
    for navigator in [&navigator, &app.world().resource::<Navigation>().navigator] {
        let walking = navigator.agents().filter(|agent| agent.velocity != Default::default());
        assert!(walking.count() > AGENTS * 9 / 10);
    }
    times.map(|mut times| {
        times[WARM_UP..].sort();
        times[WARM_UP + FRAMES / 2].as_secs_f64() * 1e3
    })
}

fn main() {
    println!("| agents | navigator ms | app ms | more by |\n|---|--:|--:|--:|");
    let usual = NavAgent::new(0.4, 3.5);
    let plainest = usual.clone().with_options(|_| AgentOptions::default());
    for (name, body) in [("`NavAgent::new`", usual), ("points, with no avoidance", plainest)] {
        let [bare, whole] = race(&body);
        println!("| {name} | {bare:.2} | {whole:.2} | {:.0}% |", 100.0 * (whole / bare - 1.0));
    }
}
