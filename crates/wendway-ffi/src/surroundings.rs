//! What is round a position: the nearest wall, where a move ends, and the cells that are in view.

use wendway::View;

use crate::growable::Growable;
use crate::path_options::read_path_options;
use crate::pointers::List;
use crate::session::{answer, answer_if, enter};
use crate::sight::read_sight;
use crate::{
    WendwayMap, WendwayNavigator, WendwayNode, WendwayPathOptions, WendwayPoint, WendwaySight,
    WendwayStatus, WendwayWall,
};

/// The nearest wall within `distance` on the same floor, if `found`, on a grid or a mesh. A wall is whatever stops the
/// middle of an agent with these options. It is an error if that agent cannot stand at `position`, or snap from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_nearest_wall(
    navigator: WendwayNavigator,
    map: WendwayMap,
    position: WendwayPoint,
    distance: f32,
    options: *const WendwayPathOptions,
    wall: *mut WendwayWall,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (wall, "wall"), found, |session| {
            let map = session.map(map)?;
            let options = read_path_options(options, map)?;
            Ok(map.nearest_wall(position, distance, &options)?.map(Into::into))
        })
    }
}

/// Where an agent with these options ends up on a grid or a mesh if it moves straight towards a position, and slides
/// along any wall in the way. It is an error if the agent cannot stand at `from`, or snap from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_slide(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    towards: WendwayPoint,
    options: *const WendwayPathOptions,
    end: *mut WendwayPoint,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (end, "end"), |session| {
            let map = session.map(map)?;
            Ok(map.slide(from, towards, &read_path_options(options, map)?)?.into())
        })
    }
}

/// How far, and which way, a viewer looks. By default it looks all round, without limit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayView {
    /// Set by wendway_default_view.
    pub struct_size: u32,
    /// How far a cell's centre may be from the viewer's. Neighbours are 1 apart. The default is infinite.
    pub range: f32,
    /// The direction in the world of the middle of the cone, if `angle` is under 360.
    pub facing: WendwayPoint,
    /// How many degrees wide the cone is in all. The default is 360.
    pub angle: f32,
}

// SAFETY: it is made of numbers.
unsafe impl Growable for WendwayView {
    const NAME: &str = "WendwayView";

    fn defaults() -> Self {
        Self { struct_size: 0, range: f32::INFINITY, facing: WendwayPoint::default(), angle: 360.0 }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayView).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_view(
    options: *mut WendwayView,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// The cells of a square or hex grid that can be seen from a cell, which comes first. A cell that blocks is listed if
/// any part of it can be seen, and any other exactly when wendway_raycast finds nothing in the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_field_of_view(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    view: *const WendwayView,
    sight: *const WendwaySight,
    cells: *mut WendwayNode,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(cells, capacity, count, "cells") }?;
        let (view, sight) = unsafe { (Growable::read(view)?, read_sight(sight)?) };
        let view = View::new(view.range).with_cone(view.facing, view.angle);
        list.fill(session.map(map)?.field_of_view(session.node(map, from)?, &view, &sight)?)
    })
}
