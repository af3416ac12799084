//! Telling a table's title, header and row labels from its cells.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Body;
use crate::fields::{Separator, counts_up, value};
use crate::lines::{Line, every_line};

/// `first` is the first line of numbers, which may only be those of the columns.
pub(super) fn body<'a>(
    text: &'a str,
    first: Line<'a>,
    separator: Separator,
    notes: &mut Vec<String>,
) -> Body<'a> {
    let filled = every_line(text).filter(|line| separator.filled(line.text).next().is_some());
    let above = filled.clone().take_while(|line| line.number < first.number);
    let corner = |line: Line<'a>| separator.split(line.text).next().unwrap_or_default();
    let below = |header: Line<'_>| filled.clone().filter(move |line| line.number > header.number);
    let width = |line: Line<'_>| separator.split(line.text.trim_end()).count();
    let right = |header: Line<'_>| {
        let labelled = separator.trimmed(header.text).count();
        (labelled < separator.split(header.text).count()).then_some(labelled)
    };
    // A line that is blank above some cells is a title, or a row of a sparse table.
    let spans_cells = |header: &Line<'_>| {
        right(*header).is_none_or(|right| {
            below(*header).all(|line| separator.split(line.text).skip(right).all(str::is_empty))
        })
    };

    let labels_rows = |header: &Line<'a>| {
        let (labels, columns) =
            (below(*header).map(corner), separator.trimmed(header.text).skip(1));
        let are_labels = labels.clone().next().is_some()
            && labels
                .clone()
                .zip([""].into_iter().chain(labels.clone()))
                .all(|(label, last)| !label.is_empty() && label != last);
        match corner(*header) {
            "" => are_labels && (separator.has_corner(header.text) || counts_up(columns, 2)),
            word => {
                value(word).is_none()
                    && width(*header) == width(first)
                    && (counts_up(columns, 3) || counts_up(labels, 3))
            }
        }
    };
    if let Some(header) = [Some(first), above.clone().last()]
        .into_iter()
        .flatten()
        .filter(labels_rows)
        .find(spans_cells)
    {
        notes.push(format!(
            "Line {} labels the columns, and the first column the rows.",
            header.number
        ));
        return Body { text, separator, top: header.number + 1, left: 1, right: right(header) };
    }

    // A header's words differ, and a title has few. Anything else is a row with a mistake in it.
    let is_wide = |line: &Line<'_>| {
        separator != Separator::Nothing
            && 2 * separator.filled(line.text).count() > width(first).max(2)
            && width(*line) == width(first)
    };
    let is_row = |line: &Line<'_>| {
        let fields = separator.filled(line.text);
        let numbers =
            fields.clone().filter(|field| field.parse::<f64>().is_ok() || value(field).is_some());
        is_wide(line)
            && (2 * numbers.count() >= fields.clone().count()
                || fields.clone().zip(fields.skip(1)).any(|(a, b)| a == b))
    };
    let top = match (above.clone().find(is_row), above.last()) {
        (Some(row), _) => row.number,
        (_, Some(header)) if is_wide(&header) => header.number + 1,
        (_, Some(_)) => first.number,
        (_, None) => 1,
    };
    notes.extend((top > 1).then(|| format!("The cells start on line {top}.")));
    if counts_up(separator.trimmed(first.text), 3) {
        notes.push("The first row counts up like a header, but is taken for cells.".into());
    }
    Body { text, separator, top, left: 0, right: None }
}
