//! Queries with their known lengths: the `.scen` files of the Moving AI benchmarks, and tables.

use alloc::vec::Vec;

use wendway_grid::{AnyCell, Cell, GridError, Point, SquareGrid};

use crate::ReadError;
use crate::fields::{MOST_TITLE_LINES, separator, with_tabs};
use crate::lines::{Line, decode, lines, quote};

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
        let Some(length) = line.number("length", length).ok().filter(|&length| length >= 0.0)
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
    read_rows(lines(&decode(bytes)), check_version, |line| read_cells(line, grid))
}

/// Reads queries for a mesh: a Moving AI scenario, whose positions have x and y, or a table with the
/// columns `from_x`, `from_y`, `from_z`, `to_x`, `to_y`, `to_z` and `plan_length`.
pub fn read_mesh_scenario(bytes: &[u8]) -> Result<Vec<Query<Point>>, ReadError> {
    let text = decode(bytes);
    let position = |line: Line<'_>, x: &str, y: &str, z: &str| -> Result<Point, ReadError> {
        Ok([line.number("x", x)?, line.number("y", y)?, line.number("z", z)?]
            .map(|at| at as f32)
            .into())
    };
    let columns = |line: Line<'_>| {
        let names = table_fields(line);
        let places: Option<Vec<usize>> = COLUMNS
            .iter()
            .map(|column| {
                names.iter().position(|name| name.replace(' ', "_").eq_ignore_ascii_case(column))
            })
            .collect();
        Some((line.number, names.len(), places?))
    };
    let table = with_tabs(&text, separator(&text).0);
    if let Some((header, count, places)) = lines(&table).take(MOST_TITLE_LINES).find_map(columns) {
        return read_rows(
            lines(&table).skip_while(|line| line.number < header),
            |_| Ok(()),
            |line| {
                let fields = table_fields(line);
                if fields.len() != count {
                    return Err(line.error(format_args!(
                        "row has {} fields, but the header has {count}",
                        fields.len()
                    )));
                }
                let [from_x, from_y, from_z, to_x, to_y, to_z, length] =
                    core::array::from_fn(|column| fields[places[column]]);
                Query::new(
                    line,
                    position(line, from_x, from_y, from_z)?,
                    position(line, to_x, to_y, to_z)?,
                    length,
                )
            },
        );
    }
    let check_header = |line: Line<'_>| {
        check_version(line).map_err(|error| {
            line.error(format_args!(
                "{}; or a table needs the columns {}",
                error.cause(),
                COLUMNS.join(", ")
            ))
        })
    };
    read_rows(lines(&text), check_header, |line| {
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
    mut lines: impl Iterator<Item = Line<'a>>,
    check_header: fn(Line<'_>) -> Result<(), ReadError>,
    row: impl Fn(Line<'a>) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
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

fn table_fields(line: Line<'_>) -> Vec<&str> {
    line.text.split('\t').take(MOST_FIELDS).collect()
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
