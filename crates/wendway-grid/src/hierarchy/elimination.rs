//! Working out one node's tables and clique, a row at a time.
//!
//! This is Gaussian elimination with `min` for the sum and `+` for the product. A row starts as the costs from one
//! cell of the front by a single move or through a child's box, and is then lowered by the ways through each pivot.

use alloc::vec::Vec;

use wendway_core::internal::{Fingerprint, Meter};
use wendway_graph::internal::{Allowance, Arc, Refusal, Way, bytes_of};

use super::clique::Cursor;
use super::min_plus::{LANES, Lanes, NEVER, TOO_DEAR, eliminate};
use super::node::Node;
use super::{Hierarchy, Moves};

// Prices, in the ticks of a `Meter`. Reading one `Lanes` costs a tick.
/// Listing one cell of a front, or the moves from it.
const CELL: u64 = 100;
/// Gathering one cost of a row, and storing it afterwards.
const COST: u64 = 3;

/// A node whose rows are being worked out.
#[derive(Clone, Debug)]
pub(super) struct Elimination {
    pub number: u32,
    pub rows_done: usize,
    node: Node,
    row: Vec<Lanes>,
    /// The finished rows of the pivots, each with only its costs to the places after it.
    upper: Vec<Lanes>,
    children: [Cursor; 2],
    clique: Cursor,
    allowance: Allowance,
}

impl Elimination {
    pub fn is_done(&self) -> bool {
        self.rows_done == self.node.front.len()
    }
}

