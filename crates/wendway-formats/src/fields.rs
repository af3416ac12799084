//! The fields of a table's rows.

use crate::lines::{Line, decimal, every_line, lines};

/// How far down a table its title may go.
pub(crate) const MOST_TITLE_LINES: usize = 20;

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

    /// Whether a row is a blank corner and then two or more words.
    pub fn has_corner(self, row: &str) -> bool {
        let mut fields = self.trimmed(row);
        fields.next() == Some("")
            && fields.clone().count() > 1
            && fields.all(|field| !field.is_empty() && value(field).is_none())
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

/// Whether there are at least so many, and they count up from 0 or 1.
pub(crate) fn counts_up<'a>(fields: impl Iterator<Item = &'a str>, least: u8) -> bool {
    let mut values = fields.map(decimal);
    let Some(Some(first @ (0.0 | 1.0))) = values.next() else { return false };
    let last = values.try_fold(first, |before, value| value.filter(|&value| value == before + 1.0));
    last.is_some_and(|last| last - first + 1.0 >= least.into())
}

/// The first row of a table of numbers, if `text` is one.
pub(crate) fn first_numbers(text: &str) -> Option<(Line<'_>, Separator)> {
    let separator = |line: Line<'_>, above: &str| {
        let separators =
            [',', ';', '\t', '|'].map(Separator::Letter).into_iter().chain([Separator::Spaces]);
        separators.into_iter().find(|separator| {
            let mut cells =
                separator.filled(line.text).skip(separator.has_corner(above).into()).peekable();
            separator.split(line.text).nth(1).is_some()
                && cells.peek().is_some()
                && cells.all(|field| value(field).is_some())
        })
    };
    let has_words = |line: &Line<'_>| {
        line.text.contains(|letter: char| !letter.is_whitespace() && !",;|".contains(letter))
    };
    let (mut above, bits) = ("", first_bits(text).map(|line| (line, Separator::Nothing)));
    let separated = || {
        let mut filled = every_line(text).filter(has_words).take(MOST_TITLE_LINES);
        filled.find_map(|line| {
            Some((line, separator(line, core::mem::replace(&mut above, line.text))?))
        })
    };
    // Lone digits may be the only ones in rows of blanks.
    bits.filter(|(line, _)| line.text.trim_start().len() > 1).or_else(separated).or(bits)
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
