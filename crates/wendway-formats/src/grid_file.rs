//! Telling grid formats apart, and what reading one gives.

use core::fmt;

use wendway_grid::{Cell, Rules, SquareGrid};

use crate::ReadError;
use crate::lines::{decode, lines};

/// The kinds of file that hold a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridFormat {
    /// The Moving AI benchmarks' `.map`.
    MovingAi,
    /// Rows of `.` and `#`.
    Text,
}

impl fmt::Display for GridFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::MovingAi => "Moving AI map",
            Self::Text => "plain text map",
        })
    }
}

/// A grid, and whatever else its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridFile {
    /// The map.
    pub grid: SquareGrid,
    /// What kind of file it was.
    pub format: GridFormat,
    /// The cell marked as the start, if any.
    pub start: Option<Cell>,
    /// The cell marked as the goal, if any.
    pub goal: Option<Cell>,
}

/// Reads a Moving AI map or a plain text map, telling which it is from the contents.
pub fn read_grid(bytes: &[u8], rules: Rules) -> Result<GridFile, ReadError> {
    read_terrain(bytes, rules, &[])
}

/// Like [`read_grid`], where each of the `terrain` letters is an open cell, whatever it would
/// otherwise mean. Cells of the first letter have kind 1, those of the next kind 2, and so on; all
/// others have kind 0.
///
/// ```
/// let map = wendway_formats::read_terrain(b"S.r~G", wendway_grid::Rules::FOUR_WAY, &['r', '~'])?;
/// assert_eq!(map.grid.kind((3, 0)), Some(2));
/// # Ok::<(), wendway_formats::ReadError>(())
/// ```
pub fn read_terrain(bytes: &[u8], rules: Rules, terrain: &[char]) -> Result<GridFile, ReadError> {
    if terrain.len() > usize::from(u8::MAX) {
        return Err(ReadError::new(1, "a map can have at most 255 terrain letters"));
    }
    let text = decode(bytes);
    let first = lines(&text).next().ok_or_else(|| ReadError::new(1, "the file is empty"))?;
    let word = first.text.split_whitespace().next().unwrap_or_default();
    let is_one_of = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    if is_one_of(&["version"]) {
        return Err(first.error("this is a scenario file, but a map is needed here"));
    }
    let format = if is_one_of(&["type", "height", "width"]) {
        GridFormat::MovingAi
    } else {
        GridFormat::Text
    };
    match format {
        #[cfg(feature = "moving-ai")]
        GridFormat::MovingAi => crate::moving_ai::read(lines(&text), rules, terrain),
        #[cfg(feature = "text")]
        GridFormat::Text => crate::plain::read(lines(&text), rules, terrain),
        #[allow(unreachable_patterns)]
        _ => Err(first
            .error(format_args!("this looks like a {format}, whose reader this build leaves out"))),
    }
}
