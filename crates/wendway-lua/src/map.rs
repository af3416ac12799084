//! `wendway.Map`: a map of its own, or a view of one that a navigator holds.

mod files;
mod making;
mod platforms;
mod queries;
mod surroundings;

use mlua::{AnyUserData, Lua, Table};
use wendway::{Map, MapId};

use crate::class::Class;
use crate::error::Result;
use crate::input::Input;
use crate::object::{LuaNavigator, object};
use crate::output::Answer;

#[expect(clippy::large_enum_variant, reason = "a userdata is on the heap already")]
pub enum LuaMap {
    Own(Map),
    /// The navigator is the userdata's user value, where the garbage collector can see it.
    View(MapId),
}

object!(LuaMap, "wendway.Map");

pub fn class(lua: &Lua) -> mlua::Result<Table> {
    let class = Class::new::<LuaMap>(lua)?;
    making::add(&class)?;
    files::add(&class)?;
    platforms::add(&class)?;
    queries::add(&class)?;
    surroundings::add(&class)?;
    Ok(class.finish())
}

/// Makes a Lua map show what a navigator holds.
pub fn make_view(map: &AnyUserData, navigator: &AnyUserData, id: MapId) -> Result<()> {
    map.set_user_value(navigator)?;
    *map.borrow_mut::<LuaMap>()? = LuaMap::View(id);
    Ok(())
}

/// A copy of an argument's map, for a navigator to take. If it refuses, the script still has its own.
pub fn to_give(input: &Input) -> Result<Map> {
    match &*input.object::<LuaMap>()?.borrow::<LuaMap>()? {
        LuaMap::Own(map) => Ok(map.try_clone()?),
        LuaMap::View(_) => Err(input.error("belongs to a navigator already; give map:clone()")),
    }
}

fn method<const N: usize, R: Answer>(
    class: &Class,
    name: &'static str,
    parameters: [&'static str; N],
    body: impl Fn(&Map, [Input; N]) -> Result<R> + Send + 'static,
) -> mlua::Result<()> {
    class.userdata_method::<LuaMap, N, R>(name, parameters, move |_, object, inputs| {
        with_map(object, |map| body(map, inputs))
    })
}

/// A copy of an argument's map, even if a navigator holds that.
pub fn copy_of(input: &Input) -> Result<Map> {
    with_map(input.object::<LuaMap>()?, |map| Ok(map.try_clone()?))
}

fn with_map<R>(object: &AnyUserData, read: impl FnOnce(&Map) -> Result<R>) -> Result<R> {
    match &*object.borrow::<LuaMap>()? {
        LuaMap::Own(map) => read(map),
        LuaMap::View(id) => {
            read(object.user_value::<AnyUserData>()?.borrow::<LuaNavigator>()?.navigator.map(*id)?)
        }
    }
}
