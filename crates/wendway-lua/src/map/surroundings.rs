//! What is round a position: the nearest wall, where a move ends, and the cells that are in view.

use wendway::View;

use super::method;
use crate::class::Class;
use crate::error::Result;
use crate::input::Input;
use crate::values::{is_flat, node, point};

pub fn add(class: &Class) -> mlua::Result<()> {
    let parameters = ["position", "distance", "options"];
    method(class, "nearest_wall", parameters, |map, [at, distance, options]| {
        Ok(map.nearest_wall(point(&at, is_flat(map))?, distance.get()?, &options.get()?)?)
    })?;
    method(class, "slide", ["from", "towards", "options"], |map, [from, towards, options]| {
        let (from, towards) = (point(&from, is_flat(map))?, point(&towards, is_flat(map))?);
        Ok(map.slide(from, towards, &options.get()?)?)
    })?;
    method(class, "field_of_view", ["from", "view", "sight"], |map, [from, view, sight]| {
        let (from, view) = (node(&from, map)?, read_view(&view, is_flat(map))?);
        Ok(map.field_of_view(from, &view, &sight.get()?)?)
    })
}

fn read_view(input: &Input, is_flat: bool) -> Result<View> {
    input.allow_keys(&["range", "facing", "angle"])?;
    let view = View::new(input.field("range")?.or(f32::INFINITY)?);
    let facing = input.field("facing")?;
    match (facing.value.is_nil(), input.field("angle")?.get()?) {
        (true, None) => Ok(view),
        (false, Some(angle)) => Ok(view.with_cone(point(&facing, is_flat)?, angle)),
        _ => Err(input.error("must have both facing and angle, or neither")),
    }
}
