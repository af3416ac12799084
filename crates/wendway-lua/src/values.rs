//! What each of the facade's types looks like in Lua.

#[rustfmt::skip]
mod generated;
mod handles;
mod markers;
mod names;
mod options;
mod places;
mod reports;
mod shapes;
mod terrain;

pub use self::places::{
    Pair, is_flat, node, opposite_corners, point, require_height, written_point,
};
pub use self::reports::{Batched, Reached, found};
pub use self::shapes::shape;

/// Writes a struct as a table, under the names of its fields.
macro_rules! record {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl $crate::output::Output for $type {
            fn write(self, lua: &mlua::Lua, old: mlua::Value) -> mlua::Result<mlua::Value> {
                $crate::output::Filling::new(lua, old)?
                    $(.with(stringify!($field), self.$field)?)*
                    .finish()
            }
        }
    };
}
use record;
