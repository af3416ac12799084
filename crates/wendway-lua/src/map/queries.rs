//! What a map can say of itself.

use wendway::Node;

use super::method;
use crate::class::Class;
use crate::values::{is_flat, node, opposite_corners, point};

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "map_kind", [], |map, []| Ok(map.map_kind()))?;
    method(class, "space", [], |map, []| Ok(map.space()))?;
    method(class, "dimensions", [], |map, []| Ok(map.dimensions().map(Vec::from)))?;
    method(class, "index_info", [], |map, []| Ok(map.index_info()))?;
    method(class, "nodes", [], |map, []| Ok(map.nodes().collect::<Vec<Node>>()))?;
    method(class, "links", [], |map, []| Ok(map.links()))?;
    method(class, "node_at", ["position"], |map, [position]| {
        Ok(map.node_at(point(&position, is_flat(map))?)?)
    })?;
    method(class, "position_of", ["node"], |map, [at]| Ok(map.position_of(node(&at, map)?)?))?;
    method(class, "is_open", ["node"], |map, [at]| Ok(map.is_open(node(&at, map)?)?))?;
    method(class, "kind", ["node"], |map, [at]| Ok(map.kind(node(&at, map)?)?))?;
    method(class, "danger", ["node"], |map, [at]| Ok(map.danger(node(&at, map)?)?))?;
    method(class, "ground_height", ["node"], |map, [at]| Ok(map.ground_height(node(&at, map)?)?))?;
    method(class, "outline", ["node"], |map, [at]| Ok(map.outline(node(&at, map)?)?))?;
    method(
        class,
        "pieces",
        ["corner", "opposite", "options"],
        |map, [corner, opposite, options]| {
            Ok(map.pieces(opposite_corners(&[corner, opposite], map.space())?, &options.get()?)?)
        },
    )?;
    method(class, "passage", ["from", "to"], |map, [from, to]| {
        Ok(map.passage(node(&from, map)?, node(&to, map)?)?)
    })?;
    method(
        class,
        "nearest",
        ["position", "distance", "options"],
        |map, [at, distance, options]| {
            Ok(map.nearest(point(&at, is_flat(map))?, distance.get()?, &options.get()?)?)
        },
    )?;
    method(class, "raycast", ["from", "to", "sight"], |map, [from, to, sight]| {
        Ok(map.raycast(point(&from, is_flat(map))?, point(&to, is_flat(map))?, &sight.get()?)?)
    })
}
