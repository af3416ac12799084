//! Maps from files, and to them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
#[cfg(feature = "std")]
use std::path::Path;

use wendway_core::Cell;
use wendway_formats::{
    Map as Stored, MapFile, read_faces, read_map, read_wway_file, try_write_wway, write_wway_with,
};

use crate::error::out_of_memory;
use crate::{
    Error, ErrorKind, Faces, Format, ImportOptions, Map, Name, Node, Place, ReadOptions, Result,
    Tiles,
};

impl Map {
    /// The map in a file's bytes, of any [`Format`]. A 3D file must be a navmesh, not a level.
    ///
    /// Cells from Tiled or LDtk lie where the editor draws them, in its pixels.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        Self::read_with(bytes, options, |_| Err("only the one file was given"))
    }

    /// Like [`read`](Self::read), for a file that names other files. `fetch` gives the bytes of
    /// each.
    pub fn read_with<E: Display>(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<Self> {
        Self::from_file(read_map(bytes, options, fetch)?)
    }

    /// Like [`read`](Self::read), for a `.wway` file. A program that calls only this links no other reader.
    pub fn read_wway(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        Self::from_file(read_wway_file(bytes, options)?)
    }

    fn from_file(MapFile { map, mut info, .. }: MapFile) -> Result<Self> {
        let map = Self::from_stored(map)?;
        Ok(Self { legend: core::mem::take(&mut info.legend), file: Some(Box::new(info)), ..map })
    }

    pub(super) fn from_stored(map: Stored) -> Result<Self> {
        Ok(match map {
            Stored::Square(grid) => grid.into(),
            Stored::Hex(grid) => grid.into(),
            Stored::Voxel(grid) => grid.into(),
            Stored::Waypoints(graph) => graph.into(),
            Stored::Mesh(mesh) => mesh.into(),
            _ => return Err(Error::unsupported("the file holds an unknown kind of map")),
        })
    }

    /// The faces of a 3D file, to bake or to alter, and how its format would have them imported.
    pub fn read_faces<E: Display>(
        bytes: &[u8],
        options: &ReadOptions,
        fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<(Faces, ImportOptions)> {
        Ok(read_faces(bytes, options, fetch).map(|file| (file.faces, file.import))?)
    }

    /// Reads the map in the file at `path`, as [`read`](Self::read) does. Any other file that it
    /// names is looked for in the same folder. A Tiled project is looked for there or in a folder
    /// above.
    #[cfg(feature = "std")]
    pub fn load(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        load(path.as_ref(), options, |bytes, fetch| {
            Self::read_with(bytes, &options.for_file(&path, bytes), fetch)
        })
    }

    /// Reads the faces of the 3D file at `path`, as [`read_faces`](Self::read_faces) does. Any
    /// other file that it names is looked for in the same folder.
    #[cfg(feature = "std")]
    pub fn load_faces(
        path: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<(Faces, ImportOptions)> {
        load(path.as_ref(), options, |bytes, fetch| Self::read_faces(bytes, options, fetch))
    }

    /// The map as a `.wway` file.
    pub fn write(&self) -> Vec<u8> {
        write_wway_with(self.view(), self.tiles(), &self.legend)
    }

    /// Like [`write`](Self::write), but a lack of memory is an error.
    pub fn try_write(&self) -> Result<Vec<u8>> {
        try_write_wway(self.view(), self.tiles(), &self.legend).ok_or_else(out_of_memory)
    }

    /// Writes a `.wway` file whole or not at all: on an error, any old file is left as it was.
    #[cfg(feature = "std")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        wendway_formats::save(&path, &self.try_write()?)
            .map_err(|error| failed("write", &error).in_file(path.as_ref().display()))
    }

    /// The format of the file that the map came from, if any.
    pub fn format(&self) -> Option<Format> {
        Some(self.file.as_ref()?.format)
    }

    /// The cell that a text map marks `S`.
    pub fn start(&self) -> Option<Node> {
        self.file.as_ref()?.start.map(Node::of)
    }

    /// The cell that a text map marks `G`.
    pub fn goal(&self) -> Option<Node> {
        self.file.as_ref()?.goal.map(Node::of)
    }

    /// What the reader assumed about the map's file, such as which layer holds the walls. Each note
    /// is a sentence for whoever drew the level.
    pub fn notes(&self) -> &[String] {
        self.file.as_ref().map_or(&[], |file| &file.notes)
    }

    /// The names in the map's file that [`ReadOptions`] can refer to. To list the names in a file
    /// that does not say what is a wall, read it with the walls `none`.
    pub fn names(&self) -> &[Name] {
        self.file.as_ref().map_or(&[], |file| &file.names)
    }

    /// The objects of the Tiled map, or the entities of the LDtk level, that the map came from. A `.wway` file keeps them.
    pub fn places(&self) -> &[Place] {
        &self.legend.places
    }

    /// How the editor numbers the map's cells, if the map came from Tiled or LDtk.
    pub fn tiles(&self) -> Option<Tiles> {
        self.file.as_ref()?.tiles
    }

    /// The cell that an editor shows at this column and row. The editor's numbers differ from the
    /// grid's only on an infinite or a staggered map, or a joined world.
    pub fn cell_of_tile(&self, [x, y]: [i32; 2]) -> Result<Node> {
        let Some(tiles) = self.tiles() else {
            return self.is_open(Node::Cell(x, y)).map(|_| Node::Cell(x, y));
        };
        tiles.to_cell([x, y]).map(Node::of).ok_or_else(|| {
            let ([left, top], [width, height]) = (tiles.first(), tiles.dimensions().map(|side| side as i32));
            let (right, bottom) = (left + width - 1, top + height - 1);
            let cause = format!("({x}, {y}) is off the map, whose tiles run from ({left}, {top}) to ({right}, {bottom})");
            Error::new(ErrorKind::OffMap, cause)
        })
    }

    /// The column and row at which an editor shows a cell: the inverse of
    /// [`cell_of_tile`](Self::cell_of_tile).
    pub fn tile_of_cell(&self, cell: impl Into<Node>) -> Result<[i32; 2]> {
        let node = cell.into();
        let cell: Cell = self.is_open(node).and_then(|_| node.cell())?;
        self.tiles().map_or(Some([cell.x, cell.y]), |tiles| tiles.to_tile(cell)).ok_or_else(|| {
            Error::new(
                ErrorKind::OffMap,
                "the cell is in a corner of the grid, where the staggered map has no tile",
            )
        })
    }
}

/// Gives `read` a file's bytes, and a function that fetches other files from the same folder.
#[cfg(feature = "std")]
fn load<T>(
    path: &Path,
    ReadOptions { limits, .. }: &ReadOptions,
    read: impl FnOnce(&[u8], &dyn Fn(&str) -> std::io::Result<Vec<u8>>) -> Result<T>,
) -> Result<T> {
    let bytes = wendway_formats::load(path, limits).map_err(|error| failed("read", &error));
    bytes
        .and_then(|bytes| read(&bytes, &|name| wendway_formats::load_beside(path, name, limits)))
        .map_err(|error| error.in_file(path.display()))
}

#[cfg(feature = "std")]
fn failed(verb: &str, error: &std::io::Error) -> Error {
    let kind = match error.kind() {
        std::io::ErrorKind::FileTooLarge if verb == "read" => ErrorKind::OverLimit,
        _ => ErrorKind::Io,
    };
    Error::new(kind, format!("cannot {verb} the file: {error}"))
}
