//! Finding the narrow passages on a route, and the lines along which agents claim them.
//!
//! Nothing is known of passages beforehand. An agent measures the width of the ground along its own route, so
//! this works on every kind of map, for every size, and after any edit.

use super::scene::Scene;
use crate::agent::AgentContext;
use crate::agent::state::{Claim, Turn};
use crate::ground::{Spot, Stop};
use crate::routes::Routes;
use crate::vector::Vector;
use crate::{AgentId, Point};

/// A passage is narrow for two bodies unless the second could be this many times larger and still pass.
pub(super) const SLACK: f32 = 1.05;
/// A claim reaches this many diameters beyond the passage's end.
const OVERRUN: f64 = 2.0;
/// Passages are one unless there are this many diameters between them, which is room to wait in.
const WAITING_ROOM: f64 = 4.0;
/// The most samples and stops in one claim. A longer passage is claimed a part at a time.
pub(super) const MOST_SAMPLES: u32 = 768;
const MOST_STOPS: usize = 48;
/// The width at a place is measured across from at most this many walls.
const MOST_WALLS: u32 = 6;
/// Two lines are opposed if the cosine between them is below this.
const OPPOSED: f64 = -0.3;

/// An agent's claim, as the others see it during a step.
#[derive(Clone, Debug)]
pub(super) struct Rival {
    pub id: AgentId,
    pub turn: Turn,
    /// The route in this is the agent's own, so it must be replaced here whenever the agent changes that.
    pub claim: Claim,
    pub position: Point,
    pub radius: f32,
    /// The agent's layers and its mask.
    pub layers: [u32; 2],
    pub priority: u32,
    /// The agent's `Progress::stall`.
    pub stall: f32,
}

impl Rival {
    pub fn has_claim(&self) -> bool {
        self.turn != Turn::Free
    }

    /// Whether the agent is on its way along its claim.
    pub fn is_going(&self) -> bool {
        !matches!(self.turn, Turn::Free | Turn::Waiting { .. })
            && (self.claim.passed as usize) < self.claim.route.len()
    }

