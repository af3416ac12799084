//! Making grids, and placing them.

use core::ffi::c_char;

use wendway::{Climb, Map, MapId, Motion, Placement, Point, Rules, Space, Walking};

use crate::choices::Choice;
use crate::growable::Growable;
use crate::pointers::{array, text, translate};
use crate::session::{add_map, enter};
use crate::status::{Failure, Result};
use crate::values::byte;
use crate::{
    WendwayHex, WendwayMap, WendwayMotion, WendwayMoves, WendwayNavigator, WendwayPoint,
    WendwayRules, WendwaySpace, WendwayStatus,
};

/// Fills in the defaults. `size` is sizeof(WendwayRules).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_rules(
    options: *mut WendwayRules,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

pub(crate) unsafe fn read_rules(rules: *const WendwayRules) -> Result<Rules> {
    unsafe { Growable::read(rules) }?.translate()
}

/// Adds a grid of squares, all open. Until it is placed, its cells are 1 wide and start at the origin
/// of a Y-up world, so that cell (2, 3) has its centre at (2.5, 0, 3.5).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_square(
    navigator: WendwayNavigator,
    width: u32,
    height: u32,
    rules: *const WendwayRules,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            Ok(Map::square(width as usize, height as usize, read_rules(rules)?)?)
        })
    }
}

/// Adds a grid of squares, drawn with `.` for open cells and `#` for walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_rows(
    navigator: WendwayNavigator,
    rows: *const *const c_char,
    row_count: u32,
    rules: *const WendwayRules,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            let rows = translate(array(rows, row_count, "rows")?, |row| text(row, "rows[i]"))?;
            Ok(Map::from_rows(&rows, read_rules(rules)?)?)
        })
    }
}

/// Adds a grid of hexagons, named by column and row. `layout` is a WendwayHex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_hex(
    navigator: WendwayNavigator,
    width: u32,
    height: u32,
    layout: u32,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            Ok(Map::hex(width as usize, height as usize, WendwayHex::read(layout)?)?)
        })
    }
}

/// How things move on a voxel grid. The fields after `motion` are only for walking, and heights
/// are in cells.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayVoxelRules {
    /// Set by wendway_default_voxel_rules.
    pub struct_size: u32,
    /// A WendwayMotion. The default is to fly in 26 directions.
    pub motion: u32,
    /// A WendwayMoves. The default is eight.
    pub moves: u32,
    /// The height that a walker needs. The default is 2.
    pub headroom: u32,
    /// The most that a walker can climb in a step. The default is 1.
    pub step_up: u32,
    /// The most that a walker can fall. The default is 3.
    pub drop: u32,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayVoxelRules {
    const NAME: &str = "WendwayVoxelRules";

    fn defaults() -> Self {
        let walking = Walking::default();
        Self {
            struct_size: 0,
            motion: WendwayMotion::Flying26 as u32,
            moves: WendwayMoves::of(walking.moves) as u32,
            headroom: walking.headroom.into(),
            step_up: walking.step_up.into(),
            drop: walking.drop.into(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayVoxelRules).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_voxel_rules(
    options: *mut WendwayVoxelRules,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

impl WendwayVoxelRules {
    fn motion(self) -> Result<Motion> {
        let [headroom, step_up, drop] =
            [(self.headroom, "headroom"), (self.step_up, "step_up"), (self.drop, "drop")]
                .map(|(cells, name)| byte(cells, name));
        let walking =
            Walking::new(headroom?, step_up?, drop?).with_moves(WendwayMoves::read(self.moves)?);
        match WendwayMotion::read(self.motion)? {
            WendwayMotion::Walking => Ok(Motion::Walking(walking)),
            _ if walking != Walking::default() => Err(Failure::bad_value(
                "moves, headroom, step_up and drop are for walking, and the motion is flying"
                    .into(),
            )),
            WendwayMotion::Flying6 => Ok(Motion::Flying6),
            WendwayMotion::Flying26 => Ok(Motion::Flying26),
        }
    }
}

/// Adds a grid of cubes, all open, of these sizes along x, y and z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_voxel(
    navigator: WendwayNavigator,
    width: u32,
    height: u32,
    depth: u32,
    rules: *const WendwayVoxelRules,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            Ok(Map::voxel(
                width as usize,
                height as usize,
                depth as usize,
                Growable::read(rules)?.motion()?,
            )?)
        })
    }
}

