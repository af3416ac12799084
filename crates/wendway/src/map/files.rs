//! Maps from files, and to them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use wendway_formats::{read_faces, read_terrain, read_wway, write_wway};

use crate::error::require;
use crate::{Error, ErrorKind, Faces, Format, Import, Map, Node, Result, Rules, Space};

/// What a file does not say of its map. An option that does not apply to the file is an error.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rules of a square grid, which are otherwise [`Rules::EIGHT_WAY`]. A `.wway` file has its own.
    pub rules: Option<Rules>,
    /// The letters of a text map, or the materials of a 3D file, that are kinds 1, 2 and so on.
    pub terrain: Vec<String>,
    /// Which way is up in a mesh, if not as its format has it.
    pub space: Option<Space>,
    /// A mesh's [`Import::weld`], if not as its format has it.
    pub weld: Option<f32>,
    /// A mesh's [`Import::weld_height`].
    pub weld_height: Option<f32>,
}

impl ReadOptions {
    wendway_core::setters! {
        with_rules(rules: Rules),
        with_space(space: Space),
        with_weld(weld: f32),
        with_weld_height(weld_height: f32),
    }

    /// A copy with [`terrain`](Self::terrain) set.
    #[must_use]
    pub fn with_terrain(self, terrain: &[&str]) -> Self {
        Self { terrain: terrain.iter().map(|&name| name.into()).collect(), ..self }
    }

    fn refuse_welding(&self) -> Result<()> {
        require(self.weld.or(self.weld_height).is_none(), "welding is for importing a mesh")
    }
}

impl Map {
    /// The map in a file's bytes, of any [`Format`]. The faces of a 3D file are taken as all walkable.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        Self::read_with(bytes, options, |_| Err("only the one file was given"))
    }

    /// Like [`read`](Self::read). `fetch` gives the bytes of any other file that this one names.
    pub fn read_with<E: Display>(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<Self> {
        let format = Format::of(bytes);
        let map = match format {
            Format::Obj | Format::Gltf | Format::Polyanya => {
                let (faces, import) = Self::read_faces(bytes, options, fetch)?;
                Self::mesh(&faces, import)?
            }
            Format::Wway => Self::read_own(bytes, options)?,
            _ => Self::read_grid(bytes, options)?,
        };
        Ok(Self { format: Some(format), ..map })
    }

    /// The faces of a 3D file, to bake or to alter, and how its format would have them imported.
    pub fn read_faces<E: Display>(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<(Faces, Import)> {
        require(options.rules.is_none(), "rules are for square grids, and this file holds a mesh")?;
        let materials: Vec<&str> = options.terrain.iter().map(String::as_str).collect();
        let mut file = read_faces(bytes, &materials, fetch)?;
        for (material, kind) in materials.iter().zip(1..=u8::MAX) {
            if file.faces.faces().all(|face| face.1 != kind) || file.format == Format::Polyanya {
                let cause = alloc::format!("no face has the material {material:?}");
                return Err(Error::new(ErrorKind::BadValue, cause));
            }
        }
        file.import.space = options.space.unwrap_or(file.import.space);
        file.import.weld = options.weld.or(file.import.weld);
        file.import.weld_height = options.weld_height.or(file.import.weld_height);
        Ok((file.faces, file.import))
    }

    /// [`read`](Self::read) for a path. Any other file that it names is looked for beside it.
    #[cfg(feature = "std")]
    pub fn load(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let bytes = wendway_formats::load(path).map_err(|error| failed("read", &error));
        let fetch = |name: &str| wendway_formats::load_beside(path, name);
        bytes
            .and_then(|bytes| Self::read_with(&bytes, options, fetch))
            .map_err(|error| error.in_file(path.display()))
    }

    /// The map as a `.wway` file.
    pub fn write(&self) -> Vec<u8> {
        write_wway(self.view())
    }

    /// Writes a `.wway` file whole or not at all: on an error, any old one is left as it was.
    #[cfg(feature = "std")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        wendway_formats::save(&path, &self.write())
            .map_err(|error| failed("write", &error).in_file(path.as_ref().display()))
    }

    /// The format of the file that it came from, if any.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The cell that a text map marks `S`.
    pub fn start(&self) -> Option<Node> {
        self.marks[0]
    }

    /// The cell that a text map marks `G`.
    pub fn goal(&self) -> Option<Node> {
        self.marks[1]
    }

    fn read_grid(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        require(options.space.is_none(), "which way is up is for meshes; give a grid a placement")?;
        options.refuse_welding()?;
        let letters: Result<Vec<char>, _> =
            options.terrain.iter().map(|name| name.parse()).collect();
        require(letters.is_ok(), "on this map, each kind of terrain is one letter")?;
        let file =
            read_terrain(bytes, options.rules.unwrap_or_default(), &letters.unwrap_or_default())?;
        Ok(Self {
            marks: [file.start, file.goal].map(|mark| mark.map(Node::of)),
            ..file.grid.into()
        })
    }

    fn read_own(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        use wendway_formats::Map as Stored;

        options.refuse_welding()?;
        let stored = read_wway(bytes)?;
        let rules = if let Stored::Square(grid) = &stored { Some(grid.rules()) } else { None };
        require(
            options.rules.is_none() || options.rules == rules,
            "the file keeps the rules that it was baked with; bake it again to change them",
        )?;
        require(
            options.terrain.is_empty() && options.space.is_none(),
            "the file keeps the kinds and the axes that it was baked with; bake it again to change them",
        )?;
        match stored {
            Stored::Square(grid) => Ok(grid.into()),
            Stored::Hex(grid) => Ok(grid.into()),
            Stored::Voxel(grid) => Ok(grid.into()),
            Stored::Waypoints(graph) => Ok(graph.into()),
            Stored::Mesh(mesh) => Ok(mesh.into()),
            _ => Err(Error::unsupported(
                "the file holds a kind of map that this release does not know",
            )),
        }
    }
}

#[cfg(feature = "std")]
fn failed(verb: &str, error: &std::io::Error) -> Error {
    Error::new(ErrorKind::Io, alloc::format!("cannot {verb} the file: {error}"))
}
