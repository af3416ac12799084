//! Making sure that there is room at a link's exit before an agent crosses.
//!
//! An agent at a link has a second body, fixed at the exit, which moves others off that place.

use wendway_crowd::Body;

use super::scene::Scene;
use crate::Point;
use crate::agent::AgentContext;
use crate::vector::Vector;

/// An agent reserves the exit from this many radii before the link's start.
const NOTICE: f64 = 3.0;
/// The exit is clear if no body overlaps the agent's by more than this part of the sum of their radii.
const OVERLAP: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub body: Body,
    /// The index of the agent's own body.
    owner: usize,
    /// How far the agent is from the link's start, or less than 0 if it is on the link. The nearest goes first.
    distance: f64,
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
            (body.layers, body.is_fixed) = (options.avoidance_layers, true);
            scene.exits.push(Exit { body, owner: index, distance });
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
        let (Exit { body, distance, .. }, mut is_clear, mut occupant) = (exits[own], true, None);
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
        is_clear
    }
}
