//! Making sure that there is room at a link's exit.
//!
//! An agent at a link has a second body, fixed at the exit, which moves others off that place.

use wendway_crowd::Body;

use super::claims::distance_between;
use super::scene::{Notice, Scene};
use crate::Point;
use crate::agent::AgentContext;
use crate::vector::Vector;

/// An agent reserves the exit from this many radii before the link's start.
const NOTICE: f64 = 3.0;
/// The exit is clear if no body overlaps the agent's by more than this part of the sum of their radii.
pub(super) const OVERLAP: f32 = 0.03;
/// After this many patiences at a link whose exit does not clear, an agent lifts its second body for as long.
const LONGEST_HOLD: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub body: Body,
    /// The index of the agent's own body.
    owner: usize,
    /// How far the agent is from the link's start, or less than 0 if it is on the link. The nearest goes first.
    distance: f64,
    /// The start and the offset of the line that the agent will move along, if it crosses over time.
    line: Option<(Vector, Vector)>,
}

impl Exit {
    /// Whether the two agents could run into each other on their links.
    fn crosses(&self, other: &Self) -> bool {
        let contact = f64::from(self.body.radius + other.body.radius);
        self.line
            .zip(other.line)
            .is_some_and(|(own, theirs)| distance_between(own, theirs) < contact)
    }
}

impl Scene {
    /// Whether the body at `index` is fixed only for a moment, being an agent's on a link or at its exit.
    pub(super) fn is_on_link(&self, index: usize) -> bool {
        let own = self.exits.binary_search_by_key(&index, |exit| exit.owner);
        own.is_ok_and(|own| self.exits[own].distance < 0.0)
            || index.checked_sub(self.presences.len()).is_some_and(|it| it < self.exits.len())
    }
}

impl AgentContext<'_> {
    /// Adds the agent's second body, if it is at or on a link. Its own is at `index`.
    #[inline]
    pub(super) fn reserve_exit(&self, scene: &mut Scene, index: usize) {
        let options = self.options;
        let (exit, distance) = match (self.state.course.route.first(), self.next_link()) {
            (Some(exit), _) if self.state.is_at_link() => (exit, -1.0),
            (_, Some([start, exit])) if self.state.avoidance.turn.may_go() => {
                (exit, self.distance_to(start.spot))
            }
            _ => return,
        };
        let exit = self.landing_at(exit);
        // At a link shorter than the body is wide, the second body would push the first away.
        let is_apart =
            exit.spot.position.distance(self.state.position()) > 2.0 * f64::from(options.radius);
        if distance < NOTICE * f64::from(options.radius) && (is_apart || distance < 0.0) {
            let mut body =
                Scene::body_at(&self.map.map, exit.spot.position, options.radius, options.height);
            body.layers = if self.lifts_second_body() { 0 } else { options.avoidance_layers };
            body.is_fixed = true;
            let start = Vector::from(self.state.position());
            let is_timed = options.link_speed.is_finite() && !self.waits_at_links();
            let line = is_timed.then(|| (start, Vector::from(exit.spot.position) - start));
            scene.exits.push(Exit { body, owner: index, distance, line });
        }
    }

    /// Whether the second body should let others through for now. It may have pinned one against a wall, or
    /// against the agent itself.
    fn lifts_second_body(&self) -> bool {
        let avoidance = &self.state.avoidance;
        match self.state.is_at_link() {
            true => avoidance.held > 0.0,
            false => avoidance.progress.stall % (2.0 * LONGEST_HOLD) > LONGEST_HOLD,
        }
    }

    /// Whether the agent, whose body is at `index`, may start across the link that is next on its route. If a body
    /// that will not move is on the exit, picks another place beside it for the next step to try.
    #[inline]
    pub(super) fn is_exit_clear(&mut self, scene: &mut Scene, index: usize) -> bool {
        let Scene { crowd, exits, presences, .. } = scene;
        let is_next = self.next_link().is_some() && self.state.avoidance.turn.may_go();
        let Some(own) =
            is_next.then(|| exits.binary_search_by_key(&index, |exit| exit.owner).ok()).flatten()
        else {
            return is_next;
        };
        let (Exit { body, distance, .. }, mut occupant, mut loiterer) = (exits[own], None, None);
        let mut is_clear = !exits.iter().any(|other| {
            (other.distance, other.owner) < (distance, index)
                && crowd.bodies()[other.owner].layers & self.options.avoidance_mask != 0
                && exits[own].crosses(other)
        });
        crowd.visit_near(body.position, body.radius * (1.0 - 2.0 * OVERLAP), |other, theirs| {
            let exit = other.checked_sub(presences.len()).and_then(|place| exits.get(place));
            let goes_later =
                exit.is_some_and(|exit| (exit.distance, exit.owner) >= (distance, index));
            let rise = theirs.elevation - body.elevation;
            let is_level = rise < body.height && -rise < theirs.height;
            let is_in_the_way = !goes_later
                && other != index
                && is_level
                && theirs.layers & self.options.avoidance_mask != 0;
            is_clear &= !is_in_the_way;
            if is_in_the_way && !theirs.is_fixed {
                loiterer = presences.get(other).map(|presence| presence.id);
            }
            let is_on_link = exits.binary_search_by_key(&other, |exit| exit.owner).is_ok();
            if is_in_the_way && theirs.is_fixed && exit.is_none() && !is_on_link {
                occupant = Some((Vector(theirs.position.map(f64::from)), theirs.radius));
            }
        });
        if let (Some((centre, radius)), Some([start, exit])) = (occupant, self.next_link()) {
            let to_occupant = (centre - exit.spot.position.into()).across(self.map.map.rise);
            let onwards = self.horizontal_offset(start.spot.position, exit.spot.position);
            let tried = Vector::from(self.state.avoidance.landing) - to_occupant;
            let side = if self.state.avoidance.landing == Point::default() {
                tried.unit().unwrap_or(onwards)
            } else {
                tried + tried.left(self.map.map.up()) * tried.length()
            };
            self.state.avoidance.landing =
                (to_occupant + side.direction() * f64::from(1.05 * (radius + body.radius))).point();
        }
        if let Some(loiterer) = loiterer.filter(|_| self.lifts_second_body()) {
            scene.notify(loiterer, Notice::YieldTo(self.id));
        }
        self.state.avoidance.held = 0.0;
        is_clear
    }
}
