//! Counts the instructions and the stack that a call takes, under QEMU's `-icount`.

use core::arch::asm;

use counter::{instructions_between, now};

const PAINT: u32 = 0xC0DE_5AFE;
const PAINTED_WORDS: usize = 256;

/// What one call took.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub instructions: u32,
    pub stack_bytes: usize,
}

/// Starts the counter, and checks it and the stack paint against a call whose cost is known.
pub fn start() {
    counter::start();
    // SAFETY: the instructions do nothing.
    let nops = measure(&mut || unsafe { asm!(".rept 400", "nop", ".endr") });
    assert!((400..425).contains(&nops.instructions), "400 instructions read as {nops:?}");
    let array = measure(&mut || _ = core::hint::black_box(&mut [1_u32; 100]));
    assert!((400..450).contains(&array.stack_bytes), "400 bytes of stack read as {array:?}");
}

/// The reading includes the dozen instructions that make the call.
#[inline(never)]
pub fn measure(call: &mut dyn FnMut()) -> Reading {
    let top: *mut u32;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);
    }
    // SAFETY: no interrupt is enabled, so nothing lives below the stack pointer, and every board has
    // more free stack than is painted. The loops make no calls, which would use that stack.
    let mut words = PAINTED_WORDS;
    while words > 0 {
        unsafe { top.wrapping_sub(words).write_volatile(PAINT) };
        words -= 1;
    }
    let before = now();
    core::hint::black_box(&mut *call)();
    let after = now();
    words = PAINTED_WORDS;
    // SAFETY: as above.
    while words > 0 && unsafe { top.wrapping_sub(words).read_volatile() } == PAINT {
        words -= 1;
    }
    Reading { instructions: instructions_between(before, after), stack_bytes: 4 * words }
}

#[cfg(target_arch = "arm")]
mod counter {
    use cortex_m::peripheral::SYST;
    use cortex_m::peripheral::syst::SystClkSource;

    /// The micro:bit has no floating-point unit, and the MPS2 has one.
    const MEGAHERTZ: u64 = if cfg!(target_abi = "eabihf") { 25 } else { 16 };
    /// With `-icount shift=8`.
    const NANOSECONDS_PER_INSTRUCTION: u64 = 256;
    /// SysTick counts down in 24 bits, which spans over two million instructions.
    const MOST_TICKS: u32 = 0xFF_FFFF;

    pub fn start() {
        // SAFETY: nothing else in the harness touches a peripheral.
        let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(MOST_TICKS);
        timer.clear_current();
        timer.enable_counter();
    }

    #[inline(always)]
    pub fn now() -> u32 {
        SYST::get_current()
    }

    pub fn instructions_between(before: u32, after: u32) -> u32 {
        let ticks = u64::from(before.wrapping_sub(after) & MOST_TICKS);
        (ticks * 1000).div_ceil(MEGAHERTZ * NANOSECONDS_PER_INSTRUCTION) as u32
    }
}

#[cfg(target_arch = "riscv32")]
mod counter {
    pub fn start() {}

    #[inline(always)]
    pub fn now() -> u32 {
        riscv::register::minstret::read() as u32
    }

    pub fn instructions_between(before: u32, after: u32) -> u32 {
        after.wrapping_sub(before)
    }
}
