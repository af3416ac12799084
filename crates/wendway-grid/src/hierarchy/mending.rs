//! Building a hierarchy, bringing it up to date after edits, and saving how far that has got.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::iter::successors;

use wendway_core::internal::{Fingerprint, Meter};
use wendway_graph::internal::{Allowance, Arc, Pace, Refusal, Way, run_whole};

use super::dissection::Dissection;
use super::node::Node;
use super::{Hierarchy, Moves, NODE_BYTES, Rectangle};

/// The sizes of leaf to try, in cells. Larger leaves save memory, and make queries slower.
const LEAF_CELLS: [u32; 6] = [16, 32, 64, 144, 320, 720];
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
    async fn plan(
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
    async fn fill(&mut self, moves: &dyn Moves, pace: &mut Pace<'_>) -> Result<(), Refusal> {
        let [width, height] = moves.size();
        if moves.cheapest_link() < u32::MAX {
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

    async fn eliminate_whole(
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

    /// Notes that the moves from and into the cells of `area` may have changed.
    pub fn note_edit(&mut self, area: Rectangle, moves: &dyn Moves) {
        let (tree, mut edited) = (&self.dissection, Vec::new());
        tree.visit_parts(tree.len() - 1, area, &mut |number| edited.push(number));
        for cell in area.cells(moves.size()[0]).filter(|_| moves.cheapest_link() < u32::MAX) {
            for way in [Way::Out, Way::In] {
                moves.visit_links(cell, way, &mut |end| {
                    edited.extend([cell, end].map(|it| tree.owner(it)))
                });
            }
        }
        edited.into_iter().for_each(|number| self.mark_dirty(number));
    }

    /// Notes that a link has been added, changed or removed. The cells round its start must be noted too.
    pub fn note_link(&mut self, [start, end]: [u32; 2], moves: &dyn Moves) {
        self.mark_dirty(self.dissection.owner(start));
        self.mark_dirty(self.dissection.owner(end));
        self.dissection.raise(start, moves);
        self.mark_dirty(self.dissection.owner(start));
    }

    fn mark_dirty(&mut self, number: u32) {
        let tree = &self.dissection;
        for number in tree.block_of(number).filter(|_| !self.nodes.is_empty()) {
            self.elimination.take_if(|it| {
                (tree.part(it.number).first_descendant..=it.number).contains(&number)
            });
            self.dirty.insert(number);
        }
    }

    /// Eliminates dirty nodes while there is credit. If the tables no longer fit, or a cost is too high
    /// for them, they are given up for good.
    pub fn mend(&mut self, moves: &dyn Moves, meter: &mut Meter) {
        while self.needs_mending() && meter.has_credit() {
            if self.mend_a_little(moves, meter).is_err() {
                self.give_up();
            }
        }
    }

    /// Frees the tables. The hierarchy is never ready again.
    pub fn give_up(&mut self) {
        (self.nodes, self.places, self.elimination, self.table_bytes) = Default::default();
        (self.dirty, self.omitted) = Default::default();
    }

    /// Begins a node, or works on the one in hand while there is credit.
    fn mend_a_little(&mut self, moves: &dyn Moves, meter: &mut Meter) -> Result<(), Refusal> {
        let mut work = match (self.elimination.take(), self.dirty.first()) {
            (Some(work), _) => work,
            (None, Some(&number)) => {
                self.fill_omitted(number, moves)?;
                self.begin_elimination(number, moves, meter)?
            }
            (None, None) => return Ok(()),
        };
        while !work.is_done() && meter.has_credit() {
            self.eliminate_row(&mut work, moves, meter)?;
        }
        if !work.is_done() {
            self.elimination = Some(work);
            return Ok(());
        }
        let number = work.number;
        let has_changed = self.end_elimination(work)?;
        self.dirty.remove(&number);
        self.omitted.remove(&number);
        self.dirty.extend(self.dissection.part(number).parent.filter(|_| has_changed));
        if self.dirty.is_empty() { self.fill_omitted(u32::MAX, moves) } else { Ok(()) }
    }

    /// Eliminates the omitted nodes before the one numbered `end`. None of those may be dirty.
    fn fill_omitted(&mut self, end: u32, moves: &dyn Moves) -> Result<(), Refusal> {
        while let Some(number) = self.omitted.first().copied().filter(|&number| number < end) {
            self.omitted.pop_first();
            run_whole(&mut |_| {}, async |mut pace| {
                self.eliminate_whole(number, moves, &mut pace).await
            })?;
        }
        Ok(())
    }

    /// A hash of how far mending has got.
    pub fn progress_hash(&self) -> u64 {
        let (mut all, [number, rows]) = (Fingerprint::default(), self.work_in_hand());
        let first = self.dirty.first().map_or(u64::MAX, |&first| first.into());
        all.toggle(&[self.dirty.len() as u64, first, number, rows]);
        all.0
    }

    /// One more than the number of the node that is being eliminated, or 0, and how many of its rows are done.
    fn work_in_hand(&self) -> [u64; 2] {
        self.elimination
            .as_ref()
            .map_or([0; 2], |it| [u64::from(it.number) + 1, it.rows_done as u64])
    }

    /// The dirty nodes and their ancestors, whose tables may not be those of the grid as it is.
    fn unsettled(&self) -> BTreeSet<u32> {
        let line = |&number: &u32| successors(Some(number), |&it| self.dissection.part(it).parent);
        self.dirty.iter().flat_map(line).collect()
    }

    /// The numbers from which [`restore`](Self::restore) makes a hierarchy that mends and answers as this one will.
    pub fn save(&self) -> Vec<u64> {
        let mut words =
            Vec::from([self.dissection.leaf_cells.into(), self.limit, self.has_tables().into()]);
        words.extend(self.work_in_hand());
        for number in self.unsettled() {
            let Node { hash, bytes, .. } = *self.nodes[number as usize];
            words.extend([number.into(), self.dirty.contains(&number).into(), hash, bytes]);
        }
        words
    }

    /// The hierarchy that was [saved](Self::save). It was built for the `first` moves, which edits have made the
    /// `present` ones. The result is `None` if `words` make no sense, and no words can make its answers wrong.
    pub async fn restore(
        [first, present]: [&dyn Moves; 2],
        words: &[u64],
        pace: &mut Pace<'_>,
    ) -> Result<Option<Self>, Refusal> {
        let Some((&[leaf_cells, limit, has_tables, in_hand, rows], records)) =
            words.split_first_chunk()
        else {
            return Ok(None);
        };
        let Some(leaf_cells) = LEAF_CELLS.into_iter().find(|&it| u64::from(it) == leaf_cells)
        else {
            return Ok(None);
        };
        let (mut this, _) = Self::plan(first, leaf_cells, Allowance(u64::MAX), pace).await?;
        this.limit = limit;
        for &[number, is_dirty, hash, bytes] in records.as_chunks().0 {
            let is_new = number < this.nodes.len() as u64 && this.omitted.insert(number as u32);
            if !is_new || bytes > 1 << 40 {
                return Ok(None);
            }
            this.nodes[number as usize] = Arc::new(Node { hash, bytes, ..Node::default() });
            this.dirty.extend((is_dirty != 0).then_some(number as u32));
            this.table_bytes += bytes;
        }
        // The node in hand is dirty, and nothing under it is.
        let in_hand = in_hand.checked_sub(1).map(|number| number.min(u32::MAX.into()) as u32);
        let is_next = |number: u32| {
            this.dirty.contains(&number)
                && this
                    .dirty
                    .range(this.dissection.part(number).first_descendant..number)
                    .next()
                    .is_none()
        };
        // A block is eliminated from first to last, since its inner nodes do not keep the cliques that their
        // parents need.
        let is_in_order = |&number: &u32| {
            (number..=*this.dissection.block_of(number).end())
                .all(|later| this.dirty.contains(&later))
        };
        if this.omitted != this.unsettled()
            || !this.dirty.iter().all(is_in_order)
            || !in_hand.is_none_or(is_next)
        {
            return Ok(None);
        }
        if has_tables == 0 {
            this.give_up();
            return Ok(Some(this));
        }
        // The saved tables kept to the limit, but making them again in another order may need more for a moment.
        this.limit = u64::MAX;
        this.fill(present, pace).await?;
        this.limit = limit;
        if let Some(number) = in_hand {
            let meter = &mut Meter::default();
            let mut work = this.begin_elimination(number, present, meter)?;
            while !work.is_done() && (work.rows_done as u64) < rows {
                this.eliminate_row(&mut work, present, meter)?;
            }
            this.elimination = Some(work);
        }
        Ok(Some(this))
    }
}
