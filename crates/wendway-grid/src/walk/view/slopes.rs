//! Exact slopes, and ranges of them whose ends may or may not belong to them.

/// A fraction, or a number just beside one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    rise: i64,
    /// Above 0.
    run: i64,
    /// -1 for just below the fraction, 1 for just above, and otherwise 0.
    side: i64,
}

/// The slopes from `low` to `high`, with both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    low: Slope,
    high: Slope,
}

impl Slope {
    #[inline]
    pub const fn new(rise: i64, run: i64) -> Self {
        Self { rise, run, side: 0 }
    }

    #[inline]
    fn moved(self, by: i64) -> Self {
        Self { side: self.side + by, ..self }
    }

    #[inline]
    fn is_below(self, other: Self) -> bool {
        (self.rise * other.run, self.side) < (other.rise * self.run, other.side)
    }
}

impl Range {
    /// All of a sector.
    pub const ALL: Self = Self { low: Slope::new(0, 1), high: Slope::new(1, 1) };

    /// The slopes between two fractions, and each of those that it `has`.
    #[inline]
    pub fn new([low, high]: [Slope; 2], has: [bool; 2]) -> Self {
        Self { low: low.moved(i64::from(!has[0])), high: high.moved(-i64::from(!has[1])) }
    }

    /// This range, with the fractions at both of its ends.
    #[inline]
    pub fn closed(self) -> Self {
        Self { low: Slope { side: 0, ..self.low }, high: Slope { side: 0, ..self.high } }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.high.is_below(self.low)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !self.high.is_below(other.low) && !other.high.is_below(self.low)
    }

    /// The first and the last column whose centre is in this range, in the row at `depth`.
    #[inline]
    pub fn columns(self, depth: i64) -> [i64; 2] {
        let Self { low, high } = self;
        [
            (low.rise * depth + low.side - 1).div_euclid(low.run) + 1,
            (high.rise * depth + high.side).div_euclid(high.run),
        ]
    }

    /// Keeps only what is above `shadow`, and returns any part that is below it.
    #[inline]
    pub fn cut(&mut self, shadow: Self) -> Option<Self> {
        if self.is_empty() || !self.meets(shadow) {
            return None;
        }
        let below = Self { high: shadow.low.moved(-1), ..*self };
        self.low = shadow.high.moved(1);
        Some(below).filter(|below| !below.is_empty())
    }
}
