//! The ways to make a map.

#[cfg_attr(not(feature = "full"), path = "making/small.rs")]
mod full;

use wasm_bindgen::prelude::wasm_bindgen;
use wendway::{BakeOptions, Map, Point, ReadOptions, Space};
use wendway_formats::Spelling;

pub use self::full::rebake;
use crate::decode::{Input, decode};
use crate::encode::{Answer, encode};
use crate::error::Result;
use crate::faces::RawFaces;
use crate::map::RawMap;

/// Callbacks, none of which may throw.
#[wasm_bindgen]
extern "C" {
    /// The other files that a file names.
    pub type Files;
    /// A file's bytes, if it can be had.
    #[wasm_bindgen(method)]
    fn read(this: &Files, name: &str) -> Option<Vec<u8>>;
    /// Why the last file could not be had.
    #[wasm_bindgen(method)]
    fn reason(this: &Files) -> String;

    /// The game's interest in a bake.
    pub type Progress;
    /// Gives the share that is done, and returns whether to go on.
    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f32) -> bool;
}

#[wasm_bindgen]
impl RawMap {
    pub fn square(numbers: &[f64]) -> Result<Self> {
        let (width, height, rules) = decode(numbers)?;
        Ok(Map::square(width, height, rules)?.into())
    }

    pub fn from_rows(numbers: &[f64]) -> Result<Self> {
        let (rows, rules): (Vec<String>, _) = decode(numbers)?;
        Ok(Map::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>(), rules)?.into())
    }

    pub fn hex(numbers: &[f64]) -> Result<Self> {
        let (width, height, layout) = decode(numbers)?;
        Ok(Map::hex(width, height, layout)?.into())
    }

    pub fn voxel(numbers: &[f64]) -> Result<Self> {
        let ((width, height, depth), motion) = decode(numbers)?;
        Ok(Map::voxel(width, height, depth, motion)?.into())
    }

    pub fn waypoints() -> Self {
        Map::waypoints().into()
    }

    pub fn mesh(faces: &RawFaces, numbers: &[f64]) -> Result<Self> {
        Ok(Map::mesh(&faces.0.borrow(), decode(numbers)?)?.into())
    }

    /// After the options comes a list of a tile's two corners, which is empty to bake the whole level.
    pub fn bake(level: &RawFaces, numbers: &[f64], progress: &Progress) -> Result<Self> {
        let (options, corners): (BakeOptions, Vec<Point>) = decode(numbers)?;
        full::bake(&level.0.borrow(), options, corners.try_into().ok(), progress).map(Self::from)
    }

    pub fn from_outlines(numbers: &[f64]) -> Result<Self> {
        let mut input = Input::new(numbers);
        let (space, radius) = input.take()?;
        input.is_flat = space == Space::Flat;
        let [floors, obstacles] = input.take_rest()?;
        full::from_outlines(floors, obstacles, radius, space).map(Self::from)
    }

    pub fn read(bytes: &[u8], numbers: &[f64], files: &Files) -> Result<Self> {
        full::read_map(bytes, &read_options(numbers)?, files).map(Self::from)
    }

    pub fn duplicate(&self) -> Result<Self> {
        self.copy().map(Self::from)
    }

    pub fn with_placement(&self, numbers: &[f64]) -> Result<Self> {
        Ok(self.copy()?.with_placement(decode(numbers)?)?.into())
    }

    pub fn with_climb(&self, numbers: &[f64]) -> Result<Self> {
        Ok(self.copy()?.with_climb(decode(numbers)?)?.into())
    }

    pub fn with_weights(&self, numbers: &[f64]) -> Result<Self> {
        Ok(self.copy()?.with_weights(decode(numbers)?)?.into())
    }

    pub fn platforms(&self, numbers: &[f64]) -> Result<Self> {
        self.lend(&mut |map| Ok(map.platforms(&decode(numbers)?)?.into()))
    }

    pub fn tile(&self, numbers: &[f64]) -> Result<Self> {
        self.lend(&mut |map| {
            Ok(map.tile(Self::input(map, numbers).take_rest::<[Point; 2]>()?)?.into())
        })
    }
}

#[wasm_bindgen]
impl RawFaces {
    /// Takes a 3D file's faces in place of these, and answers with how its format would have them imported.
    pub fn read(&mut self, bytes: &[u8], numbers: &[f64], files: &Files) -> Result<Answer> {
        let (faces, import) = full::read_faces(bytes, &read_options(numbers)?, files)?;
        self.0 = faces.into();
        Ok(encode(&import))
    }
}

fn read_options(numbers: &[f64]) -> Result<ReadOptions> {
    let mut options: ReadOptions = decode(numbers)?;
    options.spelling = Spelling::JavaScript;
    Ok(options)
}
