//! Saved games and rollback.

use mlua::LuaString;
use wendway::SavedMaps;

use super::method;
use crate::class::Class;
use crate::object::LuaNavigator;
use crate::output::Bytes;

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "save", ["maps"], |navigator, [maps]| {
        Ok(Bytes(navigator.save(maps.or(SavedMaps::default())?)?))
    })?;
    method(class, "restore", ["bytes"], |navigator, [bytes]| {
        Ok(navigator.restore(&bytes.get::<LuaString>()?.as_bytes())?)
    })?;
    class.method("clone", [], |this: &mut LuaNavigator, []| Ok(this.clone()))?;
    class.userdata_method::<LuaNavigator, _, _>("copy_from", ["source"], |_, this, [source]| {
        let source = source.object::<LuaNavigator>()?;
        if source != this {
            let source = source.borrow::<LuaNavigator>()?;
            this.borrow_mut::<LuaNavigator>()?.navigator.clone_from(&source.navigator);
        }
        Ok(())
    })
}
