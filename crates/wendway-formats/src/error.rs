use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

/// Why a file could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// The line of the file, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The error as compilers write theirs: `cave.map:7: row has 48 cells, …`.
    pub fn in_file(&self, name: impl Display) -> String {
        format!("{name}:{}: {}", self.line, self.cause)
    }
}
