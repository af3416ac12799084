use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

/// Why a file could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// For a fault that is of no one line.
    pub(crate) fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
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
