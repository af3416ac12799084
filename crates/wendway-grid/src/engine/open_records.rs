//! The records of a search's open list, which can grow without copying many.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::BucketRecord;
use wendway_core::internal::RingRecords;

use crate::GridError;
use crate::memory::{filled, push, reserve};

type Record = BucketRecord<u32>;

/// The fewest records that are added at once.
const LEAST_GROWTH: usize = 256;
/// The most records that are added, or copied, at once.
const BLOCK: usize = 1 << 16;

/// One array, which doubles until it holds a [`BLOCK`], followed by any number of separate blocks.
/// Few searches have enough open cells to need those.
#[derive(Clone, Debug)]
pub(crate) struct OpenRecords {
    first: Vec<Record>,
    blocks: Vec<Box<[Record]>>,
    /// Whether an allocation has failed.
    pub has_failed: bool,
}

impl OpenRecords {
    pub fn new(count: usize) -> Result<Self, GridError> {
        let first = filled(Record::EMPTY, count)?.into_vec();
        Ok(Self { first, blocks: Vec::new(), has_failed: false })
    }

    fn try_grow(&mut self) -> Result<(), GridError> {
        let count = self.first.len();
        if count >= BLOCK {
            return push(&mut self.blocks, filled(Record::EMPTY, BLOCK)?);
        }
        let more = count.max(LEAST_GROWTH);
        reserve(&mut self.first, more).map(|()| self.first.resize(count + more, Record::EMPTY))
    }
}

/// The record that comes `index` places after the start of the first block.
#[cold]
#[inline(never)]
fn in_blocks(blocks: &mut [Box<[Record]>], index: usize) -> Option<&mut Record> {
    blocks.get_mut(index / BLOCK)?.get_mut(index % BLOCK)
}

impl RingRecords<u32> for OpenRecords {
    #[inline(always)]
    fn get(&mut self, index: usize) -> Option<&mut Record> {
        let count = self.first.len();
        if index < count {
            self.first.get_mut(index)
        } else if self.blocks.is_empty() {
            None
        } else {
            in_blocks(&mut self.blocks, index - count)
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Option<()> {
        self.has_failed = self.has_failed || self.try_grow().is_err();
        (!self.has_failed).then_some(())
    }
}
