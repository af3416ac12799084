//! Making a map on another thread.

use std::ops::ControlFlow;
use std::sync::{Arc, Weak};

use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};

/// Work that is under way in the background. Dropping it cancels the work.
#[derive(Debug)]
pub(crate) struct Job<T> {
    task: Task<T>,
    /// The work goes on for as long as this exists.
    _keep_alive: Arc<()>,
}

/// Tells a job's work whether its result is still wanted.
pub(crate) struct Cancellation(Weak<()>);

impl Cancellation {
    /// What a bake's progress callback is to return.
    #[cfg_attr(not(feature = "bake"), expect(dead_code))]
    pub fn check(&self) -> ControlFlow<()> {
        if self.0.strong_count() > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(Cancellation) -> T + Send + 'static) -> Self {
        let keep_alive = Arc::new(());
        let cancellation = Cancellation(Arc::downgrade(&keep_alive));
        let task =
            AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(async { work(cancellation) });
        Self { task, _keep_alive: keep_alive }
    }

    /// Empties a slot whose job has ended, and returns the job's result.
    pub fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let result = check_ready(&mut slot.as_mut()?.task)?;
        *slot = None;
        Some(result)
    }
}
