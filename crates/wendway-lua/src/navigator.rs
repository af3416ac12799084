//! `wendway.Navigator`: its maps, its settings and its frame.

mod agents;
mod crowds;
mod distances;
mod edits;
mod fields;
mod paths;
mod saves;
mod shapes;

use mlua::{Lua, Table, Value};
use wendway::{BakeOptions, MapId, Navigator, Node, Point};

use crate::class::Class;
use crate::error::Result;
use crate::faces::LuaFaces;
use crate::input::Input;
use crate::map::{LuaMap, copy_of, make_view, to_give};
use crate::object::LuaNavigator;
use crate::output::Answer;
use crate::values::{is_flat, node, opposite_corners, point};

pub fn class(lua: &Lua) -> mlua::Result<Table> {
    let class = Class::new::<LuaNavigator>(lua)?;
    class.function("new", [], |[]| Ok(LuaNavigator::default()))?;
    method(&class, "settings", [], |navigator, []| Ok(navigator.settings()))?;
    method(&class, "set_settings", ["settings"], |navigator, [settings]| {
        Ok(navigator.set_settings(settings.get()?)?)
    })?;
    method(&class, "workload", [], |navigator, []| Ok(navigator.workload()))?;
    method(&class, "update", ["seconds"], |navigator, [seconds]| {
        Ok(navigator.update(seconds.get()?)?)
    })?;
    // A generic `for` passes the last event back.
    method(&class, "next_event", ["previous"], |navigator, [_]| Ok(navigator.next_event()))?;
    // LuaJIT's numbers cannot hold 64 bits.
    method(&class, "state_hash", [], |navigator, []| {
        Ok(format!("{:016x}", navigator.state_hash()))
    })?;
    add_maps(&class)?;
    agents::add(&class)?;
    crowds::add(&class)?;
    distances::add(&class)?;
    edits::add(&class)?;
    fields::add(&class)?;
    paths::add(&class)?;
    saves::add(&class)?;
    shapes::add(&class)?;
    Ok(class.finish())
}

fn add_maps(class: &Class) -> mlua::Result<()> {
    class.userdata_method::<LuaNavigator, _, _>("add_map", ["map"], |_, this, [map]| {
        let id = this.borrow_mut::<LuaNavigator>()?.navigator.add_map(to_give(&map)?)?;
        make_view(map.object::<LuaMap>()?, this, id)?;
        Ok(id)
    })?;
    class.userdata_method::<LuaNavigator, _, _>("map", ["map"], |lua, this, [map]| {
        let id = map.get()?;
        this.borrow::<LuaNavigator>()?.navigator.map(id)?;
        let view = lua.create_userdata(LuaMap::View(id))?;
        view.set_user_value(this)?;
        Ok(Value::UserData(view))
    })?;
    class.userdata_method::<LuaNavigator, _, _>(
        "replace_map",
        ["map", "new"],
        |_, this, [map, new]| {
            let id = map.get()?;
            let old =
                this.borrow_mut::<LuaNavigator>()?.navigator.replace_map(id, to_give(&new)?)?;
            make_view(new.object::<LuaMap>()?, this, id)?;
            Ok(LuaMap::Own(old))
        },
    )?;
    class.userdata_method::<LuaNavigator, _, _>(
        "add_tile",
        ["map", "tile"],
        |_, this, [map, tile]| {
            let tile = copy_of(&tile)?;
            Ok(this.borrow_mut::<LuaNavigator>()?.navigator.add_tile(map.get()?, &tile)?)
        },
    )?;
    method(
        class,
        "remove_tile",
        ["map", "corner", "opposite"],
        |navigator, [map, corner, opposite]| {
            let corners =
                opposite_corners(&[corner, opposite], navigator.map(map.get()?)?.space())?;
            Ok(navigator.remove_tile(map.get()?, corners)?)
        },
    )?;
    method(
        class,
        "rebake",
        ["map", "level", "bake", "corner", "opposite"],
        |navigator, [map, level, bake, corner, opposite]| {
            let bake: BakeOptions = bake.get()?;
            let corners = opposite_corners(&[corner, opposite], Some(bake.space))?;
            Ok(navigator.rebake(
                map.get()?,
                &LuaFaces::read(&level, bake.space)?.faces,
                bake,
                corners,
            )?)
        },
    )?;
    method(class, "remove_map", ["map"], |navigator, [map]| {
        Ok(LuaMap::Own(navigator.remove_map(map.get()?)?))
    })
}

fn method<const N: usize, R: Answer>(
    class: &Class,
    name: &'static str,
    parameters: [&'static str; N],
    body: impl Fn(&mut Navigator, [Input; N]) -> Result<R> + Send + 'static,
) -> mlua::Result<()> {
    class.method(name, parameters, move |this: &mut LuaNavigator, inputs| {
        body(&mut this.navigator, inputs)
    })
}

/// Reads a map's handle, and positions on that map.
fn points<const N: usize>(
    navigator: &Navigator,
    map: &Input,
    inputs: [Input; N],
) -> Result<(MapId, [Point; N])> {
    let (id, mut points) = (map.get()?, [Point::default(); N]);
    for (slot, input) in points.iter_mut().zip(&inputs) {
        *slot = point(input, is_flat(navigator.map(id)?))?;
    }
    Ok((id, points))
}

/// Reads a map's handle, and nodes of that map.
fn nodes<const N: usize>(
    navigator: &Navigator,
    map: &Input,
    inputs: [Input; N],
) -> Result<(MapId, [Node; N])> {
    let (id, mut nodes) = (map.get()?, [Node::Cell(0, 0); N]);
    for (slot, input) in nodes.iter_mut().zip(&inputs) {
        *slot = node(input, navigator.map(id)?)?;
    }
    Ok((id, nodes))
}
