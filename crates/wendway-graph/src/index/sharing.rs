//! Sharing between threads, on the processors that can have any.

/// Processors that lack atomic instructions have no threads to share with either.
#[cfg(not(target_has_atomic = "ptr"))]
pub use alloc::rc::Rc as Arc;
#[cfg(target_has_atomic = "ptr")]
pub use alloc::sync::Arc;
#[cfg(target_has_atomic = "ptr")]
use core::panic::{RefUnwindSafe, UnwindSafe};

/// The auto traits that a type keeps although it holds trait objects.
#[cfg(target_has_atomic = "ptr")]
pub trait Shareable: Send + Sync + UnwindSafe + RefUnwindSafe {}

#[cfg(target_has_atomic = "ptr")]
impl<T: Send + Sync + UnwindSafe + RefUnwindSafe> Shareable for T {}

/// Every type, since this processor has no threads.
#[cfg(not(target_has_atomic = "ptr"))]
pub trait Shareable {}

#[cfg(not(target_has_atomic = "ptr"))]
impl<T> Shareable for T {}
