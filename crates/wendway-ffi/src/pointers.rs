//! The caller's pointers, checked as far as they can be.
//!
//! What is written to may be uninitialised or overlap an input, so it never becomes a reference. It may
//! also be misaligned, since on 32-bit processors C# runtimes can align a 64-bit number to only 4 bytes.

use alloc::format;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char};

use crate::WendwayStatus;
use crate::status::{Failure, Result};

pub(crate) fn check<T>(pointer: *const T, name: &str) -> Result {
    if !pointer.is_null() && pointer.is_aligned() {
        return Ok(());
    }
    let fault = if pointer.is_null() { "null" } else { "misaligned" };
    Err(Failure::new(WendwayStatus::BadPointer, format!("`{name}` is {fault}")))
}

fn check_count<T>(count: u32, name: &str) -> Result {
    match core::alloc::Layout::array::<T>(count as usize) {
        Ok(_) => Ok(()),
        Err(_) => Err(Failure::bad_value(format!("`{name}` cannot be {count} long"))),
    }
}

/// An array that the caller has given.
pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: u32, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_count::<T>(count, name).and(check(pointer, name))?;
    Ok(unsafe { core::slice::from_raw_parts(pointer, count as usize) })
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    check(pointer, name)?;
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure::bad_value(format!("`{name}` is not UTF-8")))
}

/// Converts each value of an array. Running out of memory is an error, not an abort.
pub(crate) fn translate<T: Copy, U>(
    values: &[T],
    mut each: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    let mut translated = Vec::new();
    translated.try_reserve_exact(values.len())?;
    for &value in values {
        translated.push(each(value)?);
    }
    Ok(translated)
}

/// Converts a count to the `u32` that C takes.
pub(crate) fn narrow(count: usize) -> Result<u32> {
    let message = "the answer is too long to count in 32 bits";
    count.try_into().map_err(|_| Failure::new(WendwayStatus::Overflow, message))
}

/// Where one answer goes.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        check(pointer.cast::<u8>(), name).map(|()| Self(pointer))
    }

    pub fn set(self, value: T) {
        // SAFETY: the caller of `new` promised that this memory can be written.
        unsafe { self.0.write_unaligned(value) }
    }
}

/// Where a list of answers goes.
pub(crate) struct Buffer<T> {
    start: *mut T,
    capacity: usize,
}

impl<T> Buffer<T> {
    pub unsafe fn new(start: *mut T, capacity: u32, name: &str) -> Result<Self> {
        if capacity > 0 {
            check_count::<T>(capacity, name).and(check(start.cast::<u8>(), name))?;
        }
        Ok(Self { start, capacity: capacity as usize })
    }

    /// Writes the values that fit, and tells `report` how many there are in all.
    pub fn fill(self, mut values: impl Iterator<Item = T>, report: impl FnOnce(u32)) -> Result {
        let mut written = 0;
        for value in values.by_ref().take(self.capacity) {
            // SAFETY: the caller of `new` promised that this memory can be written.
            unsafe { self.start.add(written).write_unaligned(value) };
            written += 1;
        }
        let left = match values.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => values.count(),
        };
        report(narrow(written + left)?);
        if left == 0 { Ok(()) } else { Err(WendwayStatus::BufferTooSmall.into()) }
    }
}

/// A buffer, and where the count needed goes.
pub(crate) struct List<T>(Buffer<T>, Out<u32>);

impl<T> List<T> {
    pub unsafe fn new(start: *mut T, capacity: u32, count: *mut u32, name: &str) -> Result<Self> {
        unsafe { Ok(Self(Buffer::new(start, capacity, name)?, Out::new(count, "count")?)) }
    }

    pub fn fill(self, values: impl IntoIterator<Item: Into<T>>) -> Result {
        self.0.fill(values.into_iter().map(Into::into), |count| self.1.set(count))
    }
}

impl List<u8> {
    /// Ends with a 0 even if the text is cut short. The cut falls between letters, so what fits is UTF-8.
    pub fn fill_with_text(self, text: &str) -> Result {
        let cut = text.floor_char_boundary(self.0.capacity.saturating_sub(1));
        self.fill(text[..cut].bytes().chain(core::iter::repeat_n(0, text.len() - cut + 1)))
    }
}
