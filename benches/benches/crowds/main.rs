//! Prints a whole update of a crowd beside `dodgy_2d`'s avoidance alone: `cargo bench --bench crowds [FILTER]`.
//!
//! The filter is any part of a row's name, such as `10000 agents, 1 thread`, or just `quick` for those rows.

mod yardstick;

use std::time::Instant;

use rayon::ThreadPoolBuilder;
use wendway::{AgentOptions, AgentStatus, Map, Navigator, Point, Rules};

use self::yardstick::Yardstick;

const RADIUS: f32 = 0.4;
const SPEED: f32 = 3.0;
const TICK: f32 = 1.0 / 30.0;
/// The ticks that pass before any is timed.
const WARM_UP: usize = 30;
const TIMED: usize = 120;
const PASSES: usize = 3;
/// The open ground round the lattice.
const MARGIN: f32 = 4.0;
const QUICK: &str = "10000 agents, 1 thread";

/// Agents on a square lattice, each bound for another's place.
struct Scene {
    width: f32,
    starts: Vec<[f32; 2]>,
    goals: Vec<[f32; 2]>,
}

impl Scene {
    fn new(agents: usize, density: f32) -> Self {
        let (side, spacing) = ((agents as f64).sqrt().ceil() as usize, density.sqrt().recip());
        let point = |i: usize| [i % side, i / side].map(|at| MARGIN + at as f32 * spacing);
        Self {
            width: (side - 1) as f32 * spacing + 2.0 * MARGIN,
            starts: (0..agents).map(point).collect(),
            goals: (0..agents).map(|i| point((7919 * i + 5013) % agents)).collect(),
        }
    }

    fn navigator(&self) -> Navigator {
        let (mut navigator, side) = (Navigator::new(), self.width.ceil() as usize);
        let map = navigator.add_map(Map::square(side, side, Rules::EIGHT_WAY).unwrap()).unwrap();
        let options =
            AgentOptions::default().with_radius(RADIUS).with_speed(SPEED).with_avoidance(true);
        for (&[x, z], &[goal_x, goal_z]) in self.starts.iter().zip(&self.goals) {
            let agent = navigator.add_agent(map, [x, 0.0, z], &options).unwrap();
            navigator.set_destination(agent, [goal_x, 0.0, goal_z]).unwrap();
        }
        navigator
    }
}

/// The share of agents that have a path and want to move. Those that are only pushed along do not count.
fn under_way(navigator: &Navigator) -> f64 {
    let moving = navigator.agents().filter(|agent| {
        agent.status == AgentStatus::Moving
            && !agent.is_planning
            && agent.desired_velocity != Point::default()
    });
    moving.count() as f64 / navigator.agent_count() as f64
}

/// Runs the timed ticks, and lowers each one's seconds in `best`. Returns this thread's allocations per tick.
fn time(best: &mut [f64; TIMED], mut tick: impl FnMut()) -> f64 {
    let allocations = allocation_counter::measure(|| {
        for best in best {
            let began = Instant::now();
            tick();
            *best = best.min(began.elapsed().as_secs_f64());
        }
    });
    allocations.count_total as f64 / TIMED as f64
}

/// The two take turns, a pass of the whole scene each. Other programs only ever slow a tick down, so each
/// tick's fastest pass counts.
fn print_row(name: &str, scene: &Scene) {
    let [mut ours, mut theirs] = [[f64::INFINITY; TIMED]; 2];
    let (mut share, mut allocations) = (0.0, 0.0);
    for _ in 0..PASSES {
        let mut navigator = scene.navigator();
        (0..WARM_UP).for_each(|_| navigator.update(TICK).unwrap());
        share = under_way(&navigator);
        allocations = time(&mut ours, || navigator.update(TICK).unwrap());

        let mut yardstick = Yardstick::new(scene);
        (0..WARM_UP).for_each(|_| yardstick.update());
        time(&mut theirs, || yardstick.update());
    }
    let [ours, theirs] = [ours, theirs].map(|best| best.iter().sum::<f64>() * 1e3 / TIMED as f64);
    // The counter sees only one thread.
    let allocations =
        if rayon::current_num_threads() == 1 { format!("{allocations:.2}") } else { "–".into() };
    let (ratio, percent) = (theirs / ours, 100.0 * share);
    println!("| {name} | {ours:.2} | {theirs:.2} | {ratio:.2}× | {percent:.1}% | {allocations} |");
}

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let filter = if filter == "quick" { QUICK } else { &filter };
    println!(
        "| crowd | `update` ms | `dodgy_2d` ms | faster by | under way at tick {WARM_UP} | allocations per update |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (threads, label) in [(1, "1 thread"), (2, "2 threads")] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for (agents, density) in [(10_000, 0.1), (10_000, 0.5), (50_000, 0.1), (50_000, 0.5)] {
            let name = format!("{agents} agents, {label}, density {density}");
            if name.contains(filter) {
                pool.install(|| print_row(&name, &Scene::new(agents, density)));
            }
        }
    }
}
