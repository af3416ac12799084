//! Maps drawn as plain text.

use wendway_grid::{Cell, Rules, SquareGrid};

use crate::letters::Legend;
use crate::lines::Line;
use crate::{Format, GridFile, ReadError};

const HELP: &str =
    "a text map has '.' for open, '#' for wall, 'S' for the start and 'G' for the goal";

pub(crate) fn read<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    rules: Rules,
    terrain: &[char],
) -> Result<GridFile, ReadError> {
    let legend = Legend { open: &['.', 'S', 'G'], walls: &['#'], terrain, help: HELP };
    let (mut width, mut height) = (None, 0);
    for row in rows.clone() {
        let cells = legend.measure(row)?;
        let width = *width.get_or_insert(cells);
        if cells != width {
            return Err(
                row.error(format_args!("row has {cells} cells, but the first row has {width}"))
            );
        }
        height += 1;
        SquareGrid::check_size(width, height).map_err(|error| row.error(error))?;
    }
    let (start, goal) = (find_mark(rows.clone(), 'S')?, find_mark(rows.clone(), 'G')?);
    let grid = legend.build(rows, width.unwrap_or(0), height, rules)?;
    Ok(GridFile { grid, format: Format::Text, start, goal })
}

fn find_mark<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    mark: char,
) -> Result<Option<Cell>, ReadError> {
    let mut marks = rows.zip(0..).flat_map(|(row, y)| {
        row.text
            .match_indices(mark)
            .map(move |(at, _)| (row, Cell::new(row.text[..at].chars().count() as i32, y)))
    });
    match (marks.next(), marks.next()) {
        (Some((first, _)), Some((second, _))) => Err(second.error(format_args!(
            "a second '{mark}', after the one on line {}; keep one",
            first.number
        ))),
        (only, _) => Ok(only.map(|(_, cell)| cell)),
    }
}
