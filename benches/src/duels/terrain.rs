//! Open country with walls, and patches of four weights.

use std::hint::black_box;

use fastrand::Rng;
use wendway_grid::{Area, Cell, FlowField, Options, Rules, STEP, SquareGrid, Weights};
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

fn open_country(rng: &mut Rng) -> SquareGrid {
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

impl Country {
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

/// Both sides read every cost out.
pub(super) fn flow(rng: &mut Rng, weighted: bool) -> Vec<f64> {
    let Country { grid, weights, yardstick, by_cell } = country(open_country(rng), weighted, rng);
    let cost = |id: u32, length: u32| length * u32::from(by_cell[id as usize]);
    let theirs = |(goal, _): (Cell, Cell)| {
        let total = if weighted {
            yardstick.flood(goal, cost)
        } else {
            yardstick.flood(goal, |_, length| length)
        };
        Some(total as f64 / f64::from(STEP))
    };
    let (mut field, mut costs) = (FlowField::new(&grid).unwrap(), vec![0.0; 512 * 512]);
    let ours = |(goal, _)| {
        field.run(&grid, [goal], Options::default().with_weights(&weights)).unwrap();
        field.copy_costs(&grid, grid.area(), &mut costs).unwrap();
        Some(costs.iter().filter(|cost| cost.is_finite()).map(|&cost| f64::from(cost)).sum())
    };
    race(&mut [Box::new(theirs), Box::new(ours)], &queries(&grid, 20, rng), 1e-7)
}
