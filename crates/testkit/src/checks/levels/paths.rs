//! Searches for one path, with every kind of goal.

use std::collections::BTreeMap;

use wendway_grid::*;

use super::cases::{Outfit, roll_cell, roll_limit, roll_place};
use super::{lines, places};
use crate::checks::Dice;
use crate::level::{At, Form, Kit};
use crate::oracle::geometry::{ONE, distance, separation};
use crate::oracle::{Agent, whole};

pub(super) fn check<S: Kit>(
    dice: &mut Dice<'_>,
    agent: &Agent<'_>,
    [grid, fresh]: [&Grid<S>; 2],
    search: &mut GridSearch<S>,
) {
    let (outfit, from) = (Outfit::of(agent), roll_place(dice, agent));
    let agent = &agent.starting_at(from);
    let costs = agent.costs_from(from);
    let mut growing = GridSearch::growing(grid, 0).unwrap();
    for _ in 0..4 {
        let count = dice.pick(&[1, 1, 1, 2, 9]);
        let targets: Vec<At> = (0..count)
            .map(|_| {
                if dice.one_in(3) { roll_cell(dice, agent.level) } else { roll_place(dice, agent) }
            })
            .collect();
        let mut options =
            outfit.options().with_partial(dice.one_in(2)).with_cost_limit(roll_limit(dice));
        options.band = dice.one_in(4).then(|| {
            dice.pick(&[(1.0, 1.9), (0.0, 0.0), (0.0, 3.0), (2.0, 2.0), (3.0, 5.5), (4.0, 1e9)])
        });
        options.algorithm =
            dice.pick(&[Algorithm::Auto, Algorithm::AStar, Algorithm::Auto, Algorithm::JumpPoints]);
        if let Some(index) = grid.index_info().filter(|_| dice.one_in(2)) {
            let is_guided = index.has_landmarks && !dice.one_in(3);
            options.algorithm = if is_guided { Algorithm::Landmarks } else { Algorithm::Indexed };
        }
        let mut answer = |grid, options, budget| {
            let (from, targets) =
                (S::Cell::from_xyz(from), targets.iter().map(|&at| S::Cell::from_xyz(at)));
            search.start_any(grid, from, targets.clone(), options)?;
            let mut paid = search.work();
            loop {
                let work = search.work();
                paid += u64::from(budget);
                let status = search.step(grid, budget)?;
                assert!(work <= paid || search.work() == work, "a step in debt must do nothing");
                if !status.is_pending() {
                    break;
                }
                assert!(search.work() + 1 >= paid, "a step must use all its budget");
            }
            growing.start_any(grid, from, targets, options)?;
            growing.finish(grid)?;
            assert_eq!(
                (growing.status(), growing.path(grid), growing.counters(), growing.work()),
                (search.status(), search.path(grid), search.counters(), search.work()),
                "the budget or the kind of memory matters"
            );
            Ok((search.status().unwrap(), read(search, grid, options.smooth)))
        };
        let (status, path) = match answer(grid, options, dice.budget()) {
            Err(GridError::Unsupported(_)) if options.algorithm == Algorithm::JumpPoints => {
                continue;
            }
            result => result.unwrap(),
        };
        assert_eq!(
            answer(fresh, options, u32::MAX),
            Ok((status, path.clone())),
            "budget or history matters"
        );

        let (found, best) = expected(agent, &costs, &targets, &options);
        assert_eq!(
            status,
            if found { Status::Found } else { Status::Unreachable },
            "{from:?} to {targets:?}, {options:?}"
        );
        let end = path.as_ref().map(|path| {
            let end = path.cells().last().unwrap().xyz();
            assert!(path.cells()[0].xyz() == from && agent.can_stop(end));
            (rank(agent, &targets, &options, found, end), walk(agent, path))
        });
        assert_eq!(end, best, "{from:?} to {targets:?}, {options:?}");

        let smoothed = answer(grid, options.with_smooth(true), dice.budget());
        if matches!(agent.level.form, Form::Hex(_) | Form::Voxel(Motion::Walking(_), _)) {
            assert!(matches!(smoothed, Err(GridError::Unsupported(_))));
        } else if let Some(path) = path {
            assert_eq!(smoothed, answer(fresh, options.with_smooth(true), u32::MAX));
            lines::check_smoothed(agent, &path, &smoothed.unwrap().1.unwrap());
        }
    }
}

