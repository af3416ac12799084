//! Tables of numbers, as spreadsheets and scripts save them.

mod labels;

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use self::labels::{corner, is_total, may_be_labels, title_end};
use crate::error::Result;
use crate::fields::{Row, filled_columns, separator, value, with_tabs};
use crate::level::{Level, Palette, Patch, Thing};
use crate::lines::{every_line, quote};
use crate::reading::Reading;
use crate::{Format, ReadError};

pub(crate) fn read(text: &str, reading: &mut Reading<'_>) -> Result<Level> {
    let (text, options) = (with_tabs(text, separator(text).0), reading.options);
    let lines = every_line(&text).filter(|line| !line.text.is_empty());
    reading.take_copy(lines.clone().count().saturating_mul(size_of::<Row<'_>>()))?;
    let mut rows: Vec<Row<'_>> = lines.map(Row::new).collect();
    let title = options.skip_rows.map_or_else(|| title_end(&rows), |count| count as usize);
    let [top, left] = corner(&rows, title, options)?;
    let [block, sheet] = crop(&mut rows, top, left);
    reading.take_work((rows.len() as u64).saturating_mul(block.len() as u64))?;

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
    if options.skip_rows != Some(0) && ends_in_sums(&patch, &palette) {
        let cure = options.spell("skip_rows", 0);
        let cause = format!("the last row or column is totals; delete it, or keep it with {cure}");
        return Err(ReadError::ambiguous(cause));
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
fn crop(rows: &mut Vec<Row<'_>>, top: usize, left: usize) -> [Range<usize>; 2] {
    let above = rows.drain(..rows.partition_point(|row| row.number <= top)).rfind(Row::is_filled);
    let has_row_labels = rows.iter().all(|row| !row.is_filled() || row.filled.start < left);
    rows.retain(|row| row.is_filled() || !has_row_labels);
    let block = filled_columns(rows, left);
    let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
    rows.pop_if(|row| row.fields(0..left.min(row.width)).any(is_total));
    let spans = |row: &Row<'_>| (block.end..=width).contains(&row.filled.end);
    let header = above.filter(|row| row.filled.start <= block.start && spans(row));
    match header.map(|row| (row.fields_from(row.filled.start), row.filled)) {
        Some((labels, columns)) if may_be_labels(&labels, 2) => {
            let end = columns.end - usize::from(labels.last().is_some_and(|last| is_total(last)));
            [columns.start.max(left)..end, columns.start.max(left)..end]
        }
        _ => [block, left..width],
    }
}

/// Whether the table has no 0, and leaves those cells blank. `block` is the columns that have numbers.
fn is_sparse(rows: &[Row<'_>], block: &Range<usize>, sheet: &Range<usize>) -> bool {
    let cells = rows.iter().filter(|row| row.is_filled()).flat_map(|row| row.fields(block.clone()));
    let (mut values, first) = (cells.clone().map(value), cells.clone().next().and_then(value));
    let has_blank = |row: &Row<'_>| row.fields(sheet.start..row.width).any(str::is_empty);
    let is_full = values.clone().all(|one| one.is_some()) && values.clone().any(|one| one != first);
    // Blank rows or final separators, but not both, are only padding round a full block of varied values.
    let pads_right = block.start == sheet.start && rows.iter().all(Row::is_filled);
    let is_padded = is_full && (block == sheet || pads_right);
    values.all(|number| number != Some(0.0)) && rows.iter().any(has_blank) && !is_padded
}

/// Whether the last row or column is totals that have no label. A map of two values is often so by chance.
fn ends_in_sums(Patch { size, cells, .. }: &Patch, Palette { values, .. }: &Palette) -> bool {
    let number = |at: usize| f64::from_bits(values[usize::from(cells[at])].0);
    let adds_up = |lines: usize, apart: usize, length: usize, step: usize| {
        let line = |start: usize| (0..length).map(move |at| number(start * apart + at * step));
        length > 3 && (0..lines).all(|at| line(at).next_back() == Some(line(at).sum::<f64>() / 2.0))
    };
    values.len() > 2
        && (adds_up(size[0], 1, size[1], size[0]) || adds_up(size[1], size[0], size[0], 1))
}
