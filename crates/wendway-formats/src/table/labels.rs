//! Telling a table's title and labels from its cells. Whatever may be either is refused.

use alloc::format;
use alloc::vec::Vec;

use super::totals::is_total;
use crate::error::Result;
use crate::fields::{MOST_TITLE_LINES, Row, filled_columns, value};
use crate::{ReadError, ReadOptions};

/// The title is the rows at the top that start with a word, and do not line up with any below.
pub(super) fn title_end(rows: &[Row<'_>]) -> usize {
    let rows = rows.iter().filter(|row| row.is_filled());
    let is_title = |row: &&Row<'_>| {
        let fields = row.fields_from(row.filled.start);
        let mut below = rows.clone().filter(|other| other.number > row.number);
        let next = below.clone().flat_map(|next| next.fields(row.filled.clone())).next();
        let is_label = is_in_order(&fields, 2) || is_in_order(&[fields[0], next.unwrap_or("")], 2);
        let words = fields.iter().filter(|field| is_word(field) && field.len() > 1).count();
        let is_text = 3 * words > fields.iter().filter_map(|field| value(field)).count() + 1;
        let lines_up = fields.len() > 1 && below.any(|other| other.width == row.width);
        is_word(fields[0]) && is_text && next.is_some() && !lines_up && !is_label
    };
    rows.clone().take(MOST_TITLE_LINES).take_while(is_title).last().map_or(0, |row| row.number)
}

/// How many lines and columns come before the cells, which start after line `top` at the earliest.
pub(super) fn corner(rows: &[Row<'_>], top: usize, options: &ReadOptions) -> Result<[usize; 2]> {
    let left = options.skip_columns.unwrap_or(0) as usize;
    let rows = &rows[rows.partition_point(|row| row.number <= top)..];
    let (block, rows) = (filled_columns(rows, left), rows.iter().filter(|row| row.is_filled()));
    let first = rows.clone().next().filter(|_| !block.is_empty()).ok_or_else(no_cells)?;
    let across = first.fields_from(block.start);
    let down: Vec<_> = rows.flat_map(|row| row.fields(block.start..block.start + 1)).collect();
    let counts = |it: &[&str]| it.len() > 2 && !is_in_order(it, 2) && is_in_order(&it[1..], 2);
    let has_corner = value(down[0]).is_none() && counts(&across) && counts(&down);
    let may_be_header = options.skip_rows.is_none() && down.len() > 1;
    let may_be_labelled = options.skip_columns.is_none() && block.len() > 1;
    let heads_all = may_be_header && across.len() == block.len();
    if heads_all && may_be_labelled && has_corner && across.len().max(down.len()) > 3 {
        return Ok([first.number, block.start + 1]);
    }
    let is_header = heads_all && is_word(down[0]) && is_in_order(&across, 2);
    let doubts_row = may_be_header && !is_header && (has_corner || may_be_labels(&across, 3));
    let doubts_column = may_be_labelled && may_be_labels(&down, if doubts_row { 2 } else { 3 });
    let doubt = |edge, option, counts: [usize; 2]| {
        let [labels, cells] = counts.map(|count| options.spell(option, count));
        format!("the first {edge} may be labels ({labels}) or cells ({cells})")
    };
    let row = doubts_row.then(|| doubt("row", "skip_rows", [first.number, top]));
    let column = doubts_column.then(|| doubt("column", "skip_columns", [block.start + 1, 0]));
    let Some(doubts) = row.into_iter().chain(column).reduce(|a, b| a + ", and " + &b) else {
        return Ok([if is_header { first.number } else { top }, left]);
    };
    let rule = "Each row must be a row of the map, not the coordinates of one cell";
    Err(ReadError::ambiguous(format_args!("{doubts}; say which. {rule}")).at(first.number))
}

/// Whether an edge is mostly words, or ends in a total, or is in order from its first or second field.
pub(super) fn may_be_labels(edge: &[&str], shortest: usize) -> bool {
    let named = edge.strip_suffix(&[""]).unwrap_or(edge); // Totals may have no label.
    let is_run = |corner| named.get(corner..).is_some_and(|labels| is_in_order(labels, shortest));
    let is_wordy = 2 * edge.iter().filter(|field| is_word(field)).count() > edge.len();
    is_wordy || edge.last().is_some_and(|last| is_total(last)) || is_run(0) || is_run(1)
}

pub(super) fn no_cells() -> ReadError {
    ReadError::whole("the table has no cell with a number")
}

fn is_word(field: &str) -> bool {
    !field.is_empty() && value(field).is_none()
}

/// Whether labels are numbers, or `r1`, `r2` and so on, that only rise or only fall; or are A, B, C.
fn is_in_order(labels: &[&str], shortest: usize) -> bool {
    let word = labels.first().filter(|label| is_word(label));
    let stem = word.map_or("", |label| label.trim_end_matches(char::is_numeric));
    let numbers = labels.iter().map(|label| label.strip_prefix(stem).and_then(value));
    let is_monotonic = [1.0, -1.0].into_iter().any(|sign| {
        numbers.clone().is_sorted_by(|a, b| a.zip(*b).is_some_and(|(a, b)| sign * a < sign * b))
    });
    let is_lettered = matches!(labels, ["A" | "a", "B" | "b", ..]);
    labels.len() >= shortest && (is_monotonic || is_lettered && labels.iter().all(|l| l.len() < 3))
}
