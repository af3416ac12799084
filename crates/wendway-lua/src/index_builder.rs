//! `wendway.IndexBuilder`: an index that is built over many frames.

use mlua::{Lua, Table};
use wendway::IndexBuilder;

use crate::class::Class;
use crate::object::{LuaNavigator, object};

pub struct LuaIndexBuilder(pub IndexBuilder);

object!(LuaIndexBuilder, "wendway.IndexBuilder");

pub fn class(lua: &Lua) -> mlua::Result<Table> {
    let class = Class::new::<LuaIndexBuilder>(lua)?;
    class.function("new", ["navigator", "map", "options"], |[navigator, map, options]| {
        let (map, options) = (map.get()?, options.get()?);
        let owner = navigator.object::<LuaNavigator>()?.borrow::<LuaNavigator>()?;
        Ok(LuaIndexBuilder(IndexBuilder::new(owner.navigator.share_map(map)?, &options)))
    })?;
    class.method("step", ["budget"], |this: &mut LuaIndexBuilder, [budget]| {
        Ok(this.0.step(budget.get()?)?)
    })?;
    class.method("finish", [], |this: &mut LuaIndexBuilder, []| Ok(this.0.finish()?))?;
    class.method("progress", [], |this: &mut LuaIndexBuilder, []| Ok(this.0.progress()))?;
    Ok(class.finish())
}
