//! How a call says that it has failed.

use alloc::borrow::Cow;
use alloc::collections::TryReserveError;
use alloc::string::{String, ToString};
use core::ffi::{CStr, c_char};

use wendway::{Error, ErrorKind};

/// Whether a call worked. Later releases may add ways to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum WendwayStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is NULL, or one to be read is misaligned.
    BadPointer = 1,
    /// What a handle named has been removed, or belongs to another navigator.
    StaleHandle = 2,
    /// A position or a node is not on the map.
    OffMap = 3,
    /// A value is NaN or out of its range.
    BadValue = 4,
    /// This kind of map, the algorithm asked for, or this build cannot do that.
    Unsupported = 5,
    /// A file's contents cannot be read.
    BadFile = 6,
    /// A file cannot be opened or written.
    Io = 7,
    /// The allocator refused, or there are no handles left.
    OutOfMemory = 8,
    /// A path is too long or too dear for its cost to be counted.
    Overflow = 9,
    /// The buffer holds only the start of the answer.
    BufferTooSmall = 10,
    /// A file names another that was not given. The error message is exactly that name.
    MissingFile = 11,
    /// Another thread is using the navigator, searcher or builder.
    Busy = 12,
    /// A bug in the library. The navigator, searcher or builder can now only give the message and be destroyed.
    Internal = 13,
    /// A file can be read in more than one way. The error message names the options that say which.
    Ambiguous = 14,
    /// A file is over one of the limits in WendwayReadOptions.
    OverLimit = 15,
    /// A bake was stopped through its WendwayProgress.
    Cancelled = 16,
}

/// The text of each status, in the order of their numbers.
const TEXTS: [&CStr; 17] = [
    c"no error",
    c"a pointer is null or misaligned",
    c"what the handle named has been removed, or belongs to another navigator",
    c"a position or a node is not on the map",
    c"a value is NaN or out of its range",
    c"this map, algorithm or build cannot do that",
    c"the file's contents cannot be read",
    c"the file cannot be opened or written",
    c"there is not enough memory, or there are no handles left",
    c"the path's cost is too great to count",
    c"the buffer is too small; the call gave the count needed",
    c"the file names another that was not given",
    c"another thread is using the navigator, searcher or builder",
    c"a bug in Wendway has spoilt the navigator, searcher or builder",
    c"the file does not say what is a wall",
    c"the file is over a limit",
    c"the bake was cancelled",
];

/// What a WendwayStatus means, as text that lasts for ever. It needs no navigator.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_status_text(status: u32) -> *const c_char {
    TEXTS.get(status as usize).unwrap_or(&c"an unknown status").as_ptr()
}

impl From<ErrorKind> for WendwayStatus {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::StaleHandle => Self::StaleHandle,
            ErrorKind::OffMap => Self::OffMap,
            ErrorKind::Unsupported => Self::Unsupported,
            ErrorKind::BadFile => Self::BadFile,
            ErrorKind::Ambiguous => Self::Ambiguous,
            ErrorKind::OverLimit => Self::OverLimit,
            ErrorKind::Io => Self::Io,
            ErrorKind::OutOfMemory => Self::OutOfMemory,
            ErrorKind::Overflow => Self::Overflow,
            ErrorKind::Cancelled => Self::Cancelled,
            _ => Self::BadValue,
        }
    }
}

pub(crate) type Result<T = ()> = core::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    pub status: WendwayStatus,
    pub message: Cow<'static, str>,
}

impl Failure {
    pub fn new(status: WendwayStatus, message: impl Into<Cow<'static, str>>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn bad_value(message: String) -> Self {
        Self::new(WendwayStatus::BadValue, message)
    }

    /// Says which argument the failure is about.
    pub fn about(self, name: &str) -> Self {
        Self::new(self.status, alloc::format!("`{name}`: {}", self.message))
    }

    #[cfg(not(all(feature = "bake", feature = "outlines", feature = "std")))]
    pub fn left_out(feature: &str) -> Self {
        let message = alloc::format!("the library was built without its feature `{feature}`");
        Self::new(WendwayStatus::Unsupported, message)
    }
}

impl From<WendwayStatus> for Failure {
    fn from(status: WendwayStatus) -> Self {
        Self::new(status, TEXTS[status as usize].to_str().unwrap_or_default())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.kind().into(), error.to_string())
    }
}

impl From<TryReserveError> for Failure {
    fn from(_: TryReserveError) -> Self {
        WendwayStatus::OutOfMemory.into()
    }
}
