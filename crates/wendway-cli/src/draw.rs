//! Pictures of a map, the explored area, the path and agents' trails.

mod grid;
mod level;
mod mesh;
mod terminal;
mod trails;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use wendway::{Explored, Faces, Map, MapKind, MapRef, Weights};
use wendway_picture::Picture;

use self::grid::{GridScene, has_square_cells, is_upright};
pub use self::mesh::bounds;
pub use self::terminal::{fits_terminal, for_terminal};
pub use self::trails::Trails;
use crate::search::Ends;

/// What there is to draw.
#[derive(Debug)]
pub struct Scene<'a> {
    pub map: &'a Map,
    pub weights: &'a Weights,
    /// How many cells the agent covers each way.
    pub size: u32,
    /// The agent's radius and height, on a mesh.
    pub body: [f32; 2],
    pub ends: Option<Ends>,
    pub path: Option<&'a wendway::Path>,
    pub explored: &'a [Explored],
    pub trails: Option<&'a Trails>,
    /// The level that a mesh has just been baked from.
    pub level: Option<&'a Faces>,
    /// Nothing of a mesh or its level is drawn above this height.
    pub cutaway: Option<f32>,
}

impl<'a> Scene<'a> {
    /// The map alone.
    pub fn of(map: &'a Map, weights: &'a Weights) -> Self {
        Self {
            map,
            weights,
            size: 1,
            body: [0.0; 2],
            ends: None,
            path: None,
            explored: &[],
            trails: None,
            level: None,
            cutaway: None,
        }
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

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses a map that cannot be drawn. `input` is where it came from.
    pub fn check(input: &Path, map: &Map) -> Result<()> {
        match map.map_kind() {
            MapKind::Square | MapKind::Hex | MapKind::Mesh => Ok(()),
            _ => Err(undrawable(input)),
        }
    }

    /// `input` is where the scene's map came from.
    pub fn write(&self, input: &Path, scene: &Scene<'_>) -> Result<()> {
        ensure!(
            scene.cutaway.is_none() || scene.map.map_kind() == MapKind::Mesh,
            "{}: --cutaway is for navmeshes",
            input.display()
        );
        let picture = match scene.map.view() {
            // Drawing oblong cells as squares would put round bodies out of scale.
            MapRef::Square(grid)
                if is_upright(grid) && (scene.trails.is_none() || has_square_cells(grid)) =>
            {
                GridScene::new(grid, scene).picture()
            }
            MapRef::Square(grid) => GridScene::new(grid, scene).placed_picture(),
            MapRef::Hex(grid) => GridScene::new(grid, scene).placed_picture(),
            MapRef::Mesh(mesh) => mesh::picture(mesh, scene),
            _ => return Err(undrawable(input)),
        };
        wendway_formats::save(&self.path, &(self.encode)(&picture)?)
            .with_context(|| format!("{}: cannot write the picture", self.path.display()))
    }
}

fn undrawable(input: &Path) -> anyhow::Error {
    anyhow!("{}: --picture draws only square and hex grids, and navmeshes", input.display())
}
