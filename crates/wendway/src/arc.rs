//! The reference count by which clones and searches share a map.

/// Processors that lack atomic instructions have no threads to share with either.
#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Arc;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc;
