//! Geometry from arrays, a height map or a file.

use alloc::format;
use alloc::vec::Vec;
use core::ffi::c_char;
use core::ptr::null;

use wendway::{Faces, Map, Space};

use crate::files::read_options;
use crate::growable::{Growable, check_reserved};
use crate::pointers::{array, check, text};
use crate::status::{Failure, Result};
use crate::{WendwayPoint, WendwayReadOptions, WendwayStatus};

/// Geometry to import or bake: all that is in its arrays, its height map and its file. The default is none.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayFaces {
    /// Set by wendway_default_faces.
    pub struct_size: u32,
    /// How many vertices there are.
    pub vertex_count: u32,
    /// How many indices there are.
    pub index_count: u32,
    /// 0 if the faces are triangles, and otherwise how many there are.
    pub face_size_count: u32,
    /// 0 if the faces are all of kind 0, and otherwise how many there are.
    pub kind_count: u32,
    /// Twice the number of walls.
    pub wall_index_count: u32,
    /// The vertices.
    pub vertices: *const WendwayPoint,
    /// The vertices of each face in turn, from 0.
    pub indices: *const u32,
    /// How many of the indices each face takes.
    pub face_sizes: *const u32,
    /// Each face's kind of terrain.
    pub kinds: *const u8,
    /// Pairs of vertices whose edge cannot be crossed, even if faces meet there.
    pub wall_indices: *const u32,
    /// How many heights there are.
    pub height_count: u32,
    /// How many heights are in each row.
    pub height_columns: u32,
    /// Where the first row starts. Heights are measured from here.
    pub height_origin: WendwayPoint,
    /// The distance between the heights of a row, which runs along x. The default is 1.
    pub column_spacing: f32,
    /// The distance between rows. The default is 1.
    pub row_spacing: f32,
    /// The length of `file_bytes`.
    pub file_byte_count: u32,
    /// A height map, row by row. A height of NaN leaves a hole.
    pub heights: *const f32,
    /// The contents of an OBJ or glTF file that names no other file.
    pub file_bytes: *const u8,
    /// Or the path of an OBJ or glTF file, which needs the feature `std`.
    pub file_path: *const c_char,
    /// What the file's materials mean, or NULL.
    pub read_options: *const WendwayReadOptions,
    /// Must be 0.
    pub reserved: u32,
    /// How many seeds there are.
    pub seed_count: u32,
    /// Positions where agents start. If there are any, a bake of the whole level keeps only the ground that can be
    /// reached from one, on foot or by the links that the bake adds.
    pub seeds: *const WendwayPoint,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayFaces {
    const NAME: &str = "WendwayFaces";
    const FIRST_SIZE: usize = core::mem::offset_of!(Self, height_count);

    fn defaults() -> Self {
        Self {
            struct_size: 0,
            vertex_count: 0,
            index_count: 0,
            face_size_count: 0,
            kind_count: 0,
            wall_index_count: 0,
            vertices: null(),
            indices: null(),
            face_sizes: null(),
            kinds: null(),
            wall_indices: null(),
            height_count: 0,
            height_columns: 0,
            height_origin: WendwayPoint::default(),
            column_spacing: 1.0,
            row_spacing: 1.0,
            file_byte_count: 0,
            heights: null(),
            file_bytes: null(),
            file_path: null(),
            read_options: null(),
            reserved: 0,
            seed_count: 0,
            seeds: null(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayFaces).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_faces(
    options: *mut WendwayFaces,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

pub(crate) unsafe fn read_faces(faces: *const WendwayFaces, space: Space) -> Result<Faces> {
    check(faces, "faces")?;
    let given = unsafe { Growable::read(faces) }?;
    check_reserved(given.reserved)?;
    let (vertices, indices, sizes, kinds, walls, seeds) = unsafe {
        (
            array(given.vertices, given.vertex_count, "vertices")?,
            array(given.indices, given.index_count, "indices")?,
            array(given.face_sizes, given.face_size_count, "face_sizes")?,
            array(given.kinds, given.kind_count, "kinds")?,
            array(given.wall_indices, given.wall_index_count, "wall_indices")?,
            array(given.seeds, given.seed_count, "seeds")?,
        )
    };
    let lists = match sizes {
        [] => split(indices, core::iter::repeat_n(3, indices.len().div_ceil(3)), "indices")?,
        _ => split(indices, sizes.iter().copied(), "indices")?,
    };
    if !kinds.is_empty() && kinds.len() != lists.len() {
        return Err(Failure::bad_value(format!(
            "there are {} kinds for {} faces",
            kinds.len(),
            lists.len()
        )));
    }
    let (walls, []) = walls.as_chunks() else {
        return Err(Failure::bad_value("`wall_indices` must come in pairs".into()));
    };
    let mut faces = unsafe { read_file(&given) }?;
    let first = faces.vertices().len() as u32;
    let shifted = |index: u32| index.saturating_add(first);
    vertices.iter().for_each(|&vertex| _ = faces.add_vertex(vertex));
    for (number, list) in lists.iter().enumerate() {
        faces.add_face(list.iter().copied().map(shifted), kinds.get(number).copied().unwrap_or(0));
    }
    walls.iter().for_each(|&[a, b]| faces.add_wall(shifted(a), shifted(b)));
    seeds.iter().for_each(|&seed| faces.add_seed(seed));
    if given.height_count > 0 {
        // An index that is too high must not come to name a vertex of the height map.
        if let Some(index) =
            indices.iter().chain(walls.as_flattened()).find(|&&index| index >= given.vertex_count)
        {
            return Err(Failure::bad_value(format!(
                "a face or a wall uses vertex {index}, but there are only {}",
                vertices.len()
            )));
        }
        let (heights, spacing) = (
            unsafe { array(given.heights, given.height_count, "heights") }?,
            [given.column_spacing, given.row_spacing],
        );
        faces
            .add_height_map(
                heights,
                given.height_columns as usize,
                given.height_origin,
                spacing,
                space,
            )
            .map_err(wendway::Error::from)?;
    }
    Ok(faces)
}

/// The faces of the file, if there is one.
unsafe fn read_file(given: &WendwayFaces) -> Result<Faces> {
    let bytes = unsafe { array(given.file_bytes, given.file_byte_count, "file_bytes") }?;
    let path = (!given.file_path.is_null())
        .then(|| unsafe { text(given.file_path, "file_path") })
        .transpose()?;
    let options = || unsafe { read_options(given.read_options) };
    match (path, bytes) {
        (None, []) => Ok(Faces::new()),
        (None, _) => {
            Ok(Map::read_faces(bytes, &options()?, |_| Err("give the file by its path"))?.0)
        }
        #[cfg(feature = "std")]
        (Some(path), []) => Ok(Map::load_faces(path, &options()?)?.0),
        #[cfg(not(feature = "std"))]
        (Some(_), []) => Err(Failure::left_out("std")),
        _ => Err(Failure::bad_value("give `file_bytes` or `file_path`, not both".into())),
    }
}

/// Cuts an array into lists, which must use it all.
pub(crate) fn split<'a, T>(
    mut values: &'a [T],
    sizes: impl ExactSizeIterator<Item = u32> + Clone,
    name: &str,
) -> Result<Vec<&'a [T]>> {
    let needed: u64 = sizes.clone().map(u64::from).sum();
    if needed != values.len() as u64 {
        return Err(Failure::bad_value(format!(
            "there are {} {name}, and the polygons take {needed}",
            values.len()
        )));
    }
    let mut lists = Vec::new();
    lists.try_reserve_exact(sizes.len())?;
    lists.extend(sizes.filter_map(|size| values.split_off(..size as usize)));
    Ok(lists)
}
