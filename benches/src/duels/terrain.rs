//! Open country with walls, and patches of four weights.

use std::hint::black_box;

use fastrand::Rng;
use wendway_grid::{Area, Cell, FlowField, Options, Rules, STEP, SquareGrid, Weights};
use wendway_testkit::maps;

use super::queries;
use crate::contenders::steps;
use crate::yardstick::Yardstick;
use crate::{grid_search, race};

/// By kind. Whole weights spare the yardstick a division.
const WEIGHTS: [u8; 4] = [1, 2, 3, 8];

struct Country {
    grid: SquareGrid,
    weights: Weights,
    yardstick: Yardstick,
    /// The yardstick's weight for each cell.
    by_cell: Vec<u8>,
}

fn country(rng: &mut Rng, patches: usize) -> Country {
    let mut grid = maps::landscape(512, 512, rng).to_grid(Rules::EIGHT_WAY);
    for _ in 0..patches {
        let (x, y) = (rng.i32(0..512), rng.i32(0..512));
        grid.fill_kind(
            Area::new((x, y), ((x + rng.i32(0..40)).min(511), (y + rng.i32(0..40)).min(511))),
            rng.u8(0..4),
        )
        .unwrap();
    }
    let weights = (0..)
        .zip(WEIGHTS)
        .fold(Weights::new(), |all, (kind, weight)| all.with(kind, weight.into()).unwrap());
    let by_cell =
        grid.area().cells().map(|cell| WEIGHTS[usize::from(grid.kind(cell).unwrap())]).collect();
    Country { yardstick: Yardstick::new(&grid), grid, weights, by_cell }
}

pub(super) fn paths(rng: &mut Rng) -> Vec<f64> {
    let Country { grid, weights, yardstick, by_cell } = country(rng, 800);
    let cost = |id: u32, length: u32| length * u32::from(by_cell[id as usize]);
    let theirs = |(from, to)| {
        black_box(yardstick.find_weighted(from, to, cost)).map(|(_, cost)| steps(cost))
    };
    race(
        &mut [Box::new(theirs), grid_search(&grid, Options::default().with_weights(&weights))],
        &queries(&grid, 200, rng),
        0.0,
    )
}

/// Both sides read every cost out.
pub(super) fn flow(rng: &mut Rng, weighted: bool) -> Vec<f64> {
    let Country { grid, weights, yardstick, by_cell } =
        country(rng, if weighted { 800 } else { 0 });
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
