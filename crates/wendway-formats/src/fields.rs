//! The fields of a table's rows.

use crate::lines::{Line, decimal, every_line, lines};

/// How far down a table its title may go.
pub(crate) const MOST_TITLE_LINES: usize = 20;

const LETTERS: [char; 4] = [',', ';', '\t', '|'];

/// What is between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Letter(char),
    Spaces,
    /// Each digit is a field.
    Nothing,
}

impl Separator {
    /// The fields, without the spaces and quotes round them.
    pub fn split(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let mut rest = Some(if self.keeps_blanks() { row } else { row.trim() });
        core::iter::from_fn(move || {
            let row = rest?;
            let quoted =
                row.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| end + 1);
            let parts = match self {
                Self::Letter(letter) => row[quoted..]
                    .find([letter])
                    .map(|at| (&row[..quoted + at], &row[quoted + at + 1..])),
                Self::Spaces => row
                    .split_once(char::is_whitespace)
                    .map(|(field, rest)| (field, rest.trim_start())),
                Self::Nothing => row.split_at_checked(1).filter(|parts| !parts.1.is_empty()),
            };
            rest = parts.map(|parts| parts.1);
            Some(
                parts
                    .map_or(row, |parts| parts.0)
                    .trim_matches(|letter: char| letter.is_whitespace() || letter == '"'),
            )
        })
    }

    /// Those that are not blank.
    pub fn filled(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        self.split(row).filter(|field| !field.is_empty())
    }

    /// The fields up to the last that is not blank.
    pub fn trimmed(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let last = self.split(row).zip(1..).filter(|(field, _)| !field.is_empty()).last();
        self.split(row).take(last.map_or(0, |(_, count)| count))
    }

    pub fn keeps_blanks(self) -> bool {
        matches!(self, Self::Letter(_))
    }

    /// Whether a row has several fields, and is numbers and blanks after the label that it may have.
    fn parts_numbers(self, row: &str, has_label: bool) -> bool {
        // The start of a text map's row is no label, nor are numbers with another separator.
        let is_label = |field: &str| {
            field.starts_with(char::is_alphanumeric)
                && !field.contains(LETTERS)
                && !field.contains('#')
                && !field.contains("..")
        };
        let mut cells = self.filled(row).peekable();
        self.split(row).nth(1).is_some()
            && (!has_label || cells.next().is_some_and(is_label))
            && cells.peek().is_some()
            && cells.all(|field| value(field).is_some())
    }
}

/// A number, or a truth as 1 or 0.
#[inline]
pub(crate) fn value(field: &str) -> Option<f64> {
    match *field.as_bytes() {
        [] => None,
        [digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        _ if field.eq_ignore_ascii_case("true") => Some(1.0),
        _ if field.eq_ignore_ascii_case("false") => Some(0.0),
        _ => decimal(field),
    }
}

/// Those of the first lines that are numbers after any label, each with what parts them.
fn numbers<'a>(
    text: &'a str,
    separators: impl Iterator<Item = Separator> + Clone,
    has_label: bool,
) -> impl Iterator<Item = (Line<'a>, Separator)> {
    let has_words = |line: &Line<'_>| {
        line.text.contains(|letter: char| !letter.is_whitespace() && !LETTERS.contains(&letter))
    };
    every_line(text).filter(has_words).take(MOST_TITLE_LINES).filter_map(move |line| {
        Some((line, separators.clone().find(|one| one.parts_numbers(line.text, has_label))?))
    })
}

/// The first row of a table of numbers, if `text` is one.
pub(crate) fn first_numbers(text: &str) -> Option<(Line<'_>, Separator)> {
    let separators = LETTERS.map(Separator::Letter).into_iter().chain([Separator::Spaces]);
    let bits = first_bits(text).map(|line| (line, Separator::Nothing));
    // Lone digits may be the only ones in rows of blanks.
    bits.filter(|(line, _)| line.text.trim_start().len() > 1)
        .or_else(|| numbers(text, separators, false).next())
        .or(bits)
}

/// A row near the top, if `text` is a table whose rows start with words. The very first such line may be a title.
pub(crate) fn labelled_row(text: &str) -> Option<(Line<'_>, Separator)> {
    numbers(text, LETTERS.map(Separator::Letter).into_iter(), true).last()
}

/// The first row, if all are only the digits 0 and 1, but for a title that is unlike the row of a text map.
fn first_bits(text: &str) -> Option<Line<'_>> {
    let is_bits =
        |line: &Line<'_>| line.text.trim_start().bytes().all(|digit| matches!(digit, b'0' | b'1'));
    let is_title =
        |line: &Line<'_>| line.text.contains(char::is_alphabetic) && line.text.contains(' ');
    let mut rows = lines(text).skip(lines(text).take(1).filter(is_title).count());
    rows.clone().next().filter(|_| rows.all(|line| is_bits(&line)))
}
