//! Flow fields, which follow their map's edits.
//!
//! A field's answers depend only on its goals, its options and the map as it is, however much of the
//! mending has been done. So the costs are no part of a navigator's state.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_graph::internal::Arc;

use crate::content::{Flow, new_flow};
use crate::{Map, MapId, Node, PathOptions, Result};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub map: MapId,
    goals: Vec<Node>,
    options: PathOptions,
    /// Shared with clones until it must change. It is `None` after an error, which the next read meets
    /// again or gets past.
    #[serde(skip)]
    flow: Option<Arc<dyn Flow>>,
}

impl Field {
    pub fn new(map: MapId, goals: Vec<Node>, options: PathOptions) -> Self {
        Self { map, goals, options, flow: None }
    }

    /// The field, mended until it knows the cost of `node`, or with `None` of every cell.
    pub fn read(&mut self, map: &Map, node: Option<Node>) -> Result<&dyn Flow> {
        let flow = self.flow.take().map_or_else(|| self.build(map, false), Ok)?;
        let flow = self.flow.insert(flow);
        if !flow.knows(&*map.content, node)? {
            unshare(flow)?.mend_for(&*map.content, node)?;
        }
        Ok(&**flow)
    }

    /// Mends the field within `budget`, and returns the units used. A field that is shared with a clone is
    /// left until it is read, since copying it could take longer than a budget.
    pub fn mend(&mut self, map: &Map, budget: u32) -> u32 {
        let flow = self.flow.as_mut().and_then(Arc::get_mut);
        flow.and_then(|flow| flow.mend(&*map.content, budget).ok()).unwrap_or(0)
    }

    /// Notes that the cells between two corners have been edited.
    pub fn note_edit(&mut self, corners: [Node; 2]) {
        self.change(&|flow| flow.note_edit(corners));
    }

    /// Notes that the map's own weights have changed.
    pub fn note_weights(&mut self, map: &Map) {
        if self.options.weights.is_none() {
            self.change(&|flow| flow.set_weights(map.weights()));
        }
    }

    /// Starts the field afresh on another map.
    pub fn restart(&mut self, map: &Map) {
        self.flow = None;
        self.flow = self.build(map, true).ok();
    }

    fn build(&self, map: &Map, is_deferred: bool) -> Result<Arc<dyn Flow>> {
        new_flow(&*map.content, map.weights(), &self.goals, &self.options, is_deferred)
    }

    fn change(&mut self, change: &dyn Fn(&mut (dyn Flow + 'static))) {
        self.flow.take_if(|flow| unshare(flow).map(change).is_err());
    }
}

/// Gives access to `flow`, after swapping it for a copy if it is shared.
fn unshare(flow: &mut Arc<dyn Flow>) -> Result<&mut (dyn Flow + 'static)> {
    if Arc::get_mut(flow).is_none() {
        *flow = flow.try_clone()?;
    }
    Ok(Arc::get_mut(flow).expect("the field was made unique just above"))
}
