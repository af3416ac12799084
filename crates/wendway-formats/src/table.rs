//! Tables of numbers, as spreadsheets and scripts save them.

mod counting;
mod labels;

use alloc::vec::Vec;

use crate::error::Result;
use crate::fields::{Separator, first_numbers, labelled_row, value};
use crate::level::{Layer, Layout, Level, Palette, Patch, Thing};
use crate::lines::{Line, every_line, quote};
use crate::reading::Reading;
use crate::{Format, ReadError};

/// The part of a file that is past any title and labels.
#[derive(Clone, Copy)]
struct Body<'a> {
    text: &'a str,
    separator: Separator,
    /// Its first line and its first column.
    top: usize,
    left: usize,
    /// The column after its last.
    right: usize,
    known: Known,
}

/// What was found round the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    Header,
    /// A label for each row.
    Labels,
}

/// What a first look at the rows shows.
#[derive(Default)]
struct Survey {
    /// Of the rows that have a number.
    rows: u64,
    numbers: u64,
    /// The first column that has a number, and the one after the last.
    columns: Option<(usize, usize)>,
    /// The least and the greatest number.
    range: Option<(f64, f64)>,
    has_zero: bool,
    has_blank: bool,
    /// The rows and columns with the blank ones.
    whole_size: [u64; 2],
}

impl<'a> Body<'a> {
    fn fields(self, line: Line<'a>) -> impl Iterator<Item = &'a str> + Clone {
        self.separator.split(line.text).take(self.right).skip(self.left)
    }

    /// The lines that have a number or, `with_blanks`, a label; or without labels, just a separator.
    fn rows(self, with_blanks: bool) -> impl Iterator<Item = Line<'a>> + Clone {
        let is_row = move |line: Line<'_>| match self.known {
            Known::Labels => self.separator.filled(line.text).next().is_some(),
            _ => self.separator.split(line.text).nth(1).is_some(),
        };
        every_line(self.text).skip(self.top - 1).filter(move |&line| {
            self.fields(line).any(|field| !field.is_empty()) || with_blanks && is_row(line)
        })
    }

    fn survey(self) -> Result<Survey> {
        let mut survey = Survey::default();
        for line in self.rows(true) {
            let before = survey.numbers;
            for (column, field) in self.fields(line).enumerate() {
                survey.whole_size[0] = survey.whole_size[0].max(column as u64 + 1);
                survey.has_blank |= field.is_empty();
                if field.is_empty() {
                    continue;
                }
                let number = value(field).ok_or_else(|| {
                    line.error(format_args!(
                        "column {} has {}, which is not a number",
                        self.left + column + 1,
                        quote(field)
                    ))
                })?;
                let ((start, end), (least, most)) = (
                    survey.columns.unwrap_or((column, 0)),
                    survey.range.unwrap_or((number, number)),
                );
                survey.columns = Some((start.min(column), end.max(column + 1)));
                survey.range = Some((least.min(number), most.max(number)));
                survey.has_zero |= number == 0.0;
                survey.numbers += 1;
            }
            survey.rows += u64::from(survey.numbers > before);
            survey.whole_size[1] += 1;
        }
        Ok(survey)
    }

    /// The error for the first row that lacks one of these columns.
    fn gap(self, start: usize, end: usize) -> Option<ReadError> {
        let cells = |line| self.fields(line).take(end).skip(start);
        let line = self
            .rows(false)
            .find(|&line| cells(line).filter(|field| !field.is_empty()).count() < end - start)?;
        Some(match cells(line).count() {
            count if count < end - start => {
                line.error(format_args!("row has {count} cells, but another has {}", end - start))
            }
            _ => line.error("the row has a blank cell, but other cells are 0; fill it in"),
        })
    }
}

pub(crate) fn read(text: &str, reading: &mut Reading<'_>) -> Result<Level> {
    let (first, separator) = first_numbers(text)
        .or_else(|| labelled_row(text))
        .ok_or_else(|| ReadError::new(1, "the table has no numbers"))?;
    let mut notes = Vec::new();
    let body = labels::body(text, first, separator, &mut notes);
    let body = counting::without_counts(body, &mut notes)?;
    let survey = body.survey()?;
    let (mut start, end) = survey
        .columns
        .ok_or_else(|| first.error("the table has only labels, and no cell with a number"))?;
    let mut size = [(end - start) as u64, survey.rows];
    let is_full = size[0].checked_mul(size[1]) == Some(survey.numbers);
    // Where only walls are typed in, the other cells are left blank.
    let is_sparse = survey.has_blank
        && !survey.has_zero
        && (!is_full || survey.range.is_some_and(|(least, most)| least == most));
    if is_sparse {
        notes.push("Blank cells count as 0.".into());
        (start, size) = (0, survey.whole_size);
    } else if !is_full {
        body.gap(start, end).map_or(Ok(()), Err)?;
    }
    let (mut patch, mut palette) = (Patch::new([0, 0], size, reading)?, Palette::new());
    for line in body.rows(is_sparse) {
        for field in body.fields(line).chain(core::iter::repeat("")).skip(start).take(patch.size[0])
        {
            // Adding 0 makes -0 into 0.
            let number = value(field).unwrap_or(0.0) + 0.0;
            patch.push(number.to_bits(), &mut palette).map_err(|error| error.at(line.number))?;
        }
    }
    let things = palette.values.into_iter().map(|(bits, count)| Thing {
        count,
        is_blank: bits == 0,
        number: Some(f64::from_bits(bits)),
        ..Thing::default()
    });
    let layout = Layout::plain(&patch, reading.limits)?;
    let layer = Layer { things: things.collect(), patches: alloc::vec![patch], ..Layer::default() };
    Ok(Level { notes, ..Level::new(Format::Table, layout, alloc::vec![layer]) })
}
