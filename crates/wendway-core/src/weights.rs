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
