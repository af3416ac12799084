//! The `.scen` files of the Moving AI benchmarks: queries with their known lengths.

use alloc::vec::Vec;
use core::str::FromStr;

use wendway_grid::{AnyCell, Cell, GridError, SquareGrid};

use crate::ReadError;
use crate::lines::{Line, decode, lines, quote};

/// Room for a map's name with many spaces in it.
const MOST_FIELDS: usize = 256;

/// One row of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The length of the shortest path, or `None` where the file says that there is none.
    pub length: Option<f64>,
}

/// Reads the queries of a Moving AI scenario, and checks that they were made for a map of the size
/// of `grid`.
pub fn read_scenario(bytes: &[u8], grid: &SquareGrid) -> Result<Vec<Query>, ReadError> {
    let text = decode(bytes);
    let mut lines = lines(&text);
    let header = lines.next().ok_or_else(|| ReadError::new(1, "the file is empty"))?;
    let mut words = header.text.split_whitespace();
    let is_version = words.next().is_some_and(|word| word.eq_ignore_ascii_case("version"));
    if !is_version
        || words.next().and_then(|word| word.parse().ok()) != Some(1.0)
        || words.next().is_some()
    {
        let found = quote(header.text);
        return Err(header.error(format_args!(
            "a scenario file starts with \"version 1\", but this has {found}"
        )));
    }
    let queries = lines.map(|line| read_query(line, grid)).collect::<Result<Vec<_>, _>>()?;
    if queries.is_empty() {
        return Err(header.error("no queries follow the header"));
    }
    Ok(queries)
}

fn read_query(line: Line<'_>, grid: &SquareGrid) -> Result<Query, ReadError> {
    let fields: Vec<&str> = line.text.split_whitespace().take(MOST_FIELDS + 1).collect();
    if fields.len() > MOST_FIELDS {
        return Err(line.error(format_args!("row has over {MOST_FIELDS} fields, but needs 9")));
    }
    // The map's name may hold spaces, so the numbers are counted from the end.
    let [bucket, _, .., width, height, from_x, from_y, to_x, to_y, length] = fields[..] else {
        return Err(line.error(format_args!(
            "row has {} fields, but needs 9: bucket, map, width, height, start x and y, goal x and y, length",
            fields.len()
        )));
    };
    whole::<u64>(line, "bucket", bucket)?;
    let (width, height): (usize, usize) =
        (whole(line, "width", width)?, whole(line, "height", height)?);
    if (width, height) != (grid.width(), grid.height()) {
        return Err(line.error(format_args!(
            "the query is for a map of {width} by {height}, but the map given is {} by {}",
            grid.width(),
            grid.height()
        )));
    }
    let from = Cell::new(whole(line, "start x", from_x)?, whole(line, "start y", from_y)?);
    let to = Cell::new(whole(line, "goal x", to_x)?, whole(line, "goal y", to_y)?);
    let last = Cell::new(width as i32 - 1, height as i32 - 1);
    for (name, cell) in [("start", from), ("goal", to)] {
        if !(0..=last.x).contains(&cell.x) || !(0..=last.y).contains(&cell.y) {
            return Err(line.error(format_args!(
                "the {name} {}",
                GridError::OffGrid { cell: AnyCell::of(cell), last: AnyCell::of(last) }
            )));
        }
    }
    let Some(length) =
        length.parse::<f64>().ok().filter(|length| length.is_finite() && *length >= 0.0)
    else {
        return Err(line.error(format_args!(
            "the length is {}, but must be a number such as 12.5",
            quote(length)
        )));
    };
    Ok(Query {
        line: line.number,
        from,
        to,
        length: (length > 0.0 || from == to).then_some(length),
    })
}

fn whole<T: FromStr>(line: Line<'_>, name: &str, field: &str) -> Result<T, ReadError> {
    field.parse().map_err(|_| {
        line.error(format_args!(
            "the {name} is {}, but must be a whole number in range",
            quote(field)
        ))
    })
}
