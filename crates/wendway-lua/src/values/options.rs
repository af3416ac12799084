//! Options are tables, in which a missing key has its default.

use wendway::{Node, Override, Placement, Space};

use super::places::cell;
use super::point;
use crate::error::Result;
use crate::input::{Input, Read};

/// Reads a struct from a table, whose keys are the names of its fields. A field is read by
/// `Input::or`, unless it names another method after `by`.
macro_rules! options {
    (@read $input:expr, $default:expr) => { $input.or($default) };
    (@read $input:expr, $default:expr, $method:ident) => { $input.$method($default) };
    ($type:ty { $($field:ident $(by $method:ident)?,)* }) => {
        impl $crate::input::Read for $type {
            fn read(input: &$crate::input::Input) -> $crate::error::Result<Self> {
                let mut options = Self::default();
                if !input.value.is_nil() {
                    input.allow_keys(&[$(stringify!($field)),*])?;
                    $(options.$field = $crate::values::options::options!(
                        @read input.field(stringify!($field))?, options.$field $(, $method)?
                    )?;)*
                }
                Ok(options)
            }
        }
    };
}
pub(super) use options;

impl Read for (Node, Override) {
    fn read(input: &Input) -> Result<Self> {
        let [place, change] = input.pair("{ cell, change }")?;
        Ok((cell(&place)?, change.get()?))
    }
}

/// A band of distances.
impl Read for (f32, f32) {
    fn read(input: &Input) -> Result<Self> {
        let [least, most] = input.pair("{ least, most }")?;
        Ok((least.get()?, most.get()?))
    }
}

impl Read for Placement {
    fn read(input: &Input) -> Result<Self> {
        input.allow_keys(&["origin", "cell_size", "steps", "space"])?;
        let space = input.field("space")?.or(Space::default())?;
        let point = |input: &Input| point(input, space == Space::Flat);
        let (origin, steps) = (input.field("origin")?, input.field("steps")?);
        let origin = if origin.value.is_nil() { Default::default() } else { point(&origin)? };
        let placement =
            match (input.field("cell_size")?.get::<Option<f32>>()?, steps.value.is_nil()) {
                (cell_size, true) => Self::new(origin, cell_size.unwrap_or(1.0)),
                (None, false) => Self::from_steps(origin, &steps.list(point)?),
                (Some(_), false) => {
                    return Err(input.error("may have cell_size or steps, but not both"));
                }
            };
        Ok(placement.with_space(space))
    }
}
