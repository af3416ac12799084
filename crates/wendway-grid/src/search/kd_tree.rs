//! A k-d tree, for the distance from any cell to the nearest of a query's targets.

use alloc::vec::Vec;

use crate::memory::reserve;
use crate::{Area, GridCell, GridError, Shape};

/// A k-d tree stored in one list. The middle entry of each subtree's slice is the subtree's root. The
/// root holds the bounding box of the whole slice, and splits the other entries along the box's widest
/// axis.
#[derive(Clone, Debug, Default)]
pub(super) struct KdTree<C>(Vec<(C, Area<C>)>);

impl<C: GridCell> KdTree<C> {
    /// The bytes that [`new`](Self::new) allocates.
    pub const HEAP_BYTES: usize = size_of::<(C, Area<C>)>();

    /// An empty tree, with room for one target.
    pub fn new() -> Self {
        Self(Vec::with_capacity(1))
    }

    pub fn set(&mut self, cells: &[C]) -> Result<(), GridError> {
        self.0.clear();
        reserve(&mut self.0, cells.len())?;
        self.0.extend(cells.iter().map(|&cell| (cell, Area::of(cell))));
        arrange(&mut self.0);
        Ok(())
    }

    /// The squared distance from `cell` to the nearest target, or `most` if `most` is less.
    #[inline]
    pub fn least_separation<S: Shape<Cell = C>>(&self, shape: &S, cell: C, mut most: u64) -> u64 {
        search(&self.0, shape, cell, &mut most);
        most
    }
}

fn widest_axis<C: GridCell>(area: Area<C>) -> usize {
    (0..3).max_by_key(|&axis| area.high().xyz()[axis] - area.low().xyz()[axis]).unwrap_or(0)
}

fn arrange<C: GridCell>(entries: &mut [(C, Area<C>)]) {
    if let Some(area) = Area::around(entries.iter().map(|entry| entry.0)) {
        let (before, middle, after) = entries
            .select_nth_unstable_by_key(entries.len() / 2, |entry| {
                entry.0.xyz()[widest_axis(area)]
            });
        middle.1 = area;
        arrange(before);
        arrange(after);
    }
}

fn search<S: Shape>(
    entries: &[(S::Cell, Area<S::Cell>)],
    shape: &S,
    cell: S::Cell,
    least: &mut u64,
) {
    let (before, [(target, area), after @ ..]) = entries.split_at(entries.len() / 2) else {
        return;
    };
    *least = shape.separation(cell, *target).min(*least);
    // On a hex grid, a box's nearest cell may be up to one step nearer than the cell that clamping
    // gives.
    if entries.len() == 1
        || shape.separation(cell, area.clamp(cell)).isqrt().saturating_sub(1).pow(2) >= *least
    {
        return;
    }
    let axis = widest_axis(*area);
    for half in
        if cell.xyz()[axis] < target.xyz()[axis] { [before, after] } else { [after, before] }
    {
        search(half, shape, cell, least);
    }
}
