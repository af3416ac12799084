//! The index as its grid and the grid's searches use it: upkeep after edits, and look-ups.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use wendway_core::internal::Fingerprint;
use wendway_core::{Cell, SearchError, Status};
use wendway_graph::IndexInfo;
use wendway_graph::internal::{Bearings, Landmarks, Recipe};

use super::Index;
use crate::geometry::cost::saturate;
use crate::map::attached_index::{AttachedIndex, Route};
use crate::shapes::as_square;
use crate::{Grid, GridCell, GridError, GridSearch, Shape};

impl<S: Shape> AttachedIndex<S> for Index {
    fn boxed_clone(&self) -> Box<dyn AttachedIndex<S>> {
        Box::new(self.clone())
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn history_hash(&self) -> u64 {
        let (mut all, limit) = (Fingerprint::default(), self.options.memory_limit);
        all.toggle(&[self.fingerprint, limit.is_some().into(), limit.unwrap_or(0)]);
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
            _ => self.info(grid).is_stale.then(Default::default),
        };
        Recipe { options: self.options.clone(), hubs, landmark_rows: Vec::new(), file_limit: None }
    }

    fn note_toggle(&mut self, cell: usize, open: bool) {
        self.changes.toggle(cell, open);
    }

    fn note_kind_change(&mut self, cell: usize, from: u8, to: u8) {
        self.changes.change_kind(cell, from, to);
    }

    fn has_current_labels(&self) -> bool {
        self.subgoals.is_some() && self.changes.has_same_walls()
    }

    fn reserve_route(&self, route: &mut Route) -> Result<(), GridError> {
        self.subgoals.as_ref().map_or(Ok(()), |subgoals| subgoals.fit(route))
    }

    fn find_route(
        &self,
        grid: &Grid<S>,
        ends: [S::Cell; 2],
        route: &mut Route,
    ) -> Result<Option<u32>, GridError> {
        let subgoals = self.subgoals.as_ref().filter(|_| self.changes.has_same_walls());
        let (square, subgoals) = as_square(grid).zip(subgoals).ok_or(SearchError::MapChanged)?;
        let [from, to] = ends.map(|cell| Cell::from_xyz(cell.xyz()));
        subgoals.fit(route)?;
        Ok(subgoals.find(square, from, to, route))
    }

    fn continue_route(&self, from: S::Cell, route: &mut Route) {
        self.subgoals.iter().for_each(|it| it.unpack(Cell::from_xyz(from.xyz()), route));
    }

    fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.as_ref()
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
