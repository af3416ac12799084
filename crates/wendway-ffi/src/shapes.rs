//! Obstacles, areas and links by handle, and the ground that they leave.

use alloc::vec::Vec;
use core::ptr::null;

use wendway::{LinkId, MapId, Piece, Shape, ShapeId};

use crate::growable::Growable;
use crate::path_options::read_path_options;
use crate::pointers::{List, array, check, narrow};
use crate::session::{answer, answer_if, enter};
use crate::status::{Failure, Result};
use crate::values::byte;
use crate::{
    WendwayLinkId, WendwayLinkOptions, WendwayMap, WendwayNavigator, WendwayNode,
    WendwayPathOptions, WendwayPoint, WendwayShapeId, WendwayStatus,
};

/// An upright solid: a box if it has a `size`, a cylinder if it has a `radius`, or a convex prism if it has
/// `corners`. In a 2D world its height does not count.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayShape {
    /// The size of this struct, which wendway_default_shape sets.
    pub struct_size: u32,
    /// The middle of a box or a cylinder. A prism's corners are relative to it.
    pub position: WendwayPoint,
    /// The degrees by which it is turned about the up axis. With Y up, 90 take z to x, and otherwise x to y.
    pub angle: f32,
    /// A box's size along x, y and z, before it is turned.
    pub size: WendwayPoint,
    /// A cylinder's radius.
    pub radius: f32,
    /// A cylinder's height, or how far a prism reaches above its highest corner.
    pub height: f32,
    /// Must be 0.
    pub reserved: u32,
    /// How many corners a prism has, from 3 to 256.
    pub corner_count: u32,
    /// The corners of a prism's foot, either way round.
    pub corners: *const WendwayPoint,
}

// SAFETY: it is `repr(C)`, has no padding, and takes any bits.
unsafe impl Growable for WendwayShape {
    const NAME: &str = "WendwayShape";

    fn defaults() -> Self {
        let (position, size, [angle, radius, height]) = Default::default();
        Self {
            struct_size: 0,
            position,
            angle,
            size,
            radius,
            height,
            reserved: 0,
            corner_count: 0,
            corners: null(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayShape).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_shape(
    options: *mut WendwayShape,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

unsafe fn read_shape(shape: *const WendwayShape) -> Result<Shape> {
    check(shape.cast::<u32>(), "shape")?;
    let given = unsafe { Growable::read(shape) }?;
    crate::growable::check_reserved(given.reserved)?;
    let corners = unsafe { array(given.corners, given.corner_count, "corners") }?;
    let shape = match (
        given.size != WendwayPoint::default(),
        given.radius != 0.0,
        !corners.is_empty(),
    ) {
        (true, false, false) if given.height == 0.0 => Shape::cuboid(given.position, given.size),
        (false, true, false) => Shape::cylinder(given.position, given.radius, given.height),
        (false, false, true) => {
            Shape::prism(given.position, corners.iter().copied().take(257), given.height)
        }
        _ => {
            let rule = "a shape must have either a size, or a radius and a height, or corners and a height";
            return Err(Failure::bad_value(rule.into()));
        }
    };
    Ok(shape.with_angle(given.angle))
}

/// Adds an obstacle to a mesh or a grid. On a mesh, each agent keeps its own radius from it. On a grid, it shuts
/// every cell that it overlaps. An agent that it covers is moved out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_obstacle(
    navigator: WendwayNavigator,
    map: WendwayMap,
    shape: *const WendwayShape,
    obstacle: *mut WendwayShapeId,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (obstacle, "obstacle"), |session| {
            Ok(session
                .navigator
                .add_obstacle(MapId::from_bits(map), &read_shape(shape)?)?
                .to_bits())
        })
    }
}

/// Paints a kind of terrain over the ground that a shape reaches, or on a grid over the cells whose centres it
/// covers. Where areas overlap, the highest `priority` wins, and of those the area that was added last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_area(
    navigator: WendwayNavigator,
    map: WendwayMap,
    shape: *const WendwayShape,
    kind: u32,
    priority: u32,
    area: *mut WendwayShapeId,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (area, "area"), |session| {
            let (shape, kind) = (read_shape(shape)?, byte(kind, "kind")?);
            Ok(session.navigator.add_area(MapId::from_bits(map), &shape, kind, priority)?.to_bits())
        })
    }
}

