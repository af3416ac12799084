//! CSV with any separator, rewritten with a tab between its fields and no quotes.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::lines::{Line, decimal, every_line, is_bits};

/// How far down a table its title may go.
pub(crate) const MOST_TITLE_LINES: usize = 20;
/// Stands for the separator of rows such as `0110`, in which each digit is a field. UTF-8 lacks this byte.
pub(crate) const BITS: u8 = 0xFF;

/// A number, or a truth as 1 or 0.
#[inline]
pub(crate) fn value(field: &str) -> Option<f64> {
    match *field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ if field.eq_ignore_ascii_case("true") => Some(1.0),
        _ if field.eq_ignore_ascii_case("false") => Some(0.0),
        _ => Some(field).filter(|field| !field.is_empty()).and_then(decimal),
    }
}

/// Each line keeps its number, and each field loses the white space round it.
pub(crate) fn with_tabs(text: &str, separator: u8) -> String {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut tabbed, mut buffer) = (String::with_capacity(text.len()), Vec::new());
    for line in every_line(text).map(|line| line.text) {
        let mut rest = Some(line.as_bytes());
        if separator == BITS && is_bits(line) {
            tabbed.extend(line.trim().chars().flat_map(|digit| [digit, '\t']));
            rest = None;
        }
        reader.reset();
        buffer.resize(line.len() + 1, 0);
        while let Some(input) = rest {
            let (result, read, length) = reader.read_field(input, &mut buffer);
            rest = (result == ReadFieldResult::Field { record_end: false }).then(|| &input[read..]);
            let field = str::from_utf8(&buffer[..length]).unwrap_or("").trim().trim_matches('"');
            if separator != b' ' || !field.is_empty() {
                field.chars().for_each(|it| tabbed.push(if it == '\t' { ' ' } else { it }));
                tabbed.push('\t');
            }
        }
        tabbed.truncate(tabbed.len() - usize::from(tabbed.ends_with('\t')));
        tabbed.push('\n');
    }
    tabbed
}

/// The separator that finds the most cells at the top of a file, and those lines as it splits them.
pub(crate) fn separator(text: &str) -> (u8, String) {
    let top = every_line(text).filter(|line| line.text.contains(char::is_alphanumeric));
    let top: String = top.take(MOST_TITLE_LINES).flat_map(|line| [line.text, "\n"]).collect();
    let score = |(_, tabbed): &(u8, String)| {
        let rows = tabbed.lines().filter(|line| line.contains('\t'));
        // Words count against a separator, but only enough to break a tie.
        let worth = |field: &str| if field.is_empty() || value(field).is_some() { 999 } else { -1 };
        rows.flat_map(|row| row.split('\t')).map(worth).sum::<i64>()
    };
    let present = b" |\t;,".iter().filter(|byte| top.as_bytes().contains(byte));
    let tried = [BITS].iter().chain(present).map(|&one| (one, with_tabs(&top, one)));
    tried.max_by_key(score).unwrap_or_default()
}

/// A line that has tabs between its fields.
pub(crate) struct Row<'a> {
    pub number: usize,
    text: &'a str,
    pub width: usize,
    /// The columns from its first field that is not blank to its last.
    pub filled: Range<usize>,
}

impl<'a> Row<'a> {
    pub fn new(Line { number, text }: Line<'a>) -> Self {
        let start = text.find(|letter| letter != '\t').unwrap_or(0);
        let filled = start..text.trim_end().split_terminator(['\t']).count();
        Self { number, text, width: filled.end.max(1) + text.len() - text.trim_end().len(), filled }
    }

    pub fn is_filled(&self) -> bool {
        !self.filled.is_empty()
    }

    /// The row's fields in these columns. Any past the row's end are blank.
    pub fn fields(&self, columns: Range<usize>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.text.split(['\t']).chain(core::iter::repeat("")).take(columns.end).skip(columns.start)
    }

    pub fn fields_from(&self, column: usize) -> Vec<&'a str> {
        self.fields(column..self.filled.end).collect()
    }
}

/// The columns from `left` on that hold all the fields that are not blank.
pub(crate) fn filled_columns(rows: &[Row<'_>], left: usize) -> Range<usize> {
    let spans = rows.iter().filter(|row| row.is_filled()).map(|row| row.filled.clone());
    let all = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
    all.start.max(left)..all.end
}
