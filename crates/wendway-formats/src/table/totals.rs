//! Finding a table's totals, by their label or because they add up the cells.

use alloc::format;
use core::ops::Range;

use crate::error::Result;
use crate::fields::{Row, value};
use crate::{ReadError, ReadOptions};

/// Whether the last of the `rows` is totals, and whether the last column of `block` is.
pub(super) fn totals(
    header: Option<&Row>,
    rows: &[Row],
    block: Range<usize>,
    options: &ReadOptions,
) -> Result<[bool; 2]> {
    let (last, end) = (&rows[rows.len() - 1], block.end - 1..block.end);
    let is_row = last.fields(0..block.start.min(last.width)).any(is_total);
    let is_column = header.is_some_and(|row| row.fields(end).any(is_total));
    // Each line is reduced to the sum of all its numbers but the last, and that last number.
    let add = |[sum, last]: [f64; 2], cell| [sum + last, value(cell).unwrap_or(0.0)];
    let mut down = alloc::vec![[0.0; 2]; block.len() - usize::from(is_column)];
    let is_told = options.skip_totals == Some(true);
    let is_large = || last.fields(block.clone()).any(|cell| value(cell) > Some(1.0));
    if !is_row && (is_told || rows.len() > 3 && is_large()) {
        for row in rows {
            down.iter_mut()
                .zip(row.fields(block.clone()))
                .for_each(|(it, cell)| *it = add(*it, cell));
        }
    }
    down.pop_if(|[_, corner]| *corner == 0.0); // Where totals meet, the corner may be left blank.
    let row_adds_up = adds_up(down.into_iter(), is_told);
    let across = rows[..rows.len() - usize::from(is_row || row_adds_up)].iter();
    let across = across.map(|row| row.fields(block.clone()).fold([0.0; 2], add));
    let column_adds_up = !is_column && (is_told || block.len() > 3) && adds_up(across, is_told);
    let found = [is_row || row_adds_up, is_column || column_adds_up];
    let [totals, cells] = [true, false].map(|it| options.spell("skip_totals", it));
    let cause = match options.skip_totals {
        Some(false) => return Ok([is_row, is_column]),
        Some(true) if found == [false; 2] => {
            "no row or column adds up the others; delete the totals".into()
        }
        None if row_adds_up || column_adds_up => {
            format!("the last row or column may be totals ({totals}) or cells ({cells})")
        }
        _ => return Ok(found),
    };
    Err(ReadError::ambiguous(cause))
}

/// Whether each line ends in its sum. Nearly empty maps, and those of 0 and 1, do so by chance. So unless
/// the user has said that there are totals, two sums must be over 0, and one of them over 1.
fn adds_up(lines: impl Iterator<Item = [f64; 2]> + Clone, is_told: bool) -> bool {
    let over = |least: f64| lines.clone().filter(|[sum, _]| *sum > least).count();
    let is_unlikely = || if is_told { over(0.0) > 0 } else { over(0.0) > 1 && over(1.0) > 0 };
    lines.clone().all(|[sum, last]| (sum - last).abs() < 1e-6) && is_unlikely()
}

pub(super) fn is_total(label: &str) -> bool {
    let totals = ["total", "totals", "grand total", "sum", "all", "mean", "average"];
    totals.iter().any(|total| label.trim_end_matches(':').eq_ignore_ascii_case(total))
}
