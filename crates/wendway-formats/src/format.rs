//! Telling formats apart.

use core::fmt;

use crate::ReadError;
use crate::lines::{decode, lines};

/// The kinds of file that Wendway reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The Moving AI benchmarks' `.map`.
    MovingAi,
    /// Rows of `.` and `#`.
    Text,
    /// Wavefront OBJ.
    Obj,
    /// glTF 2, as text or as GLB.
    Gltf,
    /// Polyanya's `.mesh`.
    Polyanya,
    /// Wendway's own.
    Wway,
    /// Queries with their known lengths.
    Scenario,
}

impl Format {
    /// What a file is, by its contents. What is nothing else is taken for a text map.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [b'W', b'W', b'A', b'Y', 0, ..] => return Self::Wway,
            [b'g', b'l', b'T', b'F', _, 0, ..] => return Self::Gltf,
            _ => {}
        }
        let text = decode(bytes);
        let word = text.split_whitespace().next().unwrap_or_default();
        let is_one_of = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
        let is_vertex = |line: &str| {
            line.trim_start()
                .strip_prefix(['v', 'V'])
                .is_some_and(|rest| rest.starts_with([' ', '\t']))
        };
        match word {
            _ if is_one_of(&["version", "from_x"]) => Self::Scenario,
            _ if is_one_of(&["type", "height", "width"]) => Self::MovingAi,
            _ if is_one_of(&["mesh"]) => Self::Polyanya,
            _ if word.starts_with('{') && text.contains('"') => Self::Gltf,
            _ if lines(&text).any(|line| is_vertex(line.text)) => Self::Obj,
            _ => Self::Text,
        }
    }

    /// The error for a file of this format, where one of those `wanted` is needed.
    pub(crate) fn refusal(self, wanted: &[Self], what: &str) -> ReadError {
        if wanted.contains(&self) {
            return ReadError::whole(format_args!(
                "this looks like a {self}, whose reader this build leaves out"
            ));
        }
        ReadError::new(1, format_args!("this is a {self}, but {what} is needed here"))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::MovingAi => "Moving AI map",
            Self::Text => "plain text map",
            Self::Obj => "Wavefront OBJ file",
            Self::Gltf => "glTF file",
            Self::Polyanya => "Polyanya mesh",
            Self::Wway => "Wendway file",
            Self::Scenario => "scenario file",
        })
    }
}
