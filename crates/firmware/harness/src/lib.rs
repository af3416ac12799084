//! What the harness's programs share.
//!
//! `trials` runs on the board. The others are only linked and then looked at: `compact` less `empty`
//! is the flash that the search takes, and neither `compact` nor `general` may hold a forbidden symbol.

#![no_std]

pub mod meter;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

/// The optimiser can inline every named part of the panic machinery, but not this, so the symbol is
/// in a program exactly if something in it can panic.
#[inline(never)]
#[unsafe(no_mangle)]
fn harness_panicked(info: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::eprintln!("{info}");
    semihosting::process::exit(2)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    harness_panicked(info)
}
