//! Levels that are seen from the side.

use super::LuaMap::Own;
use super::method;
use crate::class::Class;
use crate::values::node;

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "platforms", ["character"], |map, [character]| {
        Ok(Own(map.platforms(&character.get()?)?))
    })?;
    method(class, "platform_steps", ["nodes"], |map, [nodes]| {
        Ok(map.platform_steps(&nodes.list(|at| node(at, map))?)?)
    })
}
