//! The macro that writes the `with_` methods of the option structs in Wendway's crates.

/// Writes a `with_` method for each field. It may change in any release.
#[doc(hidden)]
#[macro_export]
macro_rules! setters {
    ($($setter:ident($field:ident: $type:ty),)*) => {$(
        #[doc = concat!("A copy with [`", stringify!($field), "`](Self::", stringify!($field), ") set.")]
        #[must_use]
        pub fn $setter(self, $field: $type) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}