/// Whether a goal can be reached, and the rank and cost of the best end.
fn expected<C>(
    agent: &Agent<'_>,
    costs: &BTreeMap<At, u128>,
    targets: &[At],
    options: &Options<'_, C>,
) -> (bool, Option<(u64, u128)>) {
    let stops = costs
        .iter()
        .filter(|&(&at, &cost)| cost <= whole(options.cost_limit) && agent.can_stop(at));
    let best = |found| {
        stops.clone().map(|(&at, &cost)| (rank(agent, targets, options, found, at), cost)).min()
    };
    match best(true) {
        goal @ Some((0, _)) => (true, goal),
        _ => (false, best(false).filter(|_| options.partial)),
    }
}

/// For a full path, 0 at a goal and 1 elsewhere; for a partial one, how remote the cell is.
fn rank<C>(
    agent: &Agent<'_>,
    targets: &[At],
    options: &Options<'_, C>,
    found: bool,
    at: At,
) -> u64 {
    let form = agent.level.form;
    let is_goal = |&target: &At| match options.band {
        None => target == at,
        Some((least, most)) => (whole(least)..=whole(most))
            .contains(&agent.covered(at).map(|at| distance(form, at, target)).min().unwrap()),
    };
    if found {
        u64::from(!targets.iter().any(is_goal))
    } else {
        targets.iter().map(|&target| separation(form, at, target)).min().unwrap()
    }
}

/// The cost of a path, every step of which must be legal. The cost that it reports must agree.
pub(super) fn walk<C: GridCell>(agent: &Agent<'_>, path: &Path<C>) -> u128 {
    let cells = places(path.cells());
    let cost = |(at, &[from, to]): (usize, &[At; 2])| {
        let cost =
            if path.links().contains(&at) { agent.link(from, to) } else { agent.step(from, to) };
        cost.unwrap_or_else(|| panic!("illegal step from {from:?} to {to:?}"))
    };
    let total: u128 = cells.array_windows().enumerate().map(cost).sum();
    let steps = total as f64 / ONE as f64;
    assert!(
        (path.cost() - steps).abs() <= 1e-3 * (steps + cells.len() as f64),
        "{} against {steps}",
        path.cost()
    );
    total
}

/// The path, checked across the ways of reading it.
fn read<S: Kit>(search: &GridSearch<S>, grid: &Grid<S>, smooth: bool) -> Option<Path<S::Cell>> {
    let path = search
        .path(grid)
        .inspect_err(|error| assert_eq!(*error, SearchError::NoPath.into()))
        .ok()?;
    let (cells, points) = (path.cells(), path.points());
    assert_eq!(search.write_path(grid, &mut cells.to_vec()).unwrap(), cells);
    assert_eq!(
        search.write_points(grid, &mut vec![Point::default(); cells.len()]).unwrap(),
        points
    );
    let legs = points.array_windows().enumerate().filter(|(at, _)| !path.links().contains(at));
    assert!(
        (legs.map(|(_, [from, to])| from.distance(*to)).sum::<f64>() - path.length()).abs() < 1e-3
    );

    let is_straight = |at: usize| {
        let ([a, b, c], is_link) = (
            [at - 1, at, at + 1].map(|at| points[at]),
            path.links().contains(&at) || path.links().contains(&(at - 1)),
        );
        !is_link && Point::new(2.0 * b.x - a.x, 2.0 * b.y - a.y, 2.0 * b.z - a.z).distance(c) < 1e-3
    };
    let turns = (0..cells.len())
        .filter(|&at| smooth || at == 0 || at + 1 == cells.len() || !is_straight(at));
    assert_eq!(
        search.write_bends(grid, &mut cells.to_vec()).unwrap(),
        turns.map(|at| cells[at]).collect::<Vec<_>>()
    );
    Some(path)
}
