//! A breadth-first flood over the ground near an agent, on any kind of map.
//!
//! An agent of one cell steps from cell to cell. Any other takes strides in eight directions and slides along
//! walls, which leads it into the narrowest opening.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use crate::agent::AgentContext;
use crate::budget::Budget;
use crate::ground::{Spot, Stop};
use crate::vector::Vector;

/// The most places in one survey.
const MOST_PLACES: usize = 512;
/// The units of work that it takes to try one step.
const STEP_COST: u32 = 3;
/// Two places that strides lead to are one if they are within about this part of a stride.
const RESOLUTION: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub spot: Spot,
    /// The number of the place that this one was reached from. The first place is its own parent.
    pub parent: usize,
    /// The number of steps from the first place.
    pub depth: u32,
}

/// The places that a flood has reached, in that order. It is scratch.
#[derive(Debug, Default)]
pub(super) struct Survey {
    pub places: Vec<Place>,
    /// Whether the next flood may go over ledges and through one-way gates.
    pub takes_one_way_steps: bool,
    seen: HashSet<[i64; 3], FixedState>,
}

impl Survey {
    /// Makes room for any survey, and returns whether there was enough memory.
    pub fn reserve(&mut self) -> bool {
        self.places.try_reserve(MOST_PLACES.saturating_sub(self.places.len())).is_ok()
            && self.seen.try_reserve(MOST_PLACES.saturating_sub(self.seen.len())).is_ok()
    }

    /// The places on the way from the one of this `number` back to the first, both included.
    pub fn way_back(&self, number: usize) -> impl Iterator<Item = &Place> {
        let parent = |place: &&Place| (place.depth > 0).then(|| &self.places[place.parent]);
        core::iter::successors(Some(&self.places[number]), parent)
    }

    /// The last place that the ways to two places share.
    pub fn fork(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (a.min(b), self.places[a.max(b)].parent);
        }
        a
    }

    /// Puts in `line` the way to the place of this `number`, without the places where it goes straight on.
    pub fn trace(&self, number: usize, line: &mut Vec<Stop>) {
        line.clear();
        for place in self.way_back(number) {
            if let [.., before, last] = line[..] {
                let [a, b, c] = [before.spot, last.spot, place.spot].map(|spot| spot.position);
                let turn = Vector::between(a, b).direction().dot(Vector::between(b, c).direction());
                line.truncate(line.len() - usize::from(turn > 0.999));
            }
            line.push(place.spot.into());
        }
        line.reverse();
    }
}

impl AgentContext<'_> {
    /// Floods out from the agent, by the steps that `allows` accepts. `pick` is called
    /// after each new place, and ends the flood by giving an answer.
    pub(super) fn survey<T>(
        &self,
        survey: &mut Survey,
        budget: &mut Budget,
        allows: &dyn Fn(Spot, Spot) -> bool,
        pick: &mut dyn FnMut(&Survey) -> Option<T>,
    ) -> Option<T> {
        survey.places.clear();
        survey.seen.clear();
        survey.places.push(Place { spot: self.state.body.spot, parent: 0, depth: 0 });
        let (mut parent, mut answer) = (0, None);
        while let Some(&Place { spot, depth, .. }) = survey.places.get(parent) {
            // A drop may be deeper than a step can climb.
            let rings: &[u32] = if survey.takes_one_way_steps { &[1, 0, 2, 3] } else { &[1, 0] };
            self.visit_steps(spot, rings, &mut |next, key| {
                let is_wanted = answer.is_none() && survey.places.len() < MOST_PLACES;
                if !is_wanted || survey.seen.contains(&key) {
                    return;
                }
                budget.spend(STEP_COST);
                let can_return = || survey.takes_one_way_steps || self.can_step(next, spot, false);
                if self.can_step(spot, next, depth == 0 && !survey.takes_one_way_steps)
                    && can_return()
                    && allows(spot, next)
                {
                    survey.seen.insert(key);
                    survey.places.push(Place { spot: next, parent, depth: depth + 1 });
                    answer = pick(survey);
                }
            });
            budget.spend(4 * STEP_COST);
            if answer.is_some() || survey.places.len() == MOST_PLACES {
                break;
            }
            parent += 1;
        }
        answer
    }

    fn steps_by_cells(&self) -> bool {
        self.map.map.is_grid() && self.options.path.size == 1
    }

    /// Only the first step starts away from a cell's centre, and so may graze a corner.
    fn can_step(&self, from: Spot, to: Spot, is_first: bool) -> bool {
        let has_room =
            || from.node == to.node || self.ground.has_room(from, to, 0.9 * self.options.radius);
        !self.steps_by_cells() || self.ground.sees(from, to) && (!is_first || has_room())
    }

    /// Visits the spots that a step from `spot` may lead to, each with a key that tells it from others. Cells
    /// are taken from these `rings`. The agent's own, ring 0, follows ring 1 so that no way goes back to its
    /// centre without need.
    fn visit_steps(&self, spot: Spot, rings: &[u32], visit: &mut dyn FnMut(Spot, [i64; 3])) {
        if self.steps_by_cells() {
            let mut visit = |next: Spot| visit(next, [next.node.into(), 0, 0]);
            return rings
                .iter()
                .for_each(|&ring| _ = self.ground.visit_ring(spot.position, ring, &mut visit));
        }
        let (radius, up) = (self.options.radius, self.map.map.up());
        let (stride, across) = (f64::from(radius), up.left(up));
        for (x, y) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
            let way = (across * x.into() + up.cross(across) * y.into()) * stride;
            let next = self.ground.keep_clear(self.ground.shift(spot, way, spot), radius);
            let offset = Vector::between(self.state.body.spot.position, next.position);
            visit(next, offset.0.map(|part| libm::round(part / (RESOLUTION * stride)) as i64));
        }
    }
}
