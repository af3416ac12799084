//! Many queries at once.

use alloc::vec::Vec;

use crate::error::no_memory;
use crate::{MapId, Navigator, Path, PathOptions, Point, Result, Searcher};

impl Navigator {
    /// Runs [`find_path`](Self::find_path) for each pair of positions, and returns the answers in
    /// order. With the `rayon` feature the queries are shared among the threads of the current
    /// pool, and the answers are the same.
    pub fn find_paths(
        &mut self,
        map: MapId,
        queries: &[(Point, Point)],
        options: &PathOptions,
    ) -> Result<Vec<Result<Path>>> {
        let map = &self.world.maps.get(map)?.map;
        map.check_options(options)?;
        let mut answers = Vec::new();
        answers.try_reserve_exact(queries.len()).map_err(no_memory)?;
        answers.resize(queries.len(), None);
        share(
            &mut self.workers,
            queries.iter().zip(&mut answers),
            |searcher, (&(from, to), answer)| {
                *answer = Some(searcher.find_path(map, from, to, options))
            },
        );
        Ok(answers.into_iter().flatten().collect())
    }
}

/// Runs `work` on every task. Each thread takes only a few tasks at a time, since their lengths
/// vary widely.
#[cfg(feature = "rayon")]
fn share<T: Send>(
    workers: &mut Vec<Searcher>,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut Searcher, T) + Sync,
) {
    use rayon::prelude::*;

    let (tasks, threads) = (std::sync::Mutex::new(tasks), rayon::current_num_threads());
    let take = || tasks.lock().map(|mut tasks| [(); 4].map(|()| tasks.next())).ok();
    workers.resize_with(threads, Searcher::default);
    workers.par_iter_mut().for_each(|searcher| {
        while let Some(some @ [Some(_), ..]) = take() {
            some.into_iter().flatten().for_each(|task| work(searcher, task));
        }
    });
}

#[cfg(not(feature = "rayon"))]
fn share<T>(
    workers: &mut Vec<Searcher>,
    tasks: impl Iterator<Item = T>,
    work: impl Fn(&mut Searcher, T),
) {
    workers.resize_with(1, Searcher::default);
    tasks.for_each(|task| work(&mut workers[0], task));
}
