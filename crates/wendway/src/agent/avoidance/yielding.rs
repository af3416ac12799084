//! Getting out of the way of an agent whose turn it is.
//!
//! The agent in the way claims the line to a [refuge](super::refuges), with the other's precedence, and so can
//! ask those in its own way to yield in their turn. Such a *chain* of agents gives way only to one of higher
//! precedence, so the highest always gets through.

use wendway_core::math;

use super::claims::Rival;
use super::refuges::{BERTH, Obstacle};
use super::scene::{Notice, Scene};
use super::turns::{SAMPLE_COST, SWAP_BITS, WEDGED};
use crate::AgentId;
use crate::agent::AgentContext;
use crate::agent::state::Turn;
use crate::agent::steering::Wish;
use crate::budget::Budget;
use crate::vector::Vector;

/// An agent is held up once it has got no nearer for this many patiences.
const LONGEST_STALL: f32 = 1.0;
/// The most swaps within swaps that may still succeed.
const MOST_SWAPS: u64 = 4;
/// An agent stays in its refuge while the other's line is within this many times the sum of their radii.
const WATCH: f64 = 2.5;

impl AgentContext<'_> {
    /// Asks the body at `blocker` to yield, if the agent, whose body is at `index`, has the right to pass.
    pub(super) fn clear_the_way(&mut self, scene: &mut Scene, index: usize, blocker: usize) {
        let (Some(own), Some(other)) =
            (scene.rival_at(index).filter(|it| it.is_going()), scene.presences.get(blocker))
        else {
            return;
        };
        let bodies = scene.crowd.bodies();
        let wish = |index: usize| Vector(bodies[index].preferred_velocity.map(f64::from));
        let (is_opposed, progress) =
            (wish(index).dot(wish(blocker)) < 0.0, self.state.avoidance.progress);
        let is_held_up = progress.stall > LONGEST_STALL;
        let should_yield = match scene.rival_at(blocker) {
            _ if scene.chain(own).any(|it| it.id == other.id) => false,
            Some(theirs) if matches!(theirs.turn, Turn::Waiting { .. }) => true,
            // Of two in one chain, the one that is in front should make room.
            Some(theirs) if scene.precedence(theirs) == scene.precedence(own) => {
                !theirs.is_going() || is_held_up
            }
            Some(theirs) if scene.precedence(theirs) > scene.precedence(own) => false,
            Some(theirs) if matches!(own.turn, Turn::Going { .. }) && theirs.is_going() => {
                is_opposed && is_held_up || progress.jam > 2.0 * WEDGED
            }
            Some(theirs) => is_opposed || is_held_up || !theirs.is_going(),
            None => is_opposed || wish(blocker) == Vector::default() || progress.jam > WEDGED,
        };
        if should_yield && !bodies[blocker].is_fixed {
            scene.notify(other.id, Notice::YieldTo(self.id));
        }
    }

    /// Yields to `rival`, unless there is room for `rival` to pass the agent where it stands.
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
        let avoidance = &self.state.avoidance;
        let is_on_its_way =
            avoidance.turn == (Turn::Yielding { rival }) && self.as_rival().is_going();
        // If the other has long got nowhere, the room here must be less than it seems.
        let jam = scene.index_of(rival).and_then(|index| scene.presences[index].jam).unwrap_or(0.0);
        let is_outside = other.turn == Turn::Going { is_inside: false };
        let is_jammed = jam > if is_outside { 2.0 * WEDGED } else { WEDGED }
            || other.claim.room == 0.0 && other.claim.caution > 0;
        // An agent that is next to where the other will stop needs at most a nudge.
        let end = other.end(&self.shared.routes).filter(|_| other.claim.is_final);
        let is_beyond_end = gap > 0.8 * self.contact_with(other)
            && end.is_some_and(|end| end.distance(here.position) < gap + self.tolerance());
        if !is_on_its_way
            && (is_jammed || !is_beyond_end)
            && avoidance.until_yield <= 0.0
            && (is_jammed
                || gap < BERTH * self.contact_with(other)
                    && self.room_to_pass(here, way, other.radius) < other.radius)
        {
            // An agent that is pressed from two sides must not run from each into the other.
            let pusher = match avoidance.turn {
                Turn::Yielding { rival } => scene.rival(rival).map(|it| (it.position, it.radius)),
                _ => None,
            };
            let is_touching =
                |it: &Obstacle| it.0.distance(here.position) < 1.5 * self.contact_with(other);
            self.yield_to(scene, rival, pusher.filter(is_touching), budget);
        }
    }

    /// Sets off for a refuge from `rival`, or else for a fork where the two can swap. The way to a refuge
    /// keeps out of any `obstacle`.
    pub(super) fn yield_to(
        &mut self,
        scene: &mut Scene,
        rival: AgentId,
        obstacle: Option<Obstacle>,
        budget: &mut Budget,
    ) {
        let Some(other) = scene.rival(rival).filter(|it| it.is_going()).cloned() else { return };
        let mut survey = core::mem::take(&mut scene.survey);
        let leader = scene.chain(&other).last().unwrap_or(&other);
        let (cutoff, precedence) = (self.cutoff_by(leader), leader.claim.precedence);
        // Two that keep telling each other to swap have no room to, unless one goes where there is no way back.
        survey.takes_one_way_steps = precedence % (1 << SWAP_BITS) >= MOST_SWAPS;
        let refuge = |cutoff, berth, survey: &mut _, budget: &mut _| {
            let place =
                self.find_refuge((scene, survey), &other, [obstacle, cutoff], berth, budget);
            place.map(|place| (Turn::Yielding { rival }, place))
        };
        // The longer the other has been held up, the less the near refuges can be trusted.
        let berth = BERTH
            + f64::from(other.stall - WEDGED).clamp(0.0, 8.0) / 4.0
            + f64::from(other.claim.caution);
        // A refuge that the leader will shut is better than none. The two swap when the agent comes back.
        let is_swapping = leader.turn == Turn::Leaving;
        let found = refuge(cutoff, berth, &mut survey, budget)
            .or_else(|| is_swapping.then(|| refuge(None, BERTH, &mut survey, budget))?)
            .or_else(|| Some((Turn::Leaving, self.find_fork(&mut survey, &other, berth, budget)?)))
            .or_else(|| refuge(None, BERTH, &mut survey, budget));
        if let Some((turn, place)) = found {
            survey.trace(place, &mut self.shared.draft);
            let is_leaving = turn == Turn::Leaving;
            self.claim_draft(turn, 0.0, [0, u32::MAX]);
            let avoidance = &mut self.state.avoidance;
            avoidance.claim.precedence = precedence.saturating_add(1);
            (avoidance.claim.is_final, avoidance.progress.stall) = (is_leaving, 0.0);
            avoidance.claim.caution = if is_leaving { other.claim.caution } else { 0 };
            if is_leaving {
                avoidance.until_yield = LONGEST_STALL;
                scene.notify(rival, Notice::YieldTo(self.id));
            }
        } else {
            self.state.avoidance.until_yield = LONGEST_STALL;
        }
        scene.survey = survey;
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
                let braking = math::sqrt(f64::from(self.options.acceleration) * way.length());
                let speed = f64::from(self.options.speed).min(way.length() / seconds).min(braking);
                return Wish { velocity: way.direction() * speed, room: f64::INFINITY };
            }
            self.state.avoidance.claim.passed += 1;
        }
        Wish::default()
    }

    /// Ends the yielding or leaving once there is no more need for it, or looks for another refuge. The body
    /// at `blocker` is in the agent's way.
    pub(super) fn go_on_yielding(
        &mut self,
        scene: &mut Scene,
        blocker: Option<usize>,
        budget: &mut Budget,
    ) {
        let (own, progress) = (self.as_rival(), self.state.avoidance.progress);
        let is_done = match own.turn {
            Turn::Yielding { rival } => {
                let is_needed = self.is_still_in_the_way(scene, &own);
                if is_needed
                    && own.is_going()
                    && progress.jam.min(progress.stall) > 2.0 * LONGEST_STALL
                    && budget.left() > 0
                {
                    let obstacle = blocker.map(|it| scene.obstacle(it, &self.map.map));
                    self.yield_to(scene, rival, obstacle, budget);
                    self.state.avoidance.progress.stall = 0.0;
                }
                !is_needed
            }
            _ => !own.is_going() || progress.stall > 4.0 * LONGEST_STALL,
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

    /// Whether the agent must stay aside. A whole chain does until its leader has passed the agent that yields
    /// directly to the leader.
    fn is_still_in_the_way(&self, scene: &Scene, own: &Rival) -> bool {
        let last_two = scene.chain(own).fold((own, own), |(_, before), next| (before, next));
        let (first, leader) = last_two;
        let routes = &self.shared.routes;
        let mouth = routes.get(&first.claim.route, first.claim.route.len().saturating_sub(2));
        let is_near = |position| {
            leader.gap_to(position, routes)
                < WATCH * self.contact_with(leader) + self.map.map.cell_width
        };
        leader.is_going()
            && !matches!(leader.turn, Turn::Yielding { .. })
            && (is_near(first.position) || mouth.is_some_and(|it| is_near(it.spot.position)))
    }
}
