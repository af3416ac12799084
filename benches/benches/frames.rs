//! Prints the worst update in scenes that strain the budget, and what snapshots cost:
//! `cargo bench --bench frames [FILTER]`. The scene on `aurora` needs `WENDWAY_DATA`.

use std::hint::black_box;
use std::time::Instant;

use allocation_counter::measure;
use fastrand::Rng;
use wendway::*;
use wendway_benches::time_to_expand;
use wendway_testkit::maps::{self, Walls};

const FRAMES: usize = 240;
const SECONDS: f32 = 1.0 / 60.0;

/// What a game does before the update of each frame.
type Script = Box<dyn FnMut(&mut Navigator, usize)>;
type Scene = (Navigator, Script);

fn milliseconds<T>(run: impl FnOnce() -> T) -> (f64, T) {
    let (began, outcome) = (Instant::now(), black_box(run()));
    (began.elapsed().as_secs_f64() * 1e3, outcome)
}

fn holding(walls: &Walls) -> (Navigator, MapId) {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(walls.to_grid(Rules::EIGHT_WAY).into()).unwrap();
    (navigator, map)
}

/// Open ground, split by a wall with a gate of one cell in its middle.
fn gated(side: i32) -> Walls {
    Walls::from_fn(side, side, |cell| cell.x != side / 2 || cell.y == side / 2)
}

fn at(Cell { x, y }: Cell) -> [f32; 3] {
    [x as f32 + 0.5, 0.0, y as f32 + 0.5]
}

fn send(
    navigator: &mut Navigator,
    map: MapId,
    [from, to]: [Cell; 2],
    options: &AgentOptions,
) -> AgentId {
    let agent = navigator.add_agent(map, at(from), options).unwrap();
    navigator.set_destination(agent, at(to)).unwrap();
    agent
}

fn wide_agent(side: i32) -> Scene {
    let (mut navigator, map) = holding(&gated(side));
    let ends = [Cell::new(9, 9), Cell::new(side - 9, side - 9)];
    send(&mut navigator, map, ends, &AgentOptions::default().with_radius(1.4));
    let toggle = move |navigator: &mut Navigator, frame| {
        navigator.set_open(map, (side - 1, 0), frame / 30 % 2 == 0).unwrap();
    };
    (navigator, Box::new(toggle))
}

fn moving_destination(side: i32) -> Scene {
    let walls = maps::maze(side, side, 1, &mut Rng::with_seed(1));
    let (mut navigator, map) = holding(&walls);
    let start = walls.cells().find(|&cell| walls.is_open(cell)).unwrap();
    let options = AgentOptions::default().with_path(PathOptions::default().with_snap(2.0));
    let agent = send(&mut navigator, map, [start; 2], &options);
    let order = move |navigator: &mut Navigator, frame| {
        navigator.set_destination(agent, at(Cell::new(side - 9 - frame as i32, side - 9))).unwrap();
    };
    (navigator, Box::new(order))
}

fn toggled_gate(side: i32, path: PathOptions) -> Scene {
    let (mut navigator, map) = holding(&gated(side));
    for y in (1..6).map(|number| number * side / 7) {
        let ends = [Cell::new(9, y), Cell::new(side - 9, y)];
        send(&mut navigator, map, ends, &AgentOptions::default().with_path(path.clone()));
    }
    let toggle = move |navigator: &mut Navigator, frame| {
        navigator.set_open(map, (side / 2, side / 2), frame % 2 == 0).unwrap();
    };
    (navigator, Box::new(toggle))
}

fn flow_field(side: i32) -> Scene {
    let (mut navigator, map) = holding(&gated(side));
    navigator.add_flow_field(map, &[Node::Cell(9, 9)], &PathOptions::default()).unwrap();
    let toggle = move |navigator: &mut Navigator, frame| {
        navigator.set_open(map, (side / 2, side / 2), frame / 80 % 2 == 1).unwrap();
    };
    (navigator, Box::new(toggle))
}

/// Sends a thousand agents in a straight line across open ground, over and over.
fn long_legs(side: i32) -> Scene {
    let (mut navigator, map) = holding(&maps::empty(side, side));
    let rows = (0..1000).map(|number| number % side);
    let agents: Vec<_> = rows
        .map(|y| (send(&mut navigator, map, [Cell::new(0, y); 2], &AgentOptions::default()), y))
        .collect();
    let order = move |navigator: &mut Navigator, frame: usize| {
        for &(agent, y) in agents.iter().filter(|_| frame.is_multiple_of(60)) {
            let [x, _, z] = at(Cell::new(side - 1 - frame as i32, y));
            navigator.set_destination(agent, [x + 0.2, 0.0, z]).unwrap();
        }
    };
    (navigator, Box::new(order))
}

