//! The compact search: starting, stepping and reading a path, on a grid whose size, rules and
//! wrapping the optimiser cannot know.

#![no_std]
#![no_main]

use core::hint::black_box;

use wendway_core::internal::MoveRules;
use wendway_core::{Cell, CompactSearch, Rules};
use wendway_trials::{Grid, TrialSearch};

static mut SEARCH: TrialSearch = CompactSearch::fixed();

#[harness::entry]
fn main() -> ! {
    // SAFETY: `main` runs once, and this is the only reference.
    let search = unsafe { (&raw mut SEARCH).as_mut_unchecked() };
    // A grid brings the move tables for its rules, which count as part of the search.
    black_box(&const { MoveRules::of(Rules::EIGHT_WAY) });
    loop {
        if let Some(&(grid, from, to)) = black_box(None::<&(&Grid<'_>, Cell, Cell)>) {
            black_box(&search.start(grid, from, to));
            black_box(&search.step(grid, black_box(1)));
            black_box(&search.next_cell(grid, from));
        }
    }
}
