//! Enums are strings.

use wendway::{Motion, Override};

use crate::error::Result;
use crate::input::{Input, Read};

pub fn choose<T: Copy>(input: &Input, choices: &[(&str, T)], other: Option<&str>) -> Result<T> {
    let given = input.value.as_string();
    let chosen = choices.iter().find(|(name, _)| given.is_some_and(|given| given == name));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let names = choices.iter().map(|(name, _)| format!("{name:?}"));
        let names: Vec<_> = names.chain(other.map(String::from)).collect();
        input.must_be(names.join(" or "))
    })
}

/// The facade's enums may grow.
pub fn unnamed(value: impl std::fmt::Debug) -> mlua::Error {
    mlua::Error::runtime(format!("{value:?} has no name in Lua"))
}

/// Reads and writes an enum as a string.
macro_rules! names {
    ($type:ty { $($variant:ident = $name:literal,)* }) => {
        impl $crate::input::Read for $type {
            fn read(input: &$crate::input::Input) -> $crate::error::Result<Self> {
                $crate::values::names::choose(input, &[$(($name, Self::$variant)),*], None)
            }
        }

        impl $crate::output::Output for $type {
            fn write(self, lua: &mlua::Lua, old: mlua::Value) -> mlua::Result<mlua::Value> {
                let named = [$(($name, Self::$variant)),*].into_iter().find(|pair| pair.1 == self);
                named.ok_or_else(|| $crate::values::names::unnamed(self))?.0.write(lua, old)
            }
        }
    };
}
pub(super) use names;

impl Read for Motion {
    fn read(input: &Input) -> Result<Self> {
        if input.value.is_table() {
            return input.get().map(Self::Walking);
        }
        let flights = [("flying6", Self::Flying6), ("flying26", Self::Flying26)];
        choose(input, &flights, Some("a table of limits on walking"))
    }
}

impl Read for Override {
    fn read(input: &Input) -> Result<Self> {
        if input.number().is_some() {
            return input.get().map(Self::Dearer);
        }
        choose(
            input,
            &[("blocked", Self::Blocked), ("no_stop", Self::NoStop)],
            Some("an extra cost"),
        )
    }
}
