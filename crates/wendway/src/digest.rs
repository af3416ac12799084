//! A hash of anything that can be serialised, which is the same on every platform.

use postcard::{Error, Result};
use serde::ser::{self, Serialize};
use wendway_core::internal::Fingerprint;

/// A number that is serialised under this name counts only by its [`PORTABLE_BITS`]. The rest of a
/// handle says which navigator made it, and so differs between peers.
const HANDLE: &str = "Handle";
pub(crate) const PORTABLE_BITS: u32 = 36;

#[derive(Debug, Default)]
pub(crate) struct Digest {
    pub hash: u64,
    is_in_handle: bool,
}

impl Digest {
    pub fn of(value: &impl Serialize) -> u64 {
        let mut digest = Self::default();
        _ = value.serialize(&mut digest);
        digest.hash
    }

    #[inline]
    fn add(&mut self, word: u64) -> &mut Self {
        let word = if core::mem::take(&mut self.is_in_handle) {
            word % (1 << PORTABLE_BITS)
        } else {
            word
        };
        let mut next = Fingerprint(0);
        next.toggle(&[self.hash ^ word]);
        self.hash = next.0;
        self
    }
}

/// Methods that add one word, and then either end or go on with the parts of a list, struct or variant.
macro_rules! words {
    ($($method:ident($($argument:tt: $type:ty),*) -> $outcome:ty = $word:expr;)*) => {$(
        #[inline]
        fn $method(self, $($argument: $type),*) -> Result<$outcome> {
            Ok(Outcome::of(self.add($word)))
        }
    )*};
}

/// What a method of [`words`] returns.
trait Outcome<'a> {
    fn of(digest: &'a mut Digest) -> Self;
}

impl Outcome<'_> for () {
    fn of(_: &mut Digest) {}
}

impl<'a> Outcome<'a> for &'a mut Digest {
    fn of(digest: &'a mut Digest) -> Self {
        digest
    }
}

type Name = &'static str;

impl ser::Serializer for &mut Digest {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = ser::Impossible<(), Error>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    words! {
        serialize_bool(value: bool) -> () = value.into();
        serialize_char(value: char) -> () = value.into();
        serialize_u8(value: u8) -> () = value.into();
        serialize_u16(value: u16) -> () = value.into();
        serialize_u32(value: u32) -> () = value.into();
        serialize_u64(value: u64) -> () = value;
        serialize_i8(value: i8) -> () = value as u64;
        serialize_i16(value: i16) -> () = value as u64;
        serialize_i32(value: i32) -> () = value as u64;
        serialize_i64(value: i64) -> () = value as u64;
        serialize_f32(value: f32) -> () = value.to_bits().into();
        serialize_f64(value: f64) -> () = value.to_bits();
        serialize_str(value: &str) -> () = Digest::of(&value.as_bytes());
        serialize_bytes(value: &[u8]) -> () = Digest::of(&value);
        serialize_none() -> () = 0;
        serialize_unit() -> () = 0;
        serialize_unit_struct(_: Name) -> () = 0;
        serialize_unit_variant(_: Name, number: u32, _: Name) -> () = number.into();
        serialize_seq(count: Option<usize>) -> Self = count.unwrap_or(0) as u64;
        serialize_tuple(_: usize) -> Self = 0;
        serialize_struct(_: Name, _: usize) -> Self = 0;
        serialize_tuple_struct(_: Name, _: usize) -> Self = 0;
        serialize_tuple_variant(_: Name, number: u32, _: Name, _: usize) -> Self = number.into();
        serialize_struct_variant(_: Name, number: u32, _: Name, _: usize) -> Self = number.into();
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self.add(1))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<()> {
        self.is_in_handle = name == HANDLE;
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        number: u32,
        _: Name,
        value: &T,
    ) -> Result<()> {
        value.serialize(self.add(number.into()))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        Err(Error::WontImplement)
    }
}

macro_rules! parts {
    ($($kind:ident::$method:ident($($name:ty)?);)*) => {$(
        impl ser::$kind for &mut Digest {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Result<()> {
                part.serialize(&mut **self)
            }

            fn end(self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(Name);
    SerializeStructVariant::serialize_field(Name);
}