impl Hierarchy {
    /// Lists a node's front, and makes room for its tables. Its children must be up to date.
    pub(super) fn begin_elimination(
        &mut self,
        number: u32,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<Elimination, Refusal> {
        let old = &mut self.nodes[number as usize];
        *old = Arc::new(Node { hash: old.hash, bytes: old.bytes, ..Node::default() });
        let mut allowance = Allowance(self.limit.saturating_sub(self.table_bytes - old.bytes));
        let mut node = self.list_front(number, moves, &mut allowance)?;
        meter.spend(CELL * (1 + node.front.len() as u64));
        let (width, mut children) =
            (node.front.len().div_ceil(LANES), [(); 2].map(|()| Cursor::default()));
        if let Some(numbers) = self.dissection.part(number).children {
            for side in 0..2 {
                let boundary = self.nodes[numbers[side] as usize].boundary();
                // The front is in the same order as the boundary, and has all of it.
                let mut places = node.front.iter().zip(0..);
                let found = boundary.iter().filter_map(|cell| places.find(|it| it.0 == cell));
                let mut child_places = allowance.list(boundary.len())?;
                child_places.extend(found.map(|(_, place): (_, u16)| place));
                debug_assert_eq!(child_places.len(), boundary.len());
                (node.child_places[side], children[side]) =
                    (child_places, Cursor::new(boundary.len(), &mut allowance)?);
                node.tables[side] =
                    allowance.filled(NEVER, node.row_start(node.front.len()) + LANES)?;
            }
        }
        Ok(Elimination {
            number,
            rows_done: 0,
            row: allowance.filled([NEVER; LANES], width)?,
            upper: allowance.list(width * node.pivots)?,
            children,
            clique: Cursor::new(node.boundary().len(), &mut allowance)?,
            node,
            allowance,
        })
    }

    /// A node that has only its front.
    fn list_front(
        &mut self,
        number: u32,
        moves: &dyn Moves,
        allowance: &mut Allowance,
    ) -> Result<Node, Refusal> {
        let (tree, part) = (&self.dissection, self.dissection.part(number));
        let (mut ranks, mut outcome) = (Vec::new(), Ok(()));
        let mut add =
            |cell| outcome = outcome.and_then(|()| allowance.push(&mut ranks, tree.rank(cell)));
        let mut pivots = 0;
        for pivot in tree.cells(number).filter(|&cell| moves.allows(cell)) {
            add(pivot);
            pivots += 1;
            for way in [Way::Out, Way::In] {
                moves.visit(pivot, way, &mut |other, _| {
                    if tree.depth_of(other) < part.depth {
                        add(other);
                    }
                });
            }
        }
        let inherited =
            part.children.iter().flatten().flat_map(|&it| self.nodes[it as usize].boundary());
        inherited.copied().for_each(add);
        outcome?;
        ranks.sort_unstable();
        ranks.dedup();
        u16::try_from(ranks.len() + 1).or(Err(Refusal::TooLarge))?;
        let mut front = allowance.list(ranks.len())?;
        front.extend(ranks.iter().map(|&rank| rank as u32));
        allowance.free(ranks);
        front[..pivots]
            .iter()
            .zip(0..)
            .for_each(|(&cell, place)| self.places[cell as usize] = place);
        Ok(Node { front, pivots, ..Node::default() })
    }

    /// Works out the next row.
    pub(super) fn eliminate_row(
        &self,
        work: &mut Elimination,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        self.gather_row(work, moves)?;
        let Elimination { rows_done, node, row, upper, clique, allowance, .. } = work;
        let (place, count) = (*rows_done, node.front.len());
        let before = place.min(node.pivots);
        let lanes = eliminate(row, upper, before).ok_or(Refusal::TooLarge)?;
        meter.spend(CELL + COST * count as u64 + lanes as u64);

        let costs = row.as_flattened_mut();
        if !node.tables[0].is_empty() {
            let start = node.row_start(place);
            node.tables[Way::In as usize][start..][..before].copy_from_slice(&costs[..before]);
            for later in (place + 1..count).take_while(|_| place < node.pivots) {
                let start = node.row_start(later);
                node.tables[Way::Out as usize][start + place] = costs[later];
            }
        }
        if place < node.pivots {
            costs[..=place].fill(NEVER);
            upper.extend_from_slice(row);
        } else {
            clique.write(&costs[node.pivots..count], &mut node.clique, allowance)?;
        }
        *rows_done += 1;
        Ok(())
    }

    /// Fills the row with the costs that need none of the node's pivots.
    fn gather_row(&self, work: &mut Elimination, moves: &dyn Moves) -> Result<(), Refusal> {
        let Elimination {
            number, rows_done: place, ref node, ref mut row, ref mut children, ..
        } = *work;
        let (costs, mut dearest) = (row.as_flattened_mut(), 0);
        costs.fill(NEVER);
        costs[place] = 0;
        let numbers = self.dissection.part(number).children.into_iter().flatten();
        for ((child, cursor), places) in numbers.zip(children).zip(&node.child_places) {
            if places.get(cursor.rows_read) == Some(&(place as u16)) {
                for (&cost, &to) in
                    cursor.read(&self.nodes[child as usize].clique).iter().zip(places)
                {
                    costs[usize::from(to)] = costs[usize::from(to)].min(cost);
                }
            }
        }
        // A move belongs to the node of whichever end ranks lower.
        let depth = self.dissection.part(number).depth;
        moves.visit(node.front[place], Way::Out, &mut |cell, cost| {
            if (place < node.pivots || self.dissection.depth_of(cell) == depth)
                && let Some(to) = self.place_in(number, node, cell)
            {
                (costs[to], dearest) =
                    (costs[to].min(cost.min(NEVER as u32) as i32), cost.max(dearest));
            }
        });
        if dearest < TOO_DEAR as u32 { Ok(()) } else { Err(Refusal::TooLarge) }
    }

    /// Puts a finished node in the tree, and returns whether its parent must be eliminated again.
    pub(super) fn end_elimination(&mut self, work: Elimination) -> Result<bool, Refusal> {
        let Elimination { number, mut node, upper, mut allowance, .. } = work;
        allowance.free(upper);
        allowance.trim(&mut node.clique)?;
        if node.tables[0] == node.tables[1] {
            node.tables[1] = Vec::new();
        }
        let children = self.dissection.part(number).children.into_iter().flatten();
        for child in children.filter(|_| self.dissection.is_in_block(number)) {
            let child = Arc::make_mut(&mut self.nodes[child as usize]);
            let bytes = bytes_of(&core::mem::take(&mut child.clique)) as u64;
            (child.bytes, self.table_bytes) = (child.bytes - bytes, self.table_bytes - bytes);
        }
        let ranks = node.boundary().iter().map(|&cell| self.dissection.rank(cell));
        let mut hash = Fingerprint::default();
        for (word, at) in ranks.chain(node.clique.iter().map(|run| run.bits())).zip(0..) {
            hash.toggle(&[at, word]);
        }
        (node.hash, node.bytes) = (hash.0, node.memory_bytes() as u64);
        let old = &mut self.nodes[number as usize];
        self.table_bytes = self.table_bytes - old.bytes + node.bytes;
        Ok(core::mem::replace(old, Arc::new(node)).hash != hash.0)
    }
}
