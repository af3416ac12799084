//! Making navmeshes.

use alloc::format;
use alloc::vec::Vec;
use core::ptr::null;

use wendway::{Faces, Map};

#[cfg(feature = "outlines")]
use crate::choices::Choice;
use crate::growable::Growable;
use crate::pointers::{array, check};
use crate::session::add_map;
use crate::status::{Failure, Result};
use crate::{
    WendwayBakeOptions, WendwayImportOptions, WendwayMap, WendwayNavigator, WendwayPoint,
    WendwaySpace, WendwayStatus,
};

/// Geometry to import or bake. The default is none.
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
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayFaces {
    const NAME: &str = "WendwayFaces";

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

unsafe fn read_faces(faces: *const WendwayFaces) -> Result<Faces> {
    check(faces, "faces")?;
    let given = unsafe { Growable::read(faces) }?;
    let (vertices, indices, sizes, kinds, walls) = unsafe {
        (
            array(given.vertices, given.vertex_count, "vertices")?,
            array(given.indices, given.index_count, "indices")?,
            array(given.face_sizes, given.face_size_count, "face_sizes")?,
            array(given.kinds, given.kind_count, "kinds")?,
            array(given.wall_indices, given.wall_index_count, "wall_indices")?,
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
    let mut faces = Faces::from_triangles(vertices.iter().copied(), &[]);
    for (number, list) in lists.iter().enumerate() {
        faces.add_face(list.iter().copied(), kinds.get(number).copied().unwrap_or(0));
    }
    walls.iter().for_each(|&[a, b]| faces.add_wall(a, b));
    Ok(faces)
}

/// Cuts an array into lists, which must use it all.
fn split<'a, T>(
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

/// Fills in the defaults. `size` is sizeof(WendwayImportOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_import_options(
    options: *mut WendwayImportOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a navmesh of faces that are all walkable. Cracks, T-junctions and the like are repaired.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_mesh(
    navigator: WendwayNavigator,
    faces: *const WendwayFaces,
    options: *const WendwayImportOptions,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            let import = Growable::read(options)?.translate()?;
            Ok(Map::mesh(&read_faces(faces)?, import)?)
        })
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayBakeOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_bake_options(
    options: *mut WendwayBakeOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a navmesh of where an agent can walk on a 3D level. Faces must be convex, and those to walk
/// on wound so that (b - a) x (c - a) points up, as in OBJ, glTF and Unity. It needs the feature `bake`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_baked_mesh(
    navigator: WendwayNavigator,
    level: *const WendwayFaces,
    options: *const WendwayBakeOptions,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            let _given = (read_faces(level)?, Growable::read(options)?.translate()?);
            #[cfg(feature = "bake")]
            return Ok(Map::bake(&_given.0, _given.1, |_| ())?);
            #[cfg(not(feature = "bake"))]
            Err(Failure::left_out("bake"))
        })
    }
}

/// A flat level, as outlines of any shape and winding, which may overlap. The default is none.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayOutlines {
    /// Set by wendway_default_outlines.
    pub struct_size: u32,
    /// A WendwaySpace.
    pub space: u32,
    /// How far the mesh keeps from edges. The default is 0.
    pub radius: f32,
    /// How many corners there are in all.
    pub corner_count: u32,
    /// How many outlines are floors. They come first.
    pub floor_count: u32,
    /// How many are obstacles, which are cut out of every floor.
    pub obstacle_count: u32,
    /// The corners of each outline in turn.
    pub corners: *const WendwayPoint,
    /// How many of the corners each outline takes.
    pub outline_sizes: *const u32,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayOutlines {
    const NAME: &str = "WendwayOutlines";

    fn defaults() -> Self {
        Self {
            struct_size: 0,
            space: WendwaySpace::Unset as u32,
            radius: 0.0,
            corner_count: 0,
            floor_count: 0,
            obstacle_count: 0,
            corners: null(),
            outline_sizes: null(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayOutlines).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_outlines(
    options: *mut WendwayOutlines,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a navmesh of floors less obstacles. It needs the feature `outlines`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_outlines(
    navigator: WendwayNavigator,
    outlines: *const WendwayOutlines,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            check(outlines, "outlines")?;
            mesh_of_outlines(Growable::read(outlines)?)
        })
    }
}

#[cfg(feature = "outlines")]
unsafe fn mesh_of_outlines(given: WendwayOutlines) -> Result<Map> {
    let count = crate::pointers::narrow(
        (given.floor_count as usize).saturating_add(given.obstacle_count as usize),
    )?;
    let (corners, sizes) = unsafe {
        (
            array(given.corners, given.corner_count, "corners")?,
            array(given.outline_sizes, count, "outline_sizes")?,
        )
    };
    let (lists, mut outlines) =
        (split(corners, sizes.iter().copied(), "corners")?, wendway::Outlines::new());
    let (floors, obstacles) = lists.split_at(given.floor_count as usize);
    floors.iter().for_each(|floor| outlines.add_floor(floor.iter().copied()));
    obstacles.iter().for_each(|obstacle| outlines.add_obstacle(obstacle.iter().copied()));
    Ok(Map::from_outlines(
        &outlines,
        given.radius,
        WendwaySpace::read(given.space)?.unwrap_or_default(),
    )?)
}

#[cfg(not(feature = "outlines"))]
unsafe fn mesh_of_outlines(_: WendwayOutlines) -> Result<Map> {
    Err(Failure::left_out("outlines"))
}
