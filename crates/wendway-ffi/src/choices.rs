//! The enums. Arguments are taken as `u32`s and checked, since C can pass a number that is no variant.

use alloc::format;

use wendway::Space;

pub use self::generated::*;
use crate::status::{Failure, Result};

/// One of the generated enums, and what each of its values stands for in Rust.
pub(crate) trait Choice: Copy + 'static {
    type Meaning: Copy + PartialEq;
    const NAME: &str;
    const MEANINGS: &[(Self, Self::Meaning)];

    fn number(self) -> u32;

    fn read(number: u32) -> Result<Self::Meaning> {
        let found = Self::MEANINGS.iter().find(|pair| pair.0.number() == number);
        found
            .map(|pair| pair.1)
            .ok_or_else(|| Failure::bad_value(format!("{number} is not a {}", Self::NAME)))
    }

    fn of(meaning: Self::Meaning) -> Self {
        let found = Self::MEANINGS.iter().find(|pair| pair.1 == meaning);
        found.expect("the facade is pinned, and each of its values has a number").0
    }
}

macro_rules! meanings {
    ($choice:ident: $type:ty { $($name:ident => $meaning:expr),* $(,)? }) => {
        impl Choice for $choice {
            type Meaning = $type;
            const NAME: &str = stringify!($choice);
            const MEANINGS: &[(Self, $type)] = &[$((Self::$name, $meaning)),*];

            fn number(self) -> u32 {
                self as u32
            }
        }
    };
}

// This must come after `meanings!`, which the generated code calls.
#[rustfmt::skip]
mod generated;

meanings!(WendwayMotion: Self {
    Flying26 => Self::Flying26, Flying6 => Self::Flying6, Walking => Self::Walking
});
meanings!(WendwayOverrideKind: Self {
    Blocked => Self::Blocked, Dearer => Self::Dearer, NoStop => Self::NoStop
});
meanings!(WendwaySpace: Option<Space> {
    Unset => None, YUp => Some(Space::YUp), ZUp => Some(Space::ZUp), Flat => Some(Space::Flat)
});
