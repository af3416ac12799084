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

/// Numbers that go up or down by one.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub length: usize,
    least: f64,
    most: f64,
}

pub(super) fn run<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Run> {
    let mut values = fields.map(decimal);
    let (first, second) = (values.next()??, values.next()??);
    let step = Some(second - first).filter(|step| step.abs() == 1.0)?;
    let (length, last) = values.try_fold((2, second), |(length, before), value| {
        value.filter(|&value| value == before + step).map(|value| (length + 1, value))
    })?;
    // 1 and then 0 are just cells.
    (step > 0.0 || length > 2).then(|| Run {
        length,
        least: first.min(last),
        most: first.max(last),
    })
}

impl Run {
    fn is_count(self, length: usize) -> bool {
        self.length >= length && matches!(self.least, 0.0 | 1.0)
    }
}

/// Whether there are at least so many, and they count up from 0 or 1, or down to it.
pub(super) fn counts<'a>(fields: impl Iterator<Item = &'a str>, length: usize) -> bool {
    run(fields).is_some_and(|run| run.is_count(length))
}

/// The count along an edge, whose first field may be the corner, unless the line beside it runs too.
fn edge<'a>(
    fields: impl Iterator<Item = &'a str> + Clone,
    beside: impl Iterator<Item = &'a str>,
) -> Option<Run> {
    let count = |corner| run(fields.clone().skip(corner)).filter(|run| run.is_count(SHORT));
    let count = count(0).or_else(|| count(1))?;
    run(beside.skip(1)).is_none_or(|beside| beside.length + 1 < count.length).then_some(count)
}

/// Whether an edge is labels, given the greatest of the cells. It is an error if it could well be either.
fn is_labels(
    count: Option<Run>,
    greatest: f64,
    name: &str,
    line: Line<'_>,
    notes: &mut Vec<String>,
) -> Result<bool> {
    let Some(Run { length, most, .. }) = count else { return Ok(false) };
    match (length >= LONG, length > SHORT && most > greatest) {
        (true, true) => notes.push(format!("The first {name} counts, and is taken for labels.")),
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
    let down = edge(column(margin), column(margin + 1)).filter(|_| body.known != Known::Labels);
    let across = edge(row(top), row(next)).filter(|_| body.known == Known::Nothing);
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
        body.left += left;
    }
    Ok(body)
}
