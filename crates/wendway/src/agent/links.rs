//! Crossing a link: at once, over time, or when the game says so.

use super::AgentContext;
use super::state::Passage;
use crate::events::EventKind;
use crate::ground::Stop;
use crate::vector::Vector;
use crate::{Error, ErrorKind, Result};

impl AgentContext<'_> {
    /// Starts across the link that leads from the agent's spot to `end`. Returns whether it is across already.
    pub(super) fn reach_link(&mut self, end: Stop) -> bool {
        let position = self.state.body.spot.position;
        // An edit may have removed the link, or shut its exit, since the route was last checked.
        if !self.ground.can_jump(self.state.body.spot, end.spot) {
            self.drop_route();
            self.state.plan.is_needed = true;
            return false;
        }
        let (kind, tag) = self.ground.link_label(self.state.body.spot, end.spot);
        self.raise(EventKind::ReachedLink { from: position, to: end.spot.position, kind, tag });
        // A search that started on this side of the link would lead the agent back here.
        self.state.plan.invalidate();
        if self.waits_at_links() {
            self.state.course.passage = Passage::AtLink { position };
        } else if self.options.link_speed.is_finite() {
            self.state.course.passage = Passage::Crossing { position };
        } else {
            self.leave_link(Stop { spot: self.ground.settle(end.spot).unwrap_or(end.spot), ..end });
        }
        !self.state.is_at_link()
    }

    /// Where the agent will land if it takes the link to `exit`.
    pub(super) fn landing_at(&self, exit: Stop) -> Stop {
        let offset = Vector::from(self.state.avoidance.landing);
        let start = (offset != Vector::default()).then(|| self.ground.settle(exit.spot)).flatten();
        let beside = |start| {
            self.ground.keep_clear(self.ground.shift(start, offset, start), self.options.radius)
        };
        Stop { spot: start.map_or(exit.spot, beside), ..exit }
    }

    /// Moves an agent that is crossing a link over time, and returns the move.
    pub(super) fn cross_link(&mut self, seconds: f64) -> Vector {
        let (Passage::Crossing { position }, Some(end)) =
            (self.state.course.passage, self.state.course.route.first())
        else {
            return Vector::default();
        };
        let (left, speed) = (
            Vector::between(position, self.landing_at(end).spot.position),
            f64::from(self.options.link_speed),
        );
        let (step, level) = (left.limited(speed * seconds), left.across(self.map.map.rise));
        if let Some(way) = level.unit().filter(|_| level.length() > self.tolerance()) {
            self.steer(way, 0.0, seconds);
        }
        self.state.body.desired_velocity = (step * (1.0 / seconds)).point();
        let moved = (step + position.into()).point();
        if step == left {
            self.end_crossing(end);
        } else {
            self.state.course.passage = Passage::Crossing { position: moved };
        }
        step
    }

    pub fn finish_link(&mut self) -> Result<()> {
        if self.state.is_at_link() {
            self.check_link();
        }
        let end = self.state.course.route.first().filter(|_| self.state.is_at_link());
        let end = end
            .ok_or_else(|| Error::new(ErrorKind::BadValue, "the agent is not waiting at a link"))?;
        self.end_crossing(end);
        Ok(())
    }

    fn end_crossing(&mut self, end: Stop) {
        // If an edit has shut the link's exit meanwhile, the next update displaces the agent.
        self.state.course.passage = Passage::Walking;
        self.request_check(0);
        self.leave_link(end);
    }

    /// Puts the agent at a link's exit, with the speed that it had and facing along its route.
    fn leave_link(&mut self, end: Stop) {
        self.pass(end);
        self.put(self.landing_at(end).spot);
        let next = self.state.course.route.first().map_or(end.spot, |next| next.spot);
        let way = self.horizontal_offset(end.spot.position, next.position).direction();
        self.state.pursuit.velocity =
            (way * Vector::from(self.state.pursuit.velocity).length()).point();
    }
}
