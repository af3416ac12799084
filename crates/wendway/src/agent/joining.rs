//! Getting from where an agent really is onto a path, and off it to exactly where it was sent.

use alloc::vec::Vec;

use super::Actor;
use super::planning::CHASE_INTERVAL;
use crate::ground::{Spot, Stop};
use crate::{MapKind, Point};

/// How many legs it looks along for the nearest.
const WINDOW: usize = 8;
/// On a grid it merges with a path over this many cells, so that it keeps to their centres elsewhere.
const MERGE: f64 = 1.5;
/// When the game moves it, it looks this many seconds ahead for something in the way.
const FORESIGHT: f64 = 0.5;

/// The place on a path that is nearest to an agent.
#[derive(Clone, Copy, Default)]
struct Nearest {
    leg: usize,
    share: f64,
    gap: f64,
}

impl Actor<'_> {
    /// Makes the draft a route that leads from here along `stops`, if there is one.
    pub(super) fn join(&mut self, stops: &[Stop]) -> bool {
        let Some((first, rest)) = stops.split_first() else { return false };
        let nearest = |legs| self.nearest_leg(first.spot.position, rest.iter().copied().take(legs));
        let (here, sees) = (self.state.spot, |spot| self.ground.sees(self.state.spot, spot));
        let enter = |Nearest { leg, share, gap }| {
            let (from, to) = (stops[leg].spot, stops[leg + 1].spot);
            if gap <= self.tolerance() && sees(to) {
                return Some((None, leg + 1));
            }
            // The gentlest way on that its body can take, or else that its middle can.
            let vias = [MERGE, 0.5, 0.0].map(|cells| self.along(from, to, share, cells));
            let via = vias
                .into_iter()
                .find(|&via| self.fits_along(here, via))
                .or_else(|| vias.into_iter().find(|&via| sees(via)));
            via.map(|via| (Some(via).filter(|&via| via != to), leg + 1))
                .or_else(|| sees(from).then_some((None, leg)))
        };
        let entry = [WINDOW, 1].into_iter().find_map(|legs| enter(nearest(legs)?));
        let Some((via, next)) = entry.or_else(|| sees(first.spot).then_some((None, 0))) else {
            return false;
        };
        let draft = &mut self.shared.draft;
        draft.clear();
        draft.extend(via.into_iter().chain([stops[next].spot]).map(Stop::from));
        draft.extend(&stops[next + 1..]);
        true
    }

    /// Leads a path that ends at a cell's centre on to the point of that cell that it was sent to.
    pub(super) fn end_exactly(&self, stops: &mut Vec<Stop>) {
        let (Some(&last), true) = (stops.last(), self.map.map.is_grid()) else { return };
        let exact = self.ground.locate(self.state.aim, self.options.path.snap, 0.0).ok().flatten();
        let exact = exact.map(|spot| self.ground.keep_clear(spot, self.options.radius));
        let Some(exact) = exact.filter(|spot| spot.node == last.spot.node && *spot != last.spot)
        else {
            return;
        };
        if let [.., before, Stop { by_link: false, .. }] = stops[..] {
            let via = self.along(before.spot, last.spot, 1.0, -MERGE);
            if self.fits_along(via, exact) {
                stops.pop();
                stops.extend((via != before.spot).then_some(Stop::from(via)));
            }
        }
        stops.push(exact.into());
    }

    /// Works out its progress from its position, after the game has moved it.
    pub(super) fn rejoin(&mut self) {
        let (here, route) = (self.state.spot, &self.state.route);
        let stops = || self.shared.routes.iter(route);
        let Some(Nearest { leg, gap: astray, .. }) =
            self.nearest_leg(self.state.origin, stops().take(WINDOW))
        else {
            return;
        };
        let is_at = |stop: Stop| self.gap(here.position, stop.spot.position) <= self.reach();
        let leg = leg + stops().skip(leg).take(WINDOW).take_while(|&stop| is_at(stop)).count();
        let is_open = |leg: usize| {
            stops().take(leg + 1).all(|stop| !stop.by_link)
                && stops().nth(leg).is_some_and(|stop| self.ground.sees(here, stop.spot))
        };
        for _ in 0..(1..=leg).rev().find(|&leg| is_open(leg)).unwrap_or(0) {
            self.state.route.first().into_iter().for_each(|stop| self.pass(stop));
        }
        self.look_ahead(astray);
    }

    /// On waypoints, the spot of its route that is nearest to a position. Where edges cross or overlap,
    /// a position alone does not say which it is on.
    pub(super) fn along_edges(&self, mut start: Spot, position: Point) -> Option<Spot> {
        let legs = if self.map.map.map_kind() == MapKind::Waypoints { WINDOW } else { 0 };
        let spots = self.shared.routes.iter(&self.state.route).take(legs).map_while(|stop| {
            let from = core::mem::replace(&mut start, stop.spot);
            let (share, gap) = self
                .level(from.position, position)
                .nearest_on(self.level(from.position, start.position));
            Some((self.ground.advance(from, start, share)?, gap))
        });
        spots
            .reduce(|best, next| if next.1 + self.tolerance() < best.1 { next } else { best })
            .map(|best| best.0)
    }

    /// Plans again if its way is blocked, or, now that it is `astray`, may be too tight or too dear.
    fn look_ahead(&mut self, astray: f64) {
        let mut stops = self.shared.routes.iter(&self.state.route);
        let (Some(next), goes_on) = (stops.next(), stops.next().is_some_and(|stop| !stop.by_link))
        else {
            return;
        };
        drop(stops);
        let gap = self.gap(self.state.spot.position, next.spot.position);
        let sight = (FORESIGHT * f64::from(self.options.speed)).max(self.tolerance());
        let ahead = self.ground.advance(
            self.state.spot,
            next.spot,
            if gap > sight { sight / gap } else { 1.0 },
        );
        // On a mesh, an advance may have slid round a corner.
        match ahead
            .filter(|&ahead| gap <= self.tolerance() || self.ground.sees(self.state.spot, ahead))
        {
            None => (self.state.must_plan, self.state.is_chasing) = (true, false),
            // Rounding has left it just short of a corner that it cannot see round.
            Some(spot) if goes_on && gap <= self.tolerance() => {
                self.state.spot = spot;
                self.pass(next);
            }
            Some(spot) => {
                let end = if self.options.manual { spot } else { next.spot };
                let is_dearer = self.options.path.weights_or(self.map.map.weights()).is_some()
                    && astray > self.reach().max(self.map.map.cell_width / 2.0);
                let is_due = !self.options.manual || self.state.plan_age >= CHASE_INTERVAL;
                if is_due
                    && (is_dearer
                        || !self.ground.has_room(self.state.spot, end, self.options.radius))
                {
                    (self.state.must_plan, self.state.is_chasing) = (true, false);
                }
            }
        }
    }

    /// Looks at the legs from `start` through `stops`, as far as a link. Ties go to the later.
    fn nearest_leg(&self, mut start: Point, stops: impl Iterator<Item = Stop>) -> Option<Nearest> {
        let legs = stops.take_while(|stop| !stop.by_link).enumerate().map(|(leg, stop)| {
            let from = core::mem::replace(&mut start, stop.spot.position);
            let (share, gap) =
                self.level(from, self.state.spot.position).nearest_on(self.level(from, start));
            Nearest { leg, share, gap }
        });
        legs.reduce(|best, next| if next.gap <= best.gap { next } else { best })
    }

    /// The spot of a leg that is some cells on from a share of it. Off grids, it is the leg's end.
    fn along(&self, from: Spot, to: Spot, share: f64, cells: f64) -> Spot {
        let share = share + cells * self.map.map.cell_width / self.gap(from.position, to.position);
        match share {
            _ if !self.map.map.is_grid() => to,
            ..=0.0 => from,
            ..1.0 => self.ground.advance(from, to, share).unwrap_or(to),
            _ => to,
        }
    }
}
