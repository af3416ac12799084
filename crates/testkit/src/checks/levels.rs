//! Every shape with every feature, in combination, with edits between queries.

mod cases;
mod fields;
mod hierarchies;
mod lines;
mod mending;
mod paths;
mod questions;

use std::collections::BTreeMap;

use wendway_formats::MapRef;
use wendway_grid::{Grid, GridCell, Hex, Square, Voxel};

use super::{Dice, indices};
use crate::level::{At, Form, Kit, Level};
use crate::oracle::{Agent, dijkstra};

pub use self::hierarchies::mended_indices;
pub use self::questions::grid_questions;

/// Compares paths, ranges, flow fields, sight, smoothing and region labels with the oracle, and mended
/// flow fields with fresh ones.
pub fn level_search(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let level = cases::roll_level(dice, 18);
    match level.form {
        Form::Square(_) => play::<Square>(dice, level),
        Form::Hex(_) => play::<Hex>(dice, level),
        Form::Voxel(..) => play::<Voxel>(dice, level),
    }
}

fn play<S: Kit>(dice: &mut Dice<'_>, mut level: Level)
where
    for<'a> &'a Grid<S>: Into<MapRef<'a>>,
{
    let mut grid = level.to_grid::<S>();
    let mut search = wendway_grid::GridSearch::new(&grid).unwrap();
    let mut indexed: Option<Vec<f32>> = None;
    for _ in 0..dice.roll(1..=3) {
        check_regions(dice, &level, &grid);
        let mut agent = cases::roll_agent(dice, &level);
        let fresh = match &indexed {
            _ if dice.one_in(3) => {
                let weights = dice.one_in(2).then(|| cases::weights_of(&agent));
                let options = indices::roll_options(dice, weights)
                    .with_size(agent.size as u32)
                    .with_keeps_others(dice.one_in(2));
                let is_alone = !options.keeps_others || indexed.is_none();
                indices::watch(|progress| _ = grid.build_index_with(&options, progress).unwrap());
                indexed = Some(agent.weights.clone());
                if is_alone { indices::reloaded(&grid) } else { grid.clone() }
            }
            // A file's index is built for the map as it is now, and may pick another of equal paths.
            Some(weights) => {
                if dice.one_in(2) {
                    agent.weights = weights.clone();
                }
                paths::check(dice, &agent, [&indices::reloaded(&grid); 2], &mut search);
                grid.clone()
            }
            None => level.to_grid::<S>(),
        };
        paths::check(dice, &agent, [&grid, &fresh], &mut search);
        fields::check_range(dice, &agent, &grid);
        fields::check_flow(dice, &agent, &grid);
        lines::check_sight(dice, &level, &grid);
        cases::edit(dice, &mut level, &mut grid);
        grid.mend_indices(dice.budget());
    }
    mending::check(dice, &mut level, &mut grid);
}

fn check_regions<S: Kit>(dice: &mut Dice<'_>, level: &Level, grid: &Grid<S>) {
    let anyone = Agent::anyone(level);
    let mut touching: BTreeMap<At, Vec<(At, u128)>> = BTreeMap::new();
    for from in level.cells().filter(|&at| anyone.can_be(at)) {
        for (to, _) in anyone.edges(from) {
            assert!(grid.can_step(S::Cell::from_xyz(from), S::Cell::from_xyz(to)));
            touching.entry(from).or_default().push((to, 0));
            touching.entry(to).or_default().push((from, 0));
        }
    }
    let from = cases::roll_place(dice, &anyone);
    let region = dijkstra(anyone.can_be(from).then_some((from, 0)), |at| {
        touching.get(&at).cloned().unwrap_or_default()
    });
    assert!(grid.regions_are_exact(), "a level this small is always looked through");
    for at in level.cells() {
        assert_eq!(
            grid.may_connect(S::Cell::from_xyz(from), S::Cell::from_xyz(at)),
            region.contains_key(&at),
            "{from:?} and {at:?}"
        );
    }
}

fn places<C: GridCell>(cells: &[C]) -> Vec<At> {
    cells.iter().map(|cell| cell.xyz()).collect()
}
