//! Reading a call's arguments from the numbers that `ts/encode.ts` wrote.

use wendway::{Map, MapKind, Navigator, Space};

use crate::error::{Error, Result};

/// A type that can be an argument.
pub trait Decode: Sized {
    fn decode(input: &mut Input) -> Result<Self>;
}

/// The numbers that are yet to be read, and what the earlier arguments have said of the map.
#[derive(Debug)]
pub struct Input<'a> {
    numbers: &'a [f64],
    /// Where to look up the map that a handle belongs to.
    pub navigator: Option<&'a Navigator>,
    /// Whether x and y alone make a position.
    pub is_flat: bool,
    /// Whether a node's number is that of a polygon, and not of a waypoint.
    pub is_mesh: bool,
}

impl<'a> Input<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self { numbers, navigator: None, is_flat: false, is_mesh: false }
    }

    /// Takes later positions and nodes to be on this map.
    pub fn use_map(&mut self, map: &Map) {
        self.is_flat = map.space().is_none_or(|space| space == Space::Flat);
        self.is_mesh = map.map_kind() == MapKind::Mesh;
    }

    pub fn take<T: Decode>(&mut self) -> Result<T> {
        T::decode(self)
    }

    /// The last argument, or the last few as a tuple.
    pub fn take_rest<T: Decode>(mut self) -> Result<T> {
        let rest = self.take()?;
        self.finish().map(|()| rest)
    }

    /// Checks that no argument is left over.
    pub fn finish(&self) -> Result<()> {
        if self.numbers.is_empty() { Ok(()) } else { Err(Error::mismatch()) }
    }
}

/// All the arguments of a call that has no map yet, as a tuple.
pub fn decode<T: Decode>(numbers: &[f64]) -> Result<T> {
    Input::new(numbers).take_rest()
}

impl Decode for f64 {
    #[inline(never)]
    fn decode(input: &mut Input) -> Result<Self> {
        input.numbers.split_off_first().copied().ok_or_else(Error::mismatch)
    }
}

impl Decode for bool {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok(input.take::<f64>()? != 0.0)
    }
}

/// The TypeScript has checked that each whole number is in its type's range.
macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Decode for $type {
            fn decode(input: &mut Input) -> Result<Self> {
                Ok(input.take::<f64>()? as Self)
            }
        }
    )*};
}

numbers!(u8, u32, i32, u64, usize, f32);

impl<T: Decode> Decode for Vec<T> {
    fn decode(input: &mut Input) -> Result<Self> {
        let count: usize = input.take()?;
        let mut items = Self::with_capacity(count.min(input.numbers.len()));
        for _ in 0..count {
            items.push(input.take()?);
        }
        Ok(items)
    }
}

impl Decode for String {
    fn decode(input: &mut Input) -> Result<Self> {
        Self::from_utf8(input.take()?).map_err(|_| Error::mismatch())
    }
}

/// An option that has no value is left out of its object, so one that is read has a value.
impl<T: Decode> Decode for Option<T> {
    fn decode(input: &mut Input) -> Result<Self> {
        input.take().map(Some)
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(input: &mut Input) -> Result<Self> {
        input.take().map(Self::new)
    }
}

impl<T: Decode> Decode for [T; 2] {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok([input.take()?, input.take()?])
    }
}

impl<A: Decode, B: Decode> Decode for (A, B) {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok((input.take()?, input.take()?))
    }
}

impl<A: Decode, B: Decode, C: Decode> Decode for (A, B, C) {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok((input.take()?, input.take()?, input.take()?))
    }
}
