//! Getting out of a narrow passage, or into a niche of it, for an agent whose turn it is.
//!
//! The agent in the way walks on ahead along the other's claim, until it finds room to stand aside. If the claim
//! ends in a dead end, the two swap roles: the one inside leaves, and the other yields to that.

use alloc::vec::Vec;

use super::claims::{MOST_SAMPLES, Rival, SLACK, Sample};
use super::scene::{Notice, Scene};
use super::turns::{SAMPLE_COST, WEDGED};
use crate::AgentId;
use crate::agent::state::Turn;
use crate::agent::steering::Wish;
use crate::agent::{AgentContext, AgentStatus};
use crate::budget::Budget;
use crate::ground::{Spot, Stop};
use crate::vector::Vector;

/// A refuge is this many times the sum of the two radii from the other's line.
const BERTH: f64 = 1.1;
/// An agent gives up a refuge that it has got no nearer to for this many patiences.
const LONGEST_STALL: f32 = 1.0;
/// The most steps, each as long as two bodies are wide, in which an agent feels its way out of a passage.
const MOST_STRIDES: usize = 64;

impl AgentContext<'_> {
    /// Asks the body at `blocker` to yield, if the agent, whose body is at `index`, has the right to pass.
    pub(super) fn clear_the_way(&mut self, scene: &mut Scene, index: usize, blocker: usize) {
        let (Some(own), Some(other)) =
            (scene.rival_at(index).filter(|it| it.is_going()), scene.presences.get(blocker))
        else {
            return;
        };
        let leader = if let Turn::Yielding { rival } = own.turn { rival } else { self.id };
        let bodies = scene.crowd.bodies();
        let wish = |index: usize| Vector(bodies[index].preferred_velocity.map(f64::from));
        let is_opposed = wish(index).dot(wish(blocker)) < 0.0;
        let progress = self.state.avoidance.progress;
        let is_deadlocked = (is_opposed && progress.stall > LONGEST_STALL
            || progress.jam > 2.0 * WEDGED)
            && bodies[index].rank > bodies[blocker].rank;
        let should_yield = match scene.rival_at(blocker) {
            Some(theirs) if theirs.is_going() => {
                is_deadlocked && theirs.turn != Turn::Yielding { rival: leader }
            }
            // One that has found a refuge is pushed deeper into it by those that follow.
            Some(theirs) if theirs.turn == (Turn::Yielding { rival: leader }) => leader == self.id,
            _ => {
                is_opposed
                    || wish(blocker) == Vector::default()
                    || self.state.avoidance.progress.jam > WEDGED
            }
        };
        if should_yield && other.id != leader && !bodies[blocker].is_fixed {
            scene.notify(other.id, Notice::YieldTo(leader));
        }
    }

    /// Yields to `rival`, unless that could pass the agent where it stands.
    pub(super) fn yield_if_in_the_way(
        &mut self,
        scene: &mut Scene,
        rival: AgentId,
        budget: &mut Budget,
    ) {
        let (here, Some(other)) = (self.state.body.spot, scene.rival(rival)) else { return };
        let (leg, gap) = other.nearest_leg(here.position, &self.shared.routes);
        let way = other.legs(&self.shared.routes).nth(leg).unwrap_or_default().1.direction();
        budget.spend(SAMPLE_COST);
        let is_on_its_way =
            self.state.avoidance.turn == (Turn::Yielding { rival }) && self.as_rival().is_going();
        let contact = f64::from(self.options.radius + other.radius);
        // If the other has long got nowhere, the room here must be less than it seems.
        let jam = scene.index_of(rival).and_then(|index| scene.presences[index].jam).unwrap_or(0.0);
        let is_jammed =
            jam > WEDGED && matches!(other.turn, Turn::Going { is_inside: true } | Turn::Leaving);
        if !is_on_its_way
            && gap < BERTH * contact
            && (is_jammed || self.room_to_pass(here, way, other.radius) < other.radius)
        {
            self.yield_to(scene, rival, 0.0, budget);
        }
    }

    /// Sets off for the first refuge along the claim of `rival` that is at least `least` away.
    pub(super) fn yield_to(
        &mut self,
        scene: &mut Scene,
        rival: AgentId,
        least: f64,
        budget: &mut Budget,
    ) {
        let Some(other) = scene.rival(rival).filter(|it| it.is_going()).cloned() else { return };
        let (routes, here) = (&self.shared.routes, self.state.body.spot);
        // The longer the other has been held up, the less the near refuges can be trusted.
        let least = least
            .max(f64::from((other.stall - WEDGED).min(8.0) * (self.options.radius + other.radius)));
        let next = other.claim.passed as usize + other.nearest_leg(here.position, routes).0;
        let onwards = routes.iter_from(&other.claim.route, next).take_while(|stop| !stop.by_link);
        let mut line = core::mem::take(&mut self.shared.draft);
        line.clear();
        line.push(here.into());
        let is_found = self.trace_line(onwards, &mut line, budget, |sample| {
            (sample.distance >= least).then(|| self.refuge_beside(sample, &other))?
        });
        // Two that keep pushing each other off their places are in the wrong order, and must change it outside.
        let must_swap = self.state.avoidance.shoves % 3 == 2
            && self.has_home()
            && matches!(other.turn, Turn::Going { .. });
        let turn = if must_swap && self.trace_way_out(&other, next, &mut line, budget) {
            Some(Turn::Leaving)
        } else if is_found {
            Some(Turn::Yielding { rival })
        } else {
            self.way_out_of_lane(&other, next, &mut line, budget)
        };
        self.shared.draft = line;
        if let Some(turn) = turn {
            self.claim_draft(turn, 0.0, [0, u32::MAX]);
            self.state.avoidance.progress.stall = 0.0;
        }
        if turn == Some(Turn::Leaving) {
            scene.notify(rival, Notice::YieldTo(self.id));
        }
    }

    /// Decides what to do when `line`, which follows the claim of `other` from its stop numbered `next`, has
    /// ended with no refuge. The agent either stands just beyond that end, or leaves the way that `other` came.
    /// `line` is changed to suit.
    fn way_out_of_lane(
        &self,
        other: &Rival,
        next: usize,
        line: &mut Vec<Stop>,
        budget: &mut Budget,
    ) -> Option<Turn> {
        let routes = &self.shared.routes;
        let can_stand_beyond = self.refuge_beyond(other, line);
        let yielding = can_stand_beyond.then_some(Turn::Yielding { rival: other.id });
        // Beyond the end, an agent whose own place is nearer would be shut out of that place.
        let (home, end) = (self.state.course.end, line.last()?.spot.position);
        let is_on_the_way = other.nearest_leg(home, routes).1 < other.radius.into()
            || home.distance(other.position) < home.distance(end);
        if !matches!(other.turn, Turn::Going { .. })
            || can_stand_beyond && !(self.has_home() && is_on_the_way)
        {
            return yielding;
        }
        if self.trace_way_out(other, next, line, budget) { Some(Turn::Leaving) } else { yielding }
    }

    /// Whether the agent has arrived somewhere, and will go back there.
    fn has_home(&self) -> bool {
        self.state.order.status == AgentStatus::Arrived || self.state.order.is_returning
    }

    /// Replaces `line` with one that leads back along the claim of `other` from its stop numbered `next`, and on to
    /// a wide place. Returns whether there is one; if not, `line` is unchanged.
    fn trace_way_out(
        &self,
        other: &Rival,
        next: usize,
        line: &mut Vec<Stop>,
        budget: &mut Budget,
    ) -> bool {
        let (routes, forwards) = (&self.shared.routes, line.len());
        line.push(self.state.body.spot.into());
        let back = (0..next).rev().filter_map(|number| routes.get(&other.claim.route, number));
        self.trace_line(back.map(|stop| stop.spot.into()), line, budget, |_| None);
        let is_found = self.follow_lane(line, other.radius, budget);
        line.drain(if is_found { 0..forwards } else { forwards..line.len() });
        is_found
    }

    /// Extends `line` along the passage that it ends in, until a body of `radius` could pass the agent and a
    /// little further. Returns whether it came to such a place.
    fn follow_lane(&self, line: &mut Vec<Stop>, radius: f32, budget: &mut Budget) -> bool {
        let (own, up, enough) = (self.options.radius, self.map.map.up(), SLACK * radius);
        let (Some(mut spot), stride) = (line.last().map(|stop| stop.spot), f64::from(own + radius))
        else {
            return false;
        };
        let before =
            line.iter().rev().map(|stop| self.horizontal_offset(stop.spot.position, spot.position));
        let (mut way, mut wide_strides) =
            ({ before }.find(|way| way.length() > stride / 2.0).unwrap_or_default().direction(), 0);
        for _ in 0..MOST_STRIDES {
            budget.spend(4 * SAMPLE_COST);
            wide_strides =
                if self.room_to_pass(spot, way, enough) >= enough { wide_strides + 1 } else { 0 };
            let left = way.left(up);
            let ways = [0.0, 0.15, -0.15, 0.4, -0.4, 1.0, -1.0, 2.5, -2.5, 1e3, -1e3]
                .map(|turn| (way + left * turn).direction());
            let runs = ways
                .into_iter()
                .map(|way| (way, self.ground.free_run(spot, way, 4.0 * stride, own)));
            let best = runs
                .reduce(|best, next| if next.1 > best.1 + self.tolerance() { next } else { best });
            let Some(best) = best.filter(|best| best.1 > stride / 2.0 && wide_strides < 3) else {
                break;
            };
            (way, spot) = (best.0, self.ground.shift(spot, best.0 * best.1.min(stride), spot));
            line.push(spot.into());
        }
        wide_strides > 0
    }

    /// Adds to `line` the agent's own spots along `stops`, until `refuge` gives a place to end at instead. Returns
    /// whether it did.
    fn trace_line(
        &self,
        stops: impl Iterator<Item = Stop>,
        line: &mut Vec<Stop>,
        budget: &mut Budget,
        refuge: impl Fn(Sample) -> Option<Spot>,
    ) -> bool {
        let (spacing, mut last) = (self.sample_spacing(), None::<Sample>);
        for sample in self.samples(stops, spacing, 1e-3 * spacing).take(MOST_SAMPLES as usize) {
            budget.spend(2 * SAMPLE_COST);
            line.extend(
                last.replace(sample)
                    .filter(|last| last.passed < sample.passed)
                    .map(|last| Stop::from(last.spot)),
            );
            if let Some(refuge) = refuge(sample) {
                line.extend([sample.spot, refuge].map(Stop::from));
                return true;
            }
        }
        line.extend(last.map(|last| Stop::from(last.spot)));
        false
    }

    /// A place beside a sample where `other` could pass the agent.
    fn refuge_beside(&self, Sample { spot, way, .. }: Sample, other: &Rival) -> Option<Spot> {
        let left = way.left(self.map.map.up());
        let is_flying = self.map.map.rise == Vector::default();
        let sides = [left * -1.0, left, way.cross(left), left.cross(way)]
            .into_iter()
            .take(if is_flying { 4 } else { 2 });
        let is_wide = || self.room_to_pass(spot, way, SLACK * other.radius) >= SLACK * other.radius;
        let (refuge, gap) = self.furthest_from(other, spot, sides)?;
        let contact = f64::from(self.options.radius + other.radius);
        (gap >= BERTH * contact || gap > contact / 2.0 && is_wide()).then_some(refuge)
    }

    /// Extends `line`, which reaches the end of the claim of `other`, to a place clear of that end if there is one.
    fn refuge_beyond(&self, other: &Rival, line: &mut Vec<Stop>) -> bool {
        let (Some(end), Some((_, way))) =
            (line.last().map(|stop| stop.spot), other.legs(&self.shared.routes).last())
        else {
            return false;
        };
        let (way, up) = (way.across(self.map.map.rise).direction(), self.map.map.up());
        let found =
            self.furthest_from(other, end, [way, way.left(up), way.left(up) * -1.0].into_iter());
        let refuge = found.filter(|found| found.1 >= f64::from(self.options.radius + other.radius));
        line.extend(refuge.map(|found| Stop::from(found.0)));
        refuge.is_some()
    }

    /// Of the places a short walk from `spot` in these directions, the furthest from the line of `other`, and
    /// that distance.
    fn furthest_from(
        &self,
        other: &Rival,
        spot: Spot,
        directions: impl Iterator<Item = Vector>,
    ) -> Option<(Spot, f64)> {
        let (radius, reach) =
            (self.options.radius, 2.0 * f64::from(self.options.radius + other.radius));
        let places = directions.map(|way| {
            let place =
                self.ground.shift(spot, way * self.ground.free_run(spot, way, reach, radius), spot);
            let place = self.ground.keep_clear(place, radius);
            (place, other.nearest_leg(place.position, &self.shared.routes).1)
        });
        places.reduce(|best, next| if next.1 > best.1 + self.tolerance() { next } else { best })
    }

    /// How the agent would move along its claim, as it yields or leaves.
    pub(super) fn wish_along_claim(&mut self, seconds: f64) -> Wish {
        let near = f64::from(self.options.radius) / 2.0;
        while let Some(stop) = self
            .shared
            .routes
            .get(&self.state.avoidance.claim.route, self.state.avoidance.claim.passed as usize)
        {
            let way = self.horizontal_offset(self.state.body.spot.position, stop.spot.position);
            let next = self.shared.routes.get(
                &self.state.avoidance.claim.route,
                self.state.avoidance.claim.passed as usize + 1,
            );
            let sees_next = || {
                next.is_some_and(|next| {
                    self.distance_to(next.spot) < 8.0 * near
                        && self.reaches(self.state.body.spot, next.spot)
                })
            };
            if way.length() > near && !sees_next() {
                let braking = libm::sqrt(f64::from(self.options.acceleration) * way.length());
                let speed = f64::from(self.options.speed).min(way.length() / seconds).min(braking);
                return Wish { velocity: way.direction() * speed, room: f64::INFINITY };
            }
            self.state.avoidance.claim.passed += 1;
        }
        Wish::default()
    }

    /// Ends the yielding or leaving once there is no more need for it, or looks for another refuge.
    pub(super) fn go_on_yielding(&mut self, scene: &mut Scene, budget: &mut Budget) {
        let (own, stall) = (self.as_rival(), self.state.avoidance.progress.stall);
        let is_done = match own.turn {
            Turn::Yielding { rival } => {
                let leader = scene
                    .rival(rival)
                    .filter(|it| it.is_going() && !matches!(it.turn, Turn::Yielding { .. }));
                let contact = f64::from(own.radius + leader.map_or(0.0, |it| it.radius));
                let is_coming = leader.is_some_and(|it| {
                    it.nearest_leg(own.position, &self.shared.routes).1 < 2.5 * contact
                });
                if is_coming && own.is_going() && stall > LONGEST_STALL && budget.left() > 0 {
                    let jam = self.state.avoidance.progress.jam;
                    self.yield_to(scene, rival, f64::from(1.5 + jam) * contact, budget);
                    self.state.avoidance.progress.stall = 0.0;
                }
                !is_coming
            }
            _ => !own.is_going() || stall > 4.0 * LONGEST_STALL,
        };
        if is_done {
            self.end_turn();
            self.state.avoidance.calm = 0.0;
            // The agent may be far from its route now, or nearer to its destination by another way.
            if self.state.course.is_exact || !self.state.course.is_complete {
                self.state.avoidance.progress.best = None;
            } else {
                self.state.need_new_path();
            }
        }
    }
}
