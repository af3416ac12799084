//! Finding the nodes at which a flood meets itself, having gone both ways round something.
//!
//! The flood reaches a node from its parent. Another neighbour that the flood reached no later is on the parent's *side* if a few
//! steps lead to it from the parent, past the node and over nodes that were reached no later. If none do, something is between them.

use core::iter::successors;

use super::{LOOKUP_PRICE, Measure, NodeFlood};
use crate::flood::Way;

/// The most nodes that are kept of a side. A side with more is taken to hold every neighbour.
const MOST_NEAR: usize = 96;

/// A breadth-first search of a parent's side, which goes on only as far as each question needs.
struct Side {
    /// The first `count` are the nodes found so far, each with its number of steps from the parent.
    near: [(u32, u8); MOST_NEAR],
    count: usize,
    /// How many of those have been expanded.
    expanded: usize,
}

impl Side {
    fn of(parent: u32) -> Self {
        Self { near: [(parent, 0); MOST_NEAR], count: 1, expanded: 0 }
    }

    fn has(&self, node: u32) -> bool {
        self.count == MOST_NEAR || self.near[..self.count].iter().any(|near| near.0 == node)
    }

    fn add(&mut self, node: u32, steps: u8) {
        if !self.has(node) {
            self.near[self.count] = (node, steps);
            self.count += 1;
        }
    }

    /// The next node to expand and its steps, if it is fewer than `most_steps` from the parent.
    fn take_next(&mut self, most_steps: u8) -> Option<(u32, u8)> {
        let next = *self.near[self.expanded..self.count].first().filter(|it| it.1 < most_steps)?;
        self.expanded += 1;
        Some(next)
    }
}

impl<C: Measure> NodeFlood<'_, C> {
    /// Whether the flood, which reached `node` from `parent` at this `cost`, had by then come from the same source to a
    /// neighbour on another side. Adds its work to `ticks`.
    pub(super) fn is_meeting(&self, [parent, node]: [u32; 2], cost: f64, ticks: &mut u64) -> bool {
        let (mut side, mut is_found, mut more_ticks) = (Side::of(parent), false, 0);
        *ticks += self.visit_earlier(node, (node, cost), &mut |neighbour| {
            while !side.has(neighbour)
                && let Some((from, steps)) = side.take_next(self.nodes.longest_bypass())
            {
                let add = &mut |other| side.add(other, steps + 1);
                more_ticks += self.visit_earlier(from, (node, cost), add);
            }
            is_found = is_found
                || !side.has(neighbour) && self.share_source([parent, neighbour], &mut more_ticks);
        });
        *ticks += more_ticks;
        is_found
    }

    /// Visits the neighbours of `from` that the flood reached no later than it reached `node` at this `cost`, and not by
    /// way of that node. Returns the ticks of work.
    fn visit_earlier(
        &self,
        from: u32,
        (node, cost): (u32, f64),
        visit: &mut dyn FnMut(u32),
    ) -> u64 {
        let mut lookups = 0;
        let ticks = self.nodes.visit_edges(from, Way::Out, &mut |other, _| {
            lookups += 1;
            if let Ok(Some((its_cost, its_parent))) = self.settled(other)
                && its_cost <= cost
                && other != node
                && its_parent != Some(node)
            {
                visit(other);
            }
        });
        ticks + lookups * LOOKUP_PRICE
    }

    fn share_source(&self, nodes: [u32; 2], ticks: &mut u64) -> bool {
        if self.memory.source_count == 1 {
            return true;
        }
        let [first, second] = nodes.map(|node| {
            let way = successors(Some(node), |&node| self.settled(node).ok()??.1);
            way.inspect(|_| *ticks += LOOKUP_PRICE).last()
        });
        first == second
    }
}
