//! Telling a table's title, header and row labels from its cells, where words or a blank corner show them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::counting::{are_sorted, counts};
use super::{Body, Known};
use crate::fields::{MOST_TITLE_LINES, Separator, value};
use crate::lines::{Line, every_line};

/// A file, and a line of it that is a row or a header of numbers.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    text: &'a str,
    separator: Separator,
    first: Line<'a>,
}

/// Whether there are some, none is blank, and each is unlike the last.
fn are_names<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut pairs = fields.clone().zip([""].into_iter().chain(fields)).peekable();
    pairs.peek().is_some() && pairs.all(|(name, last)| !name.is_empty() && name != last)
}

/// `inf` and `nan` are no words, but cells that cannot be read.
fn is_word(field: &str) -> bool {
    !field.is_empty() && value(field).is_none() && field.parse::<f64>().is_err()
}

impl<'a> Sheet<'a> {
    /// The lines after this one that are not blank.
    fn below(self, line: usize) -> impl Iterator<Item = Line<'a>> + Clone {
        let is_filled = move |line: &Line<'_>| self.separator.filled(line.text).next().is_some();
        every_line(self.text).skip(line).filter(is_filled)
    }

    /// The columns from a line's first field that is not blank to its last.
    fn span(self, line: Line<'_>) -> Range<usize> {
        let margin = self.separator.split(line.text).take_while(|field| field.is_empty());
        margin.count()..self.separator.trimmed(line.text).count()
    }

    /// The fields in that span.
    fn names(self, line: Line<'a>) -> impl Iterator<Item = &'a str> + Clone {
        self.separator.trimmed(line.text).skip_while(|field| field.is_empty())
    }

    /// The column after the last that the header or its rows use, if they keep within `columns`.
    fn end(self, header: Line<'_>, columns: Range<usize>) -> Option<usize> {
        self.below(header.number - 1).try_fold(0, |end, line| {
            let span = self.span(line);
            (columns.start <= span.start && span.end <= columns.end).then_some(span.end.max(end))
        })
    }

    /// The columns of the cells, if this line is a header and the rows have labels.
    fn labelled(self, header: Line<'a>) -> Option<Range<usize>> {
        let (span, names) = (self.span(header), self.names(header));
        let column = self.span(self.below(header.number).next()?).start;
        let labels = self
            .below(header.number)
            .map(move |line| self.separator.split(line.text).nth(column).unwrap_or_default());
        let are_words = names.clone().all(is_word);
        let rows_count = || counts(labels.clone(), 3);
        let is_header = match span.start.checked_sub(column)? {
            _ if !are_names(names.clone()) => false,
            // The corner has a word, or is left out.
            0 => {
                let is_named =
                    || counts(names.clone().skip(1), 3) || are_words && labels.clone().all(is_word);
                span.len() > 1
                    && names.clone().next().is_some_and(is_word)
                    && (rows_count() || is_named() && are_names(labels.clone()))
            }
            // The corner is blank.
            1 if are_words => {
                are_names(labels.clone())
                    || span.len() > 2 && labels.clone().all(|label| !label.is_empty())
            }
            // The top row of a sparse table may start with a blank too.
            1 => {
                let are_numbered = rows_count()
                    || are_sorted(names.clone()) && are_sorted(labels.clone())
                    || counts(names.clone(), 2) && (column == 0 || counts(labels.clone(), 2));
                are_names(labels.clone()) && (are_numbered || labels.clone().all(is_word))
            }
            _ => false,
        };
        // R and pandas may leave out the corner.
        let is_short = || span.start == column && are_words && span.len() > 2 && rows_count();
        let most = is_header.then(|| span.end + usize::from(is_short()))?;
        Some(column + 1..self.end(header, column..most)?)
    }

    /// The line under a header that only names numbered rows, as in a pivot table.
    fn caption(self, header: Line<'a>) -> Option<Line<'a>> {
        let mut lines = self.below(header.number);
        let (line, next) = (lines.next()?, lines.next()?);
        let is_named = |line| self.names(line).next().is_some_and(is_word);
        (self.span(line).len() == 1 && is_named(line) && !is_named(next)).then_some(line)
    }

    /// Whether a line has as many fields as a row, with or without the blanks at their ends.
    fn lines_up(self, line: Line<'_>) -> bool {
        let fits =
            |a: Line<'_>, b: Line<'_>| self.span(a).end <= self.separator.split(b.text).count();
        self.separator != Separator::Nothing && fits(line, self.first) && fits(self.first, line)
    }

    /// The columns that a line has different words for, if they are all that the rows use.
    fn named(self, line: Line<'a>) -> Option<Range<usize>> {
        let (span, names) = (self.span(line), self.names(line));
        let is_header = span.len() > 1 && are_names(names.clone()) && names.clone().all(is_word);
        (is_header && self.lines_up(line) && self.end(line, span.clone()).is_some()).then_some(span)
    }

    /// Whether a line that is no header is a row with a mistake or a mark in it, and so no title either.
    fn is_row(self, line: Line<'a>) -> bool {
        let fields = self.separator.filled(line.text);
        let is_wide = 2 * fields.clone().count() > self.span(self.first).end.max(2);
        let is_odd = || {
            let words = fields.clone().filter(|field| is_word(field));
            self.span(line).start > 0
                || 2 * words.count() <= fields.clone().count()
                || !are_names(fields.clone())
        };
        let is_cell = |field: &str| !is_word(field) || field.chars().count() == 1;
        self.lines_up(line) && (fields.clone().all(is_cell) || is_wide && is_odd())
    }
}

pub(super) fn body<'a>(
    text: &'a str,
    first: Line<'a>,
    separator: Separator,
    notes: &mut Vec<String>,
) -> Body<'a> {
    let sheet = Sheet { text, separator, first };
    let whole = Body { text, separator, top: 1, left: 0, right: usize::MAX, known: Known::Nothing };
    let under = |header: Line<'_>, columns: Range<usize>, known| Body {
        top: header.number + 1,
        left: columns.start,
        right: columns.end,
        known,
        ..whole
    };
    let mut body = whole;
    let lines = sheet.below(0).take_while(|line| line.number <= first.number);
    for line in lines.take(MOST_TITLE_LINES) {
        if let Some(columns) = sheet.labelled(line) {
            let number = line.number;
            notes.push(format!("Line {number} labels the columns, and the first column the rows."));
            return under(sheet.caption(line).unwrap_or(line), columns, Known::Labels);
        }
        if line.number == first.number {
            break;
        } else if body.known == Known::Nothing
            && let Some(columns) = sheet.named(line)
        {
            body = under(line, columns, Known::Header);
        } else if sheet.is_row(line) {
            body.top = body.top.min(line.number);
            break;
        } else {
            body.top = first.number;
        }
    }
    notes.extend((body.top > 1).then(|| format!("The cells start on line {}.", body.top)));
    body
}
