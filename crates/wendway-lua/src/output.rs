//! Handing values to a script, in new tables or in ones that it has lent.

use mlua::{IntoLua, IntoLuaMulti, Lua, MultiValue, Table, Value};

use crate::error::Result;

/// A type that becomes one Lua value.
pub trait Output {
    /// If it becomes a table and `old` is one, that is filled in, so that no garbage is made.
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value>;
}

/// All that a call returns.
pub trait Answer {
    fn answer(self, lua: &Lua) -> Result<MultiValue>;
}

impl<T: Output> Answer for T {
    fn answer(self, lua: &Lua) -> Result<MultiValue> {
        Ok(self.write(lua, Value::Nil)?.into_lua_multi(lua)?)
    }
}

impl Answer for () {
    fn answer(self, _: &Lua) -> Result<MultiValue> {
        Ok(MultiValue::new())
    }
}

/// Two results.
pub struct Both<A, B>(pub A, pub B);

impl<A: Output, B: Output> Answer for Both<A, B> {
    fn answer(self, lua: &Lua) -> Result<MultiValue> {
        let values = (self.0.write(lua, Value::Nil)?, self.1.write(lua, Value::Nil)?);
        Ok(values.into_lua_multi(lua)?)
    }
}

/// A result, or nil and the reason why there is none.
impl<T: Output> Answer for Result<T, &'static str> {
    fn answer(self, lua: &Lua) -> Result<MultiValue> {
        self.map_or_else(|reason| Both(Value::Nil, reason).answer(lua), |value| value.answer(lua))
    }
}

/// A result, and the table that the script may have lent for it.
pub struct Reusing<T>(pub T, pub Option<Table>);

impl<T: Output> Output for Reusing<T> {
    fn write(self, lua: &Lua, _: Value) -> mlua::Result<Value> {
        self.0.write(lua, self.1.map_or(Value::Nil, Value::Table))
    }
}

/// A table that is being filled.
pub struct Filling<'a> {
    lua: &'a Lua,
    table: Table,
    is_reused: bool,
}

impl<'a> Filling<'a> {
    pub fn new(lua: &'a Lua, old: Value) -> mlua::Result<Self> {
        Ok(match old {
            Value::Table(table) => Self { lua, table, is_reused: true },
            _ => Self { lua, table: lua.create_table()?, is_reused: false },
        })
    }

    pub fn with(self, key: impl IntoLua + Copy, value: impl Output) -> mlua::Result<Self> {
        let old = if self.is_reused { self.table.raw_get(key)? } else { Value::Nil };
        self.table.raw_set(key, value.write(self.lua, old)?)?;
        Ok(self)
    }

    pub fn finish(self) -> mlua::Result<Value> {
        Ok(Value::Table(self.table))
    }
}

impl<T: Output> Output for Vec<T> {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        let (mut list, mut index) = (Filling::new(lua, old)?, 1_usize);
        for value in self {
            list = list.with(index, value)?;
            index += 1;
        }
        while !list.table.raw_get::<Value>(index)?.is_nil() {
            list.table.raw_set(index, Value::Nil)?;
            index += 1;
        }
        list.finish()
    }
}

impl<T: Output> Output for Option<T> {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        self.map_or(Ok(Value::Nil), |value| value.write(lua, old))
    }
}

impl<A: Output, B: Output> Output for (A, B) {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        Filling::new(lua, old)?.with(1, self.0)?.with(2, self.1)?.finish()
    }
}

/// A file's contents, which become a string.
pub struct Bytes(pub Vec<u8>);

impl Output for Bytes {
    fn write(self, lua: &Lua, _: Value) -> mlua::Result<Value> {
        lua.create_string(self.0).map(Value::String)
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Output for $type {
            fn write(self, lua: &Lua, _: Value) -> mlua::Result<Value> {
                self.into_lua(lua)
            }
        }
    )*};
}

plain!(bool, u8, u32, u64, i64, usize, f32, f64, &str, String, Value);
