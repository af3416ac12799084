//! Counting a query's work against the budgets of its steps.

/// The work that one query has done, and the work that its steps' budgets have paid for.
///
/// Work is counted in *ticks*, fifty to a unit of budget. Each kind of work has a fixed price, chosen
/// so that a tick takes about a nanosecond on a desktop processor.
///
/// A step stops only between pieces of work, so it may overspend. The next steps pay off that debt
/// before they do anything, so small budgets buy no more work in all than a large one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    spent: u64,
    paid: u64,
}

impl Meter {
    const TICKS_PER_UNIT: u64 = 50;

    /// A meter for a query whose start took this many ticks. They count as work, but not as debt.
    #[inline]
    pub fn starting_at(ticks: u64) -> Self {
        Self { spent: ticks, paid: ticks }
    }

    /// Begins a step with a budget of this many units. What the last step left unspent is dropped.
    #[inline]
    pub fn grant(&mut self, units: u32) {
        self.paid = self.paid.min(self.spent) + u64::from(units) * Self::TICKS_PER_UNIT;
    }

    /// Makes the next grant of one unit pay for exactly one piece of work, whatever that piece's price.
    pub fn limit_next_unit_to_one_piece(&mut self) {
        self.forgive();
        self.spend(Self::TICKS_PER_UNIT - 1);
    }

    /// Whether the step may do more work.
    #[inline]
    pub fn has_credit(&self) -> bool {
        self.spent < self.paid
    }

    /// How many pieces of work the step may still begin, at `price` ticks each.
    #[inline]
    pub fn affords(&self, price: u64) -> u32 {
        let count = self.paid.saturating_sub(self.spent).div_ceil(price.max(1));
        u32::try_from(count).unwrap_or(u32::MAX)
    }

    /// How many units the step may still spend.
    #[inline]
    pub fn affords_units(&self) -> u32 {
        self.affords(Self::TICKS_PER_UNIT)
    }

    /// Counts work that has been done.
    #[inline]
    pub fn spend(&mut self, ticks: u64) {
        self.spent += ticks;
    }

    /// Runs work that must not stop for lack of credit. What it overspends is a debt.
    #[inline]
    pub fn overdraw<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let paid = core::mem::replace(&mut self.paid, u64::MAX);
        let outcome = work(self);
        self.paid = paid;
        outcome
    }

    /// Cancels any debt.
    #[inline]
    pub fn forgive(&mut self) {
        self.paid = self.spent;
    }

    /// All the work so far.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.spent
    }

    /// All the work so far, in units, rounded up.
    #[inline]
    pub fn units(&self) -> u64 {
        self.spent.div_ceil(Self::TICKS_PER_UNIT)
    }
}
