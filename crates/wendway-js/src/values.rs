//! What each of the facade's types is as a list of numbers.

#[rustfmt::skip]
mod generated;
mod handles;
mod places;
mod reports;
mod settings;

pub use self::places::{Given, Pair};

/// An enum is the place of its variant in this list.
macro_rules! choice {
    ($type:ty { $($variant:ident,)* }) => {
        impl $crate::decode::Decode for $type {
            fn decode(input: &mut $crate::decode::Input) -> $crate::error::Result<Self> {
                let chosen = [$(Self::$variant),*].get(input.take::<usize>()?).copied();
                chosen.ok_or_else($crate::error::Error::mismatch)
            }
        }

        impl $crate::encode::Encode for $type {
            fn encode(&self, out: &mut Vec<f64>) {
                let place = [$(Self::$variant),*].iter().position(|variant| variant == self);
                place.expect("the list is generated from the enum").encode(out);
            }
        }
    };
}
use choice;

/// Options are a count, and then the number and the value of each field that was given.
macro_rules! options {
    ($type:ty { $($number:literal: $field:ident,)* }) => {
        impl $crate::decode::Decode for $type {
            fn decode(input: &mut $crate::decode::Input) -> $crate::error::Result<Self> {
                let mut options = Self::default();
                for _ in 0..input.take::<u32>()? {
                    match input.take::<u32>()? {
                        $($number => options.$field = input.take()?,)*
                        _ => return Err($crate::error::Error::mismatch()),
                    }
                }
                Ok(options)
            }
        }
    };
}
use options;

/// A result is these fields, in order.
macro_rules! record {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl $crate::encode::Encode for $type {
            fn encode(&self, out: &mut Vec<f64>) {
                $(self.$field.encode(out);)*
            }
        }
    };
}
use record;
