//! Wendway for Lua 5.4 and LuaJIT. `docs/lua.md` is the manual for scripts.
//!
//! With the `module` feature, this crate is the library that `require "wendway"` loads. A game that
//! embeds Lua through [`mlua`] calls [`register`] instead:
//!
//! ```
//! let lua = mlua::Lua::new();
//! wendway_lua::register(&lua)?;
//! let script = r#"
//!     local wendway = require "wendway"
//!     local navigator = wendway.Navigator.new()
//!     local map = navigator:add_map(wendway.Map.from_rows { ".#.", "..." })
//!     return navigator:find_node_path(map, { 1, 1 }, { 3, 1 }).cost
//! "#;
//! assert_eq!(lua.load(script).eval::<f64>()?, 4.0);
//! # Ok::<(), mlua::Error>(())
//! ```
//!
//! The default features are `lua54` and `vendored`. For LuaJIT, turn them off and choose `luajit`.
//!
//! # Layers
//!
//! From the bottom up. Each module uses only those that are named before it.
//!
//! 1. `error`, `output`, `object`, `input`, `values`: from Lua values to Rust, and back.
//! 2. `class`: tables of functions that check their arguments.
//! 3. `faces`, `index_builder`, `map`, `navigator`: the classes.

mod class;
mod error;
mod faces;
mod index_builder;
mod input;
mod map;
mod navigator;
mod object;
mod output;
mod values;

use mlua::{Lua, Table};
use wendway::LinkOptions;

/// The kinds of the links that a bake adds.
const LINK_KINDS: [(&str, u32); 2] = [("DROP", LinkOptions::DROP), ("JUMP", LinkOptions::JUMP)];

/// Lets scripts `require "wendway"`. The state needs Lua's `package` library.
///
/// Scripts can then read and write files, through `Map.load` and `Map.save`.
pub fn register(lua: &Lua) -> mlua::Result<()> {
    lua.preload_module("wendway", lua.create_function(|lua, ()| open(lua))?)
}

/// The module's table, for a host that hands it to scripts in some other way than `require`.
pub fn open(lua: &Lua) -> mlua::Result<Table> {
    lua.create_table_from([
        ("Faces", faces::class(lua)?),
        ("IndexBuilder", index_builder::class(lua)?),
        ("Map", map::class(lua)?),
        ("Navigator", navigator::class(lua)?),
        ("LinkKind", lua.create_table_from(LINK_KINDS)?),
    ])
}

#[cfg(feature = "module")]
#[mlua::lua_module(name = "wendway")]
fn load(lua: &Lua) -> mlua::Result<Table> {
    open(lua)
}
