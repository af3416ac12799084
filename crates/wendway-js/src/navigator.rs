//! The navigator: its maps, its frame and its saved games.

mod agents;
mod edits;
mod paths;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;
use wendway::{ErrorKind, IndexBuilder, Map, MapId, Navigator, Settings};

use crate::calls::calls;
use crate::decode::{Decode, Input, decode};
use crate::encode::{Answer, encode};
use crate::error::{Error, Result};
use crate::faces::RawFaces;
use crate::index_builder::RawIndexBuilder;
use crate::making::rebake;
use crate::map::{Held, RawMap};

/// No call of a navigator calls back into JavaScript, so it is never borrowed twice.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct RawNavigator(Rc<RefCell<Navigator>>);

impl RawNavigator {
    fn lend<T>(&self, work: &mut dyn FnMut(&mut Navigator) -> Result<T>) -> Result<T> {
        work(&mut self.0.borrow_mut())
    }

    fn input<'a>(navigator: &'a Navigator, numbers: &'a [f64]) -> Input<'a> {
        let mut input = Input::new(numbers);
        input.navigator = Some(navigator);
        input
    }

    /// The arguments of a call that also takes an object.
    fn arguments<T: Decode>(&self, numbers: &[f64]) -> Result<T> {
        Self::input(&self.0.borrow(), numbers).take_rest()
    }

    fn view(&self, map: MapId) -> RawMap {
        RawMap(Held::View(Rc::downgrade(&self.0), map))
    }
}

/// A copy of a map, for a navigator to take. If the navigator refuses it, the game still has its own.
fn to_give(map: &RawMap) -> Result<Map> {
    match map.0 {
        Held::Own(_) => map.copy(),
        Held::View(..) => Err(Error::new(
            ErrorKind::BadValue,
            "the map belongs to a navigator already; give map.clone()",
        )),
    }
}

#[wasm_bindgen]
impl RawNavigator {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn copy_from(&self, source: &Self) {
        if !Rc::ptr_eq(&self.0, &source.0) {
            self.0.borrow_mut().clone_from(&source.0.borrow());
        }
    }

    pub fn save(&self, numbers: &[f64]) -> Result<Vec<u8>> {
        Ok(self.0.borrow().save(decode(numbers)?)?)
    }

    pub fn restore(&self, bytes: &[u8]) -> Result<()> {
        Ok(self.0.borrow_mut().restore(bytes)?)
    }

    pub fn state_hash(&self) -> u64 {
        self.0.borrow().state_hash()
    }

    pub fn add_map(&self, map: &mut RawMap) -> Result<Answer> {
        let id = self.0.borrow_mut().add_map(to_give(map)?)?;
        *map = self.view(id);
        Ok(encode(&id))
    }

    pub fn map(&self, numbers: &[f64]) -> Result<RawMap> {
        Ok(self.view(decode(numbers)?))
    }

    pub fn remove_map(&self, numbers: &[f64]) -> Result<RawMap> {
        Ok(self.0.borrow_mut().remove_map(decode(numbers)?)?.into())
    }

    pub fn replace_map(&self, numbers: &[f64], new: &mut RawMap) -> Result<RawMap> {
        let id = decode(numbers)?;
        let old = self.0.borrow_mut().replace_map(id, to_give(new)?)?;
        *new = self.view(id);
        Ok(old.into())
    }

    pub fn add_tile(&self, numbers: &[f64], tile: &RawMap) -> Result<()> {
        // The tile may be a view of this same navigator.
        let tile = tile.copy()?;
        Ok(self.0.borrow_mut().add_tile(decode(numbers)?, &tile)?)
    }

    pub fn rebake(&self, numbers: &[f64], level: &RawFaces) -> Result<()> {
        let (map, options, corners) = self.arguments(numbers)?;
        rebake(&mut self.0.borrow_mut(), map, &level.0.borrow(), options, corners)
    }

    pub fn index_builder(&self, numbers: &[f64]) -> Result<RawIndexBuilder> {
        let (map, options) = decode(numbers)?;
        Ok(RawIndexBuilder(IndexBuilder::new(self.0.borrow().share_map(map)?, &options).into()))
    }

    pub fn adopt_index(&self, numbers: &[f64], builder: &RawIndexBuilder) -> Result<Answer> {
        Ok(encode(&self.0.borrow_mut().adopt_index(decode(numbers)?, &builder.0.borrow())?))
    }
}

calls! {
    impl RawNavigator for navigator;

    fn check_map(map: MapId) { navigator.map(map).map(drop)? }
    fn settings() { navigator.settings() }
    fn set_settings(settings: Settings) { navigator.set_settings(settings)? }
    fn workload() { navigator.workload() }
    fn update(seconds: f32) { navigator.update(seconds)? }
    fn next_event() { navigator.next_event() }
}
