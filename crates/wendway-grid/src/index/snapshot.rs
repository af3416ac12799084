//! Saving and restoring an index exactly, stale or not, by way of the grid that it was built for.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use wendway_graph::internal::{Landmarks, Origin, Recipe, SavedIndex, run_whole};

use super::moves::AgentMoves;
use super::{Index, Source, agent_of};
use crate::error::require;
use crate::hierarchy::Hierarchy;
use crate::map::attached_index::AttachedIndex;
use crate::{Grid, GridCell, GridError, Shape};

impl<S: Shape> Grid<S> {
    /// All that [`restore_index`](Self::restore_index) needs of each index.
    #[doc(hidden)]
    pub fn saved_indices(&self) -> impl Iterator<Item = Result<SavedIndex<'_, Self>, GridError>> {
        let indices =
            self.indices.iter().filter_map(|it| (&**it as &dyn Any).downcast_ref::<Index>());
        indices.map(|index| {
            let origin = match index.has_tables() {
                true => index.changes.undone(self)?.map_or(Origin::Present, Origin::Earlier),
                false => Origin::NoTables,
            };
            let mending = index.hierarchy.as_ref().map_or(Vec::new(), Hierarchy::save);
            Ok(SavedIndex {
                recipe: Recipe { mending, ..index.recipe(self) },
                has_labels: index.subgoals.is_some(),
                landmark_rows: index.landmarks.as_deref().map_or(&[], Landmarks::rows),
                origin,
            })
        })
    }

    /// Adds the index that the grid would have if `recipe` had been followed on `origin`, and `origin` then edited
    /// into this grid.
    #[doc(hidden)]
    pub fn restore_index(&mut self, recipe: Recipe, origin: Origin<Self>) -> Result<(), GridError> {
        let index = match origin {
            Origin::NoTables => {
                let profile = agent_of(self, &recipe.options)?;
                Index::without_tables(recipe.options, profile)
            }
            Origin::Present => Index::restore([self; 2], recipe)?,
            Origin::Earlier(earlier) => {
                self.check_is_like(&earlier)?;
                let mut index = Index::restore([&earlier, self], recipe)?;
                index.changes.note_all(self);
                index
            }
        };
        self.indices.push(Box::new(index));
        self.note_edit();
        Ok(())
    }
}

impl Index {
    /// `grids` are the one that the index was built for, and the present one.
    fn restore<S: Shape>(grids: [&Grid<S>; 2], recipe: Recipe) -> Result<Self, GridError> {
        let [first, present] =
            [agent_of(grids[0], &recipe.options)?, agent_of(grids[1], &recipe.options)?];
        let mut hierarchy = None;
        if S::Cell::FLAT && !recipe.mending.is_empty() {
            let moves = [AgentMoves(grids[0], &first), AgentMoves(grids[1], &present)];
            let restored = run_whole(&mut |_| {}, async |mut pace| {
                Hierarchy::restore([&moves[0], &moves[1]], &recipe.mending, &mut pace).await
            });
            hierarchy = restored.or(Err(GridError::OutOfMemory))?;
        }
        require(
            hierarchy.is_none() == recipe.mending.is_empty(),
            "an index's mending must fit its grid",
        )?;
        let index = run_whole(&mut |_| {}, async |pace| {
            Self::new(grids[0], recipe, Source::Restored(hierarchy.map(Box::new)), &pace).await
        });
        Ok(Self { profile: present, ..index? })
    }
}
