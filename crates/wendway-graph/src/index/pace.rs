//! Building an index a slice at a time.
//!
//! A build is an `async` function only so that the compiler keeps its place between slices. It waits for nothing, and
//! needs no executor: each poll does one slice of work.

use alloc::vec::Vec;
use core::pin::{Pin, pin};
use core::sync::atomic::{AtomicU32, Ordering};
use core::task::{Context, Poll, Waker};

use super::{Allowance, Refusal, portable_size};

/// The work of one slice, in units of a budget.
pub const SLICE_UNITS: u32 = 1000;
/// The same in ticks, which take about a nanosecond each.
const SLICE_TICKS: u64 = 50 * SLICE_UNITS as u64;
/// How many values of a long list are written between pauses.
const PIECE: usize = 4096;

/// The fraction of a build that is done, which the build writes and its owner reads.
#[derive(Debug, Default)]
pub struct Gauge(AtomicU32);

impl Gauge {
    /// From 0 to 1. It never falls.
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// Counts the work of one part of a build, and pauses the build after each slice.
#[derive(Debug)]
pub struct Pace<'a> {
    gauge: &'a Gauge,
    /// The fractions of the whole build at which this part begins and ends.
    span: [f32; 2],
    /// The work since the last pause.
    ticks: u64,
}

impl<'a> Pace<'a> {
    /// The pace of a whole build.
    pub fn new(gauge: &'a Gauge) -> Self {
        Self { gauge, span: [0.0, 1.0], ticks: 0 }
    }

    /// The pace of the work between two fractions of this part.
    pub fn part(&self, from: f32, to: f32) -> Self {
        Self { span: [from, to].map(|done| self.of_whole(done)), ..*self }
    }

    /// Notes what fraction of this part is done.
    pub fn report(&self, done: f32) {
        self.gauge.0.store(self.of_whole(done).max(self.gauge.get()).to_bits(), Ordering::Relaxed);
    }

    /// Counts work that has been done, and pauses once for each slice that it completes.
    #[inline]
    pub fn spend(&mut self, ticks: u64) -> impl Future<Output = ()> + use<> {
        let mut pauses = 0;
        self.ticks += ticks;
        if self.ticks >= SLICE_TICKS {
            (pauses, self.ticks) = (self.ticks / SLICE_TICKS, self.ticks % SLICE_TICKS);
        }
        core::future::poll_fn(move |_| match pauses.checked_sub(1) {
            Some(left) => {
                pauses = left;
                Poll::Pending
            }
            None => Poll::Ready(()),
        })
    }

    /// Like [`Allowance::filled`], for a list so long that writing it takes several slices.
    pub async fn filled<T: Clone>(
        &mut self,
        allowance: &mut Allowance,
        value: T,
        length: usize,
    ) -> Result<Vec<T>, Refusal> {
        let mut values = allowance.list(length)?;
        while values.len() < length {
            let count = PIECE.min(length - values.len());
            values.resize(values.len() + count, value.clone());
            self.spend((count * portable_size::<T>()) as u64).await;
        }
        Ok(values)
    }

    /// Like [`Allowance::trim`], for a long list.
    pub async fn trim<T: Copy>(
        &mut self,
        allowance: &mut Allowance,
        values: &mut Vec<T>,
    ) -> Result<(), Refusal> {
        let mut exact = allowance.list(values.len())?;
        for piece in values.chunks(PIECE) {
            exact.extend_from_slice(piece);
            self.spend(size_of_val(piece) as u64).await;
        }
        allowance.free(core::mem::replace(values, exact));
        Ok(())
    }

    fn of_whole(&self, done: f32) -> f32 {
        let [from, to] = self.span;
        (from + (to - from) * done).min(to)
    }
}

/// Does one slice of a build, and returns the build's result if that was the last.
pub fn run_slice<T>(build: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match build.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs a whole build, and tells `progress` of each rise in the fraction that is done.
pub fn run_whole<T>(progress: &mut dyn FnMut(f32), build: impl AsyncFnOnce(Pace<'_>) -> T) -> T {
    let (gauge, mut reported) = (Gauge::default(), 0.0);
    let mut build = pin!(build(Pace::new(&gauge)));
    loop {
        let result = run_slice(build.as_mut());
        if gauge.get() > reported {
            reported = gauge.get();
            progress(reported);
        }
        if let Some(result) = result {
            return result;
        }
    }
}
