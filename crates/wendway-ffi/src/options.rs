//! The structs of options that are derived from the facade's, and how each type of field crosses.

use wendway::Space;

pub use self::generated::*;
use crate::choices::Choice;
use crate::status::Result;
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
    /// If it is dearer, by how many steps, up to a million. Otherwise 0.
    pub cost: f32,
}

/// The type of an option that is a single number in C.
trait Plain: Sized {
    type Number;

    /// The number that a struct starts with, if this is the facade's default.
    fn default_in_c(self) -> Self::Number;

    fn from_c(number: Self::Number) -> Result<Self>;
}

macro_rules! plain {
    ($($type:ty as $number:ty: $default:expr, $read:expr;)*) => {$(
        impl Plain for $type {
            type Number = $number;

            fn default_in_c(self) -> $number {
                $default(self)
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
    Space as u32: |_| WendwaySpace::Unset as u32, |number| Ok(WendwaySpace::read(number)?.unwrap_or_default());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::growable::Growable;

    #[test]
    fn the_defaults_are_the_facades() {
        assert_eq!(WendwayAgentOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayBakeOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayImportOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwayPathOptions::defaults().translate().unwrap(), Default::default());
        assert_eq!(WendwaySettings::defaults().translate().unwrap(), Default::default());
    }
}
