//! The start-up code alone.

#![no_std]
#![no_main]

#[harness::entry]
fn main() -> ! {
    loop {
        core::hint::black_box(());
    }
}
