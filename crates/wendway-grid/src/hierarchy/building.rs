//! Building a hierarchy within a limit on memory.

use alloc::collections::BTreeSet;

use wendway_core::internal::Meter;
use wendway_graph::internal::{Allowance, Arc, Pace, Refusal, Way};

use super::dissection::Dissection;
use super::{Hierarchy, Moves, NODE_BYTES};

/// The sizes of leaf to try, in cells. Larger leaves save memory, and make queries slower.
pub(super) const LEAF_CELLS: [u32; 6] = [16, 32, 64, 144, 320, 720];
/// The bytes that one cost takes in a table, and about how many more it takes in the cliques and fronts.
const COST_BYTES: u64 = 4;
const OTHER_BYTES_PER_COST: u64 = 1;

impl Hierarchy {
    /// A hierarchy with the smallest leaves for which it fits in `allowance`.
    pub async fn new(
        moves: &dyn Moves,
        allowance: Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        for leaf_cells in LEAF_CELLS {
            let (mut this, costs) = Self::plan(moves, leaf_cells, allowance, pace).await?;
            let tables = if moves.is_symmetric() { 1 } else { 2 };
            if costs * (tables * COST_BYTES + OTHER_BYTES_PER_COST) > this.limit {
                continue;
            }
            if Refusal::tolerate(this.fill(moves, pace).await)?.is_some() {
                return Ok(this);
            }
        }
        Err(Refusal::TooLarge)
    }

    /// A hierarchy with no tables, and about how many costs each will hold.
    pub(super) async fn plan(
        moves: &dyn Moves,
        leaf_cells: u32,
        mut allowance: Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(Self, u64), Refusal> {
        let [width, height] = moves.size();
        let (dissection, costs) = Dissection::new(moves, leaf_cells, &mut allowance, pace).await?;
        allowance.spend((dissection.len() as usize).saturating_mul(NODE_BYTES))?;
        let this = Self {
            nodes: pace.filled(&mut allowance, Arc::default(), dissection.len() as usize).await?,
            places: pace.filled(&mut allowance, 0, (width * height) as usize).await?,
            dissection,
            dirty: BTreeSet::new(),
            omitted: BTreeSet::new(),
            elimination: None,
            table_bytes: 0,
            limit: allowance.0,
        };
        Ok((this, costs))
    }

    /// Eliminates every node that is not omitted.
    pub(super) async fn fill(
        &mut self,
        moves: &dyn Moves,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        let [width, height] = moves.size();
        if moves.has_links() {
            let before = self.dissection.memory_bytes();
            for cell in 0..width * height {
                moves.visit_links(cell, Way::Out, &mut |_| self.dissection.raise(cell, moves));
                pace.spend(5).await;
            }
            let raised = self.dissection.memory_bytes() - before;
            self.limit = self.limit.saturating_sub(raised as u64);
        }
        for number in 0..self.dissection.len() {
            if !self.omitted.contains(&number) {
                self.eliminate_whole(number, moves, pace).await?;
            }
            pace.report(number as f32 / self.dissection.len() as f32);
        }
        Ok(())
    }

    pub(super) async fn eliminate_whole(
        &mut self,
        number: u32,
        moves: &dyn Moves,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        let meter = &mut Meter::default();
        let mut work = self.begin_elimination(number, moves, meter)?;
        while !work.is_done() {
            self.eliminate_row(&mut work, moves, meter)?;
            pace.spend(core::mem::take(meter).ticks()).await;
        }
        pace.spend(meter.ticks()).await;
        self.end_elimination(work).map(drop)
    }
}
