//! Flat grids drawn as rows of text.

use wendway_core::Cell;

use crate::GridError;

/// Checks rows of `.` and `#`, and returns their width and a test of whether a cell is open.
pub(super) fn parse_rows<'a>(
    rows: &'a [&str],
) -> Result<(usize, impl Fn(Cell) -> bool + 'a), GridError> {
    let width = rows.first().map_or(0, |row| row.len());
    for (y, row) in rows.iter().enumerate() {
        if let Some((x, letter)) =
            row.char_indices().find(|(_, letter)| !matches!(letter, '.' | '#'))
        {
            return Err(GridError::UnknownLetter { cell: Cell::new(x as i32, y as i32), letter });
        }
        if row.len() != width {
            return Err(GridError::RaggedRow { row: y, cells: row.len(), width });
        }
    }
    Ok((width, |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.'))
}
