//! Maps from files, and to them.

use mlua::{Function, LuaString, Value};
use wendway::Map;

use super::LuaMap::Own;
use super::method;
use crate::class::Class;
use crate::error::Error;
use crate::faces::LuaFaces;
use crate::input::Input;
use crate::output::{Both, Bytes};
use crate::values::node;

pub fn add(class: &Class) -> mlua::Result<()> {
    class.function("read", ["bytes", "options"], |[bytes, options]| {
        let map = Map::read(&bytes.get::<LuaString>()?.as_bytes(), &options.get()?);
        map.map(Own).map_err(Error::from)
    })?;
    class.function("read_with", ["bytes", "options", "fetch"], |[bytes, options, source]| {
        let (bytes, source): (LuaString, Function) = (bytes.get()?, source.get()?);
        let map = Map::read_with(&bytes.as_bytes(), &options.get()?, |name| fetch(&source, name));
        map.map(Own).map_err(Error::from)
    })?;
    class.function("read_faces", ["bytes", "options", "fetch"], |[bytes, options, source]| {
        let (bytes, source): (LuaString, Option<Function>) = (bytes.get()?, source.get()?);
        let read = Map::read_faces(&bytes.as_bytes(), &options.get()?, |name| {
            fetch(source.as_ref().ok_or("no fetch function was given")?, name)
        });
        read.map(|(faces, import)| Both(LuaFaces::from(faces), import)).map_err(Error::from)
    })?;
    class.function("load", ["path", "options"], |[path, options]| {
        Map::load(path.get::<String>()?, &options.get()?).map(Own).map_err(Error::from)
    })?;
    method(class, "write", [], |map, []| Ok(Bytes(map.try_write()?)))?;
    method(class, "save", ["path"], |map, [path]| {
        map.save(path.get::<String>()?).map_err(Error::from)
    })?;
    method(class, "format", [], |map, []| Ok(map.format()))?;
    method(class, "notes", [], |map, []| Ok(map.notes().to_vec()))?;
    method(class, "places", [], |map, []| Ok(map.places().to_vec()))?;
    method(class, "cell_of_tile", ["x", "y"], |map, [x, y]| {
        let number =
            |input: Input| input.integer(i32::MIN.into()..=i32::MAX.into()).map(|at| at as i32);
        Ok(map.cell_of_tile([number(x)?, number(y)?])?)
    })?;
    method(class, "tile_of_cell", ["cell"], |map, [cell]| {
        let [x, y] = map.tile_of_cell(node(&cell, map)?)?.map(i64::from);
        Ok(Both(x, y))
    })?;
    method(class, "start", [], |map, []| Ok(map.start()))?;
    method(class, "goal", [], |map, []| Ok(map.goal()))
}

/// Asks a script's function for a file. It answers with a string, or with nil and a reason.
fn fetch(source: &Function, name: &str) -> Result<Vec<u8>, String> {
    match source.call(name).map_err(|error| error.to_string())? {
        (Value::String(bytes), _) => Ok(bytes.as_bytes().to_vec()),
        (Value::Nil, Value::String(reason)) => Err(reason.to_string_lossy()),
        _ => Err("fetch must return a string".into()),
    }
}
