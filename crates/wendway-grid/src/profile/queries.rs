//! Questions to a grid whose answers depend on the agent, but need no search.

use wendway_core::Point;

use super::Profile;
use crate::{Grid, GridError, Options, Shape};

impl<S: Shape> Grid<S> {
    /// Whether a path may end at `cell` for the agent of `options`, with its size, weights and overrides.
    pub fn can_stop(
        &self,
        cell: impl Into<S::Cell>,
        options: Options<'_, S::Cell>,
    ) -> Result<bool, GridError> {
        Ok(Profile::of(self, &options)?.can_stop(self, cell.into()))
    }

    /// The cell where a query with these options would end, given `position`. The answer allows for the
    /// agent's size and for snapping, and can be passed to the calls that take only cells.
    pub fn locate(
        &self,
        position: impl Into<Point>,
        options: Options<'_, S::Cell>,
    ) -> Result<S::Cell, GridError> {
        Profile::of(self, &options)?.snap_position(
            self,
            position.into(),
            options.snap,
            &Default::default(),
        )
    }
}
