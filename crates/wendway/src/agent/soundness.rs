//! Checking an agent that has been read from a saved game, so that nothing in it can cause a panic.

use super::state::{Check, Passage, Search};
use super::{AgentRecord, AgentStatus, State};
use crate::ground::Spot;
use crate::routes::Routes;
use crate::{Map, Point};

/// No map has as many rings round a position.
const MOST_RINGS: u32 = 1 << 24;

impl AgentRecord {
    pub fn is_sound(&self, map: &Map, routes: &Routes) -> bool {
        self.has_sound_options(map)
            && self.state.has_sound_numbers()
            && self.has_sound_spots(map, routes)
    }

    fn has_sound_options(&self, map: &Map) -> bool {
        let given = self.given_options();
        given.path.check().is_ok()
            && (1..=wendway_grid::MAX_AGENT_SIZE).contains(&self.options.path.size)
            && given.clone().fitted_again(map, Some(&given.path)).is_ok_and(|it| it == self.options)
    }

    fn has_sound_spots(&self, map: &Map, routes: &Routes) -> bool {
        let State { body, course, plan, .. } = &self.state;
        let (ring, nearest) = match course.check {
            Check::Escaping { ring, nearest, .. } => (ring, nearest),
            _ => (0, None),
        };
        let start = if let Search::Begun { from, .. } = plan.search { Some(from) } else { None };
        let places = [body.spot].into_iter().chain(start).filter(|it| it.node != Spot::NOWHERE);
        let stops =
            routes.iter(&course.route).chain(routes.iter(&plan.incoming)).map(|stop| stop.spot);
        let is_walking = !course.route.is_empty() || self.state.is_at_link();
        ring < MOST_RINGS
            && !(is_walking && body.spot.node == Spot::NOWHERE)
            && map.has_spots(&mut places.chain(nearest).chain(stops))
    }
}

impl State {
    fn has_sound_numbers(&self) -> bool {
        let Self { body, order, course, plan, .. } = self;
        let on_link =
            if let Passage::AtLink { position } = course.passage { Some(position) } else { None };
        let goal = if let Search::Begun { to, .. } = plan.search { Some(to) } else { None };
        let points = [
            body.spot.position,
            body.reported_position,
            body.previous_position,
            body.heading,
            order.destination,
            course.leg_start,
            course.destination,
        ];
        // A move in a very short update can be too fast for an `f32`.
        let is_velocity = |Point { x, y, z }| !(x.is_nan() || y.is_nan() || z.is_nan());
        points.into_iter().chain(on_link).chain(goal).all(Point::is_finite)
            && [body.velocity, body.desired_velocity].into_iter().all(is_velocity)
            && [body.speed, order.target_speed].iter().all(|speed| (0.0..=1e14).contains(speed))
            && [order.change_time, order.last_call_time].iter().all(|time| time.is_finite())
            && plan.age >= 0.0
            && order.status != AgentStatus::AtLink
    }
}
