//! Fixed grids written as rows of text.

use super::bit_grid::RATIO;
use super::{BitGrid, MapError, Shape, TerrainGrid, bit_grid_bytes, terrain_grid_bytes};
use crate::Rules;

/// The width and the height of some rows, which must all be as long as the first.
const fn size_of_rows(rows: &[&str]) -> Result<[usize; 2], MapError> {
    let (width, mut rest) = (if let Some(first) = rows.first() { first.len() } else { 0 }, rows);
    while let [text, later @ ..] = rest {
        if text.len() != width {
            return Err(MapError::RaggedRow { row: rows.len() - rest.len() });
        }
        rest = later;
    }
    Ok([width, rows.len()])
}

/// Runs a block for each letter of some rows, with the number of its row and the index of its cell. A `const fn` has no iterators.
macro_rules! for_each_letter {
    ($rows:expr, |$letter:ident, $row:ident, $index:ident| $block:block) => {
        let (mut rows, mut $row, mut $index) = ($rows, 0, 0);
        while let [text, later_rows @ ..] = rows {
            let mut letters = text.as_bytes();
            while let &[$letter, ref later @ ..] = letters {
                $block(letters, $index) = (later, $index + 1);
            }
            (rows, $row) = (later_rows, $row + 1);
        }
    };
}

/// A `const fn` cannot call `get_mut`, and indexing could panic, so this reaches the byte by splitting the slice.
const fn set_bits(bytes: &mut [u8], at: usize, bits: u8) {
    if let Some((_, [byte, ..])) = bytes.split_at_mut_checked(at) {
        *byte |= bits;
    }
}

impl<const BYTES: usize> BitGrid<[u8; BYTES]> {
    /// A grid drawn as text, with `.` for an open cell and `#` for a wall.
    pub const fn from_rows(rows: &[&str], rules: Rules) -> Result<Self, MapError> {
        let size @ [width, height] = attempt!(size_of_rows(rows));
        let mut shape = attempt!(Shape::new(rules, size, RATIO));
        if BYTES < bit_grid_bytes(width, height) {
            return Err(MapError::Full);
        }
        let mut walls = [0; BYTES];
        for_each_letter!(rows, |letter, row, index| {
            match letter {
                b'.' => {}
                b'#' => {
                    set_bits(&mut walls, index / 8, 1 << (index % 8));
                    shape.hash_change(index as u32, [0, 1]);
                }
                _ => return Err(MapError::UnknownLetter { row }),
            }
        });
        Ok(Self::from_parts(shape, walls))
    }
}

impl<const BYTES: usize> TerrainGrid<[u8; BYTES]> {
    /// A grid drawn as text. The `legend` has an ASCII letter and a weight for each kind, in order.
    pub const fn from_rows(
        rows: &[&str],
        rules: Rules,
        legend: &[(char, u8)],
    ) -> Result<Self, MapError> {
        let (mut weights, mut rest) = ([0; 16], legend);
        while let [(_, weight), later @ ..] = rest {
            set_bits(&mut weights, legend.len() - rest.len(), *weight);
            rest = later;
        }
        let Some((weights, _)) = weights.split_at_checked(legend.len()) else {
            return Err(MapError::BadWeights);
        };
        let size @ [width, height] = attempt!(size_of_rows(rows));
        let mut grid = attempt!(TerrainGrid::blank(size, rules, weights));
        if BYTES < terrain_grid_bytes(width, height, legend.len()) {
            return Err(MapError::Full);
        }
        let mut kinds = [0; BYTES];
        for_each_letter!(rows, |letter, row, index| {
            let Some(kind) = kind_of(letter, legend) else {
                return Err(MapError::UnknownLetter { row });
            };
            let (at, shift, _) = grid.locate(index);
            set_bits(&mut kinds, at, kind << shift);
            grid.hash_kind(index, kind);
        });
        Ok(grid.holding(kinds))
    }
}

const fn kind_of(letter: u8, legend: &[(char, u8)]) -> Option<u8> {
    let mut rest = legend;
    while let [(own, _), later @ ..] = rest {
        if letter.is_ascii() && *own == letter as char {
            return Some((legend.len() - rest.len()) as u8);
        }
        rest = later;
    }
    None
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
            #[allow(long_running_const_eval)] // A large level is slow, but not endless.
            match $crate::BitGrid::<[u8; $crate::bit_grid_bytes($first.len(), [$first $(, $row)*].len())]>
                ::from_rows(&[$first $(, $row)*], $rules)
            {
                ::core::result::Result::Ok(grid) => grid,
                ::core::result::Result::Err(error) => ::core::panic!("{}", error.cause()),
            }
        }
    };
}

/// A [`TerrainGrid`] built from rows of text at compile time, as [`level!`] builds a [`BitGrid`]. After the rules comes the
/// legend, which has a letter and a weight for each kind.
///
/// ```
/// use wendway_core::{Rules, TerrainGrid, terrain};
///
/// static FIELD: &TerrainGrid<[u8]> = &terrain!([
///     "..ff.",
///     ".~~f.",
/// ], Rules::FOUR_WAY, [('.', 1), ('f', 3), ('~', 0)]);
/// assert_eq!(FIELD.kind((3, 1)), Some(1));
/// ```
#[macro_export]
macro_rules! terrain {
    ([$first:expr $(, $row:expr)* $(,)?], $rules:expr, $legend:expr $(,)?) => {
        const {
            #[allow(long_running_const_eval)] // A large level is slow, but not endless.
            match $crate::TerrainGrid::<
                [u8; $crate::terrain_grid_bytes($first.len(), [$first $(, $row)*].len(), $legend.len())],
            >::from_rows(&[$first $(, $row)*], $rules, &$legend)
            {
                ::core::result::Result::Ok(grid) => grid,
                ::core::result::Result::Err(error) => ::core::panic!("{}", error.cause()),
            }
        }
    };
}
