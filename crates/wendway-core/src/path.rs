//! Reading a path out of a store.

use crate::slot::Slot;
use crate::store::{Readable, Visit};
use crate::{Graph, SearchError};

/// The nodes from `end` back to the start.
#[inline]
pub fn trace<'a, G: Graph + ?Sized>(
    graph: &'a G,
    store: &'a impl Readable<G>,
    end: Slot,
) -> impl Iterator<Item = Visit<G::Node, G::Cost>> + 'a {
    let mut next = Some(end);
    core::iter::from_fn(move || {
        let slot = next?;
        let visit = store.visit(graph, slot)?;
        next = Some(visit.arrival.parent).filter(|&parent| parent != slot);
        Some(visit)
    })
}

/// Takes a path's nodes from its end to its start, and writes them into `buffer` from start to end,
/// in one pass.
///
/// The buffer is filled as a ring, so that one too small for the path is left holding the path's
/// start.
#[inline]
pub fn write_reversed<N>(
    path: impl Iterator<Item = N>,
    buffer: &mut [N],
) -> Result<&mut [N], SearchError> {
    let (mut needed, mut next) = (0, 0);
    path.for_each(|node| {
        if next == buffer.len() {
            next = 0;
        }
        if let Some(place) = buffer.get_mut(next) {
            *place = node;
            next += 1;
        }
        needed += 1;
    });
    let too_small = SearchError::BufferTooSmall { needed };
    let (newest, oldest) = buffer.split_at_mut_checked(next).ok_or(too_small)?;
    reverse(newest);
    if needed == newest.len() {
        return Ok(newest);
    }
    reverse(oldest);
    Err(too_small)
}

/// Reverses a slice. The standard `<[N]>::reverse` links panic code when optimised for size.
#[inline]
fn reverse<N>(mut nodes: &mut [N]) {
    while let [first, rest @ .., last] = nodes {
        core::mem::swap(first, last);
        nodes = rest;
    }
}
