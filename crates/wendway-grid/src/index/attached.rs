//! The index as its grid and the grid's searches use it: upkeep after edits, and look-ups.

use alloc::boxed::Box;
use core::any::Any;

use wendway_core::internal::{Fingerprint, Meter};
use wendway_core::{Cell, SearchError, Status};
use wendway_graph::internal::{Bearings, Landmarks, Recipe};
use wendway_graph::{IndexInfo, IndexOptions};

use super::Index;
use super::moves::AgentMoves;
use crate::geometry::cost::saturate;
use crate::hierarchy::{Answer, Hierarchy, Query, Rectangle};
use crate::map::attached_index::{AttachedIndex, Route};
use crate::shapes::as_square;
use crate::{Area, Grid, GridCell, GridError, GridSearch, Shape};

impl<S: Shape> AttachedIndex<S> for Index {
    fn boxed_clone(&self) -> Box<dyn AttachedIndex<S>> {
        Box::new(self.clone())
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint ^ u64::from(self.hierarchy.as_ref().is_some_and(Hierarchy::is_ready)) << 32
    }

    fn options(&self) -> IndexOptions {
        self.options.clone()
    }

    fn history_hash(&self) -> u64 {
        let (mut all, limit) = (Fingerprint::default(), self.options.memory_limit);
        all.toggle(&[self.fingerprint, limit.is_some().into(), limit.unwrap_or(0)]);
        self.hierarchy.iter().for_each(|it| all.toggle(&[it.progress_hash()]));
        all.0
    }

    fn memory_bytes(&self) -> usize {
        Index::memory_bytes(self)
    }

    fn info(&self, grid: &Grid<S>) -> IndexInfo {
        Index::info(self, grid)
    }

    fn recipe(&self, grid: &Grid<S>) -> Recipe {
        let hubs = match (&self.subgoals, as_square(grid)) {
            (Some(subgoals), Some(square)) => Some(subgoals.hubs(square).collect()),
            _ => self.is_stale(grid).then(Default::default),
        };
        Recipe { hubs, ..self.options.clone().into() }
    }

    fn note_toggle(&mut self, cell: usize, open: bool) {
        self.changes.toggle(cell, open);
    }

    fn note_kind_change(&mut self, cell: usize, from: u8, to: u8) {
        self.changes.change_kind(cell, from, to);
    }

    fn note_steps(&mut self, grid: &Grid<S>, area: Area<S::Cell>) {
        let ([left, top, _], [right, bottom, _]) = (area.low().xyz(), area.high().xyz());
        // An agent covers the cells after its own.
        let low = [left, top].map(|at| (at + 1 - self.options.size as i32).max(0) as u32);
        let area = Rectangle { low, high: [right, bottom].map(|at| at as u32 + 1) };
        self.hierarchy
            .iter_mut()
            .for_each(|it| it.note_edit(area, &AgentMoves(grid, &self.profile)));
    }

    fn note_link(&mut self, grid: &Grid<S>, ends: [u32; 2]) {
        self.hierarchy
            .iter_mut()
            .for_each(|it| it.note_link(ends, &AgentMoves(grid, &self.profile)));
    }

    fn needs_mending(&self) -> bool {
        self.hierarchy.as_ref().is_some_and(Hierarchy::needs_mending)
    }

    fn mend(&mut self, grid: &Grid<S>, meter: &mut Meter) {
        let Some(hierarchy) = self.hierarchy.as_mut().filter(|it| it.needs_mending()) else {
            return;
        };
        match self.profile.set_weights(grid, self.options.weights.as_deref()) {
            Ok(()) => hierarchy.mend(&AgentMoves(grid, &self.profile), meter),
            Err(_) => hierarchy.give_up(),
        }
    }

    fn size(&self) -> i32 {
        self.options.size as i32
    }

    fn has_hierarchy_for(&self, grid: &Grid<S>, weight_of: &dyn Fn(u8) -> u32) -> bool {
        let is_alike = |kind| self.profile.weight_of(kind as u8) == weight_of(kind as u8);
        self.hierarchy.as_ref().is_some_and(Hierarchy::is_ready)
            && grid.terrain.present().all(is_alike)
    }

    fn has_landmarks_or_hierarchy(&self) -> bool {
        self.landmarks.is_some() || self.hierarchy.is_some()
    }

    fn climb(
        &self,
        grid: &Grid<S>,
        query: &mut Query,
        meter: &mut Meter,
    ) -> Result<Answer, GridError> {
        let hierarchy =
            self.hierarchy.as_ref().filter(|it| it.is_ready()).ok_or(SearchError::MapChanged)?;
        hierarchy.answer(query, &AgentMoves(grid, &self.profile), meter)
    }

    fn has_current_labels(&self) -> bool {
        self.subgoals.is_some() && self.changes.has_same_walls()
    }

    fn reserve_route(&self, route: &mut Route) -> Result<(), GridError> {
        self.hierarchy.iter().try_for_each(|hierarchy| hierarchy.reserve(&mut route.climb))?;
        self.subgoals.iter().try_for_each(|subgoals| subgoals.fit(route))
    }

    fn find_route(
        &self,
        grid: &Grid<S>,
        ends: [S::Cell; 2],
        route: &mut Route,
    ) -> Result<Option<u32>, GridError> {
        let subgoals = self.subgoals.as_ref().filter(|_| self.changes.has_same_walls());
        let square = grid.seen_by(self.options.size as i32)?.and_then(as_square);
        let (square, subgoals) = square.zip(subgoals).ok_or(SearchError::MapChanged)?;
        let [from, to] = ends.map(|cell| Cell::from_xyz(cell.xyz()));
        subgoals.fit(route)?;
        Ok(subgoals.find(square, from, to, route))
    }

    fn continue_route(&self, from: S::Cell, route: &mut Route) {
        self.subgoals.iter().for_each(|it| it.unpack(Cell::from_xyz(from.xyz()), route));
    }

    fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.as_deref()
    }

    fn bearings(
        &self,
        grid: &Grid<S>,
        weight_of: &dyn Fn(u8) -> u32,
        ends: [S::Cell; 2],
        straight_estimate: Option<u32>,
    ) -> Option<(Bearings, u64)> {
        let landmarks = self.landmarks.as_ref()?;
        let scale = self
            .changes
            .scale(grid, self.options.weights.as_deref(), weight_of)
            .filter(|&scale| scale > 0)?;
        let [from, to] = ends.map(|end| grid.lattice.index(end));
        let known = straight_estimate.map(|cost| saturate((u64::from(cost) << 32) / scale));
        landmarks.bearings(from, to, known).map(|bearings| (bearings, scale))
    }

    fn advance_with_landmarks(
        &self,
        search: &mut dyn Any,
        grid: &Grid<S>,
        budget: u32,
    ) -> Result<(Status, u64), GridError> {
        let search: &mut GridSearch<S> =
            search.downcast_mut().expect("only a `GridSearch` calls this");
        search.advance_with_landmarks(grid, budget)
    }
}
