//! What edits do to an agent's place and route.

use super::{AgentContext, AgentStatus, EventKind, State};
use crate::MapKind;
use crate::ground::{Spot, Stop};
use crate::vector::rounding_error;

impl State {
    #[inline]
    pub fn needs_validation(&self) -> bool {
        self.needs_validation
    }
}

impl AgentContext<'_> {
    pub fn repair(&mut self) {
        if self.state.is_at_link {
            self.state.needs_validation = true;
            return;
        }
        let checks_all = core::mem::take(&mut self.state.needs_validation);
        if self.state.status == AgentStatus::NoPath {
            self.state.retry_age.get_or_insert(0);
        }
        let (map, changes) = (&self.map.map, &self.map.changes);
        // An edit affects the steps around it, and any large agent whose edge passes there.
        let margin = map.cell_width * f64::from(self.options.path.size + 1)
            + rounding_error(self.state.spot.position);
        let touch = |from: Spot, to: Spot| {
            if checks_all {
                Some(0.0)
            } else {
                changes.touch(map, from.position, to.position, margin)
            }
        };
        let here = self.state.spot;
        // An agent between two waypoints depends on both, however far away they are.
        let is_affected = map.map_kind() == MapKind::Waypoints
            || here.node == Spot::NOWHERE
            || touch(here, self.state.route.first().map_or(here, |stop| stop.spot)).is_some()
            || self.state.route.len() > 1 && changes.may_touch(&self.state.footprint, margin);
        if !is_affected {
            return;
        }
        let Some(mut from) = self.ground.settle(here) else { return self.displace() };
        self.state.spot = from;
        let cut = self.shared.routes.iter(&self.state.route).enumerate().find_map(|(leg, stop)| {
            let from = core::mem::replace(&mut from, stop.spot);
            let fraction = touch(from, stop.spot)?;
            let holds = if stop.by_link {
                self.ground.can_jump(from, stop.spot)
            } else {
                self.fits_along(from, stop.spot)
            };
            (!holds).then_some((leg, fraction))
        });
        if let Some((leg, fraction)) = cut {
            self.shorten(leg, fraction);
        }
    }

    fn displace(&mut self) {
        let from = self.state.spot.position;
        match self.ground.nearest(from, f32::INFINITY, f32::INFINITY) {
            Some(spot) => {
                let status = self.state.status;
                self.relocate(spot);
                if self.horizontal_distance(from, spot.position) > self.tolerance() {
                    self.raise(EventKind::Displaced { from });
                } else {
                    self.state.status = status;
                }
            }
            None => {
                self.relocate(Spot { node: Spot::NOWHERE, ..self.state.spot });
                self.rest();
            }
        }
    }

    /// Cuts the route at a `fraction` of the leg numbered `cut`. The agent walks the part that is
    /// kept while it waits for a new path.
    fn shorten(&mut self, cut: usize, fraction: f64) {
        let draft = &mut self.shared.draft;
        draft.clear();
        draft.extend(self.shared.routes.iter(&self.state.route).take(cut + 1));
        let end = draft.pop().filter(|end| !end.by_link && fraction > 0.0);
        let start = draft.last().map_or(self.state.spot, |stop| stop.spot);
        draft.extend(
            end.and_then(|end| self.ground.advance(start, end.spot, fraction)).map(Stop::from),
        );
        (self.state.is_route_complete, self.state.must_plan, self.state.is_same_target) =
            (false, true, false);
        self.take_draft();
    }
}