/// Keeps the queue full of requests between random `places`.
fn busy(navigator: Navigator, map: MapId, places: Vec<Point>, options: PathOptions) -> Scene {
    let (mut rng, mut requests) = (Rng::with_seed(2), Vec::new());
    let ask = move |navigator: &mut Navigator, _| {
        requests.retain(|&request| navigator.poll(request).unwrap().is_none());
        while requests.len() < 300 {
            let [from, to] = [(); 2].map(|()| places[rng.usize(..places.len())]);
            requests.push(navigator.request_path(map, from, to, &options).unwrap());
        }
    };
    (navigator, Box::new(ask))
}

fn busy_grid(side: i32, links: usize, options: PathOptions) -> Scene {
    let rng = &mut Rng::with_seed(3);
    let walls = maps::noise(side, side, 10, rng);
    let (mut navigator, map) = holding(&walls);
    let mut place = || Point::from(at(walls.random_open_cell(rng)));
    for _ in 0..links {
        navigator.set_link(map, place(), place(), side as f32).unwrap();
    }
    if options.weights.is_some() {
        let kind = |Cell { x, y }| ((x / 24 + y / 40) % 3) as u8;
        let kinds: Vec<_> = walls.cells().map(kind).collect();
        navigator.set_kinds(map, (0, 0), (side - 1, side - 1), &kinds).unwrap();
    }
    busy(navigator, map, (0..1000).map(|_| place()).collect(), options)
}

fn busy_mesh(path: &std::path::Path) -> Scene {
    let (mut navigator, mesh) =
        (Navigator::new(), Map::load(path, &ReadOptions::default()).unwrap());
    let places = mesh.nodes().map(|node| mesh.position_of(node).unwrap()).collect();
    let map = navigator.add_map(mesh).unwrap();
    busy(navigator, map, places, PathOptions::default())
}

/// A scene is the same each time, and other programs only slow it down. So each frame counts at its best
/// of three runs.
fn print_scene(name: &str, yardstick: f64, make: &dyn Fn() -> Scene) {
    let (mut frames, mut works) = ([[f64::INFINITY; 2]; FRAMES], [0; FRAMES]);
    for _ in 0..3 {
        let (mut navigator, mut script) = make();
        for (frame, [game, update]) in frames.iter_mut().enumerate() {
            *game = game.min(milliseconds(|| script(&mut navigator, frame)).0);
            *update = update.min(milliseconds(|| navigator.update(SECONDS).unwrap()).0);
            works[frame] = navigator.workload().work + u64::from(navigator.workload().mending);
        }
    }
    let [game, worst] = [0, 1].map(|part| frames.iter().map(|it| it[part]).fold(0.0, f64::max));
    let unit = frames.iter().map(|it| it[1]).sum::<f64>() * 1e6 / works.iter().sum::<u64>() as f64;
    println!("| {name} | {worst:.2} | {:.2} | {unit:.0} | {game:.2} |", worst / yardstick);
}

fn print_removals() {
    let waiting = || {
        let (mut navigator, map) = holding(&gated(512));
        let (ends, options) = ([Cell::new(9, 9), Cell::new(500, 9)], AgentOptions::default());
        let agents: Vec<_> =
            (0..20_000).map(|_| send(&mut navigator, map, ends, &options)).collect();
        navigator.update(SECONDS).unwrap();
        (navigator, map, agents)
    };
    let best = |run: &dyn Fn() -> f64| (0..5).map(|_| run()).fold(f64::INFINITY, f64::min);
    let singly = best(&|| {
        let (mut navigator, _, agents) = waiting();
        milliseconds(|| agents.iter().for_each(|&it| navigator.remove_agent(it).unwrap())).0
    });
    let with_map = best(&|| {
        let (mut navigator, map, _) = waiting();
        milliseconds(|| navigator.remove_map(map).unwrap()).0
    });
    println!("\nRemoving 20,000 waiting agents: {singly:.2} ms, or {with_map:.2} with their map.");
}

