//! Indices for several agents, mended in slices between edits, and saved halfway.

use std::any::Any;

use wendway_formats::{Map, MapRef, read_snapshot, write_snapshot};
use wendway_graph::internal::run_whole;
use wendway_grid::*;

use super::cases::{self, Outfit};
use super::paths::walk;
use crate::checks::Dice;
use crate::level::{Form, Kit, Level};
use crate::oracle::Agent;

/// Compares the paths from mended hierarchies with the oracle's, and a restored grid with the one that was saved.
pub fn mended_indices(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let level = cases::roll_level(dice, 36);
    match level.form {
        Form::Square(_) => play::<Square>(dice, level),
        Form::Hex(_) => play::<Hex>(dice, level),
        Form::Voxel(..) => {}
    }
}

fn play<S: Kit>(dice: &mut Dice<'_>, mut level: Level)
where
    for<'a> &'a Grid<S>: Into<MapRef<'a>>,
{
    let mut grid = level.to_grid::<S>();
    let bodies = [(); 2].map(|()| {
        let Agent { size, weights, .. } = cases::roll_agent(dice, &level);
        let agent = Agent { size, weights: weights.clone(), ..Agent::anyone(&level) };
        let options = IndexOptions::default().with_weights(cases::weights_of(&agent));
        let options = options.with_size(size as u32).with_keeps_others(true);
        // The grid may be edited while the index is built from a copy.
        let earlier = grid.clone();
        (0..dice.pick(&[0, 0, 1, 3])).for_each(|_| cases::edit(dice, &mut level, &mut grid));
        let index =
            run_whole(&mut drop, async |pace| earlier.make_index(options.into(), pace).await);
        let info = grid.attach_index(grid.catch_up_index(index.unwrap(), &earlier).unwrap());
        (size, weights, info.unwrap().has_hierarchy)
    });
    let (mut twin, mut search) = (restored(&grid), GridSearch::new(&grid).unwrap());
    for _ in 0..dice.roll(1..=5) {
        cases::edit(&mut dice.clone(), &mut level.clone(), &mut twin);
        cases::edit(dice, &mut level, &mut grid);
        for budget in [dice.pick(&[0, 1, 40, 300, 2000]), dice.pick(&[0, 100, u32::MAX, u32::MAX])]
        {
            assert_eq!(grid.mend_indices(budget), twin.mend_indices(budget));
            assert_eq!(grid.history_hash(), twin.history_hash());
            if dice.one_in(3) {
                twin = restored(&grid);
            }
        }
        for (size, weights, has_hierarchy) in &bodies {
            let agent = &Agent { size: *size, weights: weights.clone(), ..Agent::anyone(&level) };
            // Costs with a weight of 1,000 may be too high for a hierarchy.
            let is_served =
                *has_hierarchy && !grid.indices_need_mending() && !weights.contains(&1000.0);
            check_paths(dice, agent, [&grid, &twin], &mut search, is_served);
        }
    }
}

/// If the agent `is_served`, no path may need a search.
fn check_paths<S: Kit>(
    dice: &mut Dice<'_>,
    agent: &Agent<'_>,
    grids: [&Grid<S>; 2],
    search: &mut GridSearch<S>,
    is_served: bool,
) {
    let (outfit, from) = (Outfit::of(agent), cases::roll_place(dice, agent));
    let costs = agent.costs_from(from);
    for to in (0..12).map(|_| cases::roll_place(dice, agent)) {
        let [(path, algorithm, work), other] = grids.map(|grid| {
            search
                .run(grid, S::Cell::from_xyz(from), S::Cell::from_xyz(to), outfit.options())
                .unwrap();
            (search.path(grid).ok(), search.algorithm(), search.work())
        });
        assert_eq!(
            path.as_ref().map(|path| walk(agent, path)),
            costs.get(&to).copied(),
            "{from:?} to {to:?}"
        );
        if let Some(cells) = path.as_ref().map(Path::cells) {
            assert_eq!([cells[0].xyz(), cells[cells.len() - 1].xyz()], [from, to]);
            assert!(!is_served || algorithm == Some(Algorithm::Indexed), "{algorithm:?}");
        }
        assert_eq!((path, algorithm, work), other);
    }
}

/// The grid as it comes back from a saved game.
fn restored<S: Kit>(grid: &Grid<S>) -> Grid<S>
where
    for<'a> &'a Grid<S>: Into<MapRef<'a>>,
{
    let bytes = write_snapshot(grid.into(), &Default::default(), None).unwrap();
    let grid: Box<dyn Any> = match read_snapshot(&bytes).unwrap().0 {
        Map::Square(grid) => Box::new(grid),
        Map::Hex(grid) => Box::new(grid),
        _ => unreachable!("only flat grids are saved here"),
    };
    *grid.downcast().unwrap()
}
