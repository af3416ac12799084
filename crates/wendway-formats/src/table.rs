//! Tables of numbers, as spreadsheets and scripts save them.

mod labels;
mod totals;

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use self::labels::{corner, may_be_labels, no_cells, title_end};
use self::totals::totals;
use crate::error::Result;
use crate::fields::{Row, filled_columns, separator, value, with_tabs};
use crate::level::{Level, Palette, Patch, Thing};
use crate::lines::{every_line, quote};
use crate::reading::Reading;
use crate::{Format, ReadError, ReadOptions};

pub(crate) fn read(text: &str, reading: &mut Reading<'_>) -> Result<Level> {
    let (text, options) = (with_tabs(text, separator(text).0), reading.options);
    let lines = every_line(&text).filter(|line| !line.text.is_empty());
    reading.take_copy(lines.clone().count().saturating_mul(size_of::<Row<'_>>()))?;
    let mut rows: Vec<Row<'_>> = lines.map(Row::new).collect();
    let title = options.skip_rows.map_or_else(|| title_end(&rows), |count| count as usize);
    let [top, left] = corner(&rows, title, options)?;
    reading
        .take_work((rows.len() as u64).saturating_mul(filled_columns(&rows, left).len() as u64))?;
    let [block, sheet] = crop(&mut rows, top, left, options)?;

    let is_sparse = is_sparse(&rows, &block, &sheet);
    let has_row_labels = rows.iter().all(|row| row.is_filled() && row.filled.start < left);
    let follows_title = options.skip_rows.is_none() && top == title && top > 0;
    let gap = rows.array_windows().find(|[above, below]| below.number > above.number + 1);
    if !is_sparse {
        rows.retain(Row::is_filled);
    } else if follows_title && (has_row_labels || !rows[0].is_filled()) {
        let cure = options.spell("skip_rows", "N");
        let cause = format!("blank rows may be cells; give {cure} if the cells start after line N");
        return Err(ReadError::ambiguous(cause).at(top + 1));
    } else if let Some([above, _]) = gap.filter(|_| !has_row_labels) {
        let cause = "an empty line may be a row of blank cells; give it separators, or delete it";
        return Err(ReadError::ambiguous(cause).at(above.number + 1));
    }

    let columns = if is_sparse { sheet } else { block };
    let size = [columns.len() as u64, rows.len() as u64];
    let (mut patch, mut palette) = (Patch::new([0, 0], size, reading)?, Palette::new());
    for row in &rows {
        for (cell, column) in row.fields(columns.clone()).zip(columns.start + 1..) {
            let number = value(cell).or((is_sparse && cell.is_empty()).then_some(0.0));
            let cause = || format!("column {column} has {}, but needs a number", quote(cell));
            let number = number.ok_or_else(|| ReadError::new(row.number, cause()))?;
            patch.push((number + 0.0).to_bits(), &mut palette)?; // Adding 0 makes -0 into 0.
        }
    }
    let things = palette.values.iter().map(|&(bits, n)| Thing::value(f64::from_bits(bits), n));
    let mut level = Level::plain(Format::Table, patch, things.collect(), reading.limits)?;
    let ([width, height], [line, column]) = (size, [top + 1, columns.start + 1]);
    let note = format!("The cells are {width} by {height}, from line {line} and column {column}.");
    level.notes.extend((top + left > 0).then_some(note));
    level.notes.extend(is_sparse.then(|| "Blank cells count as 0.".into()));
    Ok(level)
}

/// Drops the rows of labels and totals. Returns the columns that have numbers, and all that may be cells.
fn crop(
    rows: &mut Vec<Row>,
    top: usize,
    left: usize,
    options: &ReadOptions,
) -> Result<[Range<usize>; 2]> {
    let above = rows.drain(..rows.partition_point(|row| row.number <= top)).rfind(Row::is_filled);
    let (mut block, width) = (filled_columns(rows, left), rows.iter().map(|row| row.width).max());
    let last =
        rows.iter().rposition(Row::is_filled).filter(|_| !block.is_empty()).ok_or_else(no_cells)?;
    let [last_row, last_column] = totals(above.as_ref(), &rows[..=last], block.clone(), options)?;
    rows.truncate(if last_row { last } else { rows.len() });
    let has_row_labels = rows.iter().all(|row| !row.is_filled() || row.filled.start < left);
    rows.retain(|row| row.is_filled() || !has_row_labels);
    block.end -= usize::from(last_column);
    let (width, end) = (width.unwrap_or(0), width.filter(|_| !last_column).unwrap_or(block.end));
    let spans = |row: &Row| {
        row.filled.start <= block.start && (block.end..=width).contains(&row.filled.end)
    };
    let header =
        above.filter(|row| spans(row) && may_be_labels(&row.fields_from(row.filled.start), 2));
    let labelled = header.map(|row| row.filled.start.max(left)..row.filled.end.min(end));
    Ok([labelled.clone().unwrap_or(block), labelled.unwrap_or(left..end)])
}

/// Whether the table has no 0, and leaves those cells blank. `block` is the columns that have numbers.
fn is_sparse(rows: &[Row<'_>], block: &Range<usize>, sheet: &Range<usize>) -> bool {
    let cells = rows.iter().filter(|row| row.is_filled()).flat_map(|row| row.fields(block.clone()));
    let (values, first) = (cells.clone().map(value), cells.clone().next().and_then(value));
    let has_blank = |row: &Row<'_>| row.fields(sheet.start..row.width).any(str::is_empty);
    let is_full =
        || values.clone().all(|one| one.is_some()) && values.clone().any(|one| one != first);
    // Blank rows or final separators, but not both, are only padding round a full block of varied values.
    let pads_right = block.start == sheet.start && rows.iter().all(Row::is_filled);
    let is_padded = || (block == sheet || pads_right) && is_full();
    values.clone().all(|number| number != Some(0.0)) && rows.iter().any(has_blank) && !is_padded()
}
