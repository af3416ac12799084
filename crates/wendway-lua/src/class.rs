//! Tables of functions that check their arguments and raise strings.

use std::cell::Cell;

use mlua::{AnyUserData, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use crate::error::{Error, Result};
use crate::input::{Input, MOST_VALUES};
use crate::object::Object;
use crate::output::Answer;

/// The constructors and methods of one type.
pub struct Class<'a> {
    lua: &'a Lua,
    table: Table,
    raising: Function,
}

impl<'a> Class<'a> {
    pub fn new<T: Object>(lua: &'a Lua) -> mlua::Result<Self> {
        let table = lua.create_table()?;
        lua.set_named_registry_value(T::NAME, &table)?;
        let raising = lua.load(include_str!("raise.lua")).set_name("=wendway").eval()?;
        Ok(Self { lua, table, raising })
    }

    pub fn finish(self) -> Table {
        self.table
    }

    /// Adds a function that is called with a dot.
    pub fn function<const N: usize, R: Answer>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn([Input; N]) -> Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        self.add(name, move |lua, values| with_inputs(parameters, values, &body)?.answer(lua))
    }

    /// Adds a method that is given its object as userdata.
    pub fn userdata_method<T: Object, const N: usize, R: Answer>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn(&Lua, &AnyUserData, [Input; N]) -> Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        self.add(name, move |lua, mut values| match values.pop_front() {
            Some(Value::UserData(object)) if object.is::<T>() => {
                with_inputs(parameters, values, |inputs| body(lua, &object, inputs))?.answer(lua)
            }
            _ => Err(Error(format!("call it on a {}, with a colon", T::NAME))),
        })
    }

    /// Adds a method.
    pub fn method<T: Object, const N: usize, R: Answer>(
        &self,
        name: &'static str,
        parameters: [&'static str; N],
        body: impl Fn(&mut T, [Input; N]) -> Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        self.userdata_method::<T, N, R>(name, parameters, move |_, object, inputs| {
            body(&mut *object.borrow_mut::<T>()?, inputs)
        })
    }

    fn add(
        &self,
        name: &'static str,
        call: impl Fn(&Lua, MultiValue) -> Result<MultiValue> + Send + 'static,
    ) -> mlua::Result<()> {
        let function = self.lua.create_function(move |lua, values| match call(lua, values) {
            Ok(results) => (true, results).into_lua_multi(lua),
            Err(Error(cause)) => (false, format!("{name}: {cause}")).into_lua_multi(lua),
        })?;
        self.table.raw_set(name, self.raising.call::<Function>(function)?)
    }
}

fn with_inputs<const N: usize, R>(
    parameters: [&'static str; N],
    mut values: MultiValue,
    body: impl FnOnce([Input; N]) -> Result<R>,
) -> Result<R> {
    if values.iter().skip(N).any(|value| !value.is_nil()) {
        return Err(Error(format!("too many arguments; it takes ({})", parameters.join(", "))));
    }
    let allowance = Cell::new(MOST_VALUES);
    body(
        parameters.map(|name| Input::new(name, values.pop_front().unwrap_or_default(), &allowance)),
    )
}
