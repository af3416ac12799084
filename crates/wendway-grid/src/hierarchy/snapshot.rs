//! Saving how far a hierarchy has been mended, and making the same hierarchy again from that.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::iter::successors;

use wendway_core::internal::{Fingerprint, Meter};
use wendway_graph::internal::{Allowance, Arc, Pace, Refusal};

use super::building::LEAF_CELLS;
use super::node::Node;
use super::{Hierarchy, Moves};

impl Hierarchy {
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