    /// The start and the offset of each leg that the agent has yet to walk.
    pub fn legs<'a>(&self, routes: &'a Routes) -> impl Iterator<Item = (Vector, Vector)> + use<'a> {
        let mut from = Vector::from(self.position);
        routes.iter_from(&self.claim.route, self.claim.passed as usize).map(move |stop| {
            let from = core::mem::replace(&mut from, stop.spot.position.into());
            (from, Vector::from(stop.spot.position) - from)
        })
    }

    /// Those of the [`legs`](Self::legs) from the start of the narrow part on, each with whether it is in that part.
    fn legs_from_entry<'a>(
        &self,
        routes: &'a Routes,
    ) -> impl Iterator<Item = ((Vector, Vector), bool)> + use<'a> {
        let [before, within] = self
            .claim
            .narrow
            .map(|stop| stop.saturating_add(1).saturating_sub(self.claim.passed) as usize);
        self.legs(routes).enumerate().skip(before).map(move |(number, leg)| (leg, number < within))
    }

    /// How far the agent has yet to go in the narrow part.
    pub fn narrow_length(&self, routes: &Routes) -> f64 {
        self.legs_from_entry(routes).filter(|leg| leg.1).map(|((_, leg), _)| leg.length()).sum()
    }

    /// The number of the remaining leg that is nearest to `position`, and its distance.
    pub fn nearest_leg(&self, position: Point, routes: &Routes) -> (usize, f64) {
        let gaps = self
            .legs(routes)
            .map(|(start, leg)| (Vector::from(position) - start).nearest_on(leg).1);
        gaps.enumerate()
            .fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best })
    }

    /// How far `position` is from the agent, or from what is left of its line.
    pub fn gap_to(&self, position: Point, routes: &Routes) -> f64 {
        self.nearest_leg(position, routes).1.min(position.distance(self.position))
    }

    /// Where the line ends.
    pub fn end(&self, routes: &Routes) -> Option<Point> {
        let route = &self.claim.route;
        routes.get(route, route.len().saturating_sub(1)).map(|stop| stop.spot.position)
    }

    /// Whether the agent, if it went first, would stop for good in a passage that `other` must go further along.
    pub fn must_follow(&self, other: &Self, routes: &Routes) -> bool {
        // Waiting for an agent that is itself letting another in could close a ring of waits.
        let is_coming =
            matches!(other.turn, Turn::Going { .. } | Turn::Waiting { was_waiting: false, .. });
        let is_own_way = matches!(self.turn, Turn::Going { .. } | Turn::Waiting { .. });
        let may_block = self.claim.is_final && is_own_way && is_coming;
        let contact = f64::from(self.radius + other.radius);
        let Some((start, last)) = may_block.then(|| self.legs(routes).last()).flatten() else {
            return false;
        };
        let passes = |((from, leg), is_narrow): ((Vector, Vector), bool)| {
            is_narrow
                && leg.dot(last) >= 0.0
                && (start + last - from).nearest_on(leg).1 < contact / 2.0
        };
        self.can_obstruct(other)
            && other.legs_from_entry(routes).any(passes)
            && other.end(routes).is_some_and(|end| (start + last - end.into()).length() > contact)
            && self.gap_to(other.position, routes) > contact
    }

    /// Whether the two agents avoid each other, and a claim of theirs has no room for both.
    fn can_obstruct(&self, other: &Self) -> bool {
        self.id != other.id
            && self.layers[0] & other.layers[1] != 0
            && self.layers[1] & other.layers[0] != 0
            && (self.claim.room < SLACK * other.radius || other.claim.room < SLACK * self.radius)
    }

    /// Whether the two agents would meet head on where they cannot pass.
    pub fn conflicts_with(&self, other: &Self, routes: &Routes) -> bool {
        let contact = f64::from(self.radius + other.radius);
        let is_below =
            |high: Point, low: Point| Vector::between(high, low).0.iter().any(|&gap| gap > contact);
        let ([low, high], [other_low, other_high]) = (self.claim.bounds, other.claim.bounds);
        let is_opposed = |a: (Vector, Vector), b: (Vector, Vector)| {
            a.1.dot(b.1) < 0.0
                && a.1.direction().dot(b.1.direction()) < OPPOSED
                && distance_between(a, b) < contact
        };
        !(is_below(high, other_low) || is_below(other_high, low))
            && self.can_obstruct(other)
            && self.legs_from_entry(routes).any(|own| {
                other
                    .legs_from_entry(routes)
                    .any(|theirs| (own.1 || theirs.1) && is_opposed(own.0, theirs.0))
            })
    }
}

/// The least distance between two segments, each given by its start and its offset.
pub(super) fn distance_between(
    (start, leg): (Vector, Vector),
    (other_start, other_leg): (Vector, Vector),
) -> f64 {
    let (between, normal) = (other_start - start, leg.cross(other_leg));
    let crossing = between.cross(other_leg).dot(normal) / normal.dot(normal).max(f64::MIN_POSITIVE);
    let (theirs, _) = (leg * crossing.clamp(0.0, 1.0) - between).nearest_on(other_leg);
    (between + other_leg * theirs).nearest_on(leg).1
}

/// A place along a line of stops.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub spot: Spot,
    /// The direction of the line there.
    pub way: Vector,
    /// How far along the line the place is.
    pub distance: f64,
    /// How many stops come before the place.
    pub passed: usize,
    pub by_link: bool,
}

/// A narrow stretch of a route.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Whether the agent is in the stretch already.
    pub is_inside: bool,
    /// The least [room to pass](AgentContext::room_to_pass) in the stretch.
    pub room: f32,
    /// The first narrow place, the place after the last, and where a claim on the stretch should end.
    pub marks: [Sample; 3],
    /// How many samples it took to find that.
    pub samples: u32,
}

