//! Runs the trials, and prints their transcript and then a line of `figures`.

#![no_std]
#![no_main]

use core::fmt::{self, Write};

use harness::meter::{self, measure};
use wendway_core::{Cell, CompactSearch, SearchError, Status};
use wendway_trials::{Grid, TrialSearch};

static TRIALS: &[u8] =
    include_bytes!(env!("WENDWAY_TRIALS", "build this with `cargo xtask firmware`"));
static mut SEARCH: TrialSearch = CompactSearch::fixed();

/// A budget that a game might give each frame.
const FRAME_BUDGET: u32 = 32;

#[derive(Default)]
struct Figures {
    expansions: u64,
    instructions: u64,
    worst_unit: u32,
    worst_frame: u32,
    worst_start: u32,
    stack_bytes: usize,
    peak_open: u32,
}

impl Figures {
    /// Runs a call, and returns its result and its instructions.
    fn metered<T>(
        &mut self,
        mut call: impl FnMut() -> Result<T, SearchError>,
    ) -> Result<(T, u32), SearchError> {
        let mut result = Err(SearchError::NotStarted);
        let reading = measure(&mut || result = call());
        self.stack_bytes = self.stack_bytes.max(reading.stack_bytes);
        Ok((result?, reading.instructions))
    }

    /// Runs the query a unit at a time for the worst case, and then a frame at a time for the mean.
    fn solve(
        &mut self,
        search: &mut TrialSearch,
        grid: &Grid<'_>,
        from: Cell,
        to: Cell,
    ) -> Result<Status, SearchError> {
        for budget in [1, FRAME_BUDGET] {
            let ((), instructions) = self.metered(|| search.start(grid, from, to))?;
            self.worst_start = self.worst_start.max(instructions);
            while search.status() == Some(Status::Pending) {
                let (_, instructions) = self.metered(|| search.step(grid, budget))?;
                match budget {
                    1 => self.worst_unit = self.worst_unit.max(instructions),
                    _ => {
                        self.instructions += u64::from(instructions);
                        self.worst_frame = self.worst_frame.max(instructions);
                    }
                }
            }
        }
        self.metered(|| Ok(search.next_cell(grid, from).ok()))?;
        self.expansions += search.counters().expanded;
        self.peak_open = self.peak_open.max(search.counters().peak_open);
        search.step(grid, 0)
    }
}

/// Each write to the host is slow, so they are gathered.
struct Console(heapless::String<128>);

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            self.0.push(letter).map_err(|_| fmt::Error)?;
            if letter == '\n' || self.0.len() == self.0.capacity() {
                semihosting::print!("{}", core::mem::take(&mut self.0));
            }
        }
        Ok(())
    }
}

#[harness::entry]
fn main() -> ! {
    meter::start();
    // SAFETY: `main` runs once, and this is the only reference.
    let search = unsafe { (&raw mut SEARCH).as_mut() }.unwrap();
    let mut figures = Figures::default();
    let solve =
        &mut |search: &mut _, grid: &Grid<'_>, from, to| figures.solve(search, grid, from, to);
    wendway_trials::run(TRIALS, search, solve, &mut Console(heapless::String::new())).unwrap();
    let Figures {
        expansions,
        instructions,
        worst_unit,
        worst_frame,
        worst_start,
        stack_bytes,
        peak_open,
    } = figures;
    semihosting::println!(
        "figures ram={} stack={stack_bytes} mean={} worst={worst_unit} frame={worst_frame} start={worst_start} open={peak_open}",
        size_of::<TrialSearch>(),
        instructions.div_ceil(expansions),
    );
    semihosting::process::exit(0)
}
