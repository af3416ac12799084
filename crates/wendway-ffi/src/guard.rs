//! The guard round every call: it keeps the message of an error, and stops a panic from reaching C.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use core::ffi::c_char;

use crate::WendwayStatus;
use crate::pointers::List;
use crate::status::{Failure, Result};
use crate::table::{Entry, HandleKind, Table};

/// How many navigators there can be at once, and as many of each of searchers, shared maps and index builders.
pub(crate) const MOST_HANDLES: usize = if cfg!(feature = "std") { 4096 } else { 64 };

/// Values that C names by handles, and uses from one thread at a time.
pub(crate) struct Guarded<T>(Table<Record<T>, MOST_HANDLES>);

struct Record<T> {
    value: T,
    /// Why the last call to fail did so.
    message: Cow<'static, str>,
    is_spoilt: bool,
}

impl<T: Entry> Entry for Record<T> {
    const KIND: HandleKind = T::KIND;
}

impl<T: Entry> Guarded<T> {
    pub const fn new() -> Self {
        Self(Table::new())
    }

    pub fn open(&self, value: T) -> Result<u64> {
        Ok(self.0.insert(Box::new(Record { value, message: "".into(), is_spoilt: false }))?)
    }

    pub fn close(&self, handle: u64) -> WendwayStatus {
        alone(|| Ok(self.0.remove(handle).map(drop)?))
    }

    /// Runs a call, and keeps its message if it fails.
    pub fn enter(&self, handle: u64, call: impl FnOnce(&mut T) -> Result) -> WendwayStatus {
        let guarded = |record: &mut Record<T>| {
            if record.is_spoilt {
                return WendwayStatus::Internal;
            }
            let Err(failure) = catch(|| call(&mut record.value)) else { return WendwayStatus::Ok };
            (record.message, record.is_spoilt) =
                (failure.message, failure.status == WendwayStatus::Internal);
            failure.status
        };
        self.0.with(handle, guarded).unwrap_or_else(|status| status)
    }

    /// Reads a value within a call on another. An error or a panic is that call's, and not this value's.
    pub fn read(&self, handle: u64, name: &str, read: impl FnOnce(&T) -> Result) -> Result {
        let guarded = |record: &mut Record<T>| match record.is_spoilt {
            true => Err(Failure::bad_value("a bug in Wendway has spoilt it".into()).about(name)),
            false => catch(|| read(&record.value)),
        };
        self.0.with(handle, guarded).map_err(|status| Failure::from(status).about(name))?
    }

    /// Gives C the message of the last call to fail.
    pub unsafe fn copy_message(
        &self,
        handle: u64,
        message: *mut c_char,
        capacity: u32,
        count: *mut u32,
    ) -> WendwayStatus {
        let copy = |record: &mut Record<T>| {
            alone(|| {
                unsafe { List::new(message.cast(), capacity, count, "message") }?
                    .fill_with_text(&record.message)
            })
        };
        self.0.with(handle, copy).unwrap_or_else(|status| status)
    }
}

/// Runs a call that has no navigator, searcher or builder. Its error message is dropped, since there is nowhere to keep it.
pub(crate) fn alone(call: impl FnOnce() -> Result) -> WendwayStatus {
    catch(call).map_or_else(|failure| failure.status, |()| WendwayStatus::Ok)
}

#[cfg(feature = "std")]
fn catch(call: impl FnOnce() -> Result) -> Result {
    use alloc::string::String;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    // A value that has unwound is marked as spoilt, and not used again.
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        Err(Failure::new(WendwayStatus::Internal, alloc::format!("a bug in Wendway: {text}")))
    })
}

/// Without `std`, a panic goes to the host and never unwinds.
#[cfg(not(feature = "std"))]
fn catch(call: impl FnOnce() -> Result) -> Result {
    call()
}
