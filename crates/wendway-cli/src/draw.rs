//! Pictures of a map, the explored area and the path.

mod bitmap;
mod svg;
mod terminal;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use wendway_grid::{Cell, GridSearch, SquareGrid};

pub use terminal::for_terminal;

/// What there is to draw.
#[derive(Debug)]
pub struct Scene<'a> {
    pub grid: &'a SquareGrid,
    pub search: Option<&'a GridSearch>,
    pub path: &'a [Cell],
    pub ends: Option<(Cell, Cell)>,
}

/// What a place in a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Paint {
    Open,
    Wall,
    Expanded,
    Waiting,
    Path,
    Start,
    Goal,
}

/// Each paint's colour, chosen to stay apart for colour-blind eyes too.
const PALETTE: [[u8; 3]; 7] = [
    [0xF7, 0xF5, 0xF0],
    [0x3A, 0x3F, 0x4B],
    [0x8F, 0xC4, 0xEA],
    [0xF5, 0xDF, 0x8C],
    [0xD5, 0x5E, 0x00],
    [0x00, 0x9E, 0x73],
    [0x9B, 0x2F, 0xAE],
];

impl Scene<'_> {
    /// The map and the explored area along one row, without the path.
    fn ground(&self, y: usize) -> impl Iterator<Item = Paint> {
        (0..self.grid.width()).map(move |x| {
            let cell = Cell::new(x as i32, y as i32);
            match self.search.and_then(|search| search.node(self.grid, cell).ok()?) {
                Some(node) if node.closed => Paint::Expanded,
                Some(_) => Paint::Waiting,
                None if self.grid.is_open(cell) => Paint::Open,
                None => Paint::Wall,
            }
        })
    }

    fn marks(&self) -> impl Iterator<Item = (Cell, Paint)> {
        self.ends.into_iter().flat_map(|(from, to)| [(from, Paint::Start), (to, Paint::Goal)])
    }

    /// Pixels to a cell, for a picture of about a thousand pixels across.
    fn scale(&self) -> usize {
        (1024 / self.longest_side()).clamp(1, 24)
    }

    /// The radius of the start and goal marks in cells, so that they show on a large map too.
    fn mark_radius(&self) -> f64 {
        (self.longest_side() as f64 / 160.0).max(0.42)
    }

    fn longest_side(&self) -> usize {
        self.grid.width().max(self.grid.height())
    }
}

/// A file to draw in, whose name says what kind it is.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    encode: fn(&Scene<'_>) -> Result<Vec<u8>>,
}

impl PictureFile {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => {
                Ok(Self { path, encode: bitmap::encode })
            }
            Some(extension) if extension.eq_ignore_ascii_case("svg") => {
                Ok(Self { path, encode: svg::encode })
            }
            _ => Err("the name must end in .png or .svg"),
        })
    }

    pub fn write(&self, scene: &Scene<'_>) -> Result<()> {
        std::fs::write(&self.path, (self.encode)(scene)?)
            .with_context(|| format!("{}: cannot write the picture", self.path.display()))
    }
}
