//! Building an index over many frames, or on another thread.

use alloc::boxed::Box;
use core::fmt;
use core::pin::Pin;

use wendway_graph::internal::{Arc, Gauge, Pace, SLICE_UNITS, run_slice};

use crate::map::LooseIndex;
use crate::{Error, ErrorKind, IndexOptions, Map, Result, SharedMap};

#[cfg(target_has_atomic = "ptr")]
type Build = Pin<Box<dyn Future<Output = Result<LooseIndex>> + Send>>;
#[cfg(not(target_has_atomic = "ptr"))]
type Build = Pin<Box<dyn Future<Output = Result<LooseIndex>>>>;

/// Builds an index while the game goes on. [`step`](Self::step) it a little in each frame, or send it to another thread
/// to [`finish`](Self::finish), and then give it to [`adopt_index`](crate::Navigator::adopt_index). Dropping it cancels
/// the build.
///
/// The index is the same as [`build_index`](crate::Navigator::build_index) gives, and the same budgets finish it at the
/// same step on every platform. A builder is no part of a navigator, so a saved game leaves it out.
///
/// ```
/// use wendway::{IndexBuilder, IndexOptions, Map, Navigator, Rules};
///
/// let mut navigator = Navigator::new();
/// let map = navigator.add_map(Map::square(64, 64, Rules::EIGHT_WAY)?)?;
/// let mut builder = IndexBuilder::new(navigator.share_map(map)?, &IndexOptions::default());
/// while !builder.step(20_000)? {
///     navigator.update(1.0 / 60.0)?;
/// }
/// assert!(navigator.adopt_index(map, &builder)?.has_labels);
/// # Ok::<(), wendway::Error>(())
/// ```
pub struct IndexBuilder {
    map: SharedMap,
    gauge: Arc<Gauge>,
    build: Build,
    /// The result, once the build has ended.
    outcome: Option<Result<LooseIndex>>,
    /// The units of earlier budgets that were too few for a slice of work.
    credit: u64,
}

impl IndexBuilder {
    /// A builder for a map as it is now, which does no work yet.
    pub fn new(map: SharedMap, options: &IndexOptions) -> Self {
        let (gauge, options) = (Arc::<Gauge>::default(), options.clone());
        let (own_map, own_gauge) = (map.clone(), gauge.clone());
        let build =
            Box::pin(async move { own_map.make_index(options, Pace::new(&own_gauge)).await });
        Self { map, gauge, build, outcome: None, credit: 0 }
    }

    /// Does about `budget` units of work, as in [`Settings::budget`](crate::Settings::budget), and returns whether the
    /// index is finished. Options that do not suit the map are an error.
    pub fn step(&mut self, budget: u32) -> Result<bool> {
        self.credit += u64::from(budget);
        while self.outcome.is_none() && self.credit >= SLICE_UNITS.into() {
            self.credit -= u64::from(SLICE_UNITS);
            self.outcome = run_slice(self.build.as_mut());
        }
        match &self.outcome {
            Some(Err(error)) => Err(error.clone()),
            outcome => Ok(outcome.is_some()),
        }
    }

    /// Does all the work that is left.
    pub fn finish(&mut self) -> Result<()> {
        while !self.step(u32::MAX)? {}
        Ok(())
    }

    /// A rough fraction of the work that is done, which rises to 1.
    pub fn progress(&self) -> f32 {
        self.gauge.get()
    }

    /// The finished index, brought up to date with a map that may have been edited since.
    pub(crate) fn index_for(&self, map: &Map) -> Result<LooseIndex> {
        let unfinished = "the index is not finished; step its builder until that returns true";
        let index = self.outcome.clone().ok_or(Error::new(ErrorKind::BadValue, unfinished))??;
        map.catch_up_index(index, &self.map)
    }
}

impl fmt::Debug for IndexBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("IndexBuilder")
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
