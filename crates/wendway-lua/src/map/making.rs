//! The ways to make a map.

use std::ops::ControlFlow;

use mlua::{Function, Value};
use wendway::{BakeOptions, ImportOptions, Map, Motion, Outlines, Space};

use super::LuaMap::Own;
use super::method;
use crate::class::Class;
use crate::error::Result;
use crate::faces::LuaFaces;
use crate::input::Input;
use crate::values::{opposite_corners, point};

pub fn add(class: &Class) -> mlua::Result<()> {
    class.function("square", ["width", "height", "rules"], |[width, height, rules]| {
        Ok(Own(Map::square(width.get()?, height.get()?, rules.get()?)?))
    })?;
    class.function("from_rows", ["rows", "rules"], |[rows, rules]| {
        let rows: Vec<String> = rows.get()?;
        Ok(Own(Map::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>(), rules.get()?)?))
    })?;
    class.function("hex", ["width", "height", "layout"], |[width, height, layout]| {
        Ok(Own(Map::hex(width.get()?, height.get()?, layout.get()?)?))
    })?;
    class.function("voxel", ["width", "height", "depth", "motion"], |[x, y, z, motion]| {
        Ok(Own(Map::voxel(x.get()?, y.get()?, z.get()?, motion.or(Motion::default())?)?))
    })?;
    class.function("waypoints", [], |[]| Ok(Own(Map::waypoints())))?;
    class.function("mesh", ["faces", "import"], |[faces, import]| {
        let import: ImportOptions = import.get()?;
        Ok(Own(Map::mesh(&LuaFaces::read(&faces, import.space)?.faces, import)?))
    })?;
    class.function("bake", ["level", "bake", "progress"], |[level, options, progress]| {
        bake([level, options, progress], None).map(Own)
    })?;
    class.function(
        "bake_tile",
        ["level", "bake", "corner", "opposite", "progress"],
        |[level, options, corner, opposite, progress]| {
            bake([level, options, progress], Some([corner, opposite])).map(Own)
        },
    )?;
    method(class, "tile", ["corner", "opposite"], |map, corners| {
        Ok(Own(map.tile(opposite_corners(&corners, map.space())?)?))
    })?;
    class.function(
        "from_outlines",
        ["outlines", "radius", "space"],
        |[level, radius, space]| {
            let space = space.or(Space::default())?;
            Ok(Own(Map::from_outlines(&outlines(&level, space)?, radius.get()?, space)?))
        },
    )?;
    method(class, "with_placement", ["placement"], |map, [placement]| {
        Ok(Own(map.try_clone()?.with_placement(placement.get()?)?))
    })?;
    method(class, "with_climb", ["climb"], |map, [climb]| {
        Ok(Own(map.try_clone()?.with_climb(climb.get()?)?))
    })?;
    method(class, "with_weights", ["weights"], |map, [weights]| {
        Ok(Own(map.try_clone()?.with_weights(*weights.get::<Box<_>>()?)?))
    })?;
    method(class, "weights", [], |map, []| Ok(map.weights().cloned().map(Box::new)))?;
    method(class, "clone", [], |map, []| Ok(Own(map.try_clone()?)))
}

fn bake([level, bake, progress]: [Input; 3], corners: Option<[Input; 2]>) -> Result<Map> {
    let (bake, progress): (BakeOptions, Option<Function>) = (bake.get()?, progress.get()?);
    let corners =
        corners.map(|corners| opposite_corners(&corners, Some(bake.space))).transpose()?;
    let (level, mut told) = (LuaFaces::read(&level, bake.space)?, Ok(Value::Nil));
    // The bake stops if the callback returns false or raises an error.
    let report = |share: f32| {
        told = progress.as_ref().map_or(Ok(Value::Nil), |progress| progress.call(share));
        match told {
            Ok(Value::Boolean(false)) | Err(_) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    };
    let map = match corners {
        Some(corners) => Map::bake_tile(&level.faces, bake, corners, report),
        None => Map::bake(&level.faces, bake, report),
    };
    told?;
    Ok(map?)
}

fn outlines(input: &Input, space: Space) -> Result<Outlines> {
    input.allow_keys(&["floors", "obstacles"])?;
    let corners = |outline: &Input| outline.list(|corner| point(corner, space == Space::Flat));
    let (mut outlines, obstacles) = (Outlines::new(), input.field("obstacles")?);
    input.field("floors")?.list(|floor| corners(floor).map(|floor| outlines.add_floor(floor)))?;
    if !obstacles.value.is_nil() {
        obstacles.list(|hole| corners(hole).map(|hole| outlines.add_obstacle(hole)))?;
    }
    Ok(outlines)
}
