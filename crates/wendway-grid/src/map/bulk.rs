//! Reading and writing whole areas of cells.

use crate::{Area, Grid, GridError, Shape};

impl<S: Shape> Grid<S> {
    /// Copies out whether each cell of `area` is open, in the order of [`Area::cells`].
    pub fn copy_open(&self, area: Area<S::Cell>, open: &mut [bool]) -> Result<(), GridError> {
        self.copy_out(area, open, |cell| self.is_open(cell))
    }

    /// Opens each cell of `area` or makes it a wall, in the order of [`Area::cells`]. An error leaves
    /// the grid unchanged.
    pub fn set_open_cells(&mut self, area: Area<S::Cell>, open: &[bool]) -> Result<(), GridError> {
        self.check_area(area, open.len())?;
        self.assign_open(area.cells().zip(open.iter().copied()));
        Ok(())
    }

    /// Opens every cell of `area`, or makes them all walls.
    pub fn fill_open(&mut self, area: Area<S::Cell>, open: bool) -> Result<(), GridError> {
        self.check_area(area, area.cell_count())?;
        self.assign_open(area.cells().map(|cell| (cell, open)));
        Ok(())
    }

    pub(super) fn assign_open(&mut self, cells: impl Iterator<Item = (S::Cell, bool)> + Clone) {
        self.edit_cells(
            cells,
            |grid, cell, open| grid.is_open(cell) != open,
            |grid, cell, _| grid.toggle(cell),
        );
    }

    /// Fills `values` with what `read` gives for each cell of `area`.
    pub(crate) fn copy_out<T>(
        &self,
        area: Area<S::Cell>,
        values: &mut [T],
        read: impl Fn(S::Cell) -> T,
    ) -> Result<(), GridError> {
        self.check_area(area, values.len())?;
        let mut values = values.iter_mut();
        area.cells()
            .for_each(|cell| values.next().into_iter().for_each(|value| *value = read(cell)));
        Ok(())
    }

    /// Checks that `area` is on the grid, and has one cell for each of a slice's `values`.
    pub(crate) fn check_area(&self, area: Area<S::Cell>, values: usize) -> Result<(), GridError> {
        self.lattice.checked_index(area.low())?;
        self.lattice.checked_index(area.high())?;
        let cells = area.cell_count();
        if cells == values { Ok(()) } else { Err(GridError::WrongLength { cells, values }) }
    }
}
