//! Joining an agent's real position to a path, and the path's end to the exact destination.

use alloc::vec::Vec;

use super::AgentContext;
use super::planning::CHASE_INTERVAL;
use crate::ground::{Spot, Stop};
use crate::routes::LONG_STOPS;
use crate::{MapKind, Point};

/// How many legs of a path are searched for the one nearest to the agent.
const LEG_WINDOW: usize = 8;
/// On a grid, an agent merges with a path over this many cells, so that it keeps to the cells'
/// centres elsewhere.
const MERGE_CELLS: f64 = 1.5;
/// An agent that the game moves looks this many seconds ahead for an obstacle.
const LOOK_AHEAD_SECONDS: f64 = 0.5;

/// The place on a path that is nearest to an agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearest {
    pub leg: usize,
    pub fraction: f64,
    pub gap: f64,
}

impl AgentContext<'_> {
    /// Fills the draft with a route from the agent's position along `stops`. Returns false if the
    /// agent cannot get onto that path.
    pub(super) fn join(&mut self, stops: &[Stop]) -> bool {
        let Some((first, rest)) = stops.split_first() else { return false };
        let nearest = |legs| self.nearest_leg(first.spot.position, rest.iter().copied().take(legs));
        let (here, sees) =
            (self.state.body.spot, |spot| self.ground.sees(self.state.body.spot, spot));
        let enter = |Nearest { leg, fraction, gap }| {
            let (from, to) = (stops[leg].spot, stops[leg + 1].spot);
            // The search has tested the leg already, so an agent that is on it tests only the first few cells.
            if gap <= self.tolerance() && sees(self.along(from, to, fraction, 2.0 * MERGE_CELLS)) {
                return Some((None, leg + 1));
            }
            // An agent that steers finds its own way onto the leg.
            if self.is_steered() && self.is_in_sight(to) {
                return Some((None, leg + 1));
            }
            // Take the gentlest merge that has room for the agent's body. Failing that, take the
            // gentlest that is clear for its centre.
            let vias = [MERGE_CELLS, 0.5, 0.0].map(|cells| self.along(from, to, fraction, cells));
            let via = vias
                .into_iter()
                .find(|&via| self.fits_along(here, via))
                .or_else(|| vias.into_iter().find(|&via| sees(via)));
            via.map(|via| (Some(via).filter(|via| via.position != to.position), leg + 1))
                .or_else(|| sees(from).then_some((None, leg)))
        };
        // While a long search ran, the agent may have walked a long way along the same path.
        let windows: &[usize] =
            if self.has_left(first.spot) { &[LONG_STOPS, LEG_WINDOW, 1] } else { &[LEG_WINDOW, 1] };
        let entry = windows.iter().find_map(|&legs| enter(nearest(legs)?));
        let Some((via, next)) = entry.or_else(|| sees(first.spot).then_some((None, 0))) else {
            return false;
        };
        let draft = &mut self.shared.draft;
        draft.clear();
        draft.extend(via.into_iter().chain([stops[next].spot]).map(Stop::from));
        draft.extend(&stops[next + 1..]);
        true
    }

    /// Whether the agent is no longer at the node where a path starts.
    pub(super) fn has_left(&self, start: Spot) -> bool {
        self.state.body.spot.node != start.node
    }

    /// Applies [`end_exactly`](Self::end_exactly) to the path of `stops` and any incoming pieces.
    pub(super) fn end_path_exactly(&mut self, stops: &mut Vec<Stop>) {
        if self.state.plan.incoming.is_empty() {
            return self.end_exactly(stops);
        }
        // `end_exactly` reads and changes only the last two stops, so those are lent to `stops` for the call.
        let (count, incoming) = (stops.len(), &mut self.state.plan.incoming);
        let kept = incoming.len().saturating_sub(2);
        stops.extend(self.shared.routes.iter_from(incoming, kept));
        self.shared.routes.truncate(incoming, kept);
        self.end_exactly(stops);
        if kept > 0 {
            let outcome = self.shared.routes.append(&mut self.state.plan.incoming, &stops[count..]);
            stops.truncate(if outcome.is_ok() { count } else { 0 });
        }
    }

    /// On a grid, extends a path from its last cell's centre to the exact destination in that cell.
    fn end_exactly(&self, stops: &mut Vec<Stop>) {
        let (Some(&last), true) = (stops.last(), self.map.map.is_grid()) else { return };
        let exact = self
            .ground
            .locate(self.state.course.destination, self.options.path.snap, Some(0.0))
            .ok()
            .flatten();
        let exact = exact.map(|spot| self.ground.keep_clear(spot, self.options.radius));
        let Some(exact) = exact.filter(|spot| spot.node == last.spot.node && *spot != last.spot)
        else {
            return;
        };
        if let [.., before, Stop { by_link: false, .. }] = stops[..] {
            let via = self.along(before.spot, last.spot, 1.0, -MERGE_CELLS);
            if self.fits_along(via, exact) {
                stops.pop();
                stops.extend((via != before.spot).then_some(Stop::from(via)));
            }
        }
        stops.push(exact.into());
    }

    /// Works out the agent's progress along its route, after the game has moved it.
    pub(super) fn rejoin(&mut self) {
        let (here, route) = (self.state.body.spot, &self.state.course.route);
        let stops = || self.shared.routes.iter(route);
        let Some(Nearest { leg, gap: deviation, .. }) =
            self.nearest_leg(self.state.course.leg_start, stops().take(LEG_WINDOW))
        else {
            return;
        };
        let is_at = |stop: Stop| {
            self.horizontal_distance(here.position, stop.spot.position) <= self.reach()
        };
        let leg = leg + stops().skip(leg).take(LEG_WINDOW).take_while(|&stop| is_at(stop)).count();
        let is_open = |leg: usize| {
            stops().take(leg + 1).all(|stop| !stop.by_link)
                && stops().nth(leg).is_some_and(|stop| self.ground.sees(here, stop.spot))
        };
        for _ in 0..(1..=leg).rev().find(|&leg| is_open(leg)).unwrap_or(0) {
            self.state.course.route.first().into_iter().for_each(|stop| self.pass(stop));
        }
        // An agent that will walk no further would find the same fault with every new path.
        if !self.is_at_partial_end() {
            self.look_ahead(deviation);
        }
    }

    /// On waypoints, the spot of the agent's route that is nearest to `position`. Where edges cross
    /// or overlap, a position alone does not say which edge the agent is on.
    pub(super) fn along_edges(&self, mut start: Spot, position: Point) -> Option<Spot> {
        let legs = if self.map.map.map_kind() == MapKind::Waypoints { LEG_WINDOW } else { 0 };
        let spots =
            self.shared.routes.iter(&self.state.course.route).take(legs).map_while(|stop| {
                let from = core::mem::replace(&mut start, stop.spot);
                let (fraction, gap) = self
                    .horizontal_offset(from.position, position)
                    .nearest_on(self.horizontal_offset(from.position, start.position));
                Some((self.ground.advance(from, start, fraction)?, gap))
            });
        spots
            .reduce(|best, next| if next.1 + self.tolerance() < best.1 { next } else { best })
            .map(|best| best.0)
    }

    /// Asks for a new path if the way ahead is blocked. Also asks if the way may be too narrow or
    /// too costly, now that the agent is `deviation` away from its route.
    fn look_ahead(&mut self, deviation: f64) {
        let mut stops = self.shared.routes.iter(&self.state.course.route);
        let (Some(next), goes_on) = (stops.next(), stops.next().is_some_and(|stop| !stop.by_link))
        else {
            return;
        };
        drop(stops);
        let gap = self.horizontal_distance(self.state.body.spot.position, next.spot.position);
        let sight = (LOOK_AHEAD_SECONDS * f64::from(self.options.speed)).max(self.tolerance());
        let ahead = self.ground.advance(
            self.state.body.spot,
            next.spot,
            if gap > sight { sight / gap } else { 1.0 },
        );
        // On a mesh, an advance may have slid round a corner.
        match ahead.filter(|&ahead| {
            gap <= self.tolerance() || self.ground.sees(self.state.body.spot, ahead)
        }) {
            None => self.state.need_new_path(),
            // Rounding has left the agent just short of a corner that it cannot see round.
            Some(spot) if goes_on && gap <= self.tolerance() => {
                self.state.body.spot = spot;
                self.pass(next);
            }
            Some(spot) => {
                let end = if self.options.manual { spot } else { next.spot };
                let may_cost_more = self.has_uneven_costs()
                    && deviation > self.reach().max(self.map.map.cell_width / 2.0);
                let is_due = !self.options.manual || self.state.plan.age >= CHASE_INTERVAL;
                if is_due
                    && (may_cost_more
                        || !self.ground.has_room(self.state.body.spot, end, self.options.radius))
                {
                    self.state.need_new_path();
                }
            }
        }
    }

    /// The leg nearest to the agent, of those from `start` through `stops` up to the first link.
    /// Ties go to the later leg.
    pub(super) fn nearest_leg(
        &self,
        mut start: Point,
        stops: impl Iterator<Item = Stop>,
    ) -> Option<Nearest> {
        let legs = stops.take_while(|stop| !stop.by_link).enumerate().map(|(leg, stop)| {
            let from = core::mem::replace(&mut start, stop.spot.position);
            let (fraction, gap) = self
                .horizontal_offset(from, self.state.body.spot.position)
                .nearest_on(self.horizontal_offset(from, start));
            Nearest { leg, fraction, gap }
        });
        legs.reduce(|best, next| if next.gap <= best.gap { next } else { best })
    }

    /// The spot that is `cells` cell widths past a `fraction` of the leg from `from` to `to`. On
    /// maps other than grids, returns `to`.
    fn along(&self, from: Spot, to: Spot, fraction: f64, cells: f64) -> Spot {
        let fraction = fraction
            + cells * self.map.map.cell_width
                / self.horizontal_distance(from.position, to.position);
        match fraction {
            _ if !self.map.map.is_grid() => to,
            ..=0.0 => from,
            // Walking from the nearer end is quicker, but a ledge or a gate may allow only the other way.
            ..1.0 => (fraction > 0.5)
                .then(|| self.ground.advance(to, from, 1.0 - fraction))
                .flatten()
                .or_else(|| self.ground.advance(from, to, fraction))
                .unwrap_or(to),
            _ => to,
        }
    }
}
