//! A map's index.

use core::ptr::null;

use wendway::{IndexOptions, MapId};

use crate::growable::{Growable, check_reserved};
use crate::path_options::read_weights;
use crate::session::{answer_if, enter};
use crate::status::Result;
use crate::{WendwayIndexInfo, WendwayMap, WendwayNavigator, WendwayStatus};

/// How to build an index.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayIndexOptions {
    /// Set by wendway_default_index_options.
    pub struct_size: u32,
    /// The most KiB that the build may hold at once. Rather than pass this limit, the build uses a lighter
    /// method, or none. The default, 0, is 1 MiB, plus 256 bytes for each cell or 4 KiB for each waypoint. On a
    /// mesh it is 64 MiB, plus 1 KiB for each edge of a polygon.
    pub memory_limit_kib: u32,
    /// Must be 0.
    pub reserved: u32,
    /// How many weights there are.
    pub weight_count: u32,
    /// On a grid or a mesh, the weights of the agents to serve, as in WendwayPathOptions.
    pub weights: *const f32,
    /// On a square grid, how many cells those agents cover each way. The default is 1.
    pub size: u32,
    /// On a grid or a mesh, whether the indices for other sizes and weights stay, up to eight in all. Otherwise
    /// the new index replaces them.
    pub keeps_others: u32,
    /// On a mesh, the radius that those agents' paths keep from walls. The default, 0, is the mesh's own.
    pub radius: f32,
    /// On a mesh, the headroom that they need. The default, 0, is the height that the mesh was baked for.
    pub height: f32,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayIndexOptions {
    const NAME: &str = "WendwayIndexOptions";
    const FIRST_SIZE: usize = core::mem::offset_of!(Self, size);

    fn defaults() -> Self {
        Self {
            struct_size: 0,
            memory_limit_kib: 0,
            reserved: 0,
            weight_count: 0,
            weights: null(),
            size: 1,
            keeps_others: 0,
            radius: 0.0,
            height: 0.0,
        }
    }
}

pub(crate) unsafe fn read_index_options(
    options: *const WendwayIndexOptions,
) -> Result<IndexOptions> {
    let (given, mut options) = (unsafe { Growable::read(options) }?, IndexOptions::default());
    check_reserved(given.reserved)?;
    options.memory_limit = Some(u64::from(given.memory_limit_kib) << 10).filter(|&limit| limit > 0);
    (options.size, options.keeps_others) = (given.size, given.keeps_others != 0);
    options.weights = unsafe { read_weights(given.weights, given.weight_count) }?;
    Ok(options.with_radius(given.radius).with_height(given.height))
}

/// Fills in the defaults. `size` is sizeof(WendwayIndexOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_index_options(
    options: *mut WendwayIndexOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Builds an index of a map, which later queries use by themselves. After an edit they use only what is still
/// sure to be right, updates mend what they can, and a path's algorithm says what answered. This call does all
/// the work, and wendway_create_index_builder spreads it out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_build_index(
    navigator: WendwayNavigator,
    map: WendwayMap,
    options: *const WendwayIndexOptions,
) -> WendwayStatus {
    enter(navigator, |session| {
        let options = unsafe { read_index_options(options) }?;
        Ok(session.navigator.build_index(MapId::from_bits(map), &options).map(drop)?)
    })
}

/// Frees a map's indices, if it has any.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_index(
    navigator: WendwayNavigator,
    map: WendwayMap,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.remove_index(MapId::from_bits(map))?))
}

/// What a map's index holds, if one is `found`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_index_info(
    navigator: WendwayNavigator,
    map: WendwayMap,
    info: *mut WendwayIndexInfo,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (info, "info"), found, |session| {
            Ok(session.map(map)?.index_info().map(Into::into))
        })
    }
}
