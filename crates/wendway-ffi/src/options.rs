//! The structs of options that are derived from `wendway`'s, and how each type of field is converted.

use alloc::format;

use wendway::Space;

pub use self::generated::*;
use crate::choices::Choice;
use crate::status::{Failure, Result};
use crate::values::optional;
use crate::{WENDWAY_UNSET, WendwayNode, WendwaySpace};

/// One query's own change to a cell, such as one that another unit stands in.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayOverride {
    /// The cell.
    pub node: WendwayNode,
    /// A WendwayOverrideKind.
    pub kind: u32,
    /// For a dearer cell, the extra cost in steps, up to a million. Otherwise 0.
    pub cost: f32,
}

/// The type of an option that is a single number in C.
trait Plain: Sized {
    type Number;

    fn to_c(self) -> Self::Number;

    fn from_c(number: Self::Number) -> Result<Self>;
}

macro_rules! plain {
    ($($type:ty as $number:ty: $write:expr, $read:expr;)*) => {$(
        impl Plain for $type {
            type Number = $number;

            fn to_c(self) -> $number {
                $write(self)
            }

            fn from_c(number: $number) -> Result<Self> {
                $read(number)
            }
        }
    )*};
}

// This must come after `plain!`, which the generated code calls.
#[rustfmt::skip]
mod generated;

plain! {
    f32 as f32: f32::from, Ok;
    u32 as u32: u32::from, Ok;
    bool as u32: u32::from, |flag| Ok(flag != 0);
    Option<f32> as f32: |value: Self| value.unwrap_or(WENDWAY_UNSET), |value| Ok(optional(value));
    Option<u32> as i32: |count: Self| count.map_or(-1, u32::cast_signed), optional_count;
    Option<bool> as i32:
        |flag: Self| flag.map_or(-1, i32::from),
        |number| Ok(optional_count(number)?.map(|number| number != 0));
    Option<Space> as u32: |space| WendwaySpace::of(space) as u32, WendwaySpace::read;
    // C's structs were released with `Unset` for the default space.
    Space as u32:
        |space| Some(space).filter(|&space| space != Space::default()).to_c(),
        |number| Ok(WendwaySpace::read(number)?.unwrap_or_default());
}

fn optional_count(number: i32) -> Result<Option<u32>> {
    if number < -1 {
        return Err(Failure::bad_value(format!(
            "an option such as `skip_rows` is {number}, and must be 0 or more, or -1"
        )));
    }
    Ok(number.try_into().ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::growable::Growable;

    #[test]
    fn the_defaults_are_the_facades() {
        assert_eq!(WendwayAgentOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayBakeOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayDiscOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayGroupOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayImportOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayPathOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayPlatformer::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayReadOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayRules::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwaySettings::defaults().translate().unwrap(), Default::default());
    }
}
