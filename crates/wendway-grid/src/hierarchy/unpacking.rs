//! Turning the shortcuts of a path into cells, from the path's end to its start.

use wendway_core::internal::Meter;
use wendway_graph::internal::Way;

use super::min_plus::find_sum;
use super::{Hierarchy, Moves, Query};
use crate::GridError;
use crate::memory::push;

/// The price of looking for a shortcut's middle in one node, in the ticks of a [`Meter`].
const NODE: u64 = 80;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub cell: u32,
    /// Whether the path reaches this cell by a link.
    pub by_link: bool,
}

/// A cheapest path between two places of a node's front, through cells that rank below both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub number: u32,
    pub ends: [usize; 2],
    pub cost: i32,
}

impl Hierarchy {
    /// Replaces the last of the query's shortcuts by two lower ones, or by its cells.
    pub(super) fn unpack(
        &self,
        query: &mut Query,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<(), GridError> {
        let Some(shortcut) = query.packed.pop() else { return Ok(()) };
        let front = &self.nodes[shortcut.number as usize].front;
        let (ends @ [from, to], cost) = (shortcut.ends.map(|end| front[end]), shortcut.cost as u32);
        let next = query.path.iter().rev().nth(1).map(|stop| stop.cell);
        meter.spend(NODE);
        if let Some(bend) = moves.bend_between(ends, cost, next) {
            if !ends.contains(&bend) {
                push(&mut query.path, Stop { cell: bend, by_link: false })?;
            }
        } else if moves.link_cost(from, to) != Some(cost)
            && self.divide(shortcut, query, moves, meter)?
        {
            return Ok(());
        } else {
            return step_back(query, from, cost, moves);
        }
        push(&mut query.path, Stop { cell: from, by_link: false })
    }

    /// Unpacks a shortcut that passes through its node's box, and returns whether it does. If not, it is one move.
    fn divide(
        &self,
        shortcut: Shortcut,
        query: &mut Query,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<bool, GridError> {
        let Shortcut { number, ends: ends @ [from, to], cost } = shortcut;
        let Some(children) = self.dissection.part(number).children else {
            return self.cross_leaf(shortcut, query, moves, meter);
        };
        let node = &self.nodes[number as usize];
        let [first, second] = [node.row(Way::In, from), node.row(Way::Out, to)];
        let middle = find_sum(first, second, cost);
        meter.spend(NODE);
        // Where links are free, only the path with the lowest middle is sure not to go round in circles.
        if middle.is_none() || moves.cheapest_link() == 0 {
            for (side, number) in children.into_iter().enumerate() {
                let place = |end| node.place_in_child(side, &self.nodes[number as usize], end);
                if let [Some(from), Some(to)] = ends.map(place)
                    && self.divide(
                        Shortcut { number, ends: [from, to], cost },
                        query,
                        moves,
                        meter,
                    )?
                {
                    return Ok(true);
                }
            }
        }
        let Some(middle) = middle else { return Ok(false) };
        push(&mut query.packed, Shortcut { number, ends: [from, middle], cost: first[middle] })?;
        push(&mut query.packed, Shortcut { number, ends: [middle, to], cost: second[middle] })?;
        Ok(true)
    }

    /// Adds the cells of a shortcut if it passes through its leaf, and returns whether it does.
    fn cross_leaf(
        &self,
        Shortcut { number, ends: [from, mut to], cost }: Shortcut,
        query: &mut Query,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<bool, GridError> {
        let goal = Some((to, cost));
        let is_found =
            self.search_leaf((number, from, Way::Out), goal, &mut query.leaf, moves, meter)?;
        while is_found && to != from {
            let parent = usize::from(query.leaf.parents[to]);
            let cost = query.leaf.costs[to] - query.leaf.costs[parent];
            step_back(query, self.nodes[number as usize].front[parent], cost as u32, moves)?;
            to = parent;
        }
        Ok(is_found)
    }
}

/// Adds the cell from which one move of this `cost` leads to the path so far.
fn step_back(query: &mut Query, from: u32, cost: u32, moves: &dyn Moves) -> Result<(), GridError> {
    if let Some(last) = query.path.last_mut() {
        last.by_link = moves.link_cost(from, last.cell) == Some(cost);
    }
    push(&mut query.path, Stop { cell: from, by_link: false })
}
