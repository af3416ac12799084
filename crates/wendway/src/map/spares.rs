//! Copies of a map that are kept so that an edit need not make one.
//!
//! A map may be shared with a clone of the navigator, with another thread, or with a search that began
//! before the edit. An edit then needs a copy of its own, and copying a large map takes many frames' worth
//! of time. So a copy that has been left to others is kept too, along with the edits that it has missed.
//! Once the others let go of that copy, those edits bring it up to date, ready for the next time.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;

use wendway_graph::internal::Arc;

use crate::content::Shareable;
use crate::{Map, Result};

/// The most old copies that are kept track of, to be reused once they are no longer shared. A game that keeps
/// more snapshots than this pays for copying.
const MOST_COPIES: usize = 32;
/// Editing a node takes about as long as copying this many.
const EDIT_COST: usize = 64;

/// An edit that can be made again on another copy of the map.
pub(super) trait Replay: Fn(&mut Map) + Shareable {}

impl<T: Fn(&mut Map) + Shareable> Replay for T {}

/// Spares are never part of a navigator's state, so a clone has none.
#[derive(Default)]
pub(super) struct Spares {
    /// Oldest first. Each has the number of edits that it has missed, which are the last in `log`.
    copies: Vec<(Arc<Map>, usize)>,
    /// Each edit, with the number of nodes that it covers.
    log: VecDeque<(Box<dyn Replay>, usize)>,
    /// The nodes that all the edits in `log` cover.
    logged_nodes: usize,
}

impl Spares {
    /// Makes sure that there is a copy to fall back on.
    pub fn reserve(&mut self, current: &Map) -> Result<()> {
        if self.copies.is_empty() {
            self.copies.push((Arc::new(current.try_clone()?), 0));
        }
        Ok(())
    }

    /// Gives access to `current`, after swapping it for a copy if it is shared.
    pub fn unshare<'a>(&mut self, current: &'a mut Arc<Map>) -> Result<&'a mut Map> {
        if Arc::get_mut(current).is_none() {
            let ready = self.catch_up().map(|at| self.copies.remove(at).0);
            let copy =
                match ready.filter(|copy| copy.content.revision() == current.content.revision()) {
                    Some(mut copy) => {
                        Arc::get_mut(&mut copy)
                            .into_iter()
                            .for_each(|it| it.content.adopt_caches(&*current.content));
                        copy
                    }
                    // There was no spare, or memory ran out while one was brought up to date.
                    None => Arc::new(current.try_clone()?),
                };
            self.copies.push((core::mem::replace(current, copy), 0));
        }
        Ok(Arc::get_mut(current).expect("the map was made unique just above"))
    }

    /// Records an edit of `nodes` nodes, which has been made to the current map.
    pub fn record(&mut self, edit: Box<dyn Replay>, nodes: usize, current: &Map) {
        self.log.push_back((edit, nodes));
        self.logged_nodes += nodes;
        self.copies.iter_mut().for_each(|copy| copy.1 += 1);
        self.catch_up();
        let most_nodes = EDIT_COST + current.content.node_count() / EDIT_COST;
        self.trim_log();
        while self.logged_nodes > most_nodes || self.copies.len() > MOST_COPIES {
            self.copies.remove(0);
            self.trim_log();
        }
    }

    /// Frees all but the newest of the copies that are no longer shared, and returns that copy's place.
    pub fn free_surplus(&mut self) -> Option<usize> {
        let mut kept = None;
        for at in (0..self.copies.len()).rev() {
            if Arc::get_mut(&mut self.copies[at].0).is_some() {
                kept = Some(kept.map_or(at, |kept: usize| {
                    self.copies.remove(at);
                    kept - 1
                }));
            }
        }
        kept
    }

    /// Brings a copy that is no longer shared up to date, and returns its place.
    fn catch_up(&mut self) -> Option<usize> {
        let at = self.free_surplus()?;
        let (copy, missed) = &mut self.copies[at];
        let map = Arc::get_mut(copy)?;
        self.log.range(self.log.len() - core::mem::take(missed)..).for_each(|edit| edit.0(map));
        Some(at)
    }

    /// Forgets the edits that no copy has missed.
    fn trim_log(&mut self) {
        let needed = self.copies.iter().map(|copy| copy.1).max().unwrap_or(0);
        while self.log.len() > needed {
            self.logged_nodes -= self.log.pop_front().map_or(0, |edit| edit.1);
        }
    }
}

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Spares {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Spares").field("copies", &self.copies.len()).finish_non_exhaustive()
    }
}
