//! From bytes to numbered lines, the same way for every text format.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::ReadError;

/// A line that is not blank, without the white space at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub(crate) fn error(&self, cause: impl core::fmt::Display) -> ReadError {
        ReadError::new(self.number, cause)
    }
}

/// Decodes UTF-8 or UTF-16. What is neither becomes U+FFFD, which is harmless in a name and is
/// reported, with its line, anywhere that it matters.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Every format starts with ASCII, so a zero byte gives away UTF-16 that has no mark.
        [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'_, str> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let letters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let broken_end = odd_byte.iter().map(|_| None);
    letters.chain(broken_end).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// The lines of `text` that are not blank. A line ends in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.strip_suffix('\x1A').unwrap_or(text);
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text: text.trim_end() })
        .filter(|line| !line.text.is_empty())
}

/// The start of `text`, in quotes and with control characters escaped, for a message.
pub(crate) fn quote(text: &str) -> String {
    const MOST: usize = 32;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => alloc::format!("{:?}…", &text[..end]),
        None => alloc::format!("{text:?}"),
    }
}

/// A finite number. Some exporters write a comma for the point, which is safe to take as one, since
/// fields never end at a comma where this is used.
pub(crate) fn number(line: Line<'_>, name: &str, field: &str) -> Result<f64, ReadError> {
    let value = field
        .parse()
        .or_else(|_| field.replacen(',', ".", 1).parse::<f64>())
        .ok()
        .filter(|value| value.abs() <= 1e12);
    value.ok_or_else(|| {
        line.error(format_args!(
            "the {name} is {}, but must be a number from -1e12 to 1e12",
            quote(field)
        ))
    })
}
