//! Building an index over many frames, or on another thread.

use core::ffi::c_char;

use wendway::{IndexBuilder, MapId};

use crate::guard::Guarded;
use crate::index::read_index_options;
use crate::pointers::Out;
use crate::session::{answer, enter};
use crate::table::{Entry, HandleKind};
use crate::{
    WendwayIndexBuilder, WendwayIndexOptions, WendwayMap, WendwayNavigator, WendwayStatus,
};

static BUILDERS: Guarded<IndexBuilder> = Guarded::new();

impl Entry for IndexBuilder {
    const KIND: HandleKind = HandleKind::IndexBuilder;
}

/// Makes a builder of an index of a map as it is now, which does no work yet. The builder needs nothing more from
/// the navigator, so another thread can run it. There can be 4,096 at once, or 64 in a build without `std`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_create_index_builder(
    navigator: WendwayNavigator,
    map: WendwayMap,
    options: *const WendwayIndexOptions,
    builder: *mut WendwayIndexBuilder,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (builder, "builder"), |session| {
            let shared = session.navigator.share_map(MapId::from_bits(map))?;
            BUILDERS.open(IndexBuilder::new(shared, &read_index_options(options)?))
        })
    }
}

/// Frees a builder, finished or not, unless another thread is using it.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_destroy_index_builder(builder: WendwayIndexBuilder) -> WendwayStatus {
    BUILDERS.close(builder)
}

/// Like wendway_error_message, for the builder's last call to fail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_index_builder_error_message(
    builder: WendwayIndexBuilder,
    message: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    unsafe { BUILDERS.copy_message(builder, message, capacity, count) }
}

/// Does about `budget` units of work, as in WendwaySettings. Options that do not suit the map are an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_index_builder_step(
    builder: WendwayIndexBuilder,
    budget: u32,
    is_finished: *mut u32,
) -> WendwayStatus {
    BUILDERS.enter(builder, |builder| {
        let out = unsafe { Out::new(is_finished, "is_finished") }?;
        Ok(builder.step(budget).map(|is_finished| out.set(is_finished.into()))?)
    })
}

/// Does all the work that is left.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_index_builder_finish(builder: WendwayIndexBuilder) -> WendwayStatus {
    BUILDERS.enter(builder, |builder| Ok(builder.finish()?))
}

/// A rough fraction of the work that is done, which rises to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_index_builder_progress(
    builder: WendwayIndexBuilder,
    progress: *mut f32,
) -> WendwayStatus {
    BUILDERS.enter(builder, |builder| {
        unsafe { Out::new(progress, "progress") }.map(|out| out.set(builder.progress()))
    })
}

/// Gives a map the index that a builder has finished. The map may have been edited since the builder was made.
/// The builder must still be destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_adopt_index(
    navigator: WendwayNavigator,
    map: WendwayMap,
    builder: WendwayIndexBuilder,
) -> WendwayStatus {
    enter(navigator, |session| {
        BUILDERS.read(builder, "builder", |builder| {
            Ok(session.navigator.adopt_index(MapId::from_bits(map), builder).map(drop)?)
        })
    })
}
