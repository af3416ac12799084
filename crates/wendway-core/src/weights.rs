//! What terrain costs.

use core::fmt;

/// What each kind of cell or polygon costs one type of agent, as a multiple of the distance.
///
/// ```
/// use wendway_core::Weights;
///
/// const ROAD: u8 = 1;
/// const WATER: u8 = 2;
/// let car = Weights::new().with(ROAD, 0.25)?.with(WATER, Weights::IMPASSABLE)?;
/// let boat = Weights::uniform(Weights::IMPASSABLE)?.with(WATER, 1.0)?;
/// # Ok::<(), wendway_core::WeightError>(())
/// ```
///
/// A weight is from 0.01 to 1,000, and is rounded to the nearest 2,040th; so halves, thirds,
/// quarters, eighths and tenths are exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights([u32; 256]);

impl Default for Weights {
    fn default() -> Self {
        Self::new()
    }
}

impl Weights {
    /// The weight of a kind that the agent cannot enter.
    pub const IMPASSABLE: f32 = f32::INFINITY;

    /// Every kind is impassable.
    #[doc(hidden)]
    pub const NOWHERE: Self = Self([0; 256]);

    /// Every kind weighs 1.
    pub const fn new() -> Self {
        Self([Self::PARTS; 256])
    }

    /// Every kind has this weight.
    pub fn uniform(weight: f32) -> Result<Self, WeightError> {
        Ok(Self([Self::to_parts(weight)?; 256]))
    }

    /// These weights with one changed.
    pub fn with(mut self, kind: u8, weight: f32) -> Result<Self, WeightError> {
        self.set(kind, weight).map(|()| self)
    }

    /// Changes one weight.
    #[allow(clippy::indexing_slicing)] // There is a weight for every `u8`.
    pub fn set(&mut self, kind: u8, weight: f32) -> Result<(), WeightError> {
        Self::to_parts(weight).map(|weight| self.0[usize::from(kind)] = weight)
    }

    /// A kind's weight, after rounding. Passing the result to [`set`](Self::set) changes nothing.
    #[inline]
    pub fn get(&self, kind: u8) -> f32 {
        self.0
            .get(usize::from(kind))
            .filter(|&&parts| parts > 0)
            .map_or(Self::IMPASSABLE, |&parts| (parts as f32 / Self::PARTS as f32).max(0.01))
    }

    /// The number that stands for a weight of 1 in the [`table`](Self::table).
    #[doc(hidden)]
    pub const PARTS: u32 = 2040;

    /// Each kind's weight times [`PARTS`](Self::PARTS), or 0 for a kind that is impassable.
    #[doc(hidden)]
    pub const fn table(&self) -> &[u32; 256] {
        &self.0
    }

    /// Checks a weight's range, and converts it to an entry of the table.
    fn to_parts(weight: f32) -> Result<u32, WeightError> {
        match weight {
            Self::IMPASSABLE => Ok(0),
            0.01..=1000.0 => Ok((f64::from(weight) * f64::from(Self::PARTS) + 0.5) as u32),
            _ => Err(WeightError),
        }
    }
}

/// Weights are serialised as the last kind's weight, and then the weights of the kinds up to the last
/// that differs from it.
#[cfg(feature = "serde")]
mod serialisation {
    use core::fmt;

    use serde::de::{Error, SeqAccess, Visitor};
    use serde::ser::SerializeSeq;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{WeightError, Weights};

    impl Serialize for Weights {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let rest = self.get(u8::MAX);
            let count =
                (0..=u8::MAX).rposition(|kind| self.get(kind) != rest).map_or(0, |at| at + 1);
            let mut list = serializer.serialize_seq(Some(1 + count))?;
            let mut kinds = [u8::MAX].into_iter().chain((0..=u8::MAX).take(count));
            kinds.try_for_each(|kind| list.serialize_element(&self.get(kind)))?;
            list.end()
        }
    }

    impl<'de> Deserialize<'de> for Weights {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_seq(List)
        }
    }

    struct List;

    impl<'de> Visitor<'de> for List {
        type Value = Weights;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list of weights")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Weights, A::Error> {
            let rest = list.next_element()?.ok_or(WeightError);
            let mut weights = rest.and_then(Weights::uniform).map_err(Error::custom)?;
            let mut kinds = 0..=u8::MAX;
            while let Some(weight) = list.next_element()? {
                let kind = kinds.next().ok_or(WeightError);
                kind.and_then(|kind| weights.set(kind, weight)).map_err(Error::custom)?;
            }
            Ok(weights)
        }
    }
}

/// A weight is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeightError;

impl WeightError {
    #[doc(hidden)]
    pub const RULE: &str = "a weight must be from 0.01 to 1000, or infinite for impassable";
}

impl fmt::Display for WeightError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::RULE)
    }
}

impl core::error::Error for WeightError {}
