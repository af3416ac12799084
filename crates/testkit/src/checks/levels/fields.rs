//! Movement ranges and flow fields.

use std::collections::BTreeMap;

use wendway_grid::*;

use super::cases::{Outfit, roll_limit, roll_place};
use super::mending;
use super::paths::walk;
use crate::checks::Dice;
use crate::level::{At, Kit};
use crate::oracle::geometry::{ONE, add};
use crate::oracle::{Agent, dijkstra, whole};

fn steps(cost: u128) -> f64 {
    cost as f64 / ONE as f64
}

pub(super) fn check_range<S: Kit>(dice: &mut Dice<'_>, agent: &Agent<'_>, grid: &Grid<S>) {
    let (outfit, from, limit) = (Outfit::of(agent), roll_place(dice, agent), roll_limit(dice));
    let agent = &agent.starting_at(from);
    let mut costs = agent.costs_from(from);
    costs.retain(|&at, cost| *cost <= whole(limit) && agent.can_stop(at));

    let (mut range, budget) = (MovementRange::new(grid).unwrap(), dice.budget());
    range.start(grid, S::Cell::from_xyz(from), outfit.options().with_cost_limit(limit)).unwrap();
    while range.step(grid, budget).unwrap().is_pending() {}
    let expected =
        agent.level.cells().filter_map(|at| Some((S::Cell::from_xyz(at), steps(*costs.get(&at)?))));
    assert_eq!(range.cells(grid).unwrap().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    for _ in 0..3 {
        let to = roll_place(dice, agent);
        let path = range.path(grid, S::Cell::from_xyz(to)).ok();
        assert!(
            path.iter()
                .all(|path| path.cells()[0].xyz() == from
                    && path.cells().last().unwrap().xyz() == to)
        );
        assert_eq!(path.map(|path| walk(agent, &path)), costs.get(&to).copied());
    }
}

pub(super) fn check_flow<S: Kit>(dice: &mut Dice<'_>, agent: &Agent<'_>, grid: &Grid<S>) {
    let goals: Vec<At> = (0..dice.roll(0..=3)).map(|_| roll_place(dice, agent)).collect();
    let (outfit, limit) = (Outfit::of(agent), roll_limit(dice));
    let mut reversed: BTreeMap<At, Vec<(At, u128)>> = BTreeMap::new();
    for from in agent.level.cells().filter(|&at| agent.can_be(at)) {
        agent
            .edges(from)
            .into_iter()
            .for_each(|(to, cost)| reversed.entry(to).or_default().push((from, cost)));
    }
    let sources = goals.iter().filter(|&&at| agent.can_stop(at)).map(|&at| (at, 0));
    let costs = dijkstra(sources, |at| reversed.get(&at).cloned().unwrap_or_default());

    let (mut field, budget) = (FlowField::new(grid).unwrap(), dice.budget());
    field
        .start(
            grid,
            goals.iter().map(|&at| S::Cell::from_xyz(at)),
            outfit.options().with_cost_limit(limit),
        )
        .unwrap();
    while field.step(grid, budget).unwrap().is_pending() {}
    let (mut bulk_costs, mut directions) =
        (vec![0.0; agent.level.tiles.len()], vec![S::Cell::default(); agent.level.tiles.len()]);
    field.copy_costs(grid, grid.area(), &mut bulk_costs).unwrap();
    field.copy_directions(grid, grid.area(), &mut directions).unwrap();
    for (index, at) in agent.level.cells().enumerate() {
        let onwards = || {
            agent.edges(at).into_iter().filter_map(|(to, cost)| Some((to, cost + costs.get(&to)?)))
        };
        let is_led_out = agent.size == 1 && !agent.can_be(at) && agent.starting_at(at).can_be(at);
        let cost =
            if is_led_out { onwards().map(|way| way.1).min() } else { costs.get(&at).copied() };
        let cost = cost.filter(|&cost| cost <= whole(limit));
        assert_eq!(field.cost(grid, S::Cell::from_xyz(at)).unwrap(), cost.map(steps), "at {at:?}");
        assert_eq!(bulk_costs[index], cost.map_or(f32::INFINITY, |cost| steps(cost) as f32));
        let next = field.next_cell(grid, S::Cell::from_xyz(at)).unwrap().map(GridCell::xyz);
        assert_eq!(add(at, directions[index].xyz()), next.unwrap_or(at));
        match next {
            Some(next) => assert!(
                onwards().any(|way| way == (next, cost.unwrap())),
                "from {at:?} to {next:?}"
            ),
            None => assert!(cost.is_none() || goals.contains(&at)),
        }
    }
    mending::check_directions(agent, grid, &goals, outfit.options().with_cost_limit(limit));
}
