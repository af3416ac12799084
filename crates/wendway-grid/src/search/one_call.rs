//! Finding one path in one call, with search memory that is set up and thrown away.

use wendway_core::{Point, Status};

use crate::{Grid, GridError, GridSearch, Options, Path, Shape};

impl<S: Shape> Grid<S> {
    /// The cheapest path between two cells, or `None` if there is no path or either cell is a wall.
    ///
    /// Each call sets up memory for the whole grid. For many queries, keep a [`GridSearch`].
    pub fn find_path(
        &self,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
    ) -> Result<Option<Path<S::Cell>>, GridError> {
        self.find(|search| search.start(self, from, to, Options::default()))
    }

    /// Like [`find_path`](Self::find_path), between the cells that hold two positions. An end in a
    /// wall, or off the grid, moves to the nearest open cell within `snap`.
    pub fn find_world_path(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        snap: f32,
    ) -> Result<Option<Path<S::Cell>>, GridError> {
        self.find(|search| search.start_world(self, from, to, Options::default().with_snap(snap)))
    }

    fn find(
        &self,
        start: impl FnOnce(&mut GridSearch<S>) -> Result<(), GridError>,
    ) -> Result<Option<Path<S::Cell>>, GridError> {
        let mut search = GridSearch::new(self)?;
        start(&mut search)?;
        match search.finish(self)? {
            Status::Found => search.path(self).map(Some),
            Status::CostOverflow => Err(GridError::CostOverflow),
            _ => Ok(None),
        }
    }
}
