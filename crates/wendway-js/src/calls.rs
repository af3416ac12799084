//! Exporting the calls whose arguments and answers are all numbers.

/// Exports methods of a class. Each decodes its arguments in order, runs its body, and encodes what that gives.
///
/// The class has a method `lend`, which gives a function the object that the bodies work on, and a function
/// `input`, which starts to read arguments for that object.
macro_rules! calls {
    (
        impl $class:ident for $object:ident;
        $(fn $name:ident($($argument:ident: $type:ty),*) $body:block)*
    ) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        impl $class {$(
            pub fn $name(&self, numbers: &[f64]) -> $crate::error::Result<$crate::encode::Answer> {
                self.lend(&mut |$object| {
                    let input = &mut Self::input($object, numbers);
                    $(let $argument: $type = input.take()?;)*
                    input.finish()?;
                    Ok($crate::encode::encode(&$body))
                })
            }
        )*}
    };
}
pub(crate) use calls;
