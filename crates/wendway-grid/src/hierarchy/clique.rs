//! The costs between all pairs of a node's boundary cells, compressed.
//!
//! The paths from two neighbouring cells soon merge, so the difference between their rows is the same over long
//! stretches. Each row is kept as the runs of that difference.

use alloc::vec::Vec;

use wendway_graph::internal::{Allowance, Refusal};

/// Some costs in a row that all differ by one amount from those in the row before.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(super) struct Run {
    change: i32,
    length: u16,
}

impl Run {
    pub fn bits(self) -> u64 {
        u64::from(self.change.cast_unsigned()) << 16 | u64::from(self.length)
    }
}

/// How far a clique has been read or written.
#[derive(Clone, Debug, Default)]
pub(super) struct Cursor {
    /// The last row, or zeros before the first.
    costs: Vec<i32>,
    runs_read: usize,
    pub rows_read: usize,
}

impl Cursor {
    pub fn new(width: usize, allowance: &mut Allowance) -> Result<Self, Refusal> {
        Ok(Self { costs: allowance.filled(0, width)?, ..Self::default() })
    }

    /// The next row of a clique.
    pub fn read(&mut self, clique: &[Run]) -> &[i32] {
        let mut rest = &mut self.costs[..];
        while !rest.is_empty() {
            let Run { change, length } = clique[self.runs_read];
            let (run, after) = rest.split_at_mut(length.into());
            run.iter_mut().for_each(|cost| *cost += change);
            (rest, self.runs_read) = (after, self.runs_read + 1);
        }
        self.rows_read += 1;
        &self.costs
    }

    /// Adds a row to a clique.
    pub fn write(
        &mut self,
        row: &[i32],
        clique: &mut Vec<Run>,
        allowance: &mut Allowance,
    ) -> Result<(), Refusal> {
        self.costs.iter_mut().zip(row).for_each(|(cost, new)| *cost = new - *cost);
        for run in self.costs.chunk_by(|a, b| a == b) {
            allowance.push(clique, Run { change: run[0], length: run.len() as u16 })?;
        }
        self.costs.copy_from_slice(row);
        Ok(())
    }
}
