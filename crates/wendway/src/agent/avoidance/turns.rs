//! Taking turns in passages that have room for only one way at a time, and at links.
//!
//! An agent that nears one asks to go through. It may, unless its line conflicts with that of an agent that is
//! going through, or of one that has waited too long. Otherwise it waits outside, and steps aside for others.
//!
//! Times are in *patiences*: the time in which an agent expects to make headway, usually a second.

use super::claims::{Rival, Stretch};
use super::scene::{Notice, Scene};
use crate::AgentId;
use crate::agent::AgentContext;
use crate::agent::state::{Restraint, Turn};
use crate::agent::steering::Wish;
use crate::budget::Budget;
use crate::ground::Stop;

/// An agent asks for its turn this many diameters before a passage, besides its braking distance.
const APPROACH: f64 = 3.0;
/// An agent that is behind one that waits asks from this many times as far.
const BACK_OF_QUEUE: f64 = 5.0;
/// A passage changes direction once an agent has waited for this many times as long as it takes to walk
/// through, and for this many of its patiences.
const LONGEST_WAIT: [f64; 2] = [1.5, 4.0];
/// A waiting agent asks again this often, in patiences, even if nothing seems to have changed.
const REQUEST_INTERVAL: f32 = 1.0;
/// An agent that has not entered loses its turn after getting nowhere for this many patiences, or twice as
/// many in a crowd.
const LONGEST_DAWDLE: f32 = 3.0;
/// An agent that another has held up for this many patiences claims the way ahead, however wide that seems. The
/// other may be in a corner, from where it cannot be pushed aside.
pub(super) const WEDGED: f32 = 1.5;
/// A claim's precedence has this many low bits for counting the swaps that are nested in its chain.
pub(super) const SWAP_BITS: u32 = 8;
/// The patiences of going to and fro after which an agent raises its claim's [caution](crate::agent::state::Claim::caution).
/// That runs through [`CAUTIONS`] values in a cycle, which breaks any loop that the agents' moves have fallen into.
const FAILED_TRY: f32 = 10.0;
const CAUTIONS: u32 = 4;
/// The units of work for one sample of a route.
pub(super) const SAMPLE_COST: u32 = 6;
/// Comparing a claim with this many others costs a unit.
const RIVALS_PER_UNIT: usize = 8;

