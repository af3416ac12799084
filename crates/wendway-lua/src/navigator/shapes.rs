//! Obstacles, areas and links by handle.

use super::{method, points};
use crate::class::Class;
use crate::values::{Pair, is_flat, shape, written_point};

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "add_obstacle", ["map", "shape"], |navigator, [map, given]| {
        let map = map.get()?;
        Ok(navigator.add_obstacle(map, &shape(&given, is_flat(navigator.map(map)?))?)?)
    })?;
    method(
        class,
        "add_area",
        ["map", "shape", "kind", "priority"],
        |navigator, [map, given, kind, priority]| {
            let map = map.get()?;
            let shape = shape(&given, is_flat(navigator.map(map)?))?;
            Ok(navigator.add_area(map, &shape, kind.get()?, priority.or(0)?)?)
        },
    )?;
    method(
        class,
        "move_shape",
        ["shape", "position", "angle"],
        |navigator, [shape, at, angle]| {
            let (shape, angle) = (shape.get()?, angle.or(0.0)?);
            Ok(match written_point(&at)? {
                (at, true) => navigator.move_shape(shape, at, angle),
                (at, false) => navigator.move_shape(shape, Pair(at), angle),
            }?)
        },
    )?;
    method(class, "set_shape_open", ["shape", "open"], |navigator, [shape, open]| {
        Ok(navigator.set_shape_open(shape.get()?, open.get()?)?)
    })?;
    method(class, "remove_shape", ["shape"], |navigator, [shape]| {
        Ok(navigator.remove_shape(shape.get()?)?)
    })?;
    method(
        class,
        "add_link",
        ["map", "from", "to", "options"],
        |navigator, [map, from, to, options]| {
            let (map, [from, to]) = points(navigator, &map, [from, to])?;
            Ok(navigator.add_link(map, from, to, &options.get()?)?)
        },
    )?;
    method(class, "remove_link_by_id", ["link"], |navigator, [link]| {
        Ok(navigator.remove_link_by_id(link.get()?)?)
    })?;
    method(class, "next_changed_tile", ["map", "radius"], |navigator, [map, radius]| {
        Ok(navigator.next_changed_tile(map.get()?, radius.or(0.0)?)?.map(Vec::from))
    })
}
