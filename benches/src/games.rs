//! Queries as a game makes them, through the navigator: with weights, a size, an index and edits.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use wendway::{IndexInfo, IndexOptions, Map, MapId, Navigator, PathOptions};
use wendway_grid::{Area, Cell, SquareGrid};

use crate::contenders::steps;
use crate::duels::{cells_at_walls, country};
use crate::yardstick::Yardstick;
use crate::{Contender, Query, race};

/// The navigator's costs are from true lengths, and the yardstick's from rounded ones.
const TOLERANCE: f64 = 1e-4;
/// In the edited trial, a cell is toggled and an update run before one query in this many.
const QUERIES_PER_EDIT: usize = 10;

/// Who asks for paths.
#[derive(Clone, Copy, Debug)]
pub struct Agent {
    /// Its side, in cells.
    pub size: u32,
    /// Whether the map is given patches that weigh 1, 2, 3 and 8.
    pub has_weights: bool,
}

/// Times, in microseconds.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The mean time of the yardstick's queries.
    pub yardstick: f64,
    /// That of the navigator's: with no index; with one; with one, listing every cell; and with one under edits.
    pub queries: [f64; 4],
    /// The time to build the index.
    pub build: f64,
    /// What was built.
    pub index: IndexInfo,
}

/// Races the navigator against the yardstick, on those of the `queries` where the agent fits and has a path.
pub fn trial(walls: &SquareGrid, queries: &[Query], most_queries: usize, agent: Agent) -> Trial {
    let country = country(walls.clone(), agent.has_weights, &mut Rng::with_seed(5));
    // The yardstick is given a grid of the cells where the agent fits.
    let far = agent.size as i32 - 1;
    let fits = |at: Cell| {
        Area::<Cell>::new(at, (at.x + far, at.y + far)).cells().all(|it| walls.is_open(it))
    };
    let room = SquareGrid::from_fn(walls.width(), walls.height(), walls.rules(), fits).unwrap();
    let usable = queries.iter().copied().filter(|&(from, to)| room.may_connect(from, to));
    let (queries, plain): (Vec<_>, _) =
        (usable.take(most_queries).collect(), Yardstick::new(&room));
    let yardstick: Contender<'_> = match agent.has_weights {
        true => country.yardstick(),
        false => {
            Box::new(|(from, to)| black_box(plain.find(from, to)).map(|(_, cost)| steps(cost)))
        }
    };

    let mut map = Map::from(country.grid.clone());
    if agent.has_weights {
        map = map.with_weights(country.weights.clone()).unwrap();
    }
    let (mut indexed, mut build) = (map.clone(), f64::INFINITY);
    for _ in 0..2 {
        let began = Instant::now();
        indexed = indexed.with_index(&IndexOptions::default().with_size(agent.size), drop).unwrap();
        build = build.min(began.elapsed().as_secs_f64() * 1e6);
    }
    let contender = |map: &Map, lists_cells: bool| -> Contender<'_> {
        let mut game = Game::new(map, agent);
        Box::new(move |query| game.ask(query, lists_cells))
    };
    let mut all =
        [yardstick, contender(&map, false), contender(&indexed, false), contender(&indexed, true)];
    let times = race(&mut all, &queries, TOLERANCE);
    let edited = (0..3).map(|_| time_with_edits(Game::new(&indexed, agent), walls, &queries));
    Trial {
        yardstick: times[0],
        queries: [times[1], times[2], times[3], edited.fold(f64::INFINITY, f64::min)],
        build,
        index: indexed.index_info().unwrap(),
    }
}

struct Game {
    navigator: Navigator,
    map: MapId,
    options: PathOptions,
}

impl Game {
    fn new(map: &Map, agent: Agent) -> Self {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(map.clone()).unwrap();
        Self { navigator, map, options: PathOptions::default().with_size(agent.size) }
    }

    fn ask(&mut self, (from, to): Query, lists_cells: bool) -> Option<f64> {
        let Self { navigator, map, options } = self;
        let middle = |at: Cell| [at.x, 0, at.y].map(|at| at as f32 + options.size as f32 / 2.0);
        let path = match lists_cells {
            true => navigator.find_node_path(*map, (from.x, from.y), (to.x, to.y), options),
            false => navigator.find_path(*map, middle(from), middle(to), options),
        };
        Some(black_box(path.unwrap())).filter(|path| path.is_found()).map(|path| path.cost)
    }
}

/// The mean time for a query, counting the edits and the updates. Each edit toggles a cell at a wall's edge for good.
fn time_with_edits(mut game: Game, walls: &SquareGrid, queries: &[Query]) -> f64 {
    let edges = cells_at_walls(walls);
    game.ask(queries[0], false);
    let began = Instant::now();
    for (queries, &cell) in queries.chunks(QUERIES_PER_EDIT).zip(edges.iter().cycle()) {
        game.navigator.set_open(game.map, (cell.x, cell.y), !walls.is_open(cell)).unwrap();
        game.navigator.update(1.0 / 60.0).unwrap();
        queries.iter().for_each(|&query| _ = game.ask(query, false));
    }
    began.elapsed().as_secs_f64() * 1e6 / queries.len() as f64
}