impl AgentContext<'_> {
    /// The agent's wish, given its turn, in place of `wish` for its route.
    pub(super) fn wish_in_turn(&mut self, wish: Wish, seconds: f64) -> Wish {
        let wish = match self.state.avoidance.turn {
            Turn::Free | Turn::Going { .. } => wish,
            Turn::Waiting { .. } => Wish::default(),
            Turn::Yielding { .. } | Turn::Leaving => self.wish_along_claim(seconds),
        };
        let side = match core::mem::take(&mut self.state.avoidance.restraint) {
            Restraint::None => return wish,
            // With no wish at all, the agent would count as idle and be pushed aside.
            Restraint::Halt => return Wish { velocity: wish.velocity * 0.01, ..wish },
            Restraint::BackLeft => 1.0,
            Restraint::BackRight => -1.0,
        };
        let aside = wish.velocity.left(self.map.map.up()) * (side * wish.velocity.length());
        Wish { velocity: (aside - wish.velocity) * 0.4, ..wish }
    }

    /// Asks for, keeps or gives up the agent's turn. Its body is at `index`, and that at `blocker` is in its way.
    #[inline]
    pub(super) fn take_turns(
        &mut self,
        scene: &mut Scene,
        index: usize,
        blocker: Option<usize>,
        budget: &mut Budget,
    ) {
        let is_walking = !self.state.course.route.is_empty();
        if self.state.avoidance.until_yield > 0.0 {
            self.state.avoidance.until_yield -= (scene.seconds / self.patience()) as f32;
        }
        let is_free = self.state.avoidance.turn == Turn::Free;
        let approach = self.approach();
        let is_in_the_open = f64::from(self.state.pursuit.open)
            > approach + 2.0 * f64::from(scene.largest_radius)
            && self.state.course.route.len() < 2;
        if is_free && (!is_walking || is_in_the_open && blocker.is_none()) || self.is_on_waypoints()
        {
            return;
        }
        self.state.avoidance.until_request -= (scene.seconds / self.patience()) as f32;
        // An agent that goes to and fro may be shoving another into a dead end each time.
        let is_wedged = (self.state.avoidance.progress.jam > WEDGED
            || self.is_going_round_in_circles())
            && !matches!(self.state.avoidance.turn, Turn::Waiting { .. })
            && blocker.is_some_and(|blocker| !scene.crowd.bodies()[blocker].is_fixed);
        let distance = match self.state.avoidance.turn {
            Turn::Yielding { .. } | Turn::Leaving => {
                self.go_on_yielding(scene, blocker, budget);
                None
            }
            _ if !is_walking && !self.state.is_planning() => {
                self.end_turn();
                None
            }
            _ if !is_walking => None,
            _ if is_wedged && self.state.avoidance.until_request <= 0.0 => Some(approach),
            Turn::Free if blocker.is_some_and(|it| self.is_behind_queue(scene, it)) => {
                Some(BACK_OF_QUEUE * approach)
            }
            Turn::Free => (!is_in_the_open && self.nears_narrow(approach, scene.largest_radius))
                .then_some(approach),
            Turn::Waiting { since, rival, was_waiting } => self
                .should_ask_again(scene, since, rival, was_waiting)
                .then_some(BACK_OF_QUEUE * approach),
            Turn::Going { .. } => self.go_through(scene).then_some(BACK_OF_QUEUE * approach),
        };
        match distance {
            Some(distance) if budget.left() > 0 => {
                self.request_turn(scene, distance, is_wedged, budget)
            }
            Some(_) => self.state.avoidance.is_route_new = true,
            None => {}
        }
        self.publish_claim(scene, index);
        if let Some(blocker) = blocker {
            self.state.avoidance.restraint = self.restraint(scene, index, blocker);
            self.clear_the_way(scene, index, blocker);
        }
    }

    fn is_going_round_in_circles(&self) -> bool {
        self.state.avoidance.progress.futility > 4.0 * FAILED_TRY || self.state.avoidance.shoves > 3
    }

    /// How often the agent has gone to and fro without getting to its place, or without keeping it.
    #[inline]
    fn failed_tries(&self) -> u32 {
        let avoidance = &self.state.avoidance;
        (avoidance.progress.futility / FAILED_TRY + f32::from(avoidance.shoves / 2)) as u32
    }

    /// How far from a passage the agent asks for its turn.
    #[inline]
    fn approach(&self) -> f64 {
        let (speed, options) = (f64::from(self.options.speed), self.options);
        let diameter = 2.0 * f64::from(options.radius);
        APPROACH * diameter
            + (speed * speed / (2.0 * f64::from(options.acceleration))).min(16.0 * diameter)
    }

    fn is_behind_queue(&self, scene: &Scene, blocker: usize) -> bool {
        self.state.avoidance.until_request <= 0.0
            && scene
                .rival_at(blocker)
                .is_some_and(|rival| matches!(rival.turn, Turn::Waiting { .. }))
    }

    /// Whether a narrow place has come within `distance` along the route, or the agent has been pushed into one.
    fn nears_narrow(&mut self, distance: f64, largest: f32) -> bool {
        let (spacing, avoidance) = (self.sample_spacing(), &mut self.state.avoidance);
        if avoidance.until_probe > 0.0 && !avoidance.is_route_new {
            return false;
        }
        avoidance.until_probe = 0.75 * spacing as f32;
        let is_new = core::mem::take(&mut avoidance.is_route_new);
        let is_open = f64::from(self.state.pursuit.open) > distance + 2.0 * f64::from(largest);
        let stops = || self.shared.routes.iter(&self.state.course.route).take(16);
        let mut near =
            self.samples(stops(), spacing, 1e-3 * spacing).take(if is_new { 64 } else { 1 });
        let is_narrow = |sample| self.narrowness(sample, largest).is_some();
        if is_open {
            return self
                .next_link()
                .is_some_and(|[start, _]| self.distance_to(start.spot) < distance);
        }
        near.by_ref().take_while(|sample| sample.distance < distance).any(is_narrow)
            || self.samples(stops(), spacing, distance).take(1).any(is_narrow)
    }

    /// Follows the agent's way along its claim. Returns whether the claim must be made afresh.
    fn go_through(&mut self, scene: &Scene) -> bool {
        let (here, claim) = (self.state.body.spot, &self.state.avoidance.claim);
        let mut stops =
            self.shared.routes.iter_from(&claim.route, (claim.passed as usize).saturating_sub(1));
        let mut from = stops.next().map_or(here.position, |stop| stop.spot.position);
        let is_behind = |stop: &Stop| {
            let (start, end) =
                (core::mem::replace(&mut from, stop.spot.position), stop.spot.position);
            let [gone, left] =
                [start, end].map(|point| self.horizontal_distance(point, here.position));
            let is_abreast =
                self.horizontal_offset(end, here.position).dot(self.horizontal_offset(start, end))
                    > 0.0;
            if stop.by_link {
                left < gone
            } else {
                is_abreast || left < 2.0 * f64::from(self.options.radius)
            }
        };
        let passed = claim.passed + stops.take_while(is_behind).count() as u32;
        // A claim that reaches the end of the route holds until the agent is there.
        let end = self.shared.routes.get(&claim.route, claim.route.len().saturating_sub(1));
        let is_held = end.is_some_and(|end| {
            end.spot.position.distance(self.state.course.end) < self.options.radius.into()
        });
        self.state.avoidance.claim.passed =
            passed.min(claim.route.len() as u32 - u32::from(is_held));
        let avoidance = &self.state.avoidance;
        let is_outside = avoidance.turn == Turn::Going { is_inside: false };
        let longest = if avoidance.is_crowded { 2.0 * LONGEST_DAWDLE } else { LONGEST_DAWDLE };
        let is_dawdling = avoidance.progress.jam > longest && avoidance.until_request <= 0.0;
        if avoidance.claim.passed as usize >= avoidance.claim.route.len()
            || is_outside && is_dawdling
        {
            self.end_turn();
        } else if is_outside && avoidance.until_probe <= 0.0 {
            let (way, enough) = (self.state.body.heading.into(), scene.largest_radius);
            self.state.avoidance.until_probe = 0.75 * self.sample_spacing() as f32;
            self.state.avoidance.turn =
                Turn::Going { is_inside: self.room_to_pass(here, way, enough) < enough };
        }
        let avoidance = &self.state.avoidance;
        avoidance.turn != Turn::Free
            && (avoidance.is_route_new || avoidance.until_request <= 0.0 && self.has_left_claim())
    }

    /// Whether the agent has gone another way than it claimed.
    fn has_left_claim(&self) -> bool {
        let claim = &self.state.avoidance.claim;
        let mut points = self
            .shared
            .routes
            .iter_from(&claim.route, (claim.passed as usize).saturating_sub(1))
            .map(|stop| stop.spot.position);
        points.next().zip(points.next()).is_none_or(|(start, end)| {
            let (_, gap) = self
                .horizontal_offset(start, self.state.body.spot.position)
                .nearest_on(self.horizontal_offset(start, end));
            gap > 4.0 * f64::from(self.options.radius)
        })
    }

    /// Whether a waiting agent's `rival` is no longer a reason to wait, or it is time to make sure.
    fn should_ask_again(
        &self,
        scene: &Scene,
        since: f64,
        rival: AgentId,
        was_waiting: bool,
    ) -> bool {
        let avoidance = &self.state.avoidance;
        let still_bars = |rival: &Rival| {
            let (own, routes) = (self.as_rival(), &self.shared.routes);
            (if was_waiting { self.must_let_in(rival, since) } else { rival.is_going() })
                && own.conflicts_with(rival, routes)
                || own.must_follow(rival, routes)
        };
        avoidance.until_request <= 0.0
            || avoidance.is_route_new
            || !scene.rival(rival).is_some_and(still_bars)
    }

    /// Whether `rival` is waiting, and must go before this agent, which has waited `since` a clock time.
    fn must_let_in(&self, rival: &Rival, since: f64) -> bool {
        let Turn::Waiting { since: theirs, .. } = rival.turn else { return false };
        let crossing = rival.claim.bounds[0].distance(rival.claim.bounds[1]) / self.top_speed();
        let longest = (LONGEST_WAIT[0] * crossing).max(LONGEST_WAIT[1] * self.patience());
        let (is_urgent, is_peer) = (
            rival.priority > self.options.avoidance_priority,
            rival.priority == self.options.avoidance_priority,
        );
        is_urgent || is_peer && theirs < since && self.shared.clock - theirs > longest
    }

    /// Claims the first narrow stretch within `distance`, and takes the turn if it is to be had.
    fn request_turn(
        &mut self,
        scene: &mut Scene,
        distance: f64,
        is_wedged: bool,
        budget: &mut Budget,
    ) {
        let (old, stretch) = (
            self.state.avoidance.turn,
            self.find_stretch(distance, scene.largest_radius, is_wedged),
        );
        let samples =
            stretch.map_or((distance / self.sample_spacing()).min(768.0) as u32, |it| it.samples);
        budget.spend(SAMPLE_COST * (samples + 8) + (scene.rivals.len() / RIVALS_PER_UNIT) as u32);
        match stretch {
            None => self.end_turn(),
            Some(Stretch { is_inside, room, marks, .. }) => {
                let (mut stops, draft) =
                    (self.shared.routes.iter(&self.state.course.route), &mut self.shared.draft);
                draft.clear();
                draft.push(self.state.body.spot.into());
                let mut passed = 0;
                let [entry, exit, _] = marks.map(|mark| {
                    draft.extend(
                        stops
                            .by_ref()
                            .take(mark.passed - core::mem::replace(&mut passed, mark.passed)),
                    );
                    let is_repeat = draft.last().is_some_and(|last| last.spot == mark.spot);
                    draft.extend(
                        (!is_repeat).then_some(Stop { spot: mark.spot, by_link: mark.by_link }),
                    );
                    draft.len() as u32 - 1
                });
                drop(stops);
                self.claim_draft(Turn::Going { is_inside }, room, [entry, exit]);
                let to_end = marks[2].spot.position.distance(self.state.course.end);
                self.state.avoidance.claim.is_final = to_end < self.options.radius.into();
                self.state.avoidance.claim.precedence = self.seniority() << SWAP_BITS;
                self.state.avoidance.claim.caution = (self.failed_tries() % CAUTIONS) as u8;
                self.contend(scene, old, is_inside, budget);
            }
        }
        let avoidance = &mut self.state.avoidance;
        (avoidance.is_route_new, avoidance.until_request) = (false, REQUEST_INTERVAL);
    }

    /// Weighs the claim that the agent has just made against the others. `old` was its turn before.
    fn contend(&mut self, scene: &mut Scene, old: Turn, is_inside: bool, budget: &mut Budget) {
        let since = if let Turn::Waiting { since, .. } = old { since } else { self.shared.clock };
        let (own, routes) = (self.as_rival(), &self.shared.routes);
        // An agent that is inside cannot wait outside. It goes before any that has yet to enter, and before any that
        // would have much less far to back out.
        let overrules = |rival: &Rival| match rival.turn {
            Turn::Going { is_inside: false } => is_inside && !self.state.order.is_returning,
            Turn::Going { is_inside: true } => {
                is_inside && 2.0 * own.narrow_length(routes) < rival.narrow_length(routes)
            }
            _ => false,
        };
        let bars = |rival: &&Rival| match rival.turn {
            Turn::Waiting { .. } => {
                !is_inside && !matches!(old, Turn::Going { .. }) && self.must_let_in(rival, since)
            }
            _ => rival.is_going(),
        };
        let Some(rival) = scene
            .rivals
            .iter()
            .filter(|rival| {
                bars(rival) && own.conflicts_with(rival, routes) && !overrules(rival)
                    || own.must_follow(rival, routes)
            })
            .min_by_key(|rival| !rival.is_going())
            .cloned()
        else {
            for place in 0..scene.rivals.len() {
                let rival = &scene.rivals[place];
                if is_inside && own.conflicts_with(rival, routes) && overrules(rival)
                    || rival.is_going() && rival.must_follow(&own, routes)
                {
                    scene.notify(rival.id, Notice::WaitFor(self.id));
                }
            }
            return;
        };
        // Once the other side has been let in, all who are waiting there go, and the wait here starts again.
        let has_changed =
            matches!(old, Turn::Waiting { was_waiting: true, .. }) && rival.is_going();
        let since = if has_changed { self.shared.clock } else { since };
        self.state.avoidance.turn =
            Turn::Waiting { since, rival: rival.id, was_waiting: !rival.is_going() };
        let is_in_its_way =
            rival.nearest_leg(own.position, routes).1 < f64::from(own.radius + rival.radius);
        if is_inside && is_in_its_way && rival.is_going() {
            self.yield_to(scene, rival.id, None, budget);
        }
    }

    /// Does what another agent has asked.
    pub fn heed(&mut self, scene: &mut Scene, notice: Notice, budget: &mut Budget) {
        let Some(index) = scene.index_of(self.id).filter(|_| !self.is_fixed()) else { return };
        match notice {
            Notice::WaitFor(rival) if matches!(self.state.avoidance.turn, Turn::Going { .. }) => {
                self.state.avoidance.turn =
                    Turn::Waiting { since: self.shared.clock, rival, was_waiting: false };
                self.state.avoidance.until_request = 0.0;
            }
            Notice::YieldTo(rival) if budget.left() > 0 => {
                self.yield_if_in_the_way(scene, rival, budget)
            }
            _ => {}
        }
        self.publish_claim(scene, index);
    }
}
