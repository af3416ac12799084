//! Counting the work of an update against its limit.

/// What an update may still spend, in units of about one grid node expanded.
///
/// Some steps cannot be split, or learn their cost only afterwards. Whatever they spend beyond the
/// limit is a debt, which later updates pay first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    /// Below 0 for a debt.
    balance: i64,
    /// What the current or last update was granted.
    granted: u32,
}

impl Budget {
    /// Starts an update. What the last update left unspent is not carried over.
    pub fn renew(&mut self, units: u32) {
        (self.balance, self.granted) = (self.balance.min(0) + i64::from(units), units);
    }

    #[inline]
    pub fn left(&self) -> u32 {
        self.balance.max(0) as u32
    }

    #[inline]
    pub fn spend(&mut self, units: u32) {
        self.balance = self.balance.saturating_sub(units.into());
    }

    /// How much of the update's grant has been spent.
    pub fn used(&self) -> u32 {
        self.granted - self.left()
    }

    pub fn debt(&self) -> u64 {
        self.balance.min(0).unsigned_abs()
    }
}