/// Moves an obstacle or an area to a position, and turns it to an angle in degrees.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_move_shape(
    navigator: WendwayNavigator,
    shape: WendwayShapeId,
    position: WendwayPoint,
    angle: f32,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.move_shape(ShapeId::from_bits(shape), position, angle)?)
    })
}

/// Opens or shuts an obstacle or an area, like a door. A shut area is an obstacle, and an open obstacle is in
/// nobody's way.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_shape_open(
    navigator: WendwayNavigator,
    shape: WendwayShapeId,
    open: u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.set_shape_open(ShapeId::from_bits(shape), open != 0)?)
    })
}

/// Removes an obstacle or an area.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_shape(
    navigator: WendwayNavigator,
    shape: WendwayShapeId,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.remove_shape(ShapeId::from_bits(shape))?))
}

/// Fills in the defaults. `size` is sizeof(WendwayLinkOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_link_options(
    options: *mut WendwayLinkOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a link to a mesh. It stays through every edit, changes of tiles and wendway_replace_map. Events and paths
/// give its tag, and a query can bar its kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_link(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayLinkOptions,
    link: *mut WendwayLinkId,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (link, "link"), |session| {
            let options = Growable::read(options)?.translate()?;
            Ok(session.navigator.add_link(MapId::from_bits(map), from, to, &options)?.to_bits())
        })
    }
}

/// Removes a link that wendway_add_link made.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_link_by_id(
    navigator: WendwayNavigator,
    link: WendwayLinkId,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.remove_link_by_id(LinkId::from_bits(link))?))
}

/// One corner of a convex piece of a mesh's ground.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayPieceCorner {
    /// Where the corner is.
    pub position: WendwayPoint,
    /// The polygon that the piece is a part of.
    pub node: WendwayNode,
    /// The number of the piece, from 0. A piece's corners are listed together, in order.
    pub piece: u32,
    /// The piece's kind of terrain, which an area may have painted.
    pub kind: u32,
    /// Whether the edge from this corner to the piece's next is a wall.
    pub is_wall: u32,
    /// Whether the agent can enter the piece.
    pub is_passable: u32,
}

/// The ground of a mesh that an agent with these options has room on, to draw it. It is cut to the box between two
/// opposite corners, on every floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_pieces(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayPoint,
    opposite: WendwayPoint,
    options: *const WendwayPathOptions,
    corners: *mut WendwayPieceCorner,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let (list, map) =
            (unsafe { List::new(corners, capacity, count, "corners") }?, session.map(map)?);
        let pieces =
            map.pieces([corner, opposite], &unsafe { read_path_options(options, map) }?)?;
        list_corners(list, pieces)
    })
}

/// Lists the corners of each piece in turn.
pub(crate) fn list_corners(list: List<WendwayPieceCorner>, pieces: Vec<Piece>) -> Result {
    narrow(pieces.len())?;
    list.fill(pieces.into_iter().zip(0..).flat_map(
        |(Piece { node, corners, walls, kind, is_passable, .. }, piece)| {
            corners.into_iter().zip(walls).map(move |(position, is_wall)| WendwayPieceCorner {
                position: position.into(),
                node: node.into(),
                piece,
                kind: kind.into(),
                is_wall: is_wall.into(),
                is_passable: is_passable.into(),
            })
        },
    ))
}

/// One square of a fixed division of a map.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayChangedTile {
    /// The square's low corner.
    pub low: WendwayPoint,
    /// The square's high corner.
    pub high: WendwayPoint,
}

/// Takes a tile in which a mesh's pieces have changed for agents of up to this `radius`, if one is `found`. At first
/// every tile has changed, and so has every tile once the map or a part of it has been replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_next_changed_tile(
    navigator: WendwayNavigator,
    map: WendwayMap,
    radius: f32,
    tile: *mut WendwayChangedTile,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (tile, "tile"), found, |session| {
            let corners = session.navigator.next_changed_tile(MapId::from_bits(map), radius)?;
            Ok(corners.map(|[low, high]| WendwayChangedTile { low: low.into(), high: high.into() }))
        })
    }
}
