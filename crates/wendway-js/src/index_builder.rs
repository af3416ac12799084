//! An index that is built over many frames.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;
use wendway::IndexBuilder;

use crate::calls::calls;
use crate::decode::Input;
use crate::error::Result;

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawIndexBuilder(pub(crate) RefCell<IndexBuilder>);

impl RawIndexBuilder {
    fn lend<T>(&self, work: &mut dyn FnMut(&mut IndexBuilder) -> Result<T>) -> Result<T> {
        work(&mut self.0.borrow_mut())
    }

    fn input<'a>(_: &IndexBuilder, numbers: &'a [f64]) -> Input<'a> {
        Input::new(numbers)
    }
}

calls! {
    impl RawIndexBuilder for builder;

    fn step(budget: u32) { builder.step(budget)? }
    fn finish() { builder.finish()? }
    fn progress() { builder.progress() }
}
