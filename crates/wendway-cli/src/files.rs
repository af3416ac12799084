//! Reading the files named on the command line.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use wendway_formats::{
    Format, Map, MeshFile, ReadError, load_beside, read_faces, read_terrain, read_wway,
};
use wendway_grid::{Cell, Rules, Weights};
use wendway_navmesh::NavMesh;

use crate::arguments::MapArguments;

/// A map, and what else its file and the options say of it.
#[derive(Debug)]
pub struct Loaded {
    pub name: String,
    pub format: Format,
    pub map: Map,
    pub weights: Weights,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
}

impl Loaded {
    pub fn new(name: String, format: Format, map: Map, arguments: &MapArguments) -> Result<Self> {
        let weights = arguments.weights(matches!(format, Format::Wway | Format::Polyanya))?;
        Ok(Self { name, format, map, weights, start: None, goal: None })
    }

    /// The error for a kind of map that only the library can search.
    pub fn beyond_reach(&self) -> anyhow::Error {
        anyhow!(
            "{}: the command line works on square grids and navmeshes, and this file holds another kind of map",
            self.name
        )
    }
}

pub fn load(path: &Path) -> Result<Vec<u8>> {
    wendway_formats::load(path).with_context(|| format!("{}: cannot read the file", path.display()))
}

/// Reads a file with `reader`, and puts its name in any error.
pub fn read<T>(path: &Path, reader: impl FnOnce(&[u8]) -> Result<T, ReadError>) -> Result<T> {
    reader(&load(path)?).map_err(named(path))
}

pub fn read_map(path: &Path, bytes: &[u8], arguments: &MapArguments) -> Result<Loaded> {
    let (name, format) = (path.display().to_string(), Format::of(bytes));
    match format {
        Format::Obj | Format::Gltf | Format::Polyanya => {
            let file = read_geometry(path, bytes, arguments)?;
            let mesh =
                NavMesh::from_faces(&file.faces, file.import).with_context(|| name.clone())?;
            Loaded::new(name, format, Map::Mesh(mesh), arguments)
        }
        Format::Wway => {
            arguments.refuse_import()?;
            let map = read_wway(bytes).map_err(named(path))?;
            match &map {
                Map::Square(grid) => ensure!(
                    arguments.rules(grid.rules()) == grid.rules(),
                    "{name}: the file keeps the rules that it was baked with; bake it again to change them"
                ),
                _ => arguments.refuse_rules()?,
            }
            Loaded::new(name, format, map, arguments)
        }
        _ => {
            arguments.refuse_import()?;
            let letter = |name: &str| {
                name.parse::<char>().with_context(|| {
                    format!("--cost {name:?}: on this map a cost is one letter, '=' and a weight")
                })
            };
            let letters =
                arguments.terrain()?.into_iter().map(letter).collect::<Result<Vec<_>>>()?;
            let file = read_terrain(bytes, arguments.rules(Rules::default()), &letters)
                .map_err(named(path))?;
            Ok(Loaded {
                start: file.start,
                goal: file.goal,
                ..Loaded::new(name, format, Map::Square(file.grid), arguments)?
            })
        }
    }
}

pub fn read_geometry(path: &Path, bytes: &[u8], arguments: &MapArguments) -> Result<MeshFile> {
    arguments.refuse_rules()?;
    let materials = arguments.terrain()?;
    let mut file =
        read_faces(bytes, &materials, |name| load_beside(path, name)).map_err(named(path))?;
    for (material, kind) in
        materials.iter().zip(1..=u8::MAX).filter(|_| file.format != Format::Polyanya)
    {
        if file.faces.faces().all(|face| face.1 != kind) {
            bail!("{}: no face has the material {material:?}", path.display());
        }
    }
    file.import = arguments.import(file.import);
    Ok(file)
}

fn named(path: &Path) -> impl Fn(ReadError) -> anyhow::Error {
    move |error| anyhow!(error.in_file(path.display()))
}
