//! The number by which a store and an open list refer to the same node.

/// A store's number for a node that has been reached. It is valid for one search. Open lists hold
/// slots rather than nodes, so they do not depend on the type of a node.
pub type Slot = u32;
