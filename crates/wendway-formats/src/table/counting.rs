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

/// Numbers that go by ones up from 0 or 1, or down to it.
#[derive(Clone, Copy)]
struct Count {
    length: usize,
    most: f64,
}

/// How many numbers there are, the least and the greatest, if all go the same way by steps that `fit`.
fn run<'a>(
    fields: impl Iterator<Item = &'a str>,
    fit: fn(f64) -> bool,
) -> Option<(usize, f64, f64)> {
    let mut values = fields.map(decimal);
    let (first, second) = (values.next()??, values.next()??);
    let way = if second > first { 1.0 } else { -1.0 };
    let (length, last) = [Some(second)].into_iter().chain(values).try_fold(
        (1, first),
        |(length, before), value| {
            value.filter(|value| fit(way * (value - before))).map(|value| (length + 1, value))
        },
    )?;
    // 1 and then 0 are just cells.
    (way > 0.0 || length > 2).then(|| (length, first.min(last), first.max(last)))
}

fn count<'a>(fields: impl Iterator<Item = &'a str>, shortest: usize) -> Option<Count> {
    let (length, least, most) = run(fields, |step| step == 1.0)?;
    (length >= shortest && matches!(least, 0.0 | 1.0)).then_some(Count { length, most })
}

/// Whether there are at least so many, and they are a [`Count`].
pub(super) fn counts<'a>(fields: impl Iterator<Item = &'a str>, shortest: usize) -> bool {
    count(fields, shortest).is_some()
}

/// Whether there are several numbers that only rise or only fall.
pub(super) fn are_sorted<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    run(fields, |step| step > 0.0).is_some_and(|(length, ..)| length >= SHORT)
}

/// The count along an edge, with its first field and without, unless the line beside it goes by ones too.
fn edge<'a>(
    fields: impl Iterator<Item = &'a str> + Clone,
    beside: impl Iterator<Item = &'a str> + Clone,
) -> [Option<Count>; 2] {
    let stands_out = |count: &Count| {
        let beside = run(beside.clone().skip(1), |step| step == 1.0);
        beside.is_none_or(|(length, ..)| length < SHORT.max(count.length - 1))
    };
    [0, 1].map(|corner| count(fields.clone().skip(corner), SHORT).filter(stands_out))
}

/// Whether an edge is labels, given the greatest of the cells. It is an error if it could well be either.
fn is_labels(
    count: Option<Count>,
    greatest: f64,
    name: &str,
    line: Line<'_>,
    notes: &mut Vec<String>,
) -> Result<bool> {
    let Some(Count { length, most }) = count else { return Ok(false) };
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
