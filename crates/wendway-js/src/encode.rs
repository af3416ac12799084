//! Writing a call's answer as the numbers that `ts/decode.ts` reads.

use std::cell::RefCell;

/// A type that can be an answer.
pub trait Encode {
    fn encode(&self, out: &mut Vec<f64>);
}

/// Where an answer's numbers are in the module's memory. They are there until the next call.
pub type Answer = *const f64;

/// Puts an answer where the TypeScript reads it at once. A new typed array for each would take longer than most calls do.
pub fn encode(answer: &dyn Encode) -> Answer {
    const MOST_KEPT: usize = 1 << 16;
    thread_local!(static NUMBERS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) });
    NUMBERS.with_borrow_mut(|numbers| {
        numbers.clear();
        numbers.shrink_to(MOST_KEPT);
        answer.encode(numbers);
        numbers.as_ptr()
    })
}

impl Encode for () {
    fn encode(&self, _: &mut Vec<f64>) {}
}

impl Encode for f64 {
    #[inline(never)]
    fn encode(&self, out: &mut Vec<f64>) {
        out.push(*self);
    }
}

impl Encode for bool {
    fn encode(&self, out: &mut Vec<f64>) {
        u8::from(*self).encode(out);
    }
}

/// No count or handle needs more than the 53 bits that a JavaScript number holds.
macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Encode for $type {
            fn encode(&self, out: &mut Vec<f64>) {
                (*self as f64).encode(out);
            }
        }
    )*};
}

numbers!(u8, u32, i32, u64, usize, f32);

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut Vec<f64>) {
        self.len().encode(out);
        self.iter().for_each(|item| item.encode(out));
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Vec<f64>) {
        self[..].encode(out);
    }
}

/// An array has no count, since the reader knows it.
impl<T: Encode, const N: usize> Encode for [T; N] {
    fn encode(&self, out: &mut Vec<f64>) {
        self.iter().for_each(|item| item.encode(out));
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Vec<f64>) {
        self.as_bytes().encode(out);
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Vec<f64>) {
        self.is_some().encode(out);
        self.iter().for_each(|value| value.encode(out));
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, out: &mut Vec<f64>) {
        T::encode(self, out);
    }
}

impl<T: Encode> Encode for Box<T> {
    fn encode(&self, out: &mut Vec<f64>) {
        T::encode(self, out);
    }
}

impl<A: Encode, B: Encode> Encode for (A, B) {
    fn encode(&self, out: &mut Vec<f64>) {
        self.0.encode(out);
        self.1.encode(out);
    }
}
