//! How far an agent has to go before it must stop, and what happens when it gets there.

use wendway_core::math;

use super::planning::CHASE_INTERVAL;
use super::{AgentContext, AgentStatus};
use crate::Point;
use crate::events::EventKind;

/// The next thing on a route that an agent may have to stop for, and the distance to it.
#[derive(Clone, Copy)]
pub(super) enum Ahead {
    Nothing,
    Link(f64),
    /// The distance to where the agent will have arrived, or else to the route's end.
    End(f64),
}

impl AgentContext<'_> {
    /// How much of its path the agent leaves unwalked.
    #[inline]
    pub(super) fn stopping_distance(&self) -> f64 {
        self.options.stopping_distance.max(self.state.avoidance.berth).into()
    }

    /// How far along the route a tick must look: as far as the agent might need to brake.
    #[inline]
    pub(super) fn horizon(&self, seconds: f64) -> f64 {
        let speed = f64::from(self.options.speed.max(self.state.body.speed));
        let braking = speed * speed / (2.0 * f64::from(self.options.acceleration));
        let seconds = seconds + f64::from(self.state.order.target_period);
        braking + speed * seconds + self.stopping_distance() + self.reach()
    }

    pub(super) fn ahead(&self, horizon: f64) -> Ahead {
        let is_complete = self.state.course.is_complete;
        let margin = if is_complete { self.stopping_distance() } else { 0.0 };
        let (mut from, mut length, mut in_range) = (self.state.position(), 0.0, None);
        for stop in self.shared.routes.iter(&self.state.course.route) {
            if stop.by_link {
                return in_range.map_or(Ahead::Link(length), Ahead::End);
            }
            let (from, to) =
                (core::mem::replace(&mut from, stop.spot.position), stop.spot.position);
            let leg = self.horizontal_distance(from, to);
            if is_complete && self.options.stopping_radius > 0.0 && in_range.is_none() {
                in_range = self.entry_into_range(from, to).map(|fraction| length + fraction * leg);
            }
            length += leg;
            if length > horizon {
                return in_range.map_or(Ahead::Nothing, Ahead::End);
            }
        }
        Ahead::End((length - margin).min(in_range.unwrap_or(f64::INFINITY)))
    }

    /// The distance from its destination at which the agent aims to stop. A jostled agent stops a little short of its
    /// aim, so the aim is that much inside the stopping radius.
    fn aimed_range(&self) -> f64 {
        let range = f64::from(self.options.stopping_radius);
        (range - (self.margin_of_arrival() - self.tolerance())).max(range / 2.0)
    }

    /// The first fraction of a leg that is within the aimed range of the destination, if any is.
    fn entry_into_range(&self, from: Point, to: Point) -> Option<f64> {
        let (start, leg) =
            (self.range_offset(self.state.course.destination, from), self.range_offset(from, to));
        let radius = self.aimed_range();
        let (outside, inwards) = (start.dot(start) - radius * radius, -start.dot(leg));
        if outside <= 0.0 {
            return Some(0.0);
        }
        let discriminant = Some(inwards * inwards - leg.dot(leg) * outside)
            .filter(|&it| it >= 0.0 && inwards > 0.0)?;
        Some(outside / (inwards + math::sqrt(discriminant))).filter(|&fraction| fraction <= 1.0)
    }

    /// Whether the agent will arrive before the very end of its route.
    pub(super) fn stops_short(&self) -> bool {
        self.state.course.is_complete
            && (self.stopping_distance() > 0.0 || self.options.stopping_radius > 0.0)
    }

    /// Whether a manual agent has come as near to the end of a partial path as it will.
    pub(super) fn is_at_partial_end(&self) -> bool {
        self.options.manual
            && self.state.order.status == AgentStatus::NoPath
            && !self.state.course.is_complete
            && matches!(self.ahead(self.end_margin()), Ahead::End(_))
    }

    /// How fast the agent's destination is moving.
    pub(super) fn target_speed(&self) -> f64 {
        let is_recent = self.shared.clock - self.state.order.change_time <= CHASE_INTERVAL.into();
        if is_recent && self.state.course.is_complete | self.state.order.has_caught_up {
            self.state.order.target_speed.into()
        } else {
            0.0
        }
    }

    /// The speed at which a chasing agent reaches its target just as the target is due to move again. Any
    /// faster, and it would stop and start with each move.
    pub(super) fn chasing_speed(&self, ahead: Ahead, seconds: f64) -> f64 {
        let order = &self.state.order;
        let time_left =
            f64::from(order.target_period) - (self.shared.clock - seconds - order.change_time);
        match ahead {
            Ahead::End(room)
                if order.is_chase && self.state.course.is_complete && time_left > 1.5 * seconds =>
            {
                room.max(0.0) / time_left
            }
            _ => f64::INFINITY,
        }
    }

    /// Handles the end of the agent's route, which may or may not complete its order.
    pub(super) fn arrive(&mut self) {
        let state = &mut *self.state;
        if !state.course.is_complete || state.order.status != AgentStatus::Moving {
            return;
        }
        if state.course.destination != state.order.destination {
            // A target where the agent cannot stand looks too far off to be worth a search each
            // update, so force a search now.
            state.plan.is_needed |= !state.plan.is_queued();
        } else {
            state.order.status = AgentStatus::Arrived;
            // The answer to a search that is under way would send the agent back to where that began.
            state.plan.invalidate();
            state.plan.blocked.clear();
            let was_there = core::mem::replace(&mut state.order.has_caught_up, true);
            let was_there = was_there | core::mem::take(&mut state.order.is_returning);
            self.drop_route();
            if !was_there {
                self.raise(EventKind::Arrived);
            }
        }
    }
}
