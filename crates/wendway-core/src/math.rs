//! The float functions whose results IEEE 754 fixes to the bit, so that any implementation gives the same paths.
//!
//! With `std` each is the processor's own instruction where there is one. On WebAssembly, `libm` works them out in
//! software, which is many times slower. Other functions, such as sines, differ between implementations, and must
//! always come from `libm`.

macro_rules! exact {
    ($($(#[$doc:meta])* $name:ident = $type:ident::$method:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(value: $type) -> $type {
            core::cfg_select! {
                feature = "std" => { $type::$method(value) }
                _ => { libm::$name(value) }
            }
        }
    )*};
}

exact! {
    /// The square root.
    sqrt = f64::sqrt;
    /// The square root of an `f32`.
    sqrtf = f32::sqrt;
    /// The greatest whole number that is not above `value`.
    floor = f64::floor;
    /// The least whole number that is not below `value`.
    ceil = f64::ceil;
    /// The nearest whole number, or the even one of two.
    rint = f64::round_ties_even;
}
