//! Reading faces of any format.

use alloc::vec::Vec;
use core::fmt::Display;

use wendway_navmesh::{Faces, Import, Space};

use crate::{Format, ReadError};

/// Faces, to import as a navmesh or to bake one from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshFile {
    /// The geometry.
    pub faces: Faces,
    /// What kind of file it was.
    pub format: Format,
    /// The settings that suit that kind.
    pub import: Import,
}

/// Reads an OBJ, glTF, GLB or Polyanya file, telling which it is from the contents.
///
/// Faces of the first of `materials` have kind 1, those of the next kind 2, and so on; all others have
/// kind 0. `fetch` is asked for the bytes of any other file that this one names.
///
/// ```
/// use wendway_navmesh::NavMesh;
///
/// let file = wendway_formats::read_faces(b"v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3", &[], |_| Err("no files"))?;
/// assert_eq!(NavMesh::from_faces(&file.faces, file.import)?.region_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_faces<E: Display>(
    bytes: &[u8],
    materials: &[&str],
    mut fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
) -> Result<MeshFile, ReadError> {
    if materials.len() >= usize::from(u8::MAX) {
        return Err(ReadError::whole("at most 254 materials can have kinds"));
    }
    let kind =
        |name: &str| materials.iter().position(|&known| known == name).map_or(0, |at| at as u8 + 1);
    let format = Format::of(bytes);
    let faces: Result<Faces, ReadError> = match format {
        #[cfg(feature = "obj")]
        Format::Obj => crate::obj::read(&crate::lines::decode(bytes), kind),
        #[cfg(feature = "gltf")]
        Format::Gltf => crate::gltf::read(bytes, &kind, &mut |name| {
            fetch(name).map_err(|error| alloc::format!("{error}"))
        }),
        #[cfg(feature = "polyanya")]
        Format::Polyanya => crate::polyanya::read(&crate::lines::decode(bytes)),
        other => Err(other.refusal(&[Format::Obj, Format::Gltf, Format::Polyanya], "a mesh")),
    };
    let faces = faces?;
    if faces.faces().len() == 0 {
        return Err(ReadError::whole("the file has no faces"));
    }
    // That format says which polygons are neighbours.
    let import = if format == Format::Polyanya {
        Import::default().with_space(Space::Flat).with_weld(0.0)
    } else {
        Import::default()
    };
    Ok(MeshFile { faces, format, import })
}
