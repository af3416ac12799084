//! Handles are numbers, so that they can be compared and used as keys.

use mlua::{Lua, Value};
use wendway::{AgentId, DiscId, FieldId, LinkId, MapId, RequestId, ShapeId};

use crate::error::Result;
use crate::input::{Input, Read};
use crate::output::Output;

macro_rules! handles {
    ($($type:ty = $source:literal,)*) => {$(
        impl Read for $type {
            fn read(input: &Input) -> Result<Self> {
                let bits = input.integer(0..=(1 << 53) - 1);
                let bits = bits.map_err(|_| input.must_be(concat!("a handle from ", $source)))?;
                Ok(Self::from_bits(bits.cast_unsigned()))
            }
        }

        impl Output for $type {
            fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
                self.to_bits().write(lua, old)
            }
        }
    )*};
}

handles! {
    MapId = "add_map",
    AgentId = "add_agent",
    RequestId = "request_path or request_node_path",
    FieldId = "add_flow_field",
    DiscId = "add_disc",
    ShapeId = "add_obstacle or add_area",
    LinkId = "add_link",
}
