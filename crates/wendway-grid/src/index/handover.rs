//! Giving a grid an index, which may have been built from an earlier copy of the grid.

use alloc::boxed::Box;

use wendway_graph::IndexInfo;

use super::Index;
use crate::error::require;
use crate::map::attached_index::AttachedIndex;
use crate::map::snapshot::placement_hash;
use crate::{Area, Grid, GridError, Shape};

impl<S: Shape> Grid<S> {
    /// An index that was made for an `earlier` state of this grid, as it would be had it been here through the edits.
    #[doc(hidden)]
    pub fn catch_up_index(&self, mut index: Index, earlier: &Self) -> Result<Index, GridError> {
        self.check_is_like(earlier)?;
        let placement = |grid: &Self| placement_hash(grid.placement(), grid.heights.climb());
        require(
            placement(earlier) == placement(self),
            "an index must be of a grid in the same place",
        )?;
        if index.has_tables() && earlier.contents_hash() != self.contents_hash() {
            index.changes.note_all(self);
            self.note_differences(&mut index, earlier);
        }
        Ok(index)
    }

    /// Adds an index that is of this grid as it is now, in place of those that it replaces.
    #[doc(hidden)]
    pub fn attach_index(&mut self, index: Index) -> Result<IndexInfo, GridError> {
        let (options, info) = (&index.options, index.info(self));
        let replaced = options.make_room(&mut self.indices, |other| {
            let other = other.options();
            (other.size, &other.weights) == (options.size, &options.weights)
        });
        replaced.map_err(GridError::BadValue)?;
        self.indices.push(Box::new(index));
        self.note_edit();
        Ok(info)
    }

    /// Checks that edits could have made this grid of an `earlier` one.
    pub(super) fn check_is_like(&self, earlier: &Self) -> Result<(), GridError> {
        // The way up is the only part of a shape that an edit can change.
        let mut shape = earlier.shape.try_clone()?;
        shape.orient(self.placement().space());
        require(
            earlier.area() == self.area() && shape.number() == self.shape.number(),
            "an index must be of a grid with the same size and rules",
        )
    }

    /// Tells an index's hierarchy of each cell and link in which this grid differs from an `earlier` one.
    fn note_differences(&self, index: &mut Index, earlier: &Self) {
        let note_cell = |index: &mut Index, cell: usize| {
            let nearby = Area::of(self.lattice.cell(cell)).grown(self.shape.reach(), self.area());
            index.note_steps(self, nearby);
        };
        for [one, other] in [[self, earlier], [earlier, self]] {
            for (from, to, cost) in one.links.all() {
                if other.links.cost(from, to) != Some(cost) {
                    index.note_link(self, [from as u32, to as u32]);
                    note_cell(index, from);
                }
            }
        }
        let contents = |grid: &Self, cell| {
            (
                grid.open.get(cell),
                grid.terrain.get(cell),
                grid.heights.get(cell),
                grid.barriers.get(cell),
            )
        };
        if index.hierarchy.is_none() {
            return;
        }
        for cell in 0..self.lattice.len() {
            if contents(self, cell) != contents(earlier, cell) {
                note_cell(index, cell);
            }
        }
    }
}
