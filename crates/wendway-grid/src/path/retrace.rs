//! Turns a search's chain of nodes into every cell of the path, or into its turning points.
//!
//! Every iterator here runs from the end of the path to the start.

use crate::cell::offset;
use crate::map::heights::rounding;
use crate::map::mover::Mover;
use crate::path::Node;
use crate::vector::zip;
use crate::{Grid, GridCell, Shape};

/// A straight part of a path: one step, repeated, that leads back from the node `end`.
struct Run<C> {
    end: Node<C>,
    /// The offset of one step towards the start of the path.
    back: [i32; 3],
    /// How many times the step repeats. The last run, which holds only the path's start, has 0.
    steps: i32,
}

impl<C: GridCell> Run<C> {
    #[inline(always)]
    fn cell(&self, steps: i32) -> C {
        self.end.cell.shifted(self.back.map(|part| part * steps))
    }
}

/// Splits each edge between two nodes into straight runs. An edge of jump point search may have two.
#[inline]
fn runs<S: Shape>(
    grid: &Grid<S>,
    mut nodes: impl Iterator<Item = Node<S::Cell>>,
) -> impl Iterator<Item = Run<S::Cell>> {
    let (mut next, mut parent) = (nodes.next(), nodes.next());
    core::iter::from_fn(move || {
        let end = next.take()?;
        let Some(to) = parent else { return Some(Run { end, back: [0; 3], steps: 0 }) };
        let (back, steps) = if end.by_link {
            (offset(end.cell, to.cell), 1)
        } else {
            grid.shape.way_back(end.cell, to.cell)
        };
        debug_assert!(steps > 0, "consecutive nodes must be different cells");
        let run = Run { end, back, steps };
        let cell = run.cell(steps);
        next = if cell == to.cell {
            core::mem::replace(&mut parent, nodes.next())
        } else {
            Some(Node { cell, by_link: false })
        };
        Some(run)
    })
}

/// Every cell of the path, including the cells that jumps passed over.
#[inline]
pub(crate) fn cells<S: Shape>(
    grid: &Grid<S>,
    nodes: impl Iterator<Item = Node<S::Cell>>,
) -> impl Iterator<Item = Node<S::Cell>> {
    runs(grid, nodes).flat_map(|run| {
        (0..run.steps.max(1)).map(move |steps| Node { cell: run.cell(steps), ..run.end })
    })
}

/// The ends of the path and of its links, and the cells where the path turns or its slope changes.
#[inline]
pub(crate) fn waypoints<S: Shape>(
    grid: &Grid<S>,
    mover: impl Mover,
    nodes: impl Iterator<Item = Node<S::Cell>>,
) -> impl Iterator<Item = Node<S::Cell>> {
    let mut last: Option<([i32; 3], f32)> = None;
    runs(grid, nodes).filter_map(move |run| {
        let (cell, before) = (run.end.cell, run.cell(1));
        let [high, low] = if grid.heights.is_used() {
            [cell, before].map(|cell| grid.ground(mover, cell))
        } else {
            [0.0; 2]
        };
        let heading = zip(grid.shape.axes(cell), grid.shape.axes(before), i32::wrapping_sub);
        let goes_on = |(last_heading, rise): ([i32; 3], f32)| {
            last_heading == heading
                && (high - low - rise).abs()
                    <= 2.0 * rounding(high, low) + 2.0 * rounding(rise, rise)
        };
        let is_straight = !run.end.by_link && last.is_some_and(goes_on);
        last = (!run.end.by_link).then_some((heading, high - low));
        (!is_straight).then_some(run.end)
    })
}
