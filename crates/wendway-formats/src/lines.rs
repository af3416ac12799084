//! From bytes to numbered lines, the same way for every text format.

use alloc::borrow::Cow;
use alloc::string::String;
use core::ops::RangeInclusive;

use crate::ReadError;
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub(crate) fn error(&self, cause: impl core::fmt::Display) -> ReadError {
        ReadError::new(self.number, cause)
    }

    /// A field of it that is a [`number`].
    pub(crate) fn number(&self, name: &str, field: &str) -> Result<f64> {
        number(name, field).map_err(|error| error.at(self.number))
    }
}

/// Decodes UTF-8, or UTF-16 that starts with a byte order mark. Other bytes become U+FFFD, which is
/// harmless in a name and is reported, with its line, anywhere that it matters.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of `text`, as they are. A line ends in LF, CRLF or CR.
pub(crate) fn every_line(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text })
}

/// The lines of `text` that are not blank, without the white space at their ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    every_line(text)
        .map(|line| Line { text: line.text.trim_end(), ..line })
        .filter(|line| !line.text.is_empty())
}

/// Whether a line has only the digits 0 and 1.
pub(crate) fn is_bits(line: &str) -> bool {
    line.trim().bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

/// The number of the line that holds a byte.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    every_line(&text[..text.floor_char_boundary(offset)]).count()
}

/// The start of `text`, in quotes and with control characters escaped, for a message.
pub(crate) fn quote(text: &str) -> String {
    const MOST: usize = 48;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => alloc::format!("{:?}…", &text[..end]),
        None => alloc::format!("{text:?}"),
    }
}

/// A finite number. Some exporters write a comma for the point, which within one field can be nothing else.
pub(crate) fn decimal(field: &str) -> Option<f64> {
    field
        .parse()
        .or_else(|_| field.replacen(',', ".", 1).parse::<f64>())
        .ok()
        .filter(|value| value.is_finite())
}

pub(crate) fn number(name: &str, field: &str) -> Result<f64> {
    decimal(field).filter(|value| value.abs() <= 1e12).ok_or_else(|| {
        ReadError::whole(format_args!(
            "the {name} is {}, but must be a number from -1e12 to 1e12",
            quote(field)
        ))
    })
}

pub(crate) fn whole(name: &str, field: &str, range: RangeInclusive<i64>) -> Result<i64> {
    field.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let given = if field.is_empty() { "missing".into() } else { quote(field) };
        let most = if *range.end() == i64::MAX {
            "up".into()
        } else {
            alloc::format!("to {}", range.end())
        };
        ReadError::whole(format_args!(
            "the {name} is {given}, but must be a whole number from {} {most}",
            range.start()
        ))
    })
}