impl AgentContext<'_> {
    /// The agent's claim, as others see it.
    pub(super) fn as_rival(&self) -> Rival {
        let (options, avoidance) = (self.options, &self.state.avoidance);
        Rival {
            id: self.id,
            turn: avoidance.turn,
            claim: avoidance.claim.clone(),
            position: self.state.body.spot.position,
            radius: options.radius,
            layers: [options.avoidance_layers, options.avoidance_mask],
            priority: options.avoidance_priority,
            stall: avoidance.progress.stall,
        }
    }

    /// Shows the others the claim of the agent, whose body is at `index`. This must follow any change to that.
    #[inline]
    pub(super) fn publish_claim(&self, scene: &mut Scene, index: usize) {
        match scene.presences[index].rival {
            Some(place) => scene.rivals[place as usize] = self.as_rival(),
            None if self.state.avoidance.turn != Turn::Free => {
                scene.presences[index].rival = Some(scene.rivals.len() as u32);
                scene.rivals.push(self.as_rival());
            }
            None => {}
        }
    }

    /// Takes a turn, with the line in [`Shared::draft`](crate::agent::Shared::draft) as the claim. That line
    /// starts where the agent is.
    pub(super) fn claim_draft(&mut self, turn: Turn, room: f32, narrow: [u32; 2]) {
        self.state.avoidance.claim.narrow = narrow;
        let (avoidance, draft) = (&mut self.state.avoidance, &self.shared.draft);
        let start = [self.state.body.spot.position; 2];
        let bounds =
            draft.iter().fold(start, |bounds, stop| Vector::box_round(bounds, stop.spot.position));
        let outcome = self.shared.routes.replace(&mut avoidance.claim.route, draft);
        (avoidance.claim.passed, avoidance.claim.room, avoidance.claim.bounds) = (1, room, bounds);
        avoidance.turn = turn;
        if matches!(turn, Turn::Yielding { .. } | Turn::Leaving) {
            // Progress is now measured along the claim, and not along the route.
            avoidance.progress.best = None;
        }
        if let Err(error) = outcome {
            self.fail(error.kind());
        }
    }

    /// Gives up any claim.
    pub(in crate::agent) fn end_turn(&mut self) {
        let avoidance = &mut self.state.avoidance;
        self.shared.routes.clear(&mut avoidance.claim.route);
        (avoidance.turn, avoidance.claim.passed, avoidance.is_route_new) = (Turn::Free, 0, true);
    }

    /// The radius of the largest body that could pass the agent at `spot`, or `enough` if that is less.
    pub(super) fn room_to_pass(&self, spot: Spot, way: Vector, enough: f32) -> f32 {
        let (radius, is_grid) = (self.options.radius, self.map.map.is_grid());
        // On a grid both bodies must fit between the walls. On a mesh only their centres must.
        let wanted = f64::from(if is_grid { 2.0 * enough } else { radius + enough });
        let width_along = |axis: Vector| {
            let one_side = self.ground.free_run(spot, axis, wanted, radius);
            one_side + self.ground.free_run(spot, axis * -1.0, wanted - one_side, radius)
        };
        // A flying body can pass beside the agent or above it.
        let is_flying = self.map.map.rise == Vector::default();
        let width_across = |axis: Vector| match width_along(axis) {
            width if is_flying && width < wanted => width.max(width_along(axis.left(way))),
            width => width,
        };
        let (mut width, mut walls) = (wanted, 0);
        self.ground.visit_walls(spot, spot, radius, wanted / 2.0, &mut |towards, gap| {
            if gap < width / 2.0 && walls < MOST_WALLS {
                (width, walls) = (width.min(width_across(towards)), walls + 1);
            }
        });
        // A grid shows only the walls of one cell.
        if walls == 0 && is_grid && wanted > self.map.map.cell_width {
            width = width_across(way.left(self.map.map.up()));
        }
        if width >= 0.999 * wanted {
            enough
        } else if is_grid {
            width as f32 / 2.0
        } else {
            width as f32 - radius
        }
    }

    /// The places along a line of stops, from the agent on and about `spacing` apart, leaving out the first
    /// `skipped` of the way. They end early where the agent could not follow the line.
    pub(super) fn samples(
        &self,
        stops: impl Iterator<Item = Stop>,
        spacing: f64,
        mut skipped: f64,
    ) -> impl Iterator<Item = Sample> {
        let mut stops = stops.peekable();
        let mut last = Sample {
            spot: self.state.body.spot,
            way: Vector::default(),
            distance: 0.0,
            passed: 0,
            by_link: false,
        };
        core::iter::from_fn(move || {
            loop {
                let stop = *stops.peek()?;
                let leg = self.horizontal_offset(last.spot.position, stop.spot.position);
                let (length, stride) =
                    (leg.length(), if skipped > 0.0 { skipped } else { spacing });
                (last.way, last.by_link) = (leg.unit().unwrap_or(last.way), stop.by_link);
                if stop.by_link {
                    (last.spot, skipped) = (self.ground.settle(stop.spot)?, 0.0);
                } else {
                    // A mesh's route runs along its very walls, which a slide could catch on.
                    let exact = (!self.map.map.is_grid()).then(|| {
                        self.ground.advance(last.spot, stop.spot, (stride / length).min(1.0))
                    });
                    let spot = exact.flatten().unwrap_or_else(|| {
                        self.ground.shift(last.spot, leg.limited(stride), stop.spot)
                    });
                    let walked =
                        length - self.horizontal_distance(spot.position, stop.spot.position);
                    if walked < length.min(stride) / 4.0 && length > spacing {
                        return None;
                    }
                    (last.spot, last.distance, skipped) =
                        (spot, last.distance + length.min(stride), skipped - length.min(stride));
                }
                let sample = last;
                if stop.by_link || length <= stride {
                    (_, last.passed) = (stops.next(), last.passed + 1);
                }
                if skipped <= 0.0 {
                    return Some(sample);
                }
            }
        })
    }

    /// The distance between samples of a route.
    pub(super) fn sample_spacing(&self) -> f64 {
        let radius = f64::from(self.options.radius);
        if self.map.map.is_grid() { radius.min(0.45 * self.map.map.cell_width) } else { radius }
    }

    /// The room at a sample, if a body of the `largest` radius could not pass the agent there.
    pub(super) fn narrowness(&self, sample: Sample, largest: f32) -> Option<f32> {
        let room = if sample.by_link {
            0.0
        } else {
            self.room_to_pass(sample.spot, sample.way, SLACK * largest)
        };
        (room < SLACK * largest).then_some(room)
    }

    /// The first stretch of the route that starts within `distance`, where a body of the `largest` radius could
    /// not pass the agent. If the agent `is_wedged`, the next few steps count as such.
    pub(super) fn find_stretch(
        &self,
        distance: f64,
        largest: f32,
        is_wedged: bool,
    ) -> Option<Stretch> {
        let (diameter, spacing) = (2.0 * f64::from(self.options.radius), self.sample_spacing());
        let stops = self.shared.routes.iter(&self.state.course.route).take(MOST_STOPS);
        let (mut stretch, mut last_narrow, mut before) = (None::<Stretch>, (0, 0.0), None);
        for (count, sample) in (1..=MOST_SAMPLES).zip(self.samples(stops, spacing, 1e-3 * spacing))
        {
            let before = before.replace(sample).unwrap_or(sample);
            let is_taken_as_narrow = is_wedged && sample.distance < OVERRUN * diameter;
            if let Some(room) =
                if is_taken_as_narrow { Some(0.0) } else { self.narrowness(sample, largest) }
            {
                let (is_inside, entry) =
                    (count == 1 && !sample.by_link, if sample.by_link { before } else { sample });
                let found = stretch.get_or_insert(Stretch {
                    is_inside,
                    room,
                    marks: [entry; 3],
                    samples: 0,
                });
                (found.room, last_narrow) = (found.room.min(room), (count, sample.distance));
            }
            let beyond = sample.distance - last_narrow.1;
            match &mut stretch {
                None if sample.distance > distance => break,
                Some(_) if beyond > WAITING_ROOM * diameter => break,
                Some(found) if beyond <= OVERRUN * diameter => {
                    let is_last_narrow = count <= last_narrow.0 + u32::from(!before.by_link);
                    found.marks[if is_last_narrow { 1 } else { 2 }..].fill(sample);
                    found.samples = count;
                }
                _ => {}
            }
        }
        stretch
    }
}
