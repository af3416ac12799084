//! Keeping track of its route for an agent that moves freely: which stop to head for, and what to do when a
//! wall comes between.
//!
//! The agent looks only a few spans ahead, so the work does not grow with the map. A *span* is about the greater
//! of the agent's diameter and a cell.

use super::AgentContext;
use super::braking::WALL_MARGIN;
use super::state::{Avoidance, Turn};
use crate::ground::{Spot, Stop};
use crate::vector::Vector;
use crate::{MapKind, Point};

// Distances, in spans.
/// How far ahead an agent looks for walls.
const SIGHT: f64 = 6.0;
/// How far from a bend an agent may turn towards the next, if it can see that.
const EARLIEST_TURN: f64 = 4.0;
/// The same for an agent that keeps to a lane of a column, which turning early would narrow.
const EARLIEST_TURN_IN_LANE: f64 = 1.5;
/// How far outside a mesh's corner an agent aims, since a path touches the corner itself.
const CORNER_BERTH: f64 = 0.1;
/// The most stops that one look passes.
const MOST_PASSED: usize = 4;

impl AgentContext<'_> {
    /// The agent's own measure of distance: the greater of its diameter and a cell, or else a fifth of a second's
    /// walk.
    #[inline]
    pub(super) fn span(&self) -> f64 {
        let span = (2.0 * f64::from(self.options.radius)).max(self.map.map.cell_width);
        if span > 0.0 { span } else { f64::from(self.options.speed) / 5.0 }
    }

    /// Counts a move against the distances that the agent may go without looking.
    #[inline]
    pub(super) fn note_travel(&mut self, distance: f64) {
        let (state, distance) = (&mut *self.state, distance as f32);
        state.pursuit.open = (state.pursuit.open - distance).max(0.0);
        state.pursuit.squeeze = (state.pursuit.squeeze - distance).max(0.0);
        state.pursuit.until_look -= distance;
        state.avoidance.until_probe -= distance;
    }

    /// Where the agent is heading now.
    #[inline]
    pub(super) fn target(&self) -> Option<Spot> {
        self.state.course.route.first().map(|stop| self.state.pursuit.aim.unwrap_or(stop.spot))
    }

    /// Like [`target`](Self::target), but for an agent that is making way it is the next stop of the claim.
    #[inline]
    pub(super) fn next_goal(&self) -> Option<Spot> {
        let Avoidance { turn, claim, .. } = &self.state.avoidance;
        match turn {
            Turn::Free | Turn::Going { .. } => self.target(),
            Turn::Waiting { .. } => None,
            _ => self.shared.routes.get(&claim.route, claim.passed as usize).map(|stop| stop.spot),
        }
    }

    /// Looks along the route if that is due. `step` is how far the agent may walk before the next call.
    #[inline]
    pub(super) fn pursue(&mut self, step: f64) {
        let is_walking = !self.state.course.route.is_empty();
        // An agent that is held up must look again too.
        self.state.pursuit.until_look -= if is_walking { step as f32 / 8.0 } else { 0.0 };
        let has_bend = self.state.course.route.len() > 1;
        let is_at_bend =
            has_bend && self.target().is_some_and(|it| self.distance_to(it) < self.span() + step);
        if self.state.pursuit.until_look <= 0.0 || is_at_bend {
            self.look(step);
        }
    }

    fn look(&mut self, step: f64) {
        let (span, here) = (self.span(), self.state.body.spot);
        if f64::from(self.state.pursuit.open) < SIGHT * span {
            self.state.pursuit.open = self.ground.open_radius(here, 1.5 * SIGHT * span) as f32;
        }
        let least =
            if self.options.radius > 0.0 { f64::from(self.options.radius) } else { span / 2.0 };
        self.state.pursuit.until_look =
            least.max(f64::from(self.state.pursuit.open) - SIGHT * span) as f32;
        // An agent that has crossed one link may stand at the start of another.
        if self.state.course.route.first().is_some_and(|stop| stop.by_link) {
            return self.insert_stop(here);
        }
        for _ in 0..MOST_PASSED {
            let Some(stop) = self.state.course.route.first() else { return };
            let next = self.shared.routes.get(&self.state.course.route, 1);
            if !core::mem::replace(&mut self.state.pursuit.is_aimed, true) {
                self.state.pursuit.aim = self.aim_beside(stop, next);
                self.measure_run_off(stop);
            }
            if !next.is_some_and(|next| !next.by_link && self.can_turn(stop, next, step)) {
                break;
            }
            self.pass(stop);
        }
        self.check_way_ahead();
    }

    #[inline]
    pub(super) fn distance_to(&self, spot: Spot) -> f64 {
        self.horizontal_distance(self.state.body.spot.position, spot.position)
    }

    /// Whether the agent's centre can go straight from one spot to another.
    pub(super) fn reaches(&self, from: Spot, to: Spot) -> bool {
        if self.map.map.is_grid() {
            self.ground.advance(from, to, 1.0).is_some()
        } else {
            self.ground.sees(from, to)
        }
    }

    /// Whether the way to `to` is clear for the agent's body, as far as the agent looks.
    pub(super) fn is_in_sight(&self, to: Spot) -> bool {
        !self.is_on_waypoints() && self.is_clear(to, self.options.radius, SIGHT * self.span())
    }

    /// Whether the first `limit` of the straight way to `to` is clear for a body of this radius.
    pub(super) fn is_clear(&self, to: Spot, radius: f32, limit: f64) -> bool {
        let here = self.state.body.spot;
        let way = self.horizontal_offset(here.position, to.position);
        let (distance, open) = (way.length(), f64::from(self.state.pursuit.open));
        if distance <= limit {
            // On a mesh, open ground may be another floor's.
            let is_open = distance < open && self.map.map.is_grid();
            return is_open || self.reaches(here, to) && self.ground.has_room(here, to, radius);
        }
        limit < open
            || self
                .straight_from(here, way * (limit / distance), to)
                .is_some_and(|end| self.ground.has_room(here, end, radius))
    }

    /// The spot that a straight walk by `way` ends at, unless a wall is in the way.
    pub(super) fn straight_from(&self, from: Spot, way: Vector, goal: Spot) -> Option<Spot> {
        let length = way.length();
        let is_free =
            self.ground.free_run(from, way.direction(), length, 0.0) >= length - self.tolerance();
        is_free.then(|| self.ground.shift(from, way, goal))
    }

    /// Where to aim instead of at the route's first stop: in the agent's lane, or clear of a mesh's corner.
    fn aim_beside(&self, stop: Stop, next: Option<Stop>) -> Option<Spot> {
        let (lane, spread) =
            (f64::from(self.state.pursuit.lane), f64::from(self.state.pursuit.spread));
        let is_mesh = self.map.map.map_kind() == MapKind::Mesh;
        if next.is_some_and(|next| next.by_link) || spread == 0.0 && !(is_mesh && next.is_some()) {
            return None;
        }
        let (spot, radius) = (self.ground.settle(stop.spot)?, self.options.radius);
        let before = self.horizontal_offset(self.state.course.leg_start, spot.position).direction();
        let after = next.map_or(before, |next| {
            self.horizontal_offset(spot.position, next.spot.position).direction()
        });
        if spread == 0.0 {
            let outwards = (before - after).unit()?;
            let room =
                self.ground.free_run(spot, outwards, 2.0 * CORNER_BERTH * self.span(), radius);
            return Some(self.ground.shift(spot, outwards * (room / 2.0), spot));
        }
        let has_own_end = self
            .state
            .order
            .group
            .is_some_and(|group| group.keeps_formation || !self.options.avoidance);
        if next.is_none() && (has_own_end || self.distance_to(spot) < 3.0 * spread) {
            return None;
        }
        // The column is as wide as it would like or as the ground is, and as near to the route as it can be.
        let left = (before + after).left(self.map.map.up());
        let [to_left, to_right] = [1.0, -1.0]
            .map(|side| 0.9 * self.ground.free_run(spot, left * side, 2.2 * spread, radius));
        let width = (to_left + to_right).min(2.0 * spread);
        let right_edge = (-width / 2.0).min(to_left - width).max(-to_right);
        let aside = right_edge + width * (0.5 + lane / (2.0 * spread)).clamp(0.05, 0.95);
        Some(self.ground.keep_clear(self.ground.shift(spot, left * aside, spot), radius))
    }

    /// Finds how far an agent that is slow to turn could overshoot the route's first stop.
    fn measure_run_off(&mut self, stop: Stop) {
        let (span, way) = (
            self.span(),
            self.horizontal_offset(self.state.body.spot.position, stop.spot.position),
        );
        let spot =
            self.options.acceleration.is_finite().then(|| self.ground.settle(stop.spot)).flatten();
        let run = spot.map_or(0.0, |spot| {
            self.ground.free_run(spot, way.direction(), 2.0 * span, self.options.radius)
        });
        self.state.pursuit.run_off = (run / 2.0).max(span / 16.0) as f32;
    }

    /// Whether the agent can give up the route's first stop and head for the next.
    fn can_turn(&self, stop: Stop, next: Stop, step: f64) -> bool {
        let (here, span, target) =
            (self.state.body.spot, self.span(), self.state.pursuit.aim.unwrap_or(stop.spot));
        let (gap, spread) = (self.distance_to(target), f64::from(self.state.pursuit.spread));
        // Where a step may lead to two floors, only the route says which is meant.
        let has_floors = self.map.map.map_kind() == MapKind::Voxel && !self.map.map.can_smooth();
        let is_exact = self.state.course.is_exact || self.has_uneven_costs() || has_floors;
        let earliest = match (is_exact, spread > 0.0) {
            // Another body may be standing on the bend.
            (true, _) if self.state.avoidance.progress.stall > 1.0 => 2.0 * span,
            (true, _) if self.options.avoidance || self.options.acceleration.is_finite() => {
                span / 2.0
            }
            (true, _) => 0.0,
            (false, true) => EARLIEST_TURN_IN_LANE * span,
            (false, false) => EARLIEST_TURN * span,
        };
        let leg = self.horizontal_offset(stop.spot.position, next.spot.position);
        let onwards =
            self.horizontal_offset(self.state.course.leg_start, stop.spot.position).direction()
                + leg.direction();
        let is_past = self.horizontal_offset(target.position, here.position).dot(onwards) > 0.0
            && gap < if is_exact { 2.0 * span } else { EARLIEST_TURN * span + spread };
        let is_stalled = self.state.avoidance.progress.stall > 0.5;
        // On a mesh the bend is a wall's very corner, which an agent that turned early would be caught behind.
        let is_round = || self.map.map.is_grid() || self.reaches(here, next.spot);
        if gap <= self.tolerance() + 2.0 * WALL_MARGIN * span
            || is_stalled && gap < span / 8.0 && is_round()
        {
            return true;
        } else if gap > earliest.max(step) && !is_past {
            return false;
        }
        // The body slides round a corner that it grazes. One that is at the bend can find no more room.
        let is_held_up = gap < span / 2.0 && self.options.avoidance || is_stalled;
        let is_at_bend = gap <= step.min(span / 8.0) || is_past && gap < span / 2.0 || is_held_up;
        let radius = self.options.radius * if is_at_bend { 0.0 } else { 0.7 };
        let limit = self.distance_to(stop.spot) + 2.0 * span;
        // The way to a far stop may be clear for some distance on the wrong side of a wall, or on the wrong floor.
        let on_leg = || {
            self.ground.advance(
                self.ground.settle(stop.spot)?,
                next.spot,
                (span / leg.length()).min(1.0),
            )
        };
        let is_guided =
            || here.node == stop.spot.node && self.ground.is_at_tight_corner(here, next.spot);
        is_guided()
            || self.is_clear(next.spot, radius, limit)
                && (self.distance_to(next.spot) <= limit
                    || on_leg().is_some_and(|spot| self.is_clear(spot, 0.0, f64::INFINITY)))
    }

    /// Finds another way to the route's first stop, if a wall has come between.
    fn check_way_ahead(&mut self) {
        let Some(stop) = self.state.course.route.first() else { return };
        let (limit, spread) = (SIGHT * self.span(), f64::from(self.state.pursuit.spread));

        // A column closes up as it nears its end.
        let is_closing_up = self.state.course.route.len() == 1
            && self.distance_to(stop.spot) < 2.0 * spread + self.span();
        self.state.pursuit.aim =
            self.state.pursuit.aim.filter(|&aim| !is_closing_up && self.is_clear(aim, 0.0, limit));
        let is_guided = || self.ground.is_at_tight_corner(self.state.body.spot, stop.spot);
        if self.state.pursuit.aim.is_some() || self.is_clear(stop.spot, 0.0, limit) || is_guided() {
            return self.state.plan.has_strayed = false;
        }
        match self.way_round(stop) {
            Some(via) => self.insert_stop(via),
            None => self.state.plan.has_strayed = true,
        }
    }

    /// A spot in sight from which the agent can go on to `stop`, which a wall hides.
    fn way_round(&self, stop: Stop) -> Option<Spot> {
        let (here, span) = (self.state.body.spot, self.span());
        let (limit, ahead) =
            (SIGHT * span, self.horizontal_offset(here.position, stop.spot.position).direction());
        let reached = |way: Vector| {
            let end = (way.length() < 2.0 * limit)
                .then(|| self.straight_from(here, way, stop.spot))??;
            let via = self.ground.keep_clear(end, self.options.radius);
            (self.distance_to(via) > span / 8.0 && self.reaches(here, via)).then_some(via)
        };
        let leads_on = |&via: &Spot| match self.horizontal_offset(via.position, stop.spot.position)
        {
            onwards if onwards.length() <= limit => self.reaches(via, stop.spot),
            onwards => self.straight_from(via, onwards.limited(limit), stop.spot).is_some(),
        };
        let to_leg = [2.0, 0.75, 0.0]
            .map(|spans| self.horizontal_offset(here.position, self.on_leg(stop, spans)));
        let on_leg = to_leg.into_iter().filter_map(reached).find(leads_on);
        // Where the rules let paths cut corners, the leg itself grazes the wall, and the way on is just beside it.
        on_leg.or_else(|| {
            let free = self.ground.free_run(here, ahead, limit, 0.0);
            let beside = [0.5, -0.5]
                .map(|spans| ahead * free + ahead.left(self.map.map.up()) * (spans * span));
            let is_grazing =
                to_leg[2].length() < span / 4.0 && (span / 4.0..1.5 * span).contains(&free);
            let mut vias = beside.into_iter().filter_map(reached);
            vias.clone().find(leads_on).or_else(|| vias.next().filter(|_| is_grazing))
        })
    }

    /// The point of the current leg that is this many spans beyond the one nearest to the agent.
    pub(super) fn on_leg(&self, stop: Stop, spans: f64) -> Point {
        let (start, end) = (self.state.course.leg_start, stop.spot.position);
        let leg = self.horizontal_offset(start, end);
        let (fraction, _) =
            self.horizontal_offset(start, self.state.body.spot.position).nearest_on(leg);
        match fraction + spans * self.span() / leg.length() {
            fraction @ ..1.0 => (Vector::between(start, end) * fraction + start.into()).point(),
            _ => end,
        }
    }

    /// Makes the agent head for `spot` before its route's first stop.
    fn insert_stop(&mut self, spot: Spot) {
        self.state.course.leg_start = self.state.body.spot.position;
        (self.state.pursuit.is_aimed, self.state.pursuit.run_off) =
            (true, (self.span() / 8.0) as f32);
        if let Err(error) = self.shared.routes.prepend(&mut self.state.course.route, &[spot.into()])
        {
            self.fail(error.kind());
        }
    }
}
