//! One error type for every call.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::TryReserveError;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use wendway_core::{Point, SearchError, WeightError};
use wendway_formats::{ReadError, ReadErrorKind};
use wendway_graph::GraphError;
use wendway_grid::GridError;
use wendway_navmesh::MeshError;

/// What Wendway's calls return.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The handle names something that has been removed, or that belongs to another navigator.
    StaleHandle,
    /// A position or a node is not on the map.
    OffMap,
    /// A value is NaN or out of its range.
    BadValue,
    /// This kind of map, or the chosen algorithm, does not support the call or one of its options.
    Unsupported,
    /// A file's contents cannot be read.
    BadFile,
    /// A file can be read in more than one way: it is not clear what is a wall, or where a table's
    /// cells start. The message names the options that settle the question.
    Ambiguous,
    /// A file is over one of the [`Limits`](crate::Limits).
    OverLimit,
    /// A file cannot be opened or written.
    Io,
    /// The allocator refused, or there are no handles left.
    OutOfMemory,
    /// A path is too long or too costly for its cost to be counted.
    Overflow,
    /// The game stopped a bake.
    Cancelled,
}

/// Why a call failed. A search that finds no path gives an answer, not an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    cause: Cow<'static, str>,
    /// The cause with its nodes counted from 1, if it names any.
    from_one: Option<Box<str>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, line: None, cause: cause.into(), from_one: None }
    }

    /// An error whose message names nodes. `cause` writes the message, given the number of the
    /// first node: 0 or 1.
    #[cold]
    pub(crate) fn about_nodes(kind: ErrorKind, cause: impl Fn(u8) -> String) -> Self {
        Self { from_one: Some(cause(1).into()), ..Self::new(kind, cause(0)) }
    }

    pub(crate) fn unsupported(why: &'static str) -> Self {
        Self::new(ErrorKind::Unsupported, why)
    }

    pub(crate) fn cannot_stand(position: Point) -> Self {
        let cure = "a snapping distance would let it move to where it can";
        Self::new(ErrorKind::OffMap, alloc::format!("the agent cannot stand at {position}; {cure}"))
    }

    pub(crate) fn off_map(position: Point) -> Self {
        GridError::OffWorld(position).into()
    }

    /// The category of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The error for a language that counts from 1: the nodes and rows that it names are one higher.
    #[must_use]
    #[doc(hidden)]
    pub fn counting_from_one(mut self) -> Self {
        self.cause = self.from_one.take().map_or(self.cause, |cause| String::from(cause).into());
        self
    }

    /// The error with a file's name in front, as compilers write theirs: `cave.map:7: row has …`.
    #[must_use]
    #[doc(hidden)]
    pub fn in_file(self, name: impl Display) -> Self {
        let line = self.line.map_or_else(String::new, |line| format!(":{line}"));
        Self::new(self.kind, format!("{name}{line}: {}", self.cause))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(formatter, "line {line}: "))?;
        formatter.write_str(&self.cause)
    }
}

impl core::error::Error for Error {}

impl From<GridError> for Error {
    fn from(error: GridError) -> Self {
        let kind = match error {
            GridError::OffGrid { .. } | GridError::OffWorld(_) => ErrorKind::OffMap,
            GridError::Unsupported(_) => ErrorKind::Unsupported,
            GridError::OutOfMemory => ErrorKind::OutOfMemory,
            GridError::CostOverflow => ErrorKind::Overflow,
            _ => ErrorKind::BadValue,
        };
        Self::about_nodes(kind, |first| error.counting_from(first).to_string())
    }
}

impl From<MeshError> for Error {
    fn from(error: MeshError) -> Self {
        let kind = match error {
            MeshError::OffMesh(_) | MeshError::Foreign => ErrorKind::OffMap,
            MeshError::Unsupported(_) => ErrorKind::Unsupported,
            MeshError::Cancelled => ErrorKind::Cancelled,
            MeshError::OutOfMemory => ErrorKind::OutOfMemory,
            _ => ErrorKind::BadValue,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<GraphError> for Error {
    fn from(error: GraphError) -> Self {
        let kind = match error {
            GraphError::NoSuchWaypoint(node) => {
                let number = |first: u8| node.0.saturating_add(first.into());
                return Self::about_nodes(ErrorKind::OffMap, |first| {
                    format!("waypoint {} is off the map", number(first))
                });
            }
            GraphError::NoneNear(_) => ErrorKind::OffMap,
            GraphError::Unsupported(_) => ErrorKind::Unsupported,
            GraphError::OutOfMemory => ErrorKind::OutOfMemory,
            _ => ErrorKind::BadValue,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        GridError::from(error).into()
    }
}

impl From<WeightError> for Error {
    fn from(error: WeightError) -> Self {
        GridError::from(error).into()
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let kind = match error.kind() {
            ReadErrorKind::BadValue => ErrorKind::BadValue,
            ReadErrorKind::Ambiguous => ErrorKind::Ambiguous,
            ReadErrorKind::OverLimit => ErrorKind::OverLimit,
            ReadErrorKind::OutOfMemory => ErrorKind::OutOfMemory,
            _ => ErrorKind::BadFile,
        };
        Self { line: error.line(), ..Self::new(kind, error.cause().to_string()) }
    }
}

pub(crate) fn no_memory(_: TryReserveError) -> Error {
    out_of_memory()
}

pub(crate) fn out_of_memory() -> Error {
    Error::new(ErrorKind::OutOfMemory, "there is not enough memory")
}

/// `Ok` if `holds`, and otherwise a `BadValue` error that states the broken `rule`.
#[inline]
pub(crate) fn require(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::BadValue, rule)) }
}

/// `Ok` if `able`, and otherwise an `Unsupported` error with the message `why_not`.
#[inline]
pub(crate) fn support(able: bool, why_not: &'static str) -> Result<()> {
    if able { Ok(()) } else { Err(Error::unsupported(why_not)) }
}

#[inline]
pub(crate) fn finite(position: impl Into<Point>) -> Result<Point> {
    let position = position.into();
    require(position.is_finite(), "a position's coordinates must not be NaN or infinite")
        .map(|()| position)
}

/// `Ok` if a saved game's `part` is sound, and otherwise an error that names the part.
pub(crate) fn sound(is_sound: bool, part: &str) -> Result<()> {
    if is_sound { Ok(()) } else { Err(damaged(part)) }
}

pub(crate) fn damaged(part: &str) -> Error {
    Error::new(ErrorKind::BadFile, format!("the saved game is damaged, in {part}"))
}

/// No game counts this far, and a count that starts below it never overflows.
pub(crate) const MOST_COUNT: u64 = 1 << 52;
