//! Saving and restoring an index exactly, stale or not, by way of the grid that it was built for.

use alloc::boxed::Box;
use core::any::Any;

use wendway_graph::internal::{Landmarks, Origin, Recipe};

use super::Index;
use crate::error::require;
use crate::{Grid, GridError, Shape};

impl<S: Shape> Grid<S> {
    /// The grid that the index was built for, if there is an index.
    #[doc(hidden)]
    pub fn index_origin(&self) -> Result<Option<Origin<Self>>, GridError> {
        let index =
            self.index.as_deref().and_then(|index| (index as &dyn Any).downcast_ref::<Index>());
        Ok(match index {
            None => None,
            Some(index) if !index.has_tables() => Some(Origin::NoTables),
            Some(index) => {
                Some(index.changes.undone(self)?.map_or(Origin::Present, Origin::Earlier))
            }
        })
    }

    /// The costs to and from the index's landmarks, or nothing if there are none.
    #[doc(hidden)]
    pub fn landmark_rows(&self) -> &[u32] {
        self.index.as_ref().and_then(|index| index.landmarks()).map_or(&[], Landmarks::rows)
    }

    /// Gives the grid the index that it would have if `recipe` had been followed on `origin`, and
    /// `origin` then edited into this grid.
    #[doc(hidden)]
    pub fn restore_index(&mut self, recipe: Recipe, origin: Origin<Self>) -> Result<(), GridError> {
        let index = match origin {
            Origin::NoTables => Index::without_tables(recipe.options),
            Origin::Present => return self.follow_recipe(recipe, &mut |_| {}).map(drop),
            Origin::Earlier(mut earlier) => {
                earlier.remove_index();
                let mut index = Index::new(&earlier, recipe, &mut |_| {})?;
                // The way up is the only part of a shape that an edit can change.
                earlier.shape.orient(self.placement().space());
                require(
                    earlier.area() == self.area() && earlier.shape.number() == self.shape.number(),
                    "an index must be of a grid with the same size and rules",
                )?;
                index.changes.note_all(self);
                index
            }
        };
        self.index = Some(Box::new(index));
        self.note_edit();
        Ok(())
    }
}
