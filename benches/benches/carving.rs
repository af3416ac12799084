//! Prints the time of obstacles, radii, weights and links on meshes: `cargo bench --bench carving [FILTER]`.

use std::time::Instant;

use fastrand::Rng;
use wendway::{
    AgentOptions, AgentStatus, Algorithm, BakeOptions, Faces, ImportOptions, LinkOptions, Map,
    MapId, Navigator, PathOptions, Point, Shape, Weights,
};
use wendway_testkit::scenery::{hill_height, hills};

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let tables: [(&str, fn()); 5] = [
        ("crate", print_crate),
        ("moving", print_moving),
        ("weights", print_weights),
        ("links", print_links),
        ("pillars", print_pillars),
    ];
    tables.into_iter().filter(|table| table.0.contains(&filter)).for_each(|table| table.1());
}

/// The milliseconds that some work takes.
fn time(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

fn holding(map: Map) -> (Navigator, MapId) {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(map).unwrap();
    (navigator, map)
}

fn on_hill(x: f32, z: f32) -> Point {
    Point::new(x, hill_height(x, z), z)
}

/// The mean microseconds of a query, at the best of three passes, and the mean cost of the paths.
fn race(
    navigator: &mut Navigator,
    map: MapId,
    queries: &[[Point; 2]],
    options: &PathOptions,
) -> (f64, f64) {
    let mut cost = 0.0;
    let mut pass = || {
        time(|| {
            cost = queries
                .iter()
                .map(|&[from, to]| navigator.find_path(map, from, to, options).unwrap().cost)
                .sum()
        })
    };
    let best = [(); 3].map(|()| pass()).into_iter().fold(f64::INFINITY, f64::min);
    (1e3 * best / queries.len() as f64, cost / queries.len() as f64)
}

fn print_crate() {
    println!(
        "\n| terrain | bake, ms | first obstacle, ms | move and path, µs | of the bake | first use of radius 1.5, ms |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    for width in [500.0, 1581.0] {
        let (level, mut baked, rng) = (hills(width), None, &mut Rng::with_seed(1));
        let bake = time(|| baked = Map::bake(&level, BakeOptions::default(), drop).ok());
        let ((mut navigator, map), mut id) = (holding(baked.unwrap()), None);
        navigator.add_agent(map, on_hill(2.0, 2.0), &AgentOptions::default()).unwrap();
        let first = time(|| {
            id = navigator.add_obstacle(map, &Shape::cuboid(on_hill(9.0, 9.0), [1.5; 3])).ok()
        });
        let mut pass = || {
            time(|| {
                for [x, z] in (0..1000).map(|_| [(); 2].map(|()| 10.0 + (width - 20.0) * rng.f32()))
                {
                    navigator.move_shape(id.unwrap(), on_hill(x, z), x).unwrap();
                    navigator
                        .find_path(
                            map,
                            on_hill(x - 5.0, z),
                            on_hill(x + 5.0, z),
                            &PathOptions::default(),
                        )
                        .unwrap();
                }
            })
        };
        let each = [(); 3].map(|()| pass()).into_iter().fold(f64::INFINITY, f64::min);
        let wide = PathOptions::default().with_radius(1.5);
        let shrink = time(|| {
            drop(navigator.find_path(map, on_hill(5.0, 5.0), on_hill(9.0, 5.0), &wide).unwrap())
        });
        println!(
            "| {width} | {bake:.0} | {first:.1} | {each:.0} | 1/{:.0} | {shrink:.0} |",
            1e3 * bake / each
        );
    }
}

/// Every obstacle moves in every frame, and an agent that arrives is sent on.
fn print_moving() {
    println!(
        "\n| 1,000 agents on 500 of | obstacles | moving them, ms | `update`, ms | worst frame |\n|---|--:|--:|--:|--:|"
    );
    let mut floor = Faces::new();
    floor.add_polygon(
        [[0.0, 0.0], [500.0, 0.0], [500.0, 500.0], [0.0, 500.0]].map(|[x, z]| [x, 0.0, z]),
        0,
    );
    let terrain = Map::bake(&hills(500.0), BakeOptions::default(), drop).unwrap();
    let flat = Map::mesh(&floor, ImportOptions::default()).unwrap();
    for (name, level, relief, count) in [
        ("hills", &terrain, 1.0, 0),
        ("hills", &terrain, 1.0, 200),
        ("one polygon", &flat, 0.0, 200),
    ] {
        let ((mut navigator, map), rng) = (holding(level.clone()), &mut Rng::with_seed(2));
        let ground = |[x, z]: [f32; 2]| Point::new(x, relief * hill_height(x, z), z);
        let mut place = || [(); 2].map(|()| 10.0 + 480.0 * rng.f32());
        let crates: Vec<_> = (0..count).map(|_| place()).collect();
        let ids = crates
            .iter()
            .map(|&at| navigator.add_obstacle(map, &Shape::cuboid(ground(at), [1.5; 3])).unwrap());
        let (ids, options): (Vec<_>, _) =
            (ids.collect(), AgentOptions::default().with_radius(0.5).with_avoidance(true));
        while navigator.agent_count() < 1000 {
            _ = navigator.add_agent(map, ground(place()), &options);
        }
        let (mut sums, mut worst) = ([0.0; 2], 0.0_f64);
        for frame in 0..360 {
            let idle = navigator
                .agents()
                .filter(|agent| agent.status != AgentStatus::Moving)
                .take(50)
                .collect::<Vec<_>>();
            idle.iter()
                .for_each(|agent| navigator.set_destination(agent.id, ground(place())).unwrap());
            let (sine, cosine) = (frame as f32 / 150.0).sin_cos();
            let moved = |&[x, z]: &[f32; 2]| ground([x + 5.0 * cosine, z + 5.0 * sine]);
            let edits = time(|| {
                ids.iter()
                    .zip(&crates)
                    .for_each(|(&id, at)| navigator.move_shape(id, moved(at), 0.0).unwrap())
            });
            let update = time(|| navigator.update(1.0 / 60.0).unwrap());
            while navigator.next_event().is_some() {}
            if frame >= 60 {
                (sums, worst) = (
                    [sums[0] + edits / 300.0, sums[1] + update / 300.0],
                    worst.max(edits + update),
                );
            }
        }
        println!("| {name} | {count} | {:.1} | {:.1} | {worst:.1} |", sums[0], sums[1]);
    }
}

/// Squares of 4 by 4, `side` each way. `kind` gives each one's kind, or none for a pillar. Their corners may be shaken.
fn squares(side: u32, shake: f32, kind: impl Fn(u32, u32) -> Option<u8>) -> Map {
    let mut faces = Faces::new();
    let corner = |[x, z]: [u32; 2]| {
        let rng = &mut Rng::with_seed(u64::from(x) << 32 | u64::from(z));
        [4.0 * x as f32 + shake * rng.f32(), 0.0, 4.0 * z as f32 + shake * rng.f32()]
    };
    for (x, z) in (0..side).flat_map(|x| (0..side).map(move |z| (x, z))) {
        if let Some(kind) = kind(x, z) {
            faces.add_polygon([[x, z], [x + 1, z], [x + 1, z + 1], [x, z + 1]].map(corner), kind);
        }
    }
    Map::mesh(&faces, ImportOptions::default()).unwrap()
}

fn is_pillar(x: u32, z: u32) -> bool {
    x % 2 == 1 && z % 2 == 1
}

/// Pairs of places between the pillars of [`squares`].
fn pairs(side: u32, count: usize, seed: u64) -> Vec<[Point; 2]> {
    let rng = &mut Rng::with_seed(seed);
    let mut along = || 8.0 * rng.u32(..side / 2) as f32 + 1.5 + 2.0 * rng.f32();
    (0..count).map(|_| [(); 2].map(|()| Point::new(along(), 0.0, along()))).collect()
}

fn print_weights() {
    println!(
        "\n| weights 1, 2, 3 and 8 | polygons | `Weighted`, µs | `Corridor`, µs | `Corridor` dearer by |\n|---|--:|--:|--:|--:|"
    );
    let weights = Weights::new()
        .with(1, 2.0)
        .and_then(|it| it.with(2, 3.0))
        .and_then(|it| it.with(3, 8.0))
        .unwrap();
    for (name, odds) in [("open ground", u8::MAX), ("among pillars", 2)] {
        let draw = |x: u32, z: u32| Rng::with_seed(u64::from(x * 1000 + z)).u8(..);
        let kind =
            |x, z| (!is_pillar(x, z) || draw(x, z) % odds != 0).then(|| draw(x / 5, z / 5) % 4);
        let (mut navigator, map) =
            holding(squares(60, 1.0, kind).with_weights(weights.clone()).unwrap());
        let [(own, cost), (rough, rough_cost)] =
            [Algorithm::Weighted, Algorithm::Corridor].map(|algorithm| {
                race(
                    &mut navigator,
                    map,
                    &pairs(60, 200, 3),
                    &PathOptions::default().with_algorithm(algorithm),
                )
            });
        let (polygons, dearer) =
            (navigator.map(map).unwrap().nodes().len(), 100.0 * (rough_cost / cost - 1.0));
        println!("| {name} | {polygons} | {own:.0} | {rough:.0} | {dearer:.1}% |");
    }
}

fn print_links() {
    println!(
        "\n| links among 10,000 pillars | adding each, µs | a query, µs | against none |\n|---|--:|--:|--:|"
    );
    let (level, queries, mut bare) =
        (squares(200, 1.0, |x, z| (!is_pillar(x, z)).then_some(0)), pairs(200, 200, 4), None);
    for (name, count, is_far) in [
        ("none", 0, false),
        ("2,000 jumps", 2000, false),
        ("20,000 jumps", 20_000, false),
        ("1,000 teleporters", 1000, true),
    ] {
        let ((mut navigator, map), ends) = (holding(level.clone()), pairs(200, count, 5));
        let adding = time(|| {
            for &[from, far] in &ends {
                let to = if is_far {
                    far
                } else {
                    Point::new(from.x + if from.x < 400.0 { 8.0 } else { -8.0 }, 0.0, from.z)
                };
                navigator
                    .add_link(
                        map,
                        from,
                        to,
                        &LinkOptions::default().with_cost(if is_far { 1.0 } else { 10.0 }),
                    )
                    .unwrap();
            }
        });
        let query = race(&mut navigator, map, &queries, &PathOptions::default()).0;
        println!(
            "| {name} | {:.1} | {query:.0} | {:.1}× |",
            1e3 * adding / count.max(1) as f64,
            query / *bare.get_or_insert(query)
        );
    }
}

fn print_pillars() {
    println!("\n| 100,000 pillars | a query, ms | from corner to corner |\n|---|--:|--:|");
    for (name, shake) in [("in regular rows", 0.0), ("shaken", 1.0)] {
        let (mut navigator, map) =
            holding(squares(633, shake, |x, z| (!is_pillar(x, z)).then_some(0)));
        let longest = [[2.0, 0.0, 2.0].into(), [2530.0, 0.0, 2530.0].into()];
        let [usual, longest] = [&pairs(632, 20, 6)[..], &[longest]]
            .map(|it| race(&mut navigator, map, it, &PathOptions::default()).0 / 1e3);
        println!("| {name} | {usual:.1} | {longest:.1} |");
    }
}
