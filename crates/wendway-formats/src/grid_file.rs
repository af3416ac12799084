//! Reading a grid of any format.

use wendway_grid::{Cell, Rules, SquareGrid};

use crate::lines::{decode, lines};
use crate::{Format, ReadError};

/// A grid, and whatever else its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridFile {
    /// The map.
    pub grid: SquareGrid,
    /// What kind of file it was.
    pub format: Format,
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
    lines(&text).next().ok_or_else(|| ReadError::new(1, "the file is empty"))?;
    match Format::of(bytes) {
        #[cfg(feature = "moving-ai")]
        Format::MovingAi => crate::moving_ai::read(lines(&text), rules, terrain),
        #[cfg(feature = "text")]
        Format::Text => crate::plain::read(lines(&text), rules, terrain),
        other => Err(other.refusal(&[Format::MovingAi, Format::Text], "a map")),
    }
}
