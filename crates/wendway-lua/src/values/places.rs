//! Positions, which are untouched, and nodes, which count from 1.

use mlua::{Lua, Table, Value};
use wendway::{Map, MapKind, Node, Point, Position, Space};

use super::names::unnamed;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::{Filling, Output};

/// The name of the metatable that marks the cells which we hand out, in the registry and in itself.
const CELL: &str = "wendway.Cell";

/// Whether two numbers make a position on a map.
pub fn is_flat(map: &Map) -> bool {
    map.space().is_none_or(|space| space == Space::Flat)
}

pub fn point(input: &Input, is_flat: bool) -> Result<Point> {
    match written_point(input)? {
        (_, false) if !is_flat => Err(require_height(input)),
        (point, _) => Ok(point),
    }
}

/// Two opposite corners of a box, on a map with this way up.
pub fn opposite_corners([first, second]: &[Input; 2], space: Option<Space>) -> Result<[Point; 2]> {
    let is_flat = space.is_none_or(|space| space == Space::Flat);
    Ok([point(first, is_flat)?, point(second, is_flat)?])
}

/// A position, and whether all three of its numbers were given.
pub fn written_point(input: &Input) -> Result<(Point, bool)> {
    if input.value.as_table().is_some_and(is_marked_cell) {
        return Err(input.error("is a cell, not a position; give the map's position_of it"));
    }
    let (x, y, z) = coordinates(input, "a position", |number| {
        let value = number.get::<f32>()?;
        if value.is_finite() { Ok(value) } else { Err(number.must_be("finite")) }
    })?;
    Ok((Point::new(x, y, z.unwrap_or(0.0)), z.is_some()))
}

/// In a 3D world, a guess at the missing axis would put things in the wrong place without a word.
pub fn require_height(input: &Input) -> Error {
    input.error(
        "has only two coordinates, but the map is in a 3D world; give { x, y, z }, or for a 2D game \
         make the map with space = \"flat\" (on a grid, through with_placement)",
    )
}

pub fn node(input: &Input, map: &Map) -> Result<Node> {
    let number = || Ok((input.integer(1..=u32::MAX.into())? - 1) as u32);
    match map.map_kind() {
        MapKind::Waypoints => number().map(Node::Waypoint),
        MapKind::Mesh => number().map(Node::Polygon),
        _ => cell(input),
    }
}

pub fn cell(input: &Input) -> Result<Node> {
    // Cell 0 is let through, so that the map refuses it as it does any other that is off its edge.
    let most = i64::from(i32::MAX);
    let from_zero = |number: &Input| Ok((number.integer(-most..=most)? - 1) as i32);
    Ok(match coordinates(input, "a cell", from_zero)? {
        (x, y, None) => Node::Cell(x, y),
        (x, y, Some(z)) => Node::Voxel(x, y, z),
    })
}

/// A table with `x` may have other keys too, so that a game's own vectors and entities serve.
fn coordinates<T>(
    input: &Input,
    what: &str,
    read: impl Fn(&Input) -> Result<T>,
) -> Result<(T, T, Option<T>)> {
    let shape = "{ x, y } or { x, y, z }";
    if !input.value.is_table() {
        return Err(input.must_be(format_args!("{what}, {shape}")));
    }
    let mut x = input.field("x")?;
    let (y, z);
    if !x.value.is_nil() {
        (y, z) = (input.field("y")?, input.field("z")?);
    } else if let Ok((table, 2..=3)) = input.sequence() {
        let entry = |index| table.raw_get(index).map(|value| input.entry(index, value));
        (x, y, z) = (entry(1)?, entry(2)?, entry(3)?);
    } else {
        return Err(input.error(format_args!("must be {what}, {shape}")));
    }
    Ok((read(&x)?, read(&y)?, (!z.value.is_nil()).then(|| read(&z)).transpose()?))
}

fn is_marked_cell(table: &Table) -> bool {
    let name = table.metatable().and_then(|metatable| metatable.raw_get::<Value>("__name").ok());
    name.is_some_and(|name| name.as_string().is_some_and(|name| name == CELL))
}

fn cell_mark(lua: &Lua) -> mlua::Result<Table> {
    if let Some(mark) = lua.named_registry_value(CELL)? {
        return Ok(mark);
    }
    let mark = lua.create_table_from([("__name", CELL)])?;
    lua.set_named_registry_value(CELL, &mark)?;
    Ok(mark)
}

impl Output for Point {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        if let Some(cell) = old.as_table().filter(|table| is_marked_cell(table)) {
            cell.set_metatable(None)?;
        }
        Filling::new(lua, old)?.with("x", self.x)?.with("y", self.y)?.with("z", self.z)?.finish()
    }
}

impl Output for Node {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        let (x, y, z) = match self {
            Self::Cell(x, y) => (x, y, None),
            Self::Voxel(x, y, z) => (x, y, Some(z)),
            Self::Waypoint(number) | Self::Polygon(number) => {
                return (i64::from(number) + 1).write(lua, old);
            }
            _ => return Err(unnamed(self)),
        };
        let from_one = |number| i64::from(number) + 1;
        let table = Filling::new(lua, old)?.with("x", from_one(x))?.with("y", from_one(y))?;
        let cell = table.with("z", z.map(from_one))?.finish()?;
        // A table that the script has lent keeps any metatable of its own.
        if let Some(table) = cell.as_table().filter(|table| table.metatable().is_none()) {
            table.set_metatable(Some(cell_mark(lua)?))?;
        }
        Ok(cell)
    }
}

/// A point of a call in which the script left out a `z`, so that the navigator refuses it in a 3D world.
#[derive(Debug)]
pub struct Pair(pub Point);

impl From<Pair> for Point {
    fn from(pair: Pair) -> Self {
        pair.0
    }
}

impl Position for Pair {
    const IS_PAIR: bool = true;
}
