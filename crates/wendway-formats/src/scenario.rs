//! Queries with their known lengths: the `.scen` files of the Moving AI benchmarks, and tables.

use alloc::vec::Vec;

use wendway_grid::{AnyCell, Cell, GridError, Point, SquareGrid};

use crate::ReadError;
use crate::lines::{Line, decode, lines, number, quote};

/// Room for a map's name with many spaces in it.
const MOST_FIELDS: usize = 256;
const COLUMNS: [&str; 7] = ["from_x", "from_y", "from_z", "to_x", "to_y", "to_z", "plan_length"];

/// One row of a scenario file, between cells or positions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query<End = Cell> {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The start.
    pub from: End,
    /// The goal.
    pub to: End,
    /// The length of the shortest path, or `None` where the file says that there is none.
    pub length: Option<f64>,
}

impl<End: PartialEq> Query<End> {
    fn new(line: Line<'_>, from: End, to: End, length: &str) -> Result<Self, ReadError> {
        let Some(length) = number(line, "length", length).ok().filter(|&length| length >= 0.0)
        else {
            return Err(line.error(format_args!(
                "the length is {}, but must be a number such as 12.5",
                quote(length)
            )));
        };
        Ok(Self {
            line: line.number,
            length: (length > 0.0 || from == to).then_some(length),
            from,
            to,
        })
    }
}

/// Reads the queries of a Moving AI scenario, and checks that they were made for a map of the size
/// of `grid`.
pub fn read_scenario(bytes: &[u8], grid: &SquareGrid) -> Result<Vec<Query>, ReadError> {
    read_rows(&decode(bytes), check_version, |line| read_cells(line, grid))
}

/// Reads queries for a mesh: a Moving AI scenario, whose positions have x and y, or a table with the
/// columns `from_x`, `from_y`, `from_z`, `to_x`, `to_y`, `to_z` and `plan_length`.
pub fn read_mesh_scenario(bytes: &[u8]) -> Result<Vec<Query<Point>>, ReadError> {
    let text = decode(bytes);
    let is_header = |line: &Line<'_>| {
        table_fields(*line).is_ok_and(|names| {
            names.iter().zip(COLUMNS).all(|(name, column)| name.eq_ignore_ascii_case(column))
        })
    };
    let position = |line, x, y, z| {
        Ok([number(line, "x", x)?, number(line, "y", y)?, number(line, "z", z)?]
            .map(|at| at as f32)
            .into())
    };
    if lines(&text).next().is_some_and(|line| is_header(&line)) {
        return read_rows(
            &text,
            |_| Ok(()),
            |line| {
                let [from_x, from_y, from_z, to_x, to_y, to_z, length] = table_fields(line)?;
                Query::new(
                    line,
                    position(line, from_x, from_y, from_z)?,
                    position(line, to_x, to_y, to_z)?,
                    length,
                )
            },
        );
    }
    read_rows(&text, check_version, |line| {
        let [_, _, from_x, from_y, to_x, to_y, length] = scenario_fields(line)?;
        Query::new(
            line,
            position(line, from_x, from_y, "0")?,
            position(line, to_x, to_y, "0")?,
            length,
        )
    })
}

fn read_rows<'a, T>(
    text: &'a str,
    check_header: fn(Line<'_>) -> Result<(), ReadError>,
    row: impl Fn(Line<'a>) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let mut lines = lines(text);
    let header = lines.next().ok_or_else(|| ReadError::new(1, "the file is empty"))?;
    check_header(header)?;
    let queries = lines.map(row).collect::<Result<Vec<_>, _>>()?;
    if queries.is_empty() { Err(header.error("no queries follow the header")) } else { Ok(queries) }
}

fn check_version(header: Line<'_>) -> Result<(), ReadError> {
    let words: Vec<&str> = header.text.split_whitespace().take(3).collect();
    match words[..] {
        [word, version] if word.eq_ignore_ascii_case("version") && version.parse() == Ok(1.0) => {
            Ok(())
        }
        _ => Err(header.error(format_args!(
            "a scenario file starts with \"version 1\", but this has {}",
            quote(header.text)
        ))),
    }
}

fn table_fields(line: Line<'_>) -> Result<[&str; 7], ReadError> {
    let separators: &[char] =
        if line.text.contains(['\t', ';']) { &['\t', ';'] } else { &[',', ' '] };
    let fields: Vec<&str> = line
        .text
        .split(separators)
        .map(|field| field.trim_matches([' ', '"']))
        .filter(|field| !field.is_empty())
        .take(8)
        .collect();
    fields.try_into().map_err(|_| {
        line.error("a row needs 7 fields: start x, y and z, goal x, y and z, and length")
    })
}

/// All but the bucket and the map's name.
fn scenario_fields(line: Line<'_>) -> Result<[&str; 7], ReadError> {
    let fields: Vec<&str> = line.text.split_whitespace().take(MOST_FIELDS + 1).collect();
    // The map's name may hold spaces, so the numbers are counted from the end.
    match fields.last_chunk().filter(|_| (9..=MOST_FIELDS).contains(&fields.len())) {
        Some(&numbers) => whole(line, "bucket", fields[0]).map(|_| numbers),
        None => Err(line.error(format_args!("row has {} fields, but needs 9: bucket, map, width, height, start x and y, goal x and y, length", fields.len()))),
    }
}

fn read_cells(line: Line<'_>, grid: &SquareGrid) -> Result<Query, ReadError> {
    let [width, height, from_x, from_y, to_x, to_y, length] = scenario_fields(line)?;
    let (width, height) = (whole(line, "width", width)?, whole(line, "height", height)?);
    if (width as usize, height as usize) != (grid.width(), grid.height()) {
        return Err(line.error(format_args!(
            "the query is for a map of {width} by {height}, but the map given is {} by {}",
            grid.width(),
            grid.height()
        )));
    }
    let from = Cell::new(whole(line, "start x", from_x)?, whole(line, "start y", from_y)?);
    let to = Cell::new(whole(line, "goal x", to_x)?, whole(line, "goal y", to_y)?);
    if let Some((name, cell)) =
        [("start", from), ("goal", to)].into_iter().find(|end| !grid.area().contains(end.1))
    {
        let error =
            GridError::OffGrid { cell: AnyCell::of(cell), last: AnyCell::of(grid.area().high()) };
        return Err(line.error(format_args!("the {name} {error}")));
    }
    Query::new(line, from, to, length)
}

fn whole(line: Line<'_>, name: &str, field: &str) -> Result<i32, ReadError> {
    field.parse().map_err(|_| {
        line.error(format_args!(
            "the {name} is {}, but must be a whole number in range",
            quote(field)
        ))
    })
}
