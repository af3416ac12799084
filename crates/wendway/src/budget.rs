//! Counting the work of an update against its limit.

use serde::{Deserialize, Serialize};

/// What one kind of work may still spend in this update, in units of about one grid cell expanded.
///
/// Some steps cannot be split, or learn their cost only afterwards. Whatever they spend beyond the
/// limit is a debt, which later grants pay first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Budget {
    debt: u32,
    /// Always 0 between updates.
    #[serde(skip)]
    left: u32,
}

impl Budget {
    /// Lends `units` to `work`, and returns those that it leaves.
    #[inline]
    pub fn run(&mut self, units: u32, work: impl FnOnce(&mut Self)) -> u32 {
        let debt = core::mem::take(&mut self.debt);
        self.left = units;
        self.spend(debt);
        work(self);
        core::mem::take(&mut self.left)
    }

    /// Lends `units` to `work` even if this budget is in debt, and then charges what was spent.
    pub fn advance<T>(&mut self, units: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = Self { debt: 0, left: units };
        let outcome = work(&mut loan);
        self.spend((units - loan.left).saturating_add(loan.debt));
        outcome
    }

    /// Whether more than `units` have been spent that later grants must pay for.
    pub fn owes_more_than(&self, units: u32) -> bool {
        self.debt > units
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
}

/// Checking paths and searching each have a budget, so that the debts of one cannot starve the other.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Budgets {
    pub checks: Budget,
    pub searches: Budget,
    /// The two take turns to have the odd unit, so that even a budget of 1 serves both.
    checks_had_odd_unit: bool,
    /// What the two were charged in the last update.
    pub used: u32,
}

impl Budgets {
    /// The part of an update's `units` that checks have first call on.
    pub fn share_of_checks(&mut self, units: u32) -> u32 {
        self.checks_had_odd_unit ^= true;
        if self.checks_had_odd_unit { units.div_ceil(2) } else { units / 2 }
    }
}
