//! Checking an agent that has been read from a saved game, so that nothing in it can cause a panic.

use super::state::{Check, Search, Turn};
use super::{AgentRecord, AgentStatus, State};
use crate::ground::Spot;
use crate::routes::Routes;
use crate::vector::Vector;
use crate::{Map, Point};

/// No map has as many rings round a position.
const MOST_RINGS: u32 = 1 << 24;

impl AgentRecord {
    pub fn is_sound(&self, map: &Map, routes: &Routes) -> bool {
        let is_near = |point: Point| Vector::from(point).length() <= 1e15;
        (!self.options.avoidance
            || is_near(self.state.position())
                && is_near(self.state.body.sidestep)
                && routes.iter(&self.state.course.route).all(|stop| is_near(stop.spot.position)))
            && self.has_sound_options(map)
            && self.state.has_sound_numbers()
            && self.has_sound_spots(map, routes)
    }

    /// Whether the agent's search can be run on `map`, which is the version that the search reads.
    pub fn has_sound_start(&self, map: &Map) -> bool {
        let Search::Begun { from, .. } = self.state.plan.search else { return true };
        from.node == Spot::NOWHERE || map.has_spots(&mut [from].into_iter())
    }

    fn has_sound_options(&self, map: &Map) -> bool {
        let given = self.given_options();
        given.path.check().is_ok()
            && (1..=wendway_grid::MAX_AGENT_SIZE).contains(&self.options.path.size)
            && given.clone().fitted_again(map, Some(&given.path)).is_ok_and(|it| it == self.options)
    }

    fn has_sound_spots(&self, map: &Map, routes: &Routes) -> bool {
        let State { body, course, pursuit, avoidance, .. } = &self.state;
        let (ring, nearest) = match course.check {
            Check::Escaping { ring, nearest, .. } => (ring, nearest),
            _ => (0, None),
        };
        let place = Some(body.spot).filter(|it| it.node != Spot::NOWHERE).into_iter();
        let stops =
            self.state.routes().into_iter().flat_map(|it| routes.iter(it)).map(|stop| stop.spot);
        let has_claim = avoidance.turn != Turn::Free;
        let is_walking = !course.route.is_empty() || self.state.is_at_link() || has_claim;
        ring < MOST_RINGS
            && avoidance.claim.passed as usize <= avoidance.claim.route.len()
            && !(self.state.is_at_link() && course.route.is_empty())
            && !(is_walking && body.spot.node == Spot::NOWHERE)
            && map.has_spots(&mut place.chain(nearest).chain(pursuit.aim).chain(stops))
    }
}

impl State {
    fn has_sound_numbers(&self) -> bool {
        let Self { body, order, course, plan, pursuit, avoidance, .. } = self;
        let goals = match plan.search {
            Search::Begun { to, via, .. } => [Some(to), via],
            _ => [None; 2],
        };
        let others = [
            plan.via.map(|via| via.goal),
            plan.via.map(|via| via.destination),
            order.group.map(|it| it.rally),
        ];
        let points = [
            body.spot.position,
            body.reported_position,
            body.previous_position,
            body.heading,
            order.destination,
            course.leg_start,
            course.destination,
            course.end,
            avoidance.landing,
            body.sidestep,
            self.position(),
        ];
        // A move in a very short update can be too fast for an `f32`.
        let is_velocity = |Point { x, y, z }| !(x.is_nan() || y.is_nan() || z.is_nan());
        points.into_iter().chain(goals.into_iter().chain(others).flatten()).all(Point::is_finite)
            && [body.velocity, body.desired_velocity].into_iter().all(is_velocity)
            && [body.speed, order.target_speed].iter().all(|speed| (0.0..=1e14).contains(speed))
            && [order.change_time, order.last_call_time].iter().all(|time| time.is_finite())
            && plan.age >= 0.0
            && Vector::from(pursuit.velocity).length() <= 1e14
            && (0.0..=1.0).contains(&order.target_period)
            && order.group.is_none_or(|group| group.pace >= 0.0)
            && (0.0..=f32::MAX).contains(&pursuit.spread)
            && pursuit.lane.is_finite()
            && (0.0..=1e13).contains(&avoidance.berth)
            && avoidance.memory.is_in_range()
            && order.status != AgentStatus::AtLink
    }
}