/// Where a grid lies in the world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayPlacement {
    /// Set by wendway_default_placement.
    pub struct_size: u32,
    /// A WendwaySpace. A 2D game needs WENDWAY_SPACE_FLAT, since otherwise y is a height.
    pub space: u32,
    /// The low corner of the first cell.
    pub origin: WendwayPoint,
    /// The distance between the centres of neighbours, unless there are steps. The default is 1.
    pub cell_size: f32,
    /// How many of the steps below are set: 0, or to turn, flip or skew the grid, 2 (3 for voxels).
    pub step_count: u32,
    /// The offset in the world from a cell to the next along the grid's x.
    pub step_x: WendwayPoint,
    /// The offset from a cell to the next along the grid's y.
    pub step_y: WendwayPoint,
    /// The offset from a cell to the next along the grid's z.
    pub step_z: WendwayPoint,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayPlacement {
    const NAME: &str = "WendwayPlacement";

    fn defaults() -> Self {
        let zero = WendwayPoint::default();
        Self {
            struct_size: 0,
            space: WendwaySpace::Unset as u32,
            origin: zero,
            cell_size: 1.0,
            step_count: 0,
            step_x: zero,
            step_y: zero,
            step_z: zero,
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayPlacement).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_placement(
    options: *mut WendwayPlacement,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

impl WendwayPlacement {
    fn placement(self, old_space: Option<Space>) -> Result<Placement> {
        let steps = [self.step_x, self.step_y, self.step_z].map(Point::from);
        let placement = match steps.split_at_checked(self.step_count as usize) {
            Some((_, unused)) if unused.iter().any(|&step| step != Point::default()) => {
                Err("a step beyond `step_count` is set")
            }
            Some(([], _)) => Ok(Placement::new(self.origin, self.cell_size)),
            Some((steps, _)) if self.cell_size == 1.0 => {
                Ok(Placement::from_steps(self.origin, steps))
            }
            Some(_) => Err("a placement has a cell size or steps, not both"),
            None => Err("`step_count` is over 3"),
        };
        let placement = placement.map_err(|fault| Failure::bad_value(fault.into()))?;
        Ok(placement.with_space(WendwaySpace::read(self.space)?.or(old_space).unwrap_or_default()))
    }
}

/// Puts a grid at another place and scale. It copies the grid, so do it when setting up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_placement(
    navigator: WendwayNavigator,
    map: WendwayMap,
    placement: *const WendwayPlacement,
) -> WendwayStatus {
    remake(navigator, map, |old| {
        let placement = unsafe { Growable::read(placement) }?.placement(old.space())?;
        Ok(old.with_placement(placement)?)
    })
}

/// Limits the rise of a step on a square or hex grid, up or down, and its slope in degrees. At first
/// they are infinite and 90. It copies the grid, so do it when setting up.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_climb(
    navigator: WendwayNavigator,
    map: WendwayMap,
    max_step: f32,
    max_slope: f32,
) -> WendwayStatus {
    let climb = Climb::default().with_max_step(max_step).with_max_slope(max_slope);
    remake(navigator, map, |old| Ok(old.with_climb(climb)?))
}

fn remake(
    navigator: WendwayNavigator,
    map: WendwayMap,
    change: impl FnOnce(Map) -> Result<Map>,
) -> WendwayStatus {
    enter(navigator, |session| {
        let new = change(session.map(map)?.try_clone()?)?;
        Ok(session.navigator.replace_map(MapId::from_bits(map), new).map(drop)?)
    })
}
