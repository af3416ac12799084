//! From rows of letters to a grid.

use wendway_grid::{Area, Cell, GridError, Rules, SquareGrid};

use crate::ReadError;
use crate::lines::Line;

/// What the letters of a map mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Legend<'a> {
    pub open: &'static [char],
    pub walls: &'static [char],
    /// The caller's own, which are open and come before the format's.
    pub terrain: &'a [char],
    /// The format's letters, in words.
    pub help: &'static str,
}

impl Legend<'_> {
    /// Checks the letters of a row, and returns how many there are.
    pub fn measure(&self, row: Line<'_>) -> Result<usize, ReadError> {
        row.text.chars().try_fold(0, |before, letter| {
            if self.is_open(letter) || self.walls.contains(&letter) {
                return Ok(before + 1);
            }
            Err(row.error(format_args!(
                "unknown letter {letter:?} in column {}; {}, and any other letter needs a cost",
                before + 1,
                self.help
            )))
        })
    }

    /// Builds a grid from rows that have been measured. They are read again rather than kept, so that
    /// nothing is allocated before the size is known to be allowed.
    pub fn build<'a>(
        &self,
        rows: impl Iterator<Item = Line<'a>> + Clone,
        width: usize,
        height: usize,
        rules: Rules,
    ) -> Result<SquareGrid, ReadError> {
        let build = || {
            let mut letters = rows.clone().flat_map(|row| row.text.chars());
            let mut grid = SquareGrid::from_fn(rules, width, height, |_| {
                letters.next().is_some_and(|letter| self.is_open(letter))
            })?;
            for (row, y) in rows.clone().zip(0..).filter(|(row, _)| row.text.contains(self.terrain))
            {
                let kinds: alloc::vec::Vec<u8> =
                    row.text.chars().map(|letter| self.kind(letter)).collect();
                grid.set_kinds(Area::new(Cell::new(0, y), Cell::new(width as i32 - 1, y)), &kinds)?;
            }
            Ok(grid)
        };
        build().map_err(|error: GridError| {
            ReadError::new(rows.clone().next().map_or(1, |row| row.number), error)
        })
    }

    fn is_open(&self, letter: char) -> bool {
        self.open.contains(&letter) || self.terrain.contains(&letter)
    }

    fn kind(&self, letter: char) -> u8 {
        self.terrain.iter().position(|&known| known == letter).map_or(0, |at| at as u8 + 1)
    }
}
