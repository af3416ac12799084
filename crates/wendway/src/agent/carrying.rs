//! Adapting an agent to another map, or to another size, by finding its places again from their positions.

use super::AgentContext;
use super::orders::level_heading;
use super::state::{Passage, Search};
use crate::Point;
use crate::ground::{Spot, Stop};
use crate::routes::Route;
use crate::vector::Vector;

impl AgentContext<'_> {
    /// Keeps only the agent's position and the start of its route, and has it search again.
    pub fn carry_over(&mut self) {
        self.state.request_new_path();
        self.shared.routes.clear(&mut self.state.plan.incoming);
        self.end_turn();
        let (map, state) = (&self.map.map, &mut *self.state);
        state.plan.blocked.clear();
        state.avoidance.memory = Default::default();
        (state.body.heading, state.body.sidestep) =
            (level_heading(map, state.body.heading), Point::default());
        state.pursuit.velocity = Vector::from(state.pursuit.velocity).across(map.rise).point();
        self.carry_course();
        self.state.course.is_complete = false;
    }

    /// Keeps all that the agent is doing, on a map that is [like](crate::Map::is_like) the one that it has
    /// replaced. A game may do this in every frame. If the agent `is_searching`, that search is left to finish.
    pub fn carry_on(&mut self, is_searching: bool) {
        let (map, path, state) = (&self.map.map, &self.options.path, &mut *self.state);
        let (routes, draft) = (&mut self.shared.routes, &mut self.shared.draft);
        let goes_on = is_searching
            && matches!(state.plan.search, Search::Begun { via: None, .. })
            && routes.carry(map, path, &mut state.plan.incoming, draft);
        if !goes_on {
            state.plan.invalidate();
            routes.clear(&mut state.plan.incoming);
        }
        let has_claim = routes.carry(map, path, &mut state.avoidance.claim.route, draft);
        // Like grids number their cells alike.
        if map.is_grid() {
            self.state.pursuit.open = 0.0;
            self.request_check(0);
        } else {
            self.carry_course();
        }
        if !has_claim || self.state.body.spot.node == Spot::NOWHERE {
            self.end_turn();
        }
        // The new map may have a better way, but a path that the game gave is kept.
        let course = &self.state.course;
        if !(course.is_given && course.is_complete && self.state.plan.via.is_none()) {
            self.state.need_new_path();
        }
    }

    /// Finds the agent's spot again, and as much of its route as is still on the map.
    fn carry_course(&mut self) {
        let carry = |spot| self.ground.carry(spot, self.options.path.snap_height);
        let (body, course) = (&mut self.state.body, &mut self.state.course);
        let is_on_link = course.passage != Passage::Walking;
        let exit = course.route.first().filter(|_| is_on_link);
        let start = carry(body.spot);
        // An agent on a link needs only somewhere to land: at the exit, beside the exit if that is covered, or back
        // at the start. A place more than half the link's length from the exit would look like a teleport.
        let landing = exit.and_then(|exit| {
            let end = exit.spot.position;
            let reach = end.distance(body.spot.position) / 2.0;
            let beside = || self.ground.escape(end).filter(|it| it.position.distance(end) < reach);
            Some(Stop { spot: carry(exit.spot).or_else(beside).or(start)?, ..exit })
        });
        let start = start.or(landing.map(|landing| landing.spot));
        body.spot = start.unwrap_or(Spot { node: Spot::NOWHERE, ..body.spot });
        self.shared.draft.clear();
        if exit.is_some_and(|exit| carry(exit.spot).is_none()) {
            self.shared.draft.extend(landing);
            course.is_complete = false;
        } else if start.is_some() {
            let carried = self
                .shared
                .routes
                .iter(&course.route)
                .map_while(|stop| Some(Stop { spot: carry(stop.spot)?, ..stop }));
            self.shared.draft.extend(carried);
        }
        course.is_complete &= self.shared.draft.len() == course.route.len();
        if self.shared.draft.is_empty() {
            course.passage = Passage::Walking;
        }
        self.state.pursuit.open = 0.0;
        self.take_draft(Route::default());
        self.request_check(0);
    }
}
