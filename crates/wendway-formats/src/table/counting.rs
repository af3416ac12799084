//! Telling the numbers of a table's rows and columns from its cells, where nothing but their counting shows them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Body, Known};
use crate::error::Result;
use crate::fields::value;
use crate::lines::{Line, decimal};

/// Cells count this far by chance.
const SHORT: usize = 3;
/// They do not count this far.
const LONG: usize = 8;

/// Numbers that only rise or only fall.
#[derive(Clone, Copy)]
struct Run {
    length: usize,
    most: f64,
    by_ones: bool,
    /// They go by ones up from 0 or 1, or down to it.
    counts: bool,
}

fn run<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Run> {
    let mut values = fields.map(decimal);
    let (first, mut last) = (values.next()??, values.next()??);
    let way = last
        .partial_cmp(&first)
        .filter(|order| order.is_ne())
        .map(|order| f64::from(order as i8))?;
    let (mut length, mut by_ones) = (2, last - first == way);
    for value in values {
        let value = value.filter(|value| way * (value - last) > 0.0)?;
        (length, by_ones, last) = (length + 1, by_ones && value - last == way, value);
    }
    let counts = by_ones && matches!(first.min(last), 0.0 | 1.0);
    // 1 and then 0 are just cells.
    (way > 0.0 || length > 2).then_some(Run { length, most: first.max(last), by_ones, counts })
}

/// Whether there are at least so many, and they go by ones up from 0 or 1, or down to it.
pub(super) fn counts<'a>(fields: impl Iterator<Item = &'a str>, shortest: usize) -> bool {
    run(fields).is_some_and(|run| run.counts && run.length >= shortest)
}

/// Whether there are several numbers that only rise or only fall.
pub(super) fn are_sorted<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    run(fields).is_some_and(|run| run.length >= SHORT)
}

/// The run along an edge, with its first field and without, unless the line beside it goes by ones.
fn edge<'a>(
    fields: impl Iterator<Item = &'a str> + Clone,
    beside: impl Iterator<Item = &'a str> + Clone,
) -> [Option<Run>; 2] {
    let stands_out = |edge: &Run| {
        let is_alike = |other: Run| other.by_ones && other.length >= SHORT.max(edge.length - 1);
        edge.length >= if edge.counts { SHORT } else { LONG }
            && !run(beside.clone().skip(1)).is_some_and(is_alike)
    };
    [0, 1].map(|corner| run(fields.clone().skip(corner)).filter(stands_out))
}

/// Whether an edge is labels, given the greatest of the cells. It is an error if it could well be either.
fn is_labels(
    edge: Option<Run>,
    greatest: f64,
    name: &str,
    line: Line<'_>,
    notes: &mut Vec<String>,
) -> Result<bool> {
    let Some(Run { length, most, counts, .. }) = edge else { return Ok(false) };
    match (length >= LONG, length > SHORT && most > greatest) {
        (_, false) if !counts => return Ok(false),
        (true, true) if counts => {
            notes.push(format!("The first {name} counts, and is taken for labels."))
        }
        (false, false) => notes.push(format!("The first {name} counts, but is taken for cells.")),
        _ => {
            return Err(line.error(format_args!(
                "the first {name} counts like labels; delete it if so, or else label all the rows and columns, \
                 with a blank corner"
            )));
        }
    }
    Ok(length >= LONG)
}

/// The body without a first row or column that only numbers the others.
pub(super) fn without_counts<'a>(mut body: Body<'a>, notes: &mut Vec<String>) -> Result<Body<'a>> {
    let rows = body.rows(false);
    let (Some(top), Some(next)) = (rows.clone().next(), rows.clone().nth(1)) else {
        return Ok(body);
    };
    let margin = body.fields(next).take_while(|field| field.is_empty()).count();
    let row = |line| body.fields(line).filter(|field| !field.is_empty());
    let column = |at| rows.clone().map(move |line| body.fields(line).nth(at).unwrap_or_default());
    let down = if body.known == Known::Labels {
        [None; 2]
    } else {
        edge(column(margin), column(margin + 1))
    };
    let across = if body.known == Known::Nothing { edge(row(top), row(next)) } else { [None; 2] };
    // There is a corner only where both count.
    let (down, across) = match (down[0].or(down[1]), across[0].or(across[1])) {
        both @ (Some(_), Some(_)) => both,
        _ => (down[0], across[0]),
    };
    if across.is_none() && down.is_none() {
        return Ok(body);
    }

    let left = if down.is_some() { margin + 1 } else { 0 };
    let start = body.fields(top).take_while(|field| field.is_empty()).count();
    let named = start..start + row(top).count();
    let (mut greatest, mut are_named) = (f64::MIN, true);
    for line in rows.clone().skip(across.is_some().into()) {
        for (column, field) in body.fields(line).enumerate().skip(left) {
            if let Some(number) = value(field) {
                greatest = greatest.max(number);
                are_named &= named.contains(&column);
            }
        }
    }
    // A few tiles in a row of blanks are no header.
    let across = across.filter(|_| are_named || down.is_some());
    if is_labels(across, greatest, "row", top, notes)? {
        body.top = top.number + 1;
    }
    if is_labels(down, greatest, "column", top, notes)? {
        (body.left, body.known) = (body.left + left, Known::Labels);
    }
    Ok(body)
}
