//! Tables about kinds of terrain. A kind is the game's own number, so it is not shifted by 1.

use mlua::{Lua, Table, Value};
use wendway::{Sight, WeightError, Weights};

use crate::error::Result;
use crate::input::{Input, Read, describe};
use crate::output::{Filling, Output};

/// The least weight is stored rounded down, to a value that would be refused if it were given back.
const LEAST_WEIGHT: f32 = 0.01;

impl Read for Box<Weights> {
    fn read(input: &Input) -> Result<Self> {
        let refuse = |weight: &Input| weight.error(format_args!("is wrong: {}", WeightError::RULE));
        let default = input.field("default")?;
        let mut weights = Weights::uniform(default.or(1.0)?).map_err(|_| refuse(&default))?;
        for pair in input.get::<Table>()?.pairs::<Value, Value>() {
            let (key, weight) = pair?;
            if key.as_string().is_some_and(|key| key == "default") {
                continue;
            }
            let kind =
                key.as_integer().and_then(|key| u8::try_from(key).ok()).ok_or_else(|| {
                    let (key, keys) = (describe(&key), "kinds from 0 to 255, and default");
                    input.error(format_args!("has the unknown key {key}; its keys are {keys}"))
                })?;
            let weight = input.entry(kind.into(), weight);
            weights.set(kind, weight.get()?).map_err(|_| refuse(&weight))?;
        }
        Ok(Self::new(weights))
    }
}

impl Output for Box<Weights> {
    fn write(self, lua: &Lua, _: Value) -> mlua::Result<Value> {
        let weight = |kind| self.get(kind).max(LEAST_WEIGHT);
        (0..=u8::MAX)
            .try_fold(Filling::new(lua, Value::Nil)?, |table, kind| table.with(kind, weight(kind)))?
            .finish()
    }
}

impl Read for Sight {
    fn read(input: &Input) -> Result<Self> {
        input.allow_keys(&["blocked_by", "through"])?;
        let kinds = |key| input.field(key)?.or(Vec::<u8>::new());
        let (blocking, clear) = (kinds("blocked_by")?, kinds("through")?);
        if let Some(kind) =
            (0..=u8::MAX).find(|kind| blocking.contains(kind) && clear.contains(kind))
        {
            return Err(input.error(format_args!("has kind {kind} in both blocked_by and through")));
        }
        Ok(clear
            .into_iter()
            .fold(blocking.into_iter().fold(Self::new(), Self::blocked_by), Self::through))
    }
}

impl Read for Box<Sight> {
    fn read(input: &Input) -> Result<Self> {
        input.get().map(Self::new)
    }
}
