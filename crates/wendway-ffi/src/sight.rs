//! What stops a line of sight.

use wendway::Sight;

use crate::WendwayStatus;
use crate::growable::{Growable, check_reserved};
use crate::pointers::array;
use crate::status::{Failure, Result};

/// What stops a line of sight on a grid. By default, walls and thin walls do.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwaySight {
    /// Set by wendway_default_sight.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// How many kinds block.
    pub blocked_by_count: u32,
    /// How many are seen through.
    pub through_count: u32,
    /// Kinds that block even where they are open, like smoke.
    pub blocked_by: *const u8,
    /// Kinds that can be seen through even where they are walls, like a window.
    pub through: *const u8,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwaySight {
    const NAME: &str = "WendwaySight";

    fn defaults() -> Self {
        Self {
            struct_size: 0,
            reserved: 0,
            blocked_by_count: 0,
            through_count: 0,
            blocked_by: core::ptr::null(),
            through: core::ptr::null(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwaySight).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_sight(
    options: *mut WendwaySight,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

pub(crate) unsafe fn read_sight(sight: *const WendwaySight) -> Result<Sight> {
    let given = unsafe { Growable::read(sight) }?;
    check_reserved(given.reserved)?;
    let (blocking, clear) = unsafe {
        (
            array(given.blocked_by, given.blocked_by_count, "blocked_by")?,
            array(given.through, given.through_count, "through")?,
        )
    };
    if let Some(kind) = (0..=u8::MAX).find(|kind| blocking.contains(kind) && clear.contains(kind)) {
        return Err(Failure::bad_value(alloc::format!(
            "kind {kind} is in both `blocked_by` and `through`"
        )));
    }
    let sight = blocking.iter().copied().fold(Sight::new(), Sight::blocked_by);
    Ok(clear.iter().copied().fold(sight, Sight::through))
}
