//! Options are tables, in which a missing key has its default.

use wendway::{
    AgentOptions, BakeOptions, Climb, ImportOptions, IndexOptions, Limits, Node, Override,
    PathOptions, Placement, ReadOptions, Rules, Settings, Space, Walking,
};

use super::places::cell;
use super::{point, records};
use crate::error::Result;
use crate::input::{Input, Read};

macro_rules! options {
    ($($type:ty { $($field:ident),* })*) => {$(
        impl Read for $type {
            fn read(input: &Input) -> Result<Self> {
                let mut options = Self::default();
                if !input.value.is_nil() {
                    input.allow_keys(&[$(stringify!($field)),*])?;
                    $(options.$field = input.field(stringify!($field))?.or(options.$field)?;)*
                }
                Ok(options)
            }
        }
    )*};
}

options! {
    AgentOptions {
        speed, acceleration, radius, stopping_distance, turn_rate, manual, wait_at_links, path
    }
    BakeOptions { space, radius, height, max_step, max_slope, cell_size, cell_height, least_island }
    Climb { max_step, max_slope }
    ImportOptions { space, weld, weld_height, merge }
    IndexOptions { memory_limit, weights }
    Limits { cells, polygons, bytes, files, nesting }
    PathOptions {
        algorithm, weights, partial, snap, snap_height, smooth, follow_ground, size, overrides, band,
        cost_limit
    }
    ReadOptions {
        rules, walls, floor, terrain, level, project, skip_rows, skip_columns, space, weld,
        weld_height, limits
    }
    Rules { moves, corners, diagonal }
    Settings { budget, searches }
    Walking { moves, headroom, step_up, drop }
}

records! {
    AgentOptions {
        speed, acceleration, radius, stopping_distance, turn_rate, manual, wait_at_links, path
    }
    ImportOptions { space, weld, weld_height, merge }
    // Only an agent's are read back, and those have neither overrides nor a band.
    PathOptions {
        algorithm, weights, partial, snap, snap_height, smooth, follow_ground, size, cost_limit
    }
    Settings { budget, searches }
}

impl Read for (Node, Override) {
    fn read(input: &Input) -> Result<Self> {
        let [place, change] = input.pair("{ cell, change }")?;
        Ok((cell(&place)?, change.get()?))
    }
}

/// A band of distances.
impl Read for (f32, f32) {
    fn read(input: &Input) -> Result<Self> {
        let [least, most] = input.pair("{ least, most }")?;
        Ok((least.get()?, most.get()?))
    }
}

impl Read for Placement {
    fn read(input: &Input) -> Result<Self> {
        input.allow_keys(&["origin", "cell_size", "steps", "space"])?;
        let space = input.field("space")?.or(Space::default())?;
        let point = |input: &Input| point(input, space == Space::Flat);
        let (origin, steps) = (input.field("origin")?, input.field("steps")?);
        let origin = if origin.value.is_nil() { Default::default() } else { point(&origin)? };
        let placement =
            match (input.field("cell_size")?.get::<Option<f32>>()?, steps.value.is_nil()) {
                (cell_size, true) => Self::new(origin, cell_size.unwrap_or(1.0)),
                (None, false) => Self::from_steps(origin, &steps.list(point)?),
                (Some(_), false) => {
                    return Err(input.error("may have cell_size or steps, but not both"));
                }
            };
        Ok(placement.with_space(space))
    }
}
