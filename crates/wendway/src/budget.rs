//! Counting the work of an update against its limit.

use serde::{Deserialize, Serialize};

/// What an update may still spend, in units of about one grid cell expanded.
///
/// Some steps cannot be split, or learn their cost only afterwards. Whatever they spend beyond the
/// limit is a debt, which later updates pay first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Budget {
    debt: u32,
    #[serde(skip)]
    left: u32,
    /// What the current or last update was granted.
    #[serde(skip)]
    granted: u32,
}

impl Budget {
    /// Starts an update. What the last update left unspent is not carried over.
    pub fn renew(&mut self, units: u32) {
        (self.left, self.granted) = (units, units);
        let debt = core::mem::take(&mut self.debt);
        self.spend(debt);
    }

    #[inline]
    pub fn left(&self) -> u32 {
        self.left
    }

    #[inline]
    pub fn spend(&mut self, units: u32) {
        self.debt = self.debt.saturating_add(units.saturating_sub(self.left));
        self.left = self.left.saturating_sub(units);
    }

    /// How much of the update's grant has been spent.
    pub fn used(&self) -> u32 {
        self.granted - self.left
    }
}
