//! Telling grid formats apart, and what reading one gives.

use alloc::vec::Vec;
use core::fmt;

use wendway_grid::{Cell, Rules, SquareGrid};

use crate::ReadError;
use crate::lines::{Line, decode, lines};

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
        GridFormat::MovingAi => crate::moving_ai::read(lines(&text), rules),
        #[cfg(feature = "text")]
        GridFormat::Text => crate::plain::read(lines(&text), rules),
        #[allow(unreachable_patterns)]
        _ => Err(first
            .error(format_args!("this looks like a {format}, whose reader this build leaves out"))),
    }
}

/// Builds a grid from rows that have been checked to be ASCII and of one length.
pub(crate) fn build(
    rows: &[Line<'_>],
    rules: Rules,
    is_open: impl Fn(u8) -> bool,
) -> Result<SquareGrid, ReadError> {
    let (line, width) = rows.first().map_or((1, 0), |row| (row.number, row.text.len()));
    let rows: Vec<&[u8]> = rows.iter().map(|row| row.text.as_bytes()).collect();
    SquareGrid::from_fn(rules, width, rows.len(), |cell| {
        is_open(rows[cell.y as usize][cell.x as usize])
    })
    .map_err(|error| ReadError::new(line, error))
}

/// Checks that `row` holds only `letters`, which `legend` explains.
pub(crate) fn check_letters(row: Line<'_>, letters: &[u8], legend: &str) -> Result<(), ReadError> {
    let Some(at) = row.text.bytes().position(|byte| !letters.contains(&byte)) else {
        return Ok(());
    };
    let letter = row.text[at..].chars().next().unwrap_or_default();
    Err(row.error(format_args!("unknown letter {letter:?} in column {}; {legend}", at + 1)))
}
