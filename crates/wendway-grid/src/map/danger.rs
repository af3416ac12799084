//! Each cell's danger: a cost of entering it that a game may rewrite often.

use crate::error::require;
use crate::{Area, Grid, GridError, Shape};

/// The greatest danger, in steps, both as it is set and once an agent's caution has multiplied it.
pub(crate) const MOST_DANGER: f32 = 1e6;

impl<S: Shape> Grid<S> {
    /// What entering a cell costs besides the step, if the cell is on the grid. It is 0 until it is set.
    pub fn danger(&self, cell: impl Into<S::Cell>) -> Option<f32> {
        let index = self.lattice.checked_index(cell.into()).ok()?;
        Some(f32::from_bits(self.danger.get(index)))
    }

    /// Whether any cell has a danger above 0.
    pub fn has_danger(&self) -> bool {
        self.danger.is_used()
    }

    /// Sets the danger of each cell of `area`, in the order of [`Area::cells`]: from 0 to a million steps. An agent
    /// pays that times its [caution](crate::Options::caution). Regions and indices are left as they are, and so is
    /// the whole grid after an error.
    pub fn set_danger(&mut self, area: Area<S::Cell>, danger: &[f32]) -> Result<(), GridError> {
        self.check_area(area, danger.len())?;
        let is_valid = danger.iter().all(|steps| (0.0..=MOST_DANGER).contains(steps));
        require(is_valid, "a cell's danger must be from 0 to a million")?;
        self.danger.prepare(self.lattice.len())?;
        for (cell, steps) in area.cells().zip(danger) {
            // `abs` turns -0.0, whose bits are not zero, into 0.0.
            let (index, bits) = (self.lattice.index(cell), steps.abs().to_bits());
            if self.danger.get(index) != bits {
                self.danger.set(index, bits);
            }
        }
        self.note_edit();
        Ok(())
    }
}
