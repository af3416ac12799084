//! Bringing a hierarchy up to date after edits.

use alloc::vec::Vec;

use wendway_core::internal::Meter;
use wendway_graph::internal::{Refusal, Way, run_whole};

use super::{Hierarchy, Moves, Rectangle};

impl Hierarchy {
    /// Notes that the moves from and into the cells of `area` may have changed.
    pub fn note_edit(&mut self, area: Rectangle, moves: &dyn Moves) {
        let (tree, mut edited) = (&self.dissection, Vec::new());
        tree.visit_parts(tree.len() - 1, area, &mut |number| edited.push(number));
        for cell in area.cells(moves.size()[0]).filter(|_| moves.has_links()) {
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
}
