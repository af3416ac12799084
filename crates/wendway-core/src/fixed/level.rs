//! Bit grids written as rows of text.

use super::{BitGrid, MapError, Shape};
use crate::Rules;

impl<const BYTES: usize> BitGrid<[u8; BYTES]> {
    /// A grid drawn as text, with `.` for an open cell and `#` for a wall.
    pub const fn from_rows(rows: &[&str], rules: Rules) -> Result<Self, MapError> {
        let width = if let Some(first) = rows.first() { first.len() } else { 0 };
        let mut shape = match Shape::new(rules, width, rows.len(), BYTES) {
            Ok(shape) => shape,
            Err(error) => return Err(error),
        };
        let (mut walls, mut rows, mut row) = ([0; BYTES], rows, 0);
        while let [text, later_rows @ ..] = rows {
            if text.len() != width {
                return Err(MapError::RaggedRow { row });
            }
            let (mut letters, mut index) = (text.as_bytes(), row * width);
            while let [letter, later_letters @ ..] = letters {
                // A `const fn` cannot call `get_mut`, and indexing could panic, so this reaches the
                // byte by splitting the slice.
                match (letter, walls.split_at_mut_checked(index / 8)) {
                    (b'.', _) => {}
                    (b'#', Some((_, [byte, ..]))) => {
                        *byte |= 1 << (index % 8);
                        shape.hash_toggled_cell(index);
                    }
                    _ => return Err(MapError::UnknownLetter { row }),
                }
                (letters, index) = (later_letters, index + 1);
            }
            (rows, row) = (later_rows, row + 1);
        }
        Ok(Self::from_parts(shape, walls))
    }
}

/// A [`BitGrid`] built from rows of text at compile time. Only its bits reach the program.
///
/// ```
/// use wendway_core::{BitGrid, Rules, level};
///
/// // This one stays in flash. For one that can be edited, write `let mut cave = level!(…)`.
/// static CAVE: &BitGrid<[u8]> = &level!([
///     "..#..",
///     ".....",
/// ], Rules::FOUR_WAY);
/// assert!(!CAVE.is_open((2, 0)));
/// ```
///
/// A mistake in the text stops the build:
///
/// ```compile_fail,E0080
/// let ragged = wendway_core::level!(["...", ".."], wendway_core::Rules::FOUR_WAY);
/// ```
#[macro_export]
macro_rules! level {
    ([$first:expr $(, $row:expr)* $(,)?], $rules:expr $(,)?) => {
        const {
            match $crate::BitGrid::<[u8; $crate::bit_grid_bytes($first.len(), [$first $(, $row)*].len())]>
                ::from_rows(&[$first $(, $row)*], $rules)
            {
                ::core::result::Result::Ok(grid) => grid,
                ::core::result::Result::Err(error) => ::core::panic!("{}", error.cause()),
            }
        }
    };
}
