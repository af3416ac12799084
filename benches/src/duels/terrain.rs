//! Open country with walls, and patches of four weights.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use wendway::{FieldId, Map, MapId, Navigator, Node, PathOptions};
use wendway_grid::{Area, Cell, Options, Rules, STEP, SquareGrid, Weights};
use wendway_testkit::maps;

use super::queries;
use crate::contenders::steps;
use crate::yardstick::Yardstick;
use crate::{Contender, grid_search, race};

/// By kind. Whole weights spare the yardstick a division.
const WEIGHTS: [u8; 4] = [1, 2, 3, 8];

pub(crate) struct Country {
    pub grid: SquareGrid,
    pub weights: Weights,
    yardstick: Yardstick,
    /// The yardstick's weight for each cell.
    by_cell: Vec<u8>,
}

/// There is a patch, up to 40 cells each way, to this many cells.
const CELLS_PER_PATCH: usize = 328;

pub(crate) fn open_country(rng: &mut Rng) -> SquareGrid {
    maps::landscape(512, 512, rng).to_grid(Rules::EIGHT_WAY)
}

pub(crate) fn country(mut grid: SquareGrid, has_patches: bool, rng: &mut Rng) -> Country {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    for _ in 0..grid.area().cell_count().div_ceil(CELLS_PER_PATCH) * usize::from(has_patches) {
        let (x, y) = (rng.i32(0..width), rng.i32(0..height));
        let opposite = ((x + rng.i32(0..40)).min(width - 1), (y + rng.i32(0..40)).min(height - 1));
        grid.fill_kind(Area::new((x, y), opposite), rng.u8(0..4)).unwrap();
    }
    let weights = (0..)
        .zip(WEIGHTS)
        .fold(Weights::new(), |all, (kind, weight)| all.with(kind, weight.into()).unwrap());
    let yardstick = Yardstick::new(&grid);
    let mut by_cell = vec![0; yardstick.id(grid.area().high()) as usize + 1];
    for cell in grid.area().cells() {
        by_cell[yardstick.id(cell) as usize] = WEIGHTS[usize::from(grid.kind(cell).unwrap())];
    }
    Country { yardstick, grid, weights, by_cell }
}

/// The cells on either side of a wall's edge, shuffled.
pub(crate) fn cells_at_walls(grid: &SquareGrid) -> Vec<Cell> {
    let is_at_edge = |at: &Cell| {
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Cell::new(at.x + x, at.y + y));
        sides
            .into_iter()
            .any(|side| grid.area().contains(side) && grid.is_open(side) != grid.is_open(*at))
    };
    let mut cells: Vec<_> = grid.area().cells().filter(is_at_edge).collect();
    Rng::with_seed(6).shuffle(&mut cells);
    cells
}

impl Country {
    /// The sum of every cell's cost to a goal, by the yardstick.
    fn flood(&self, goal: Cell, is_weighted: bool) -> f64 {
        let cost = |id: u32, length: u32| length * u32::from(self.by_cell[id as usize]);
        let total = match is_weighted {
            true => self.yardstick.flood(goal, cost),
            false => self.yardstick.flood(goal, |_, length| length),
        };
        total as f64 / f64::from(STEP)
    }

    pub fn yardstick(&self) -> Contender<'_> {
        let cost = |id: u32, length: u32| length * u32::from(self.by_cell[id as usize]);
        Box::new(move |(from, to)| {
            black_box(self.yardstick.find_weighted(from, to, cost)).map(|(_, cost)| steps(cost))
        })
    }
}

pub(super) fn paths(rng: &mut Rng) -> Vec<f64> {
    let country = country(open_country(rng), true, rng);
    let ours = grid_search(&country.grid, Options::default().with_weights(&country.weights));
    race(&mut [country.yardstick(), ours], &queries(&country.grid, 200, rng), 0.0)
}

/// A navigator's flow fields, with room to read their costs into.
struct Fields {
    navigator: Navigator,
    map: MapId,
    costs: Vec<f32>,
}

impl Fields {
    fn new(country: &Country) -> Self {
        let mut navigator = Navigator::new();
        let map = Map::from(country.grid.clone()).with_weights(country.weights.clone()).unwrap();
        let map = navigator.add_map(map).unwrap();
        Self { navigator, map, costs: vec![0.0; country.grid.area().cell_count()] }
    }

    fn add(&mut self, goal: Cell) -> FieldId {
        let goals = [Node::Cell(goal.x, goal.y)];
        self.navigator.add_flow_field(self.map, &goals, &PathOptions::default()).unwrap()
    }

    fn read(&mut self, field: FieldId) {
        self.navigator.copy_flow_costs(field, &mut self.costs).unwrap();
    }

    fn total(&self) -> f64 {
        self.costs.iter().filter(|cost| cost.is_finite()).map(|&cost| f64::from(cost)).sum()
    }
}

/// Both sides read every cost out.
pub(super) fn flow(rng: &mut Rng, is_weighted: bool) -> Vec<f64> {
    let country = country(open_country(rng), is_weighted, rng);
    let mut fields = Fields::new(&country);
    let theirs = |(goal, _): (Cell, Cell)| Some(country.flood(goal, is_weighted));
    let ours = |(goal, _)| {
        let field = fields.add(goal);
        fields.read(field);
        fields.navigator.remove_flow_field(field).unwrap();
        Some(fields.total())
    };
    race(&mut [Box::new(theirs), Box::new(ours)], &queries(&country.grid, 20, rng), 1e-4)
}

/// Each edit toggles a cell at a wall's edge for good, and then every cost is read out. The yardstick starts afresh.
pub(super) fn flow_after_edits(rng: &mut Rng) -> Vec<f64> {
    const EDITS: usize = 50;
    let mut country = country(open_country(rng), true, rng);
    let (mut fields, cells) = (Fields::new(&country), cells_at_walls(&country.grid));
    let (goals, mut seconds) = (queries(&country.grid, 8, rng), [0.0; 2]);
    for (&(goal, _), cells) in goals.iter().zip(cells.chunks(EDITS)) {
        let field = fields.add(goal);
        fields.read(field);
        for &cell in cells {
            let (is_open, began) = (!country.grid.is_open(cell), Instant::now());
            fields.navigator.set_open(fields.map, (cell.x, cell.y), is_open).unwrap();
            fields.read(field);
            seconds[1] += began.elapsed().as_secs_f64() / EDITS as f64;
            country.grid.set_open(cell, is_open).unwrap();
        }
        country.yardstick = Yardstick::new(&country.grid);
        let began = Instant::now();
        let total = country.flood(goal, true);
        seconds[0] += began.elapsed().as_secs_f64();
        assert!((fields.total() - total).abs() <= 1e-4 * total, "the fields disagree");
        fields.navigator.remove_flow_field(field).unwrap();
    }
    seconds.map(|sum| sum * 1e6 / goals.len() as f64).into()
}
