//! Flow fields that are mended after edits, against fields that are found afresh.

use wendway_grid::internal::MendingField;
use wendway_grid::*;

use super::cases::{self, Outfit};
use crate::checks::Dice;
use crate::level::{At, Kit, Level};
use crate::oracle::Agent;

pub(super) fn check<S: Kit>(dice: &mut Dice<'_>, level: &mut Level, grid: &mut Grid<S>) {
    let agent = cases::roll_agent(dice, level);
    let goals: Vec<_> =
        (0..dice.roll(1..=3)).map(|_| S::Cell::from_xyz(cases::roll_place(dice, &agent))).collect();
    let (outfit, mut weights) = (Outfit::of(&agent), cases::weights_of(&agent));
    let (limit, snap) = (cases::roll_limit(dice), dice.pick(&[0.0, 0.0, 1.5, 30.0]));
    let base = outfit.options().with_cost_limit(limit).with_snap(snap);
    let build = if dice.one_in(3) { MendingField::deferred } else { MendingField::new };
    let mut field =
        build(grid, goals.iter().map(|&goal| (goal, 0.0)).collect::<Vec<_>>(), base).unwrap();

    for rounds_left in (0..dice.roll(1..=6)).rev() {
        let before = level.clone();
        edit(dice, level, grid, &goals);
        note_differences(&mut field, &before, level);
        match dice.roll(0..=15) {
            13 => field = field.try_clone().unwrap(),
            14 => field.note_everything(),
            15 => {
                weights = cases::weights_of(&cases::roll_agent(dice, level));
                field.set_weights(Some(&weights));
            }
            _ => {}
        }
        for _ in 0..dice.roll(0..=3) {
            let budget = dice.pick(&[1, 3, 20, 100, 400]);
            assert!(field.mend(grid, budget).unwrap() >= budget || field.is_up_to_date());
        }
        let cells: Vec<_> = match rounds_left == 0 || dice.one_in(4) {
            true => level.cells().collect(),
            false => (0..dice.roll(0..=2)).map(|_| cases::roll_cell(dice, level)).collect(),
        };
        if !cells.is_empty() {
            compare(&mut field, grid, &goals, base.with_weights(&weights), &cells);
        }
    }
}

/// Makes the usual edits, or one that is hard to mend.
fn edit<S: Kit>(dice: &mut Dice<'_>, level: &mut Level, grid: &mut Grid<S>, goals: &[S::Cell]) {
    match dice.roll(0..=5) {
        4 => {
            let goal = dice.pick(goals);
            let index = level.index(goal.xyz());
            level.tiles[index].open ^= true;
            grid.set_open(goal, level.tiles[index].open).unwrap();
        }
        5 => {
            for _ in 0..dice.roll(1..=4) {
                let Some((a, b)) = cases::roll_link(dice, level) else { continue };
                for (from, to) in [(a, b), (b, a)] {
                    level.links.insert((from, to), 0.0);
                    grid.set_link(S::Cell::from_xyz(from), S::Cell::from_xyz(to), 0.0).unwrap();
                }
            }
        }
        _ => cases::edit(dice, level, grid),
    }
}

/// Tells the field of just the cells that differ.
fn note_differences<S: Kit>(field: &mut MendingField<S>, before: &Level, after: &Level) {
    let contents =
        |level: &Level, at| level.tile(at).map(|tile| (tile.open, tile.kind, tile.height));
    let tiles = after.cells().filter(|&at| contents(before, at) != contents(after, at));
    let links = (before.links.keys().chain(after.links.keys()))
        .filter(|ends| before.links.get(ends) != after.links.get(ends));
    let pairs = links.chain(before.barred.symmetric_difference(&after.barred));
    for cell in tiles.chain(pairs.flat_map(|&(from, to)| [from, to])).map(S::Cell::from_xyz) {
        field.note_edit(Area::new(cell, cell));
    }
}

fn compare<S: Kit>(
    field: &mut MendingField<S>,
    grid: &Grid<S>,
    goals: &[S::Cell],
    options: Options<'_, S::Cell>,
    cells: &[At],
) {
    let mut flow = FlowField::new(grid).unwrap();
    flow.run(grid, goals.iter().copied(), options).unwrap();
    let mut fresh =
        MendingField::new(grid, goals.iter().map(|&goal| (goal, 0.0)), options).unwrap();
    for cell in cells.iter().map(|&at| S::Cell::from_xyz(at)) {
        let next = |field: &mut MendingField<S>| {
            field.mend_for(grid, cell).map(|field| field.next_cell(grid, cell))
        };
        assert_eq!(next(field), next(&mut fresh), "at {cell}");
        let cost = field.mend_for(grid, cell).map(|field| field.cost(grid, cell));
        assert_eq!(cost, flow.cost(grid, cell), "at {cell}");
    }
    let count = grid.area().cell_count();
    if cells.len() == count {
        let [mut mended, mut expected] = [(); 2].map(|()| vec![0.0; count]);
        field.mend_all(grid).unwrap();
        field.copy_costs(grid, grid.area(), &mut mended).unwrap();
        flow.copy_costs(grid, grid.area(), &mut expected).unwrap();
        assert!(mended == expected && field.is_up_to_date());
    }
}

/// Checks that each next cell begins a cheapest way, and that following them ends at a goal.
pub(super) fn check_directions<S: Kit>(
    agent: &Agent<'_>,
    grid: &Grid<S>,
    goals: &[At],
    options: Options<'_, S::Cell>,
) {
    let cell = S::Cell::from_xyz;
    let mut field =
        MendingField::new(grid, goals.iter().map(|&at| (cell(at), 0.0)), options).unwrap();
    let mut read = |at| {
        let cost = field
            .mend_for(grid, cell(at))
            .unwrap()
            .cost(grid, cell(at))
            .map(|cost| cost * f64::from(STEP));
        let next = field.next_cell(grid, cell(at)).map(GridCell::xyz);
        (cost.map(|cost| cost.round() as u128), next)
    };
    let answers: Vec<_> = agent.level.cells().map(&mut read).collect();
    let answer = |at| answers[agent.level.index(at)];
    for at in agent.level.cells() {
        match answer(at) {
            (cost, Some(next)) => {
                let edge = (next, cost.unwrap() - answer(next).0.unwrap());
                assert!(agent.edges(at).contains(&edge), "from {at:?} to {next:?}");
                let mut way = std::iter::successors(Some(at), |&at| answer(at).1);
                assert!(way.nth(answers.len()).is_none(), "{at:?} leads into a loop");
            }
            (cost, None) => assert!(cost.is_none() || goals.contains(&at)),
        }
    }
}
