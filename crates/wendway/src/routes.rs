//! One pool for the stops of every route, so that a new route reuses the memory of old ones.

use alloc::vec::Vec;

use crate::error::no_memory;
use crate::ground::Stop;
use crate::{Map, PathOptions, Result};

const BLOCK: usize = 8;
/// A route with more stops than this is *long*. An update handles such a route only a piece at a time.
pub(crate) const LONG_STOPS: usize = 1024;

/// How many stops the buffers in which a route is built have room for at first, on a map of this many
/// nodes.
pub(crate) fn usual_stops(nodes: usize) -> usize {
    (nodes + 2).min(256)
}

/// A list of stops, stored as a chain of blocks in [`Routes`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// The index of the route's first stop in the pool.
    first: u32,
    len: u32,
    /// A copy of the route's first stop, so that most ticks never touch the pool.
    head: Stop,
}

impl Route {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn first(&self) -> Option<Stop> {
        (!self.is_empty()).then_some(self.head)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    stops: Vec<Stop>,
    /// For each block, the next block in the same route or in the free list.
    next: Vec<u32>,
    free: Option<u32>,
}

impl Routes {
    /// Like [`Map::carry_stops`], for a route in the pool, which is left empty on failure. `draft` is scratch
    /// memory.
    pub fn carry(
        &mut self,
        map: &Map,
        options: &PathOptions,
        route: &mut Route,
        draft: &mut Vec<Stop>,
    ) -> bool {
        self.copy(route, draft);
        self.clear(route);
        map.carry_stops(options, draft) && self.prepend(route, draft).is_ok()
    }

    /// Replaces a route's stops. On an error the route is left empty.
    pub fn replace(&mut self, route: &mut Route, stops: &[Stop]) -> Result<()> {
        self.clear(route);
        self.prepend(route, stops)
    }

    /// Puts stops in front of a route. On an error the route is left empty.
    pub fn prepend(&mut self, route: &mut Route, mut stops: &[Stop]) -> Result<()> {
        while !stops.is_empty() {
            let mut end = route.first as usize;
            if route.is_empty() || end.is_multiple_of(BLOCK) {
                let block = self.take_block().inspect_err(|_| self.clear(route))?;
                self.next[block] = route.first / BLOCK as u32;
                end = (block + 1) * BLOCK;
            }
            let chunk;
            (stops, chunk) = stops.split_at(stops.len().saturating_sub((end - 1) % BLOCK + 1));
            let first = end - chunk.len();
            self.stops[first..end].copy_from_slice(chunk);
            *route =
                Route { first: first as u32, len: route.len + chunk.len() as u32, head: chunk[0] };
        }
        Ok(())
    }

    /// Puts stops at the end of a route. On an error the route is left empty.
    pub fn append(&mut self, route: &mut Route, stops: &[Stop]) -> Result<()> {
        if route.is_empty() {
            return self.prepend(route, stops);
        }
        let mut last = self.place(route, route.len() - 1);
        for &stop in stops {
            if last as usize % BLOCK == BLOCK - 1 {
                let block = self.take_block().inspect_err(|_| self.clear(route))?;
                self.next[last as usize / BLOCK] = block as u32;
            }
            (last, route.len) = (self.after(last), route.len + 1);
            self.stops[last as usize] = stop;
        }
        Ok(())
    }

    pub fn clear(&mut self, route: &mut Route) {
        self.truncate(route, 0);
    }

    /// Keeps only a route's first `count` stops. The route must have that many.
    pub fn truncate(&mut self, route: &mut Route, count: usize) {
        let blocks = |stops: usize| {
            if stops == 0 { 0 } else { (route.first as usize % BLOCK + stops).div_ceil(BLOCK) }
        };
        let (kept, mut block) = (blocks(count), route.first / BLOCK as u32);
        for number in 0..blocks(route.len()) {
            let next = self.next[block as usize];
            if number >= kept {
                self.release(block);
            }
            block = next;
        }
        route.len = count as u32;
    }

    /// Removes a route's first stop. The route must not be empty.
    #[inline]
    pub fn pop(&mut self, route: &mut Route) {
        let block = route.first / BLOCK as u32;
        (route.first, route.len) = (self.after(route.first), route.len - 1);
        if !route.is_empty() {
            route.head = self.stops[route.first as usize];
        }
        if route.is_empty() || route.first / BLOCK as u32 != block {
            self.release(block);
        }
    }

    #[inline]
    pub fn iter(&self, route: &Route) -> impl Iterator<Item = Stop> + use<'_> {
        self.iter_from(route, 0)
    }

    /// A route's stops, without the first `skipped`.
    #[inline]
    pub fn iter_from(&self, route: &Route, skipped: usize) -> impl Iterator<Item = Stop> + use<'_> {
        let count = route.len().saturating_sub(skipped);
        let first = (count > 0).then(|| self.place(route, skipped));
        let indices = core::iter::successors(first, |&at| Some(self.after(at)));
        indices.take(count).map(|at| self.stops[at as usize])
    }

    /// One of a route's stops, if it has that many.
    #[inline]
    pub fn get(&self, route: &Route, number: usize) -> Option<Stop> {
        if number == 0 { route.first() } else { self.iter_from(route, number).next() }
    }

    /// Puts a route's stops in `stops`, in place of what was there.
    pub fn copy(&self, route: &Route, stops: &mut Vec<Stop>) {
        stops.clear();
        stops.extend(self.iter(route));
    }

    /// The index in the pool of one of a route's stops. Whole blocks are skipped at a time.
    #[inline]
    fn place(&self, route: &Route, number: usize) -> u32 {
        let (first, offset) = (route.first as usize / BLOCK, route.first as usize % BLOCK + number);
        let block = (0..offset / BLOCK).fold(first, |block, _| self.next[block] as usize);
        (block * BLOCK + offset % BLOCK) as u32
    }

    #[inline]
    fn after(&self, at: u32) -> u32 {
        let is_last = at as usize % BLOCK == BLOCK - 1;
        if is_last { self.next[at as usize / BLOCK] * BLOCK as u32 } else { at + 1 }
    }

    #[inline]
    fn release(&mut self, block: u32) {
        // The last free block leads to itself.
        self.next[block as usize] = self.free.replace(block).unwrap_or(block);
    }

    fn take_block(&mut self) -> Result<usize> {
        if let Some(block) = self.free {
            self.free = Some(self.next[block as usize]).filter(|&next| next != block);
            return Ok(block as usize);
        }
        // If a `u32` could not index another block, force an error by asking for an impossible
        // size.
        let more = if self.stops.len() < u32::MAX as usize - BLOCK { BLOCK } else { usize::MAX };
        self.stops.try_reserve(more).and(self.next.try_reserve(1)).map_err(no_memory)?;
        self.stops.extend([Stop::default(); BLOCK]);
        self.next.push(0);
        Ok(self.next.len() - 1)
    }
}
