//! The objects that a level's editor has marked on it.

use mlua::{Lua, Value};
use wendway::{Place, Property};

use crate::output::{Filling, Output};

impl Output for Place {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        let mut properties = Filling::new(lua, Value::Nil)?;
        // Backwards, so that the first of two properties with one name is kept, as in `Place::property`.
        for property in self.properties.iter().rev() {
            properties = properties.with(&*property.name, value_of(lua, property)?)?;
        }
        Filling::new(lua, old)?
            .with("name", self.name)?
            .with("class", self.class)?
            .with("id", self.id)?
            .with("position", self.position)?
            .with("editor_position", self.editor_position)?
            .with("outline", self.outline)?
            .with("line", self.line)?
            .with("properties", properties.finish()?)?
            .finish()
    }
}

/// JSON's numbers, booleans and null become Lua's own. Its lists and objects stay as text.
fn value_of(lua: &Lua, property: &Property) -> mlua::Result<Value> {
    let text = &*property.value;
    let plain = match text {
        _ if property.is_text => None,
        "null" => Some(Value::Nil),
        "true" => Some(Value::Boolean(true)),
        "false" => Some(Value::Boolean(false)),
        _ => text.parse().map(Value::Integer).or_else(|_| text.parse().map(Value::Number)).ok(),
    };
    plain.map_or_else(|| text.write(lua, Value::Nil), Ok)
}
