//! Changing maps.

use wendway::{MapId, Navigator, Node};

use super::{method, nodes, points};
use crate::class::Class;
use crate::index_builder::LuaIndexBuilder;
use crate::input::Read;

pub fn add(class: &Class) -> mlua::Result<()> {
    of_node(class, "set_open", "open", Navigator::set_open)?;
    of_node(class, "set_kind", "kind", Navigator::set_kind)?;
    of_node(class, "set_ground_height", "height", Navigator::set_ground_height)?;
    of_area(class, "fill_open", "open", Navigator::fill_open)?;
    of_area(class, "fill_kind", "kind", Navigator::fill_kind)?;
    of_area(class, "set_open_cells", "open", |navigator, map, a, b, open: Vec<_>| {
        navigator.set_open_cells(map, a, b, &open)
    })?;
    of_area(class, "set_kinds", "kinds", |navigator, map, a, b, kinds: Vec<_>| {
        navigator.set_kinds(map, a, b, &kinds)
    })?;
    of_area(class, "set_danger", "danger", |navigator, map, a, b, danger: Vec<_>| {
        navigator.set_danger(map, a, b, &danger)
    })?;
    of_area(class, "set_ground_heights", "heights", |navigator, map, a, b, heights: Vec<_>| {
        navigator.set_ground_heights(map, a, b, &heights)
    })?;
    method(class, "set_weights", ["map", "weights"], |navigator, [map, weights]| {
        Ok(navigator.set_weights(map.get()?, *weights.get::<Box<_>>()?)?)
    })?;
    let parameters = ["map", "from", "to", "passage"];
    method(class, "set_passage", parameters, |navigator, [map, from, to, passage]| {
        let (map, [from, to]) = nodes(navigator, &map, [from, to])?;
        Ok(navigator.set_passage(map, from, to, passage.get()?)?)
    })?;
    method(
        class,
        "set_link",
        ["map", "from", "to", "cost"],
        |navigator, [map, from, to, cost]| {
            let (map, [from, to]) = points(navigator, &map, [from, to])?;
            Ok(navigator.set_link(map, from, to, cost.get()?)?)
        },
    )?;
    method(class, "remove_link", ["map", "from", "to"], |navigator, [map, from, to]| {
        let (map, [from, to]) = points(navigator, &map, [from, to])?;
        Ok(navigator.remove_link(map, from, to)?)
    })?;
    method(class, "add_waypoint", ["map", "position"], |navigator, [map, position]| {
        let (map, [position]) = points(navigator, &map, [position])?;
        Ok(navigator.add_waypoint(map, position)?)
    })?;
    method(class, "connect", ["map", "a", "b"], |navigator, [map, a, b]| {
        let (map, [a, b]) = nodes(navigator, &map, [a, b])?;
        Ok(navigator.connect(map, a, b)?)
    })?;
    method(class, "disconnect", ["map", "a", "b"], |navigator, [map, a, b]| {
        let (map, [a, b]) = nodes(navigator, &map, [a, b])?;
        Ok(navigator.disconnect(map, a, b)?)
    })?;
    method(class, "build_index", ["map", "options"], |navigator, [map, options]| {
        Ok(navigator.build_index(map.get()?, &options.get()?)?)
    })?;
    method(class, "adopt_index", ["map", "builder"], |navigator, [map, builder]| {
        let builder = builder.object::<LuaIndexBuilder>()?.borrow::<LuaIndexBuilder>()?;
        Ok(navigator.adopt_index(map.get()?, &builder.0)?)
    })?;
    method(class, "remove_index", ["map"], |navigator, [map]| {
        Ok(navigator.remove_index(map.get()?)?)
    })?;
    method(class, "refresh_regions", ["map"], |navigator, [map]| {
        Ok(navigator.refresh_regions(map.get()?)?)
    })
}

fn of_node<T: Read + 'static>(
    class: &Class,
    name: &'static str,
    value: &'static str,
    edit: fn(&mut Navigator, MapId, Node, T) -> wendway::Result<()>,
) -> mlua::Result<()> {
    method(class, name, ["map", "node", value], move |navigator, [map, node, value]| {
        let (map, [node]) = nodes(navigator, &map, [node])?;
        Ok(edit(navigator, map, node, value.get()?)?)
    })
}

fn of_area<T: Read + 'static>(
    class: &Class,
    name: &'static str,
    value: &'static str,
    edit: fn(&mut Navigator, MapId, Node, Node, T) -> wendway::Result<()>,
) -> mlua::Result<()> {
    method(
        class,
        name,
        ["map", "corner", "opposite", value],
        move |navigator, [map, a, b, value]| {
            let (map, [corner, opposite]) = nodes(navigator, &map, [a, b])?;
            Ok(edit(navigator, map, corner, opposite, value.get()?)?)
        },
    )
}
