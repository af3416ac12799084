//! Baking navmeshes. These calls need the feature `bake`.

use crate::growable::Growable;
use crate::session::{Session, add_map, enter};
use crate::status::Result;
use crate::{
    WendwayBakeOptions, WendwayFaces, WendwayMap, WendwayNavigator, WendwayPoint, WendwayStatus,
};

/// The kind of the links by which a bake has the agent step off a ledge.
pub const WENDWAY_LINK_KIND_DROP: u32 = 30;
/// The kind of the links by which a bake has the agent jump across a gap, or up onto a ledge.
pub const WENDWAY_LINK_KIND_JUMP: u32 = 31;

// The header's generator needs the numbers written out.
const _: () = assert!(WENDWAY_LINK_KIND_DROP == wendway::LinkOptions::DROP);
const _: () = assert!(WENDWAY_LINK_KIND_JUMP == wendway::LinkOptions::JUMP);

/// Fills in the defaults. `size` is sizeof(WendwayBakeOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_bake_options(
    options: *mut WendwayBakeOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a navmesh of where an agent can walk on a 3D level, whose faces may have any shape and winding. Those of
/// kind 255 cannot be walked on. It needs the feature `bake`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_baked_mesh(
    navigator: WendwayNavigator,
    level: *const WendwayFaces,
    options: *const WendwayBakeOptions,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe { add_map(navigator, map, || baker::bake(level, options, None)) }
}

/// Like wendway_add_baked_mesh, for only the tile between two opposite corners, which may be empty. `level` must
/// have every face that is near the box, out to the agent's height plus three radii.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_baked_tile(
    navigator: WendwayNavigator,
    level: *const WendwayFaces,
    options: *const WendwayBakeOptions,
    corner: WendwayPoint,
    opposite: WendwayPoint,
    tile: *mut WendwayMap,
) -> WendwayStatus {
    unsafe { add_map(navigator, tile, || baker::bake(level, options, Some([corner, opposite]))) }
}

/// Bakes a navmesh again wherever a change to `level` between two opposite corners can matter. `level` must have
/// every face that is near the box, out to twice the agent's height plus six radii. The options' `progress` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_rebake(
    navigator: WendwayNavigator,
    map: WendwayMap,
    level: *const WendwayFaces,
    options: *const WendwayBakeOptions,
    corner: WendwayPoint,
    opposite: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| unsafe {
        baker::rebake(session, map, level, options, [corner, opposite])
    })
}

#[cfg(feature = "bake")]
mod baker {
    use core::ops::ControlFlow;
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use wendway::{Map, MapId, Point};

    use super::*;
    use crate::faces::read_faces;
    use crate::pointers::check;

    pub(super) unsafe fn bake(
        level: *const WendwayFaces,
        options: *const WendwayBakeOptions,
        corners: Option<[WendwayPoint; 2]>,
    ) -> Result<Map> {
        let given = unsafe { Growable::read(options) }?;
        let (bake, progress) = (given.translate()?, given.progress);
        let level = unsafe { read_faces(level, bake.space) }?;
        let has_progress =
            (!progress.is_null()).then(|| check(progress, "progress")).transpose()?.is_some();
        // SAFETY: the struct is two aligned words, which the caller keeps for the length of the call.
        let words = has_progress.then(|| unsafe { &*progress.cast::<[AtomicU32; 2]>() });
        let report =
            |done: f32| match words.inspect(|[share, _]| share.store(done.to_bits(), Relaxed)) {
                Some([_, cancel]) if cancel.load(Relaxed) != 0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
        Ok(match corners {
            Some(corners) => Map::bake_tile(&level, bake, corners.map(Point::from), report),
            None => Map::bake(&level, bake, report),
        }?)
    }

    pub(super) unsafe fn rebake(
        session: &mut Session,
        map: WendwayMap,
        level: *const WendwayFaces,
        options: *const WendwayBakeOptions,
        corners: [WendwayPoint; 2],
    ) -> Result {
        let bake = unsafe { Growable::read(options) }?.translate()?;
        let level = unsafe { read_faces(level, bake.space) }?;
        Ok(session.navigator.rebake(
            MapId::from_bits(map),
            &level,
            bake,
            corners.map(Point::from),
        )?)
    }
}

#[cfg(not(feature = "bake"))]
mod baker {
    use super::*;
    use crate::status::Failure;

    pub(super) unsafe fn bake(
        _: *const WendwayFaces,
        options: *const WendwayBakeOptions,
        _: Option<[WendwayPoint; 2]>,
    ) -> Result<wendway::Map> {
        unsafe { Growable::read(options) }?.translate().and(Err(Failure::left_out("bake")))
    }

    pub(super) unsafe fn rebake(
        _: &mut Session,
        _: WendwayMap,
        _: *const WendwayFaces,
        _: *const WendwayBakeOptions,
        _: [WendwayPoint; 2],
    ) -> Result {
        Err(Failure::left_out("bake"))
    }
}