fn print_field_read() {
    let (mut navigator, map) = holding(&maps::noise(2048, 2048, 10, &mut Rng::with_seed(4)));
    let (rng, options) = (&mut Rng::with_seed(5), PathOptions::default().with_snap(3.0));
    let field = navigator.add_flow_field(map, &[Node::Cell(1024, 1024)], &options).unwrap();
    let mut times = [(); 200].map(|()| {
        let [edited, read] = [(); 2].map(|()| (rng.i32(0..2048), rng.i32(0..2048)));
        navigator.set_open(map, edited, false).unwrap();
        milliseconds(|| navigator.flow_next(field, read).unwrap()).0
    });
    times.sort_by(f64::total_cmp);
    println!(
        "\n`flow_next` at once after an edit on 2048²: median {:.3} ms, worst {:.2}.",
        times[100], times[199]
    );
}

fn print_snapshots(name: &str, options: &AgentOptions) {
    let rng = &mut Rng::with_seed(6);
    let (walls, mut kept) = (maps::noise(2048, 2048, 10, rng), None);
    let held = measure(|| {
        let (navigator, map) = kept.insert(holding(&walls));
        for _ in 0..100 {
            send(navigator, *map, [(); 2].map(|()| walls.random_open_cell(rng)), options);
        }
        while navigator.agents().filter(|agent| agent.is_planning).count() > 3 {
            navigator.update(SECONDS).unwrap();
        }
    });
    let (mut navigator, _) = kept.unwrap();
    let mut timed = None;
    let added = measure(|| timed = Some(milliseconds(|| navigator.clone())));
    let (clone, snapshot) = timed.unwrap();
    navigator.update(SECONDS).unwrap();
    let (roll_back, ()) = milliseconds(|| navigator.clone_from(&snapshot));
    print!(
        "| {name} | {:.1} | {:.2} | {clone:.2} | {roll_back:.2} |",
        held.bytes_current as f64 / (2048.0 * 2048.0),
        added.bytes_current as f64 / 1e6
    );
    for maps in [SavedMaps::Edited, SavedMaps::All] {
        let (save, bytes) = milliseconds(|| navigator.save(maps).unwrap());
        let (restore, ()) = milliseconds(|| navigator.restore(&bytes).unwrap());
        print!(" {:.2} MB, {save:.1}, {restore:.1} |", bytes.len() as f64 / 1e6);
    }
    println!();
}

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let grid = gated(2048).to_grid(Rules::EIGHT_WAY);
    let yardstick = time_to_expand(&grid, Cell::new(9, 9), Cell::new(2039, 9), 50_000);
    println!("The yardstick expands 50,000 cells in {yardstick:.2} ms.\n");
    println!("| scene | worst update, ms | ÷ yardstick | ns a unit | the game's worst calls, ms |");
    println!("|---|--:|--:|--:|--:|");
    let scene = |name: String, make: &dyn Fn() -> Scene| {
        if name.contains(&filter) {
            print_scene(&name, yardstick, make);
        }
    };
    let plain = PathOptions::default;
    let weighted =
        || plain().with_weights(Weights::new().with(1, 3.0).unwrap().with(2, 2.0).unwrap());
    for side in [512, 2048, 4096] {
        scene(format!("wide agent, narrow gate, {side}²"), &|| wide_agent(side));
        scene(format!("maze, moving destination, {side}²"), &|| moving_destination(side));
        scene(format!("toggled gate, {side}²"), &|| toggled_gate(side, plain()));
        scene(format!("toggled gate, smoothed, {side}²"), &|| {
            toggled_gate(side, plain().with_smooth(true))
        });
        scene(format!("toggled gate, flow field, {side}²"), &|| flow_field(side));
        scene(format!("1,000 agents, straight lines, {side}²"), &|| long_legs(side));
        scene(format!("requests, jump points, {side}²"), &|| busy_grid(side, 0, plain()));
        scene(format!("requests, weights, {side}²"), &|| busy_grid(side, 0, weighted()));
        scene(format!("requests, 30,000 links, {side}²"), &|| busy_grid(side, 30_000, plain()));
    }
    match std::env::var_os("WENDWAY_DATA").map(std::path::PathBuf::from) {
        Some(data) => {
            scene("requests, aurora".into(), &|| {
                busy_mesh(&data.join("meshes/aurora-merged.mesh"))
            });
        }
        None => println!("Set WENDWAY_DATA for the scene on a mesh."),
    }
    if "others".contains(&filter) {
        print_removals();
        print_field_read();
        println!(
            "\n| 2048², 100 agents | bytes a cell | a clone's MB | clone, ms | roll back | edited maps: size, save, restore | all maps |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|");
        print_snapshots("jump points", &AgentOptions::default());
        let a_star = plain().with_algorithm(Algorithm::AStar);
        print_snapshots("A*", &AgentOptions::default().with_path(a_star));
    }
}
