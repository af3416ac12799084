//! Without `std`, memory and the last resort come from the program that links the library.

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::{c_char, c_void};
use core::fmt::{self, Write};
use core::panic::PanicInfo;

unsafe extern "C" {
    /// A build without `std` needs these three from the host; others never call them.
    ///
    /// Returns `size` bytes, never 0, at a multiple of `alignment`, which is a power of two; or NULL.
    /// It must be safe on every thread that calls the library.
    fn wendway_host_allocate(size: u64, alignment: u32) -> *mut c_void;

    /// Takes memory back, with the size and alignment that were asked for.
    fn wendway_host_free(memory: *mut c_void, size: u64, alignment: u32);

    /// Called on a bug in the library, or when a small allocation is refused. It must not return.
    fn wendway_host_abort(message: *const c_char);
}

struct Host;

#[global_allocator]
static HOST: Host = Host;

// SAFETY: the header asks of the host's functions what this trait does.
unsafe impl GlobalAlloc for Host {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { wendway_host_allocate(layout.size() as u64, layout.align() as u32).cast() }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { wendway_host_free(memory.cast(), layout.size() as u64, layout.align() as u32) }
    }
}

#[panic_handler]
fn abort(panic: &PanicInfo<'_>) -> ! {
    let mut message = Message { bytes: [0; 200], length: 0 };
    let _ = write!(message, "{panic}");
    loop {
        // SAFETY: a message leaves the last byte a zero.
        unsafe { wendway_host_abort(message.bytes.as_ptr().cast()) }
    }
}

/// Text that needs no allocator, which may be what has failed.
struct Message {
    bytes: [u8; 200],
    length: usize,
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let text = &text[..text.floor_char_boundary(self.bytes.len() - 1 - self.length)];
        self.bytes[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}
