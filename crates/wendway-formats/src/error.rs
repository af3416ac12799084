use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use wendway_grid::GridError;

/// What sort of thing stopped a file from being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// It is damaged, or not of a known format, or needs a file that cannot be had.
    BadFile,
    /// An option is out of range, or does not apply to it.
    BadValue,
    /// It can be read in more than one way, and the options do not say which: what is a wall, or
    /// where a table's cells start.
    Ambiguous,
    /// It is over one of the [`Limits`](crate::Limits).
    OverLimit,
    /// The allocator refused.
    OutOfMemory,
}

/// Why a file could not be read, and where. Its text is one line, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<usize>,
    cause: String,
}

pub(crate) type Result<T, E = ReadError> = core::result::Result<T, E>;

impl ReadError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        Self::whole(cause).at(line)
    }

    /// For a fault that is of no one line.
    pub(crate) fn whole(cause: impl Display) -> Self {
        Self::of_kind(ReadErrorKind::BadFile, cause)
    }

    pub(crate) fn option(cause: impl Display) -> Self {
        Self::of_kind(ReadErrorKind::BadValue, cause)
    }

    /// For a file that can be read in more than one way. The cause names the option that picks each.
    pub(crate) fn ambiguous(cause: impl Display) -> Self {
        Self::of_kind(ReadErrorKind::Ambiguous, cause)
    }

    pub(crate) fn no_memory() -> Self {
        Self::of_kind(ReadErrorKind::OutOfMemory, "there is not enough memory for this map")
    }

    /// Parsers repeat a file's words in their messages, so the cause is made safe to print.
    pub(crate) fn of_kind(kind: ReadErrorKind, cause: impl Display) -> Self {
        const MOST_LETTERS: usize = 2000;
        let mut safe = String::new();
        for letter in cause.to_string().chars().take(MOST_LETTERS) {
            match letter {
                '"' | '\'' | '\\' => safe.push(letter),
                _ => safe.extend(letter.escape_debug()),
            }
        }
        Self { kind, line: None, cause: safe }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The error, as one in a part of the file or in another that it names.
    pub(crate) fn within(self, part: impl Display) -> Self {
        Self::of_kind(self.kind, format_args!("{part}: {self}"))
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line of the file, counted from 1, if the fault is of one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The error as compilers write theirs: `cave.map:7: row has 48 cells, …`.
    pub fn in_file(&self, name: impl Display) -> String {
        format!(
            "{name}{}: {}",
            self.line.map(|line| format!(":{line}")).unwrap_or_default(),
            self.cause
        )
    }
}

impl From<GridError> for ReadError {
    fn from(error: GridError) -> Self {
        if error == GridError::OutOfMemory { Self::no_memory() } else { Self::whole(error) }
    }
}

/// `Ok` if `holds`, and otherwise the rule that an option has broken.
pub(crate) fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(ReadError::option(rule)) }
}
