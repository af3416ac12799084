//! What the small build has in place of `full.rs`: it reads `.wway` files, and refuses the rest by name.

use wendway::{
    BakeOptions, ErrorKind, Faces, ImportOptions, Map, MapId, Navigator, Point, ReadOptions, Space,
};

use super::{Files, Progress};
use crate::error::{Error, Result};

fn left_out<T>(what: &str) -> Result<T> {
    let message =
        format!("\"wendway/small\" cannot {what}; import from \"wendway\", or load a .wway file");
    Err(Error::new(ErrorKind::Unsupported, &message))
}

pub fn bake(_: &Faces, _: BakeOptions, _: Option<[Point; 2]>, _: &Progress) -> Result<Map> {
    left_out("bake")
}

pub fn rebake(_: &mut Navigator, _: MapId, _: &Faces, _: BakeOptions, _: [Point; 2]) -> Result<()> {
    left_out("bake")
}

pub fn from_outlines(_: Vec<Vec<Point>>, _: Vec<Vec<Point>>, _: f32, _: Space) -> Result<Map> {
    left_out("make a mesh from outlines")
}

pub fn read_map(bytes: &[u8], options: &ReadOptions, _: &Files) -> Result<Map> {
    match bytes.starts_with(b"WWAY") {
        true => Ok(Map::read_wway(bytes, options)?),
        false => left_out("read this kind of file"),
    }
}

pub fn read_faces(_: &[u8], _: &ReadOptions, _: &Files) -> Result<(Faces, ImportOptions)> {
    left_out("read 3D files")
}
