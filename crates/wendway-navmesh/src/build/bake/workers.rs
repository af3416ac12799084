//! Baking a level's squares, on one thread or several.

use alloc::vec::Vec;

use super::level::Level;
use super::square::{Square, bake_square};
use crate::MeshError;

/// The squares in order. `progress` is told, on the caller's thread, how many are done, and returns whether to go on.
pub(super) fn bake_squares(
    level: &Level<'_>,
    threads: u32,
    progress: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<Square>, MeshError> {
    match threads {
        #[cfg(feature = "std")]
        0 | 2.. => bake_on_threads(level, threads, progress),
        _ => {
            let bake = |number| {
                let square = bake_square(level, number)?;
                progress(number + 1).then_some(square).ok_or(MeshError::Cancelled)
            };
            (0..level.square_count()).map(bake).collect()
        }
    }
}

#[cfg(feature = "std")]
fn bake_on_threads(
    level: &Level<'_>,
    threads: u32,
    progress: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<Square>, MeshError> {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::thread;

    let (count, next, done) = (level.square_count(), AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |report: &mut dyn FnMut(usize) -> bool| {
        let numbers = core::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&number| number < count);
        let bake = |number| {
            let square = bake_square(level, number)?;
            report(done.fetch_add(1, Relaxed) + 1)
                .then_some((number, square))
                .ok_or(MeshError::Cancelled)
        };
        // After an error, the other threads find no more to do.
        numbers.map(bake).collect::<Result<Vec<_>, _>>().inspect_err(|_| next.store(count, Relaxed))
    };
    let wanted = if threads == 0 {
        thread::available_parallelism().map_or(1, usize::from)
    } else {
        threads as usize
    };
    let mut squares = thread::scope(|scope| {
        // The caller's thread does the work of any that cannot be started.
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| true)).ok();
        let helpers: Vec<_> = (1..wanted.min(count)).map_while(start).collect();
        let mut squares = work(progress)?;
        for helper in helpers {
            squares.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok::<_, MeshError>(squares)
    })?;
    squares.sort_unstable_by_key(|square| square.0);
    Ok(squares.into_iter().map(|square| square.1).collect())
}
