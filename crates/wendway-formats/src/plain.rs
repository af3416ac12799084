//! Maps drawn as plain text.

use alloc::vec::Vec;

use wendway_grid::{Cell, Rules};

use crate::grid_file::{build, check_letters};
use crate::lines::Line;
use crate::{GridFile, GridFormat, ReadError};

const LEGEND: &str =
    "a text map has '.' for open, '#' for wall, 'S' for the start and 'G' for the goal";

pub(crate) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    rules: Rules,
) -> Result<GridFile, ReadError> {
    let mut rows: Vec<Line<'_>> = Vec::new();
    for row in lines {
        check_letters(row, b".#SG", LEGEND)?;
        if let Some(first) = rows.first().filter(|first| first.text.len() != row.text.len()) {
            let (cells, width) = (row.text.len(), first.text.len());
            return Err(
                row.error(format_args!("row has {cells} cells, but the first row has {width}"))
            );
        }
        rows.push(row);
    }
    let grid = build(&rows, rules, |letter| letter != b'#')?;
    Ok(GridFile {
        grid,
        format: GridFormat::Text,
        start: find_mark(&rows, 'S')?,
        goal: find_mark(&rows, 'G')?,
    })
}

fn find_mark(rows: &[Line<'_>], mark: char) -> Result<Option<Cell>, ReadError> {
    let mut marks = rows.iter().zip(0..).flat_map(|(row, y)| {
        row.text.match_indices(mark).map(move |(x, _)| (row, Cell::new(x as i32, y)))
    });
    match (marks.next(), marks.next()) {
        (Some((first, _)), Some((second, _))) => Err(second.error(format_args!(
            "a second '{mark}', after the one on line {}; keep one",
            first.number
        ))),
        (only, _) => Ok(only.map(|(_, cell)| cell)),
    }
}
