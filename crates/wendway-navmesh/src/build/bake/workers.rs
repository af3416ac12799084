//! Baking a level's tiles, on one thread or several.

use alloc::vec::Vec;

use super::level::Level;
use super::tile::{Tile, bake_tile};
use crate::MeshError;

/// The tiles in order. `progress` is told, on the caller's thread, how many are done, and returns whether to go on.
#[cfg(not(feature = "std"))]
pub(super) fn bake_tiles(
    level: &Level<'_>,
    _threads: u32,
    progress: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<Tile>, MeshError> {
    let bake = |number| {
        bake_tile(level, number)
            .and_then(|tile| progress(number + 1).then_some(tile).ok_or(MeshError::Cancelled))
    };
    (0..level.tile_count()).map(bake).collect()
}

/// The tiles in order. `progress` is told, on the caller's thread, how many are done, and returns whether to go on.
#[cfg(feature = "std")]
pub(super) fn bake_tiles(
    level: &Level<'_>,
    threads: u32,
    progress: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<Tile>, MeshError> {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::thread;

    let (count, next, done) = (level.tile_count(), AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |report: &mut dyn FnMut(usize) -> bool| {
        let numbers = core::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&number| number < count);
        let bake = |number| {
            let tile = bake_tile(level, number)?;
            report(done.fetch_add(1, Relaxed) + 1)
                .then_some((number, tile))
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
    let mut tiles = thread::scope(|scope| {
        // The caller's thread does the work of any that cannot be started.
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| true)).ok();
        let helpers: Vec<_> = (1..wanted.min(count)).map_while(start).collect();
        let mut tiles = work(progress)?;
        for helper in helpers {
            tiles.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok::<_, MeshError>(tiles)
    })?;
    tiles.sort_unstable_by_key(|tile| tile.0);
    Ok(tiles.into_iter().map(|tile| tile.1).collect())
}
