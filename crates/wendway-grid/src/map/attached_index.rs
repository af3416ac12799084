//! What a grid, and a search on it, may ask of the grid's index.
//!
//! The `index` module implements the trait, and only building an index creates the trait object. So a
//! program that builds no index links none of the code that keeps one up to date or searches with one.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Debug;

use wendway_core::internal::Meter;
use wendway_core::{Cell, Status};
use wendway_graph::internal::{Bearings, Landmarks, Meeting, Recipe, Shareable, Table};
use wendway_graph::{IndexInfo, IndexOptions};

use crate::hierarchy::{Answer, Query};
use crate::{Area, Grid, GridError, Shape};

/// An index, as the grid that owns it sees it. The supertraits keep a [`Grid`]'s auto traits.
pub(crate) trait AttachedIndex<S: Shape>: Any + Debug + Shareable {
    fn boxed_clone(&self) -> Box<dyn AttachedIndex<S>>;

    /// A hash of everything about the index that decides which paths are found.
    fn fingerprint(&self) -> u64;

    fn options(&self) -> IndexOptions;

    /// A hash of the fingerprint and the options.
    fn history_hash(&self) -> u64;

    fn memory_bytes(&self) -> usize;

    fn info(&self, grid: &Grid<S>) -> IndexInfo;

    /// What a file must store to build the same index again.
    fn recipe(&self, grid: &Grid<S>) -> Recipe;

    /// Records that the cell numbered `cell` has just become open, or a wall.
    fn note_toggle(&mut self, cell: usize, open: bool);

    /// Records that the cell numbered `cell` has just changed from one kind to another.
    fn note_kind_change(&mut self, cell: usize, from: u8, to: u8);

    /// Records that the steps from and into the cells of `area` may have changed.
    fn note_steps(&mut self, grid: &Grid<S>, area: Area<S::Cell>);

    /// Records that the link between the cells with these indices has just been added, changed or removed.
    fn note_link(&mut self, grid: &Grid<S>, ends: [u32; 2]);

    /// Whether edits have left work for [`mend`](Self::mend).
    fn needs_mending(&self) -> bool;

    /// Brings the hierarchy up to date while there is credit.
    fn mend(&mut self, grid: &Grid<S>, meter: &mut Meter);

    /// The size of the agent that the index is for.
    fn size(&self) -> i32;

    /// Whether there is a hierarchy that is up to date, and was built for the weights that `weight_of` gives.
    fn has_hierarchy_for(&self, grid: &Grid<S>, weight_of: &dyn Fn(u8) -> u32) -> bool;

    fn has_landmarks_or_hierarchy(&self) -> bool;

    /// Goes on with a query of the hierarchy while there is credit.
    fn climb(
        &self,
        grid: &Grid<S>,
        query: &mut Query,
        meter: &mut Meter,
    ) -> Result<Answer, GridError>;

    /// Whether there are hub labels, and the walls are still those that the labels were built for.
    fn has_current_labels(&self) -> bool;

    /// Makes room in `route` for any look-up. Stale labels count too, since an edit can be undone.
    fn reserve_route(&self, route: &mut Route) -> Result<(), GridError>;

    /// Writes a cheapest path between two open cells to `route`, from the hub labels, and returns the
    /// path's cost if there is a path. Without current labels the result is an error.
    fn find_route(
        &self,
        grid: &Grid<S>,
        ends: [S::Cell; 2],
        route: &mut Route,
    ) -> Result<Option<u32>, GridError>;

    /// Goes on with a route that [`find_route`](Self::find_route) left [unfinished](Route::rest).
    fn continue_route(&self, from: S::Cell, route: &mut Route);

    /// The landmarks, whether or not their bounds still hold.
    fn landmarks(&self) -> Option<&Landmarks>;

    /// The goal's distances to the landmarks, and the factor (with 32 fraction bits) that makes the
    /// landmarks' bounds hold for an agent of one cell, whose weight for each kind is `weight_of`.
    ///
    /// `ends` are the start and the goal. The result is `None` if the bounds no longer hold, or would
    /// not improve enough on `straight_estimate`, where that is given.
    fn bearings(
        &self,
        grid: &Grid<S>,
        weight_of: &dyn Fn(u8) -> u32,
        ends: [S::Cell; 2],
        straight_estimate: Option<u32>,
    ) -> Option<(Bearings, u64)>;

    /// Runs the search loop that landmarks guide. `search` is a `GridSearch<S>`, which is a type of a
    /// higher layer. The call goes through the index so that those loops are linked only with an index.
    /// Returns the status, and how much of the budget was used.
    fn advance_with_landmarks(
        &self,
        search: &mut dyn Any,
        grid: &Grid<S>,
        budget: u32,
    ) -> Result<(Status, u64), GridError>;
}

impl<S: Shape> Clone for Box<dyn AttachedIndex<S>> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// The working memory of a look-up in the hub labels or the hierarchy, and the path that the look-up found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub table: Table<i32>,
    /// For the start and for the goal: the number of each direct-reachable subgoal, with its distance.
    pub ends: [Vec<(u32, i32)>; 2],
    /// The path from its end to its start. Consecutive cells are joined as by an edge of jump point
    /// search.
    pub cells: Vec<Cell>,
    /// What has yet to be written to `cells`, since a long path is written a piece at a time.
    pub rest: Option<Meeting<i32>>,
    /// The hierarchy's query. The other fields are for hub labels.
    pub climb: Query,
}
