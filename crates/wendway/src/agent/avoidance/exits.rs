//! Making sure that there is room at a link's exit before an agent crosses.
//!
//! An agent at a link has a second body, fixed at the exit, which moves others off that place.

use wendway_crowd::Body;

use super::scene::Scene;
use crate::agent::AgentContext;
use crate::agent::state::Turn;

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
            (_, Some([start, exit]))
                if matches!(self.state.avoidance.turn, Turn::Free | Turn::Going { .. }) =>
            {
                (exit, self.distance_to(start.spot))
            }
            _ => return,
        };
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

    /// Whether the agent, whose body is at `index`, may start across the link that is next on its route.
    #[inline]
    pub(super) fn is_exit_clear(&self, scene: &mut Scene, index: usize) -> bool {
        let Scene { crowd, exits, presences, .. } = scene;
        let is_next = self.next_link().is_some()
            && matches!(self.state.avoidance.turn, Turn::Free | Turn::Going { .. });
        let Some(own) =
            is_next.then(|| exits.binary_search_by_key(&index, |exit| exit.owner).ok()).flatten()
        else {
            return is_next;
        };
        let (Exit { body, distance, .. }, mut is_clear) = (exits[own], true);
        crowd.visit_near(body.position, body.radius * (1.0 - 2.0 * OVERLAP), |other, theirs| {
            let exit = other.checked_sub(presences.len()).and_then(|place| exits.get(place));
            let goes_later =
                exit.is_some_and(|exit| (exit.distance, exit.owner) >= (distance, index));
            let rise = theirs.elevation - body.elevation;
            let is_level = rise < body.height && -rise < theirs.height;
            is_clear &= goes_later
                || other == index
                || !is_level
                || theirs.layers & self.options.avoidance_mask == 0;
        });
        is_clear
    }
}
