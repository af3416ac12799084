//! Pictures of a map, the explored area and the path.

mod mesh;
mod terminal;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use wendway_grid::{Cell, GridSearch, SquareGrid, Weights};
use wendway_picture::{Colour, Picture};

pub use mesh::MeshScene;
pub use terminal::for_terminal;

/// What there is to draw.
#[derive(Debug)]
pub struct Scene<'a> {
    pub grid: &'a SquareGrid,
    pub weights: &'a Weights,
    pub search: Option<&'a GridSearch>,
    /// The agent's size, and the cells or the bends of its path.
    pub size: u32,
    pub path: &'a [Cell],
    pub ends: Option<(Cell, Cell)>,
}

impl Scene<'_> {
    /// The colour of the map alone.
    fn ground(&self, cell: Cell) -> Colour {
        match self.weights.get(self.grid.kind(cell).unwrap_or_default()) {
            weight if !self.grid.is_open(cell) || weight == Weights::IMPASSABLE => Colour::WALL,
            ..1.0 => Colour::CHEAP,
            1.0 => Colour::OPEN,
            _ => Colour::DEAR,
        }
    }

    /// The colour of what the search has made of a cell, if it has reached it.
    fn explored(&self, cell: Cell) -> Option<Colour> {
        let node = self.search?.node(self.grid, cell).ok()??;
        Some(if node.closed { Colour::EXPANDED } else { Colour::WAITING })
    }

    /// The ground, showing through the explored area.
    fn colour(&self, cell: Cell) -> Colour {
        let ground = self.ground(cell);
        self.explored(cell).map_or(ground, |explored| {
            ground.towards(explored, if ground == Colour::OPEN { 1.0 } else { 0.3 })
        })
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.grid.width() as f32, self.grid.height() as f32);
        let middle = |cell: Cell| [cell.x, cell.y].map(|at| at as f32 + self.size as f32 / 2.0);
        picture.tiles(|x, y| self.colour(Cell::new(x, y)));
        picture.path(self.path.iter().copied().map(middle));
        if let Some((from, to)) = self.ends {
            picture.ends(middle(from), middle(to));
        }
        picture
    }
}

/// A file to draw in, whose name says what kind it is.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    encode: fn(&Picture) -> std::io::Result<Vec<u8>>,
}

impl PictureFile {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => {
                Ok(Self { path, encode: Picture::to_png })
            }
            Some(extension) if extension.eq_ignore_ascii_case("svg") => {
                Ok(Self { path, encode: |picture| Ok(picture.to_svg().into_bytes()) })
            }
            _ => Err("the name must end in .png or .svg"),
        })
    }

    pub fn write(&self, picture: &Picture) -> Result<()> {
        std::fs::write(&self.path, (self.encode)(picture)?)
            .with_context(|| format!("{}: cannot write the picture", self.path.display()))
    }
}
