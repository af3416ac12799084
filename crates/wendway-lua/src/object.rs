//! The Rust values that scripts hold as userdata.

use mlua::UserData;
use wendway::Navigator;

/// Userdata whose methods are in the table that Lua's registry holds under `NAME`.
pub trait Object: UserData + 'static {
    const NAME: &str;
}

/// Makes a type an [`Object`], and a value that calls can return.
macro_rules! object {
    ($type:ty, $name:literal) => {
        impl $crate::object::Object for $type {
            const NAME: &str = $name;
        }

        impl mlua::UserData for $type {
            fn add_fields<F: mlua::UserDataFields<Self>>(fields: &mut F) {
                fields.add_meta_field("__name", $name);
                fields.add_meta_field_with("__index", |lua| {
                    lua.named_registry_value::<mlua::Table>($name)
                });
            }
        }

        impl $crate::output::Output for $type {
            fn write(self, lua: &mlua::Lua, _: mlua::Value) -> mlua::Result<mlua::Value> {
                mlua::IntoLua::into_lua(self, lua)
            }
        }
    };
}
pub(crate) use object;

/// `wendway.Navigator`. A view of one of its maps holds it too.
#[derive(Clone, Default)]
pub struct LuaNavigator {
    pub navigator: Navigator,
}

object!(LuaNavigator, "wendway.Navigator");
