//! Reading faces of any format.

use alloc::string::String;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt::Display;

use wendway_navmesh::{Faces, ImportOptions, MeshError, NavMesh, Space};

use crate::error::{Result, require};
use crate::lines::{decode, quote};
use crate::reading::Reading;
use crate::{Format, Map, MapFile, ReadError, ReadOptions};

/// Faces, to import as a navmesh or to bake one from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshFile {
    /// The geometry.
    pub faces: Faces,
    /// What kind of file it was.
    pub format: Format,
    /// The settings that suit that kind, with any of the options in their place.
    pub import: ImportOptions,
}

impl MeshFile {
    pub(crate) fn into_map(self, options: &ReadOptions) -> Result<MapFile> {
        require(
            options.wall_names().is_empty(),
            "walls are for grids and for levels to bake; to leave a material out of a navmesh, ignore it",
        )?;
        match NavMesh::from_faces(&self.faces, self.import) {
            Ok(mesh) => Ok(MapFile::new(Map::Mesh(mesh), self.format)),
            Err(MeshError::OutOfMemory) => Err(ReadError::no_memory()),
            Err(error) if options.spelling == crate::Spelling::Flags => {
                Err(ReadError::option(error.to_string().replace("weld_height", "--weld-height")))
            }
            Err(error) => Err(ReadError::option(error)),
        }
    }
}

/// Like [`read_map`](crate::read_map) for an OBJ, glTF, GLB or Polyanya file, but leaves the faces as
/// they are.
///
/// ```
/// use wendway_formats::{ReadOptions, read_faces};
/// use wendway_navmesh::NavMesh;
///
/// let obj = b"v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3";
/// let file = read_faces(obj, &ReadOptions::default(), |_| Err("no files"))?;
/// assert_eq!(NavMesh::from_faces(&file.faces, file.import)?.region_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_faces<E: Display>(
    bytes: &[u8],
    options: &ReadOptions,
    mut fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
) -> Result<MeshFile, ReadError> {
    let fetch = &mut |name: &str| fetch(name).map_err(|error| error.to_string());
    let (format, reading) = (Format::of(bytes), &mut Reading::new(bytes, options, fetch)?);
    if format.is_mesh() {
        options.check(format)?;
    }
    read(bytes, format, reading)
}

pub(crate) fn read(bytes: &[u8], format: Format, reading: &mut Reading<'_>) -> Result<MeshFile> {
    let (options, text) = (reading.options, || decode(bytes));
    let is_it = |known: &String, name: &str| known == name || known.strip_suffix('?') == Some(name);
    let unseen = RefCell::new(Vec::from_iter(options.wall_names().iter().chain(&options.ignore)));
    let kind = |name: &str| {
        let place = |names: &[String]| names.iter().position(|known| is_it(known, name));
        unseen.borrow_mut().retain(|known| !is_it(known, name));
        let wall = place(options.wall_names()).map(|_| Faces::UNWALKABLE);
        let terrain = place(&options.terrain).map(|at| at as u8 + 1);
        place(&options.ignore).is_none().then_some(wall.or(terrain).unwrap_or(0))
    };
    let faces: Result<Faces> = match format {
        #[cfg(feature = "obj")]
        Format::Obj => crate::obj::read(&text(), kind, reading.limits),
        #[cfg(feature = "gltf")]
        Format::Gltf => crate::gltf::read(bytes, &kind, reading),
        #[cfg(feature = "polyanya")]
        Format::Polyanya => crate::polyanya::read(&text(), reading.limits),
        other => Err(other.refusal(other.is_mesh(), "a mesh")),
    };
    let mut faces = faces?;
    if options.mirror_x {
        faces.mirror_x();
    }
    if faces.faces().len() == 0 {
        return Err(ReadError::whole("the file has no faces"));
    }
    let terrain = options.terrain.iter().zip(1..=u8::MAX);
    let unused =
        terrain.filter(|&(_, kind)| faces.faces().all(|face| face.1 != kind)).map(|it| it.0);
    if let Some(material) = unused.chain(unseen.take()).find(|name| !name.ends_with('?')) {
        return Err(ReadError::option(format_args!(
            "no face has the material {}",
            quote(material)
        )));
    }
    let mut import = ImportOptions::default();
    // That format says which polygons are neighbours.
    if format == Format::Polyanya {
        import = import.with_space(Space::Flat).with_weld(0.0);
    }
    import.space = options.space.unwrap_or(import.space);
    import.weld = options.weld.or(import.weld);
    import.weld_height = options.weld_height.or(import.weld_height);
    Ok(MeshFile { faces, format, import })
}
