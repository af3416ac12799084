//! What a query may ask for.

use alloc::boxed::Box;
use alloc::format;
use core::ptr::null;

use wendway::{Map, Override, PathOptions, Weights};

use crate::choices::Choice;
use crate::growable::{Growable, check_reserved};
use crate::pointers::{array, translate};
use crate::status::{Failure, Result};
use crate::values::optional;
use crate::{WENDWAY_UNSET, WendwayAlgorithm, WendwayNode, WendwayOverrideKind, WendwayStatus};

/// One query's own change to a cell, such as one that another unit stands in.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayOverride {
    /// The cell.
    pub node: WendwayNode,
    /// A WendwayOverrideKind.
    pub kind: u32,
    /// If it is dearer, by how many steps, up to a million. Otherwise 0.
    pub cost: f32,
}

/// How to find a path. An option that a map cannot honour is an error, never ignored.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayPathOptions {
    /// Set by wendway_default_path_options.
    pub struct_size: u32,
    /// A WendwayAlgorithm.
    pub algorithm: u32,
    /// If the goal cannot be reached, go as near to it as can be.
    pub partial: u32,
    /// Straightens a path on a square or flying-voxel grid. Those on meshes are straight already.
    pub smooth: u32,
    /// Adds a point wherever the slope of a mesh changes.
    pub follow_ground: u32,
    /// On a square grid, the character covers this many cells each way, from 1 to 256.
    pub size: u32,
    /// How far an end may move to a place where one can stand: in world units, or in cells between
    /// nodes. By default, WENDWAY_UNSET, it does not; but on a mesh built for a radius it may move twice
    /// that, and on waypoints it goes to the nearest.
    pub snap: f32,
    /// On a mesh, how far an end may move up or down. The default is 4. Other maps have no such limit.
    pub snap_height: f32,
    /// On grids, a goal that would cost more steps than this is unreachable. The default is infinite.
    pub cost_limit: f32,
    /// On grids, the path may end from this many steps from the goal. The default is WENDWAY_UNSET.
    pub band_least: f32,
    /// And up to this many. Set both or neither.
    pub band_most: f32,
    /// Must be 0.
    pub reserved: u32,
    /// How many weights there are, up to 256. Later kinds weigh 1. With 0, they are the map's own.
    pub weight_count: u32,
    /// How many overrides there are.
    pub override_count: u32,
    /// On grids and meshes, what each kind costs, from kind 0: 0.01 to 1000, or infinite for impassable.
    pub weights: *const f32,
    /// On grids, this query's own changes to cells.
    pub overrides: *const WendwayOverride,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayPathOptions {
    const NAME: &str = "WendwayPathOptions";

    fn defaults() -> Self {
        let options = PathOptions::default();
        Self {
            struct_size: 0,
            algorithm: WendwayAlgorithm::of(options.algorithm) as u32,
            partial: options.partial.into(),
            smooth: options.smooth.into(),
            follow_ground: options.follow_ground.into(),
            size: options.size,
            snap: WENDWAY_UNSET,
            snap_height: options.snap_height,
            cost_limit: options.cost_limit,
            band_least: WENDWAY_UNSET,
            band_most: WENDWAY_UNSET,
            reserved: 0,
            weight_count: 0,
            override_count: 0,
            weights: null(),
            overrides: null(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayPathOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_path_options(
    options: *mut WendwayPathOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

pub(crate) unsafe fn read_path_options(
    options: *const WendwayPathOptions,
    map: &Map,
) -> Result<PathOptions> {
    let given = unsafe { Growable::read(options) }?;
    check_reserved(given.reserved)?;
    let mut options = PathOptions::default()
        .with_algorithm(WendwayAlgorithm::read(given.algorithm)?)
        .with_partial(given.partial != 0)
        .with_smooth(given.smooth != 0)
        .with_follow_ground(given.follow_ground != 0)
        .with_size(given.size)
        .with_snap_height(given.snap_height)
        .with_cost_limit(given.cost_limit);
    options.snap = optional(given.snap);
    options.band = match (optional(given.band_least), optional(given.band_most)) {
        (None, None) => None,
        (Some(least), Some(most)) => Some((least, most)),
        _ => {
            return Err(Failure::bad_value(
                "set both `band_least` and `band_most`, or neither".into(),
            ));
        }
    };
    options.weights = unsafe { read_weights(given.weights, given.weight_count) }?;
    let overrides = unsafe { array(given.overrides, given.override_count, "overrides") }?;
    options.overrides =
        translate(overrides, |given| Ok((given.node.on(map.map_kind())?, read_override(given)?)))?;
    Ok(options)
}

pub(crate) unsafe fn read_weights(start: *const f32, count: u32) -> Result<Option<Box<Weights>>> {
    let given @ [_, ..] = (unsafe { array(start, count, "weights") })? else { return Ok(None) };
    let mut weights = Box::<Weights>::default();
    for (kind, &weight) in given.iter().enumerate() {
        let kind = u8::try_from(kind)
            .map_err(|_| Failure::bad_value("there are over 256 weights".into()))?;
        weights.set(kind, weight).map_err(|error| {
            Failure::bad_value(format!("kind {kind} weighs {weight}, but {error}"))
        })?;
    }
    Ok(Some(weights))
}

fn read_override(given: WendwayOverride) -> Result<Override> {
    match WendwayOverrideKind::read(given.kind)? {
        WendwayOverrideKind::Dearer => Ok(Override::Dearer(given.cost)),
        _ if given.cost != 0.0 => {
            Err(Failure::bad_value("only an override that makes a cell dearer has a cost".into()))
        }
        WendwayOverrideKind::Blocked => Ok(Override::Blocked),
        WendwayOverrideKind::NoStop => Ok(Override::NoStop),
    }
}
