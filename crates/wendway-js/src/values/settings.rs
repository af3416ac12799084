//! The options whose form in JavaScript is not that of their Rust definition.

use wendway::{Motion, Override, Sight, Weights};

use crate::decode::{Decode, Input};
use crate::encode::Encode;
use crate::error::Result;

/// The weight of every other kind, and then a list of kinds with their weights.
impl Decode for Weights {
    fn decode(input: &mut Input) -> Result<Self> {
        let mut weights = Self::uniform(input.take()?).map_err(wendway::Error::from)?;
        for (kind, weight) in input.take::<Vec<_>>()? {
            weights.set(kind, weight).map_err(wendway::Error::from)?;
        }
        Ok(weights)
    }
}

impl Encode for Weights {
    fn encode(&self, out: &mut Vec<f64>) {
        (0..=u8::MAX).map(|kind| self.get(kind)).collect::<Vec<_>>().encode(out);
    }
}

/// The kinds that block, and then those that do not.
impl Decode for Sight {
    fn decode(input: &mut Input) -> Result<Self> {
        let [blocking, clear]: [Vec<u8>; 2] = input.take()?;
        let sight = blocking.into_iter().fold(Self::new(), Self::blocked_by);
        Ok(clear.into_iter().fold(sight, Self::through))
    }
}

impl Decode for Motion {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok(match input.take::<u32>()? {
            0 => Self::Flying26,
            1 => Self::Flying6,
            _ => Self::Walking(input.take()?),
        })
    }
}

impl Decode for Override {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok(match input.take::<u32>()? {
            0 => Self::Blocked,
            1 => Self::NoStop,
            _ => Self::Dearer(input.take()?),
        })
    }
}
