//! Prints the time of fields of view beside `bracket-pathfinding`'s, and of short queries on maps of three sizes:
//! `cargo bench --bench queries`.

use std::hint::black_box;

use bracket_pathfinding::prelude::{self as bracket, Algorithm2D, BaseMap, FieldOfViewAlg};
use fastrand::Rng;
use wendway::{Aim, Map, Navigator, PathOptions, Point, Rules, Sight, View};
use wendway_benches::{Contender, race};
use wendway_grid::Cell;
use wendway_testkit::maps::{self, Walls};

fn main() {
    print_views();
    print_short_queries();
}

/// The peer's map, as its own examples keep one.
struct Dungeon {
    side: i32,
    is_wall: Vec<bool>,
}

impl BaseMap for Dungeon {
    fn is_opaque(&self, index: usize) -> bool {
        self.is_wall[index]
    }
}

impl Algorithm2D for Dungeon {
    fn dimensions(&self) -> bracket::Point {
        bracket::Point::new(self.side, self.side)
    }
}

fn print_views() {
    const SIDE: i32 = 256;
    println!(
        "| Map | Range | µs | Its recursive shadowcasting | Its symmetric shadowcasting |\n|---|--:|--:|--:|--:|"
    );
    let rng = &mut Rng::with_seed(1);
    let levels = [
        ("Open", maps::empty(SIDE, SIDE)),
        ("Rooms", maps::rooms(SIDE, SIDE, 12, rng)),
        ("A tenth pillars", maps::noise(SIDE, SIDE, 10, rng)),
    ];
    for ((name, walls), range) in levels.iter().flat_map(|level| [(level, 8), (level, 30)]) {
        let map = Map::from(walls.to_grid(Rules::EIGHT_WAY));
        let dungeon = &Dungeon {
            side: SIDE,
            is_wall: walls.cells().map(|cell| !walls.is_open(cell)).collect(),
        };
        let cells: Vec<_> = (0..2000).map(|_| walls.random_open_cell(rng)).collect();
        let (view, sight) = (View::new(range as f32), Sight::new());
        let peer = |method: FieldOfViewAlg| -> Contender<'_, Cell> {
            Box::new(move |from| {
                black_box(method.field_of_view_set(
                    bracket::Point::new(from.x, from.y),
                    range,
                    dungeon,
                ));
                None
            })
        };
        let own = Box::new(|from: Cell| {
            black_box(map.field_of_view((from.x, from.y), &view, &sight).unwrap());
            None
        });
        let times = race(
            &mut [
                own,
                peer(FieldOfViewAlg::RecursiveShadowcasting),
                peer(FieldOfViewAlg::SymmetricShadowcasting),
            ],
            &cells,
            0.0,
        );
        println!(
            "| {name} | {range} | {:.1} | {:.1}× | {:.1}× |",
            times[0],
            times[1] / times[0],
            times[2] / times[0]
        );
    }
}

/// Maps that repeat one patch of pillars, so that a query near the corner has the same answer on each.
fn print_short_queries() {
    let patch = maps::noise(32, 32, 8, &mut Rng::with_seed(2));
    let level = |side| {
        Walls::from_fn(side, side, |cell| patch.is_open(Cell::new(cell.x % 32, cell.y % 32)))
    };
    let grids = [64, 256, 2048].map(|side| Map::from(level(side).to_grid(Rules::EIGHT_WAY)));
    let meshes = [64, 128, 512].map(|side| Map::from(level(side).to_mesh()));
    let rng = &mut Rng::with_seed(3);
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| patch.random_open_cell(rng)));
    let pairs: Vec<_> =
        pairs.filter(|[a, b]| (a.x - b.x).abs().max((a.y - b.y).abs()) <= 5).take(300).collect();
    println!(
        "\n| µs | Grid 64² | 256² | 2048² | Mesh 64² | 128² | 512² |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for query in [
        "Random position",
        "Connected",
        "Cost",
        "Range or area",
        "Flee",
        "Hide",
        "See",
        "Nearest wall",
    ] {
        let mut contenders: Vec<_> =
            grids.iter().chain(&meshes).map(|map| contender(map, query)).collect();
        let times = race(&mut contenders, &pairs, 0.0);
        println!(
            "| {query} | {} |",
            times.iter().map(|time| format!("{time:.1}")).collect::<Vec<_>>().join(" | ")
        );
    }
}

fn contender<'a>(level: &'a Map, query: &'a str) -> Contender<'a, [Cell; 2]> {
    let mut navigator = Navigator::new();
    let (map, is_grid) =
        (navigator.add_map(level.clone()).unwrap(), level.position_of((0, 0)).is_ok());
    let (anywhere, near) = (PathOptions::default(), PathOptions::default().with_cost_limit(8.0));
    Box::new(move |cells| {
        let [from, to] =
            cells.map(|cell| Point::new(cell.x as f32 + 0.5, 0.0, cell.y as f32 + 0.5));
        let aimed = |aim| near.clone().with_aim(aim);
        let outcome = match query {
            "Random position" => {
                navigator.random_position(map, from, 8.0, to.x as u64, &anywhere).map(drop)
            }
            "Connected" => navigator.is_connected(map, from, to, &anywhere).map(drop),
            "Cost" => navigator.path_cost(map, from, to, &near).map(drop),
            "Range or area" if is_grid => {
                navigator.movement_range(map, (cells[0].x, cells[0].y), &near).map(drop)
            }
            "Range or area" => navigator.movement_area(map, from, &near).map(drop),
            "Flee" => navigator.find_path(map, from, to, &aimed(Aim::Flee)).map(drop),
            "Hide" => navigator.find_path(map, from, to, &aimed(Aim::Hide)).map(drop),
            "See" => navigator.find_path(map, from, to, &aimed(Aim::See)).map(drop),
            _ => level.nearest_wall(from, 8.0, &anywhere).map(|wall| _ = black_box(wall)),
        };
        outcome.unwrap();
        None
    })
}
