//! Structs of options that later releases can lengthen.

use alloc::format;

use crate::WendwayStatus;
use crate::guard::alone;
use crate::pointers::check;
use crate::status::{Failure, Result};

/// A struct whose first field is the `u32` size that the caller's header gave it. Only that field need be
/// aligned, since a later one may ask for more than an old caller knew of.
///
/// # Safety
///
/// It is `repr(C)`, and any bits make a valid one. It has no padding, where a later field could hide.
pub(crate) unsafe trait Growable: Copy {
    const NAME: &str;
    /// Its size in the first release that had it. Set this when adding a field.
    const FIRST_SIZE: usize = size_of::<Self>();

    fn defaults() -> Self;

    /// Copies the caller's options. Fields that an older header lacks get their defaults, as all do if the
    /// pointer is null.
    unsafe fn read(pointer: *const Self) -> Result<Self> {
        let mut options = Self::defaults();
        if !pointer.is_null() {
            check(pointer.cast::<u32>(), Self::NAME)?;
            let size = Self::check_size(unsafe { pointer.cast::<u32>().read() })?;
            unsafe { pointer.cast::<u8>().copy_to((&raw mut options).cast(), size) };
        }
        Ok(options)
    }

    /// Writes the first `size` bytes, which is the struct's size in the caller's header.
    unsafe fn write(self, pointer: *mut Self, size: u32) -> Result {
        check(pointer.cast::<u32>(), Self::NAME)?;
        let bytes = Self::check_size(size)?;
        unsafe {
            pointer.cast::<u8>().copy_from((&raw const self).cast(), bytes);
            pointer.cast::<u32>().write(size);
        }
        Ok(())
    }

    unsafe fn write_defaults(pointer: *mut Self, size: u32) -> WendwayStatus {
        alone(|| unsafe { Self::defaults().write(pointer, size) })
    }

    fn check_size(size: u32) -> Result<usize> {
        let (name, bytes) = (Self::NAME, size as usize);
        if (Self::FIRST_SIZE..=size_of::<Self>()).contains(&bytes)
            && bytes.is_multiple_of(size_of::<u32>())
        {
            return Ok(bytes);
        }
        Err(Failure::bad_value(format!(
            "a {name} has a struct_size of {size}; start it with its wendway_default_ function, \
             and use a library that is no older than the header"
        )))
    }
}

/// A field that stands where there would be padding must be 0, so that a later release can use it.
pub(crate) fn check_reserved(reserved: u32) -> Result {
    if reserved == 0 { Ok(()) } else { Err(Failure::bad_value("`reserved` must be 0".into())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Options whose last field, and the alignment that it needs, came in a later release.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C, align(8))]
    struct Grown([u32; 4]);

    unsafe impl Growable for Grown {
        const NAME: &str = "Grown";
        const FIRST_SIZE: usize = 12;

        fn defaults() -> Self {
            Self([16, 1, 2, 3])
        }
    }

    #[test]
    fn an_old_caller_is_neither_read_nor_written_past_its_end() {
        let mut memory = [77_u32; 6];
        let skip = usize::from(memory.as_ptr().cast::<Grown>().is_aligned());
        let old = &mut memory[skip..][..4];
        assert_eq!(
            unsafe { Grown::write_defaults(old.as_mut_ptr().cast(), 12) },
            WendwayStatus::Ok
        );
        assert_eq!(old, [12, 1, 2, 77]);
        old[1] = 5;
        assert_eq!(unsafe { Grown::read(old.as_ptr().cast()) }.unwrap(), Grown([12, 5, 2, 3]));
    }

    #[test]
    fn a_size_that_no_release_so_far_has_had_is_refused() {
        for size in [0, 8, 14, 20] {
            let failure = unsafe { Grown::read(&Grown([size, 0, 0, 0])) }.unwrap_err();
            assert_eq!(failure.status, WendwayStatus::BadValue);
        }
    }
}
