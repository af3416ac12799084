//! What edits do to an agent's place and route.

use super::{Actor, AgentStatus, EventKind, State};
use crate::ground::{Spot, Stop};

impl State {
    #[inline]
    pub fn is_doubtful(&self) -> bool {
        self.is_doubtful
    }
}

impl Actor<'_> {
    pub fn repair(&mut self) {
        if self.state.is_at_link {
            self.state.is_doubtful = true;
            return;
        }
        let checks_all = core::mem::take(&mut self.state.is_doubtful);
        if self.state.status == AgentStatus::NoPath {
            self.state.retry.get_or_insert(0);
        }
        let Some(spot) = self.ground.settle(self.state.spot) else { return self.displace() };
        self.state.spot = spot;
        // An edit bears on the steps round it, and on a large agent whose edge passes there.
        let margin = self.map.map.cell_width * f64::from(self.options.path.size + 2);
        let mut from = spot;
        let cut = self.shared.routes.iter(&self.state.route).position(|stop| {
            let from = core::mem::replace(&mut from, stop.spot);
            (checks_all
                || self.map.changes.touch(&self.map.map, from.position, stop.spot.position, margin))
                && !if stop.by_link {
                    self.ground.can_jump(from, stop.spot)
                } else {
                    self.fits_along(from, stop.spot)
                }
        });
        if let Some(cut) = cut {
            self.shorten(cut);
        }
    }

    fn displace(&mut self) {
        let from = self.state.spot.position;
        match self.ground.nearest(from, f32::INFINITY, f32::INFINITY) {
            Some(spot) => {
                let status = self.state.status;
                self.relocate(spot);
                if self.gap(from, spot.position) > self.tolerance() {
                    self.raise(EventKind::Displaced { from });
                } else {
                    self.state.status = status;
                }
            }
            None => self.relocate(Spot { node: Spot::NOWHERE, ..self.state.spot }),
        }
    }

    /// Keeps the part of its route before the leg numbered `cut`, and what it can of that leg, to walk
    /// while it waits for another.
    fn shorten(&mut self, cut: usize) {
        let draft = &mut self.shared.draft;
        self.shared.routes.copy(&self.state.route, draft);
        let end = draft[cut];
        draft.truncate(cut);
        let start = draft.last().map_or(self.state.spot, |stop| stop.spot);
        let (mut share, mut furthest) = (0.0, None);
        for more in [0.5, 0.25, 0.125, 0.0625].into_iter().filter(|_| !end.by_link) {
            let spot = self.ground.advance(start, end.spot, share + more);
            if let Some(spot) = spot.filter(|&spot| self.ground.sees(start, spot)) {
                (share, furthest) = (share + more, Some(Stop::from(spot)));
            }
        }
        draft.extend(furthest);
        (self.state.reaches, self.state.must_plan, self.state.is_chasing) = (false, true, false);
        self.take_draft();
    }
}
