//! Maps from files, and to them.

use alloc::string::String;
use core::ffi::c_char;
use core::ptr::null;

use wendway::{ErrorKind, Limits, Map, ReadOptions};

use crate::choices::Choice;
use crate::grids::read_rules;
use crate::growable::{Growable, check_reserved};
use crate::pointers::{List, array, text, translate};
use crate::session::{add_map, enter};
use crate::status::{Failure, Result};
use crate::values::optional;
use crate::{
    WENDWAY_UNSET, WendwayMap, WendwayNavigator, WendwayRules, WendwaySpace, WendwayStatus,
};

/// What a file does not say of its map. An option that does not apply to the file is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayReadOptions {
    /// Set by wendway_default_read_options.
    pub struct_size: u32,
    /// A WendwaySpace: which way is up in a mesh.
    pub space: u32,
    /// As in WendwayImportOptions. The default, WENDWAY_UNSET, is as the format has it.
    pub weld: f32,
    /// The same.
    pub weld_height: f32,
    /// The most cells that a grid may have.
    pub max_cells: u32,
    /// The most faces that a mesh may have.
    pub max_polygons: u32,
    /// The most KiB in the file and those that it names, unpacked.
    pub max_kib: u32,
    /// How deeply XML or JSON may nest, up to 127.
    pub max_nesting: u32,
    /// Must be 0.
    pub reserved: u32,
    /// How many names of walls there are.
    pub wall_count: u32,
    /// How many of floors.
    pub floor_count: u32,
    /// How many of terrain.
    pub terrain_count: u32,
    /// What blocks a grid, or just "none": layers, properties, classes, terrains, values, colours or
    /// letters. Without these or a floor, the file must follow a convention.
    pub walls: *const *const c_char,
    /// If there are any of these names, all that has neither one of them nor a terrain is a wall.
    pub floor: *const *const c_char,
    /// The names, or a 3D file's materials, that are kinds 1, 2 and so on.
    pub terrain: *const *const c_char,
    /// The level of an LDtk project, or NULL for the first. A world's name, or "*", joins its levels.
    pub level: *const c_char,
    /// The rules of a square grid, or NULL. A .wway file has its own.
    pub rules: *const WendwayRules,
    /// The Tiled project that defines the map's classes, named like any other file that the map needs; or
    /// "none". With NULL, wendway_load_map takes the nearest.
    pub project: *const c_char,
    /// How many lines at the top of a table are not cells. With 0 the first is cells, whatever it looks
    /// like. With the default, -1, a first row that may be either labels or cells is an error.
    pub skip_rows: i32,
    /// The same for the columns at the left of a table.
    pub skip_columns: i32,
    /// The most other files that the file may name.
    pub max_files: u32,
    /// Must be 0.
    pub reserved2: u32,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayReadOptions {
    const NAME: &str = "WendwayReadOptions";
    const FIRST_SIZE: usize = core::mem::offset_of!(Self, project);

    fn defaults() -> Self {
        let limits = Limits::default();
        Self {
            struct_size: 0,
            space: WendwaySpace::Unset as u32,
            weld: WENDWAY_UNSET,
            weld_height: WENDWAY_UNSET,
            max_cells: limits.cells as u32,
            max_polygons: limits.polygons as u32,
            max_kib: (limits.bytes >> 10) as u32,
            max_nesting: limits.nesting,
            reserved: 0,
            wall_count: 0,
            floor_count: 0,
            terrain_count: 0,
            walls: null(),
            floor: null(),
            terrain: null(),
            level: null(),
            rules: null(),
            project: null(),
            skip_rows: -1,
            skip_columns: -1,
            max_files: limits.files,
            reserved2: 0,
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayReadOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_read_options(
    options: *mut WendwayReadOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

unsafe fn read_options(options: *const WendwayReadOptions) -> Result<ReadOptions> {
    let (given, mut options) = (unsafe { Growable::read(options) }?, ReadOptions::default());
    check_reserved(given.reserved | given.reserved2)?;
    if given.skip_rows.min(given.skip_columns) < -1 {
        return Err(Failure::bad_value(
            "`skip_rows` and `skip_columns` must be counts, or -1".into(),
        ));
    }
    options.skip_rows = given.skip_rows.try_into().ok();
    options.skip_columns = given.skip_columns.try_into().ok();
    options.limits.files = given.max_files;
    options.space = WendwaySpace::read(given.space)?;
    (options.weld, options.weld_height) = (optional(given.weld), optional(given.weld_height));
    (options.limits.cells, options.limits.polygons) =
        (given.max_cells.into(), given.max_polygons.into());
    (options.limits.bytes, options.limits.nesting) =
        (u64::from(given.max_kib) << 10, given.max_nesting);
    unsafe {
        let names = |names, count, what| {
            translate(array(names, count, what)?, |name| text(name, what).map(String::from))
        };
        options.walls = names(given.walls, given.wall_count, "walls")?;
        options.floor = names(given.floor, given.floor_count, "floor")?;
        options.terrain = names(given.terrain, given.terrain_count, "terrain")?;
        let name = |name: *const c_char, what| {
            (!name.is_null()).then(|| text(name, what).map(String::from)).transpose()
        };
        (options.level, options.project) =
            (name(given.level, "level")?, name(given.project, "project")?);
        options.rules = (!given.rules.is_null()).then(|| read_rules(given.rules)).transpose()?;
    }
    Ok(options)
}

/// A file that another one names.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayFile {
    /// The name, as the other file has it.
    pub name: *const c_char,
    /// Its contents.
    pub bytes: *const u8,
    /// Their length.
    pub byte_count: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Adds the map in a file's bytes, of any format. A 3D file must be a navmesh, not a level.
///
/// If it needs a file that is not among `others`, the status is WENDWAY_STATUS_MISSING_FILE and the
/// error message is the name. Add that file, if you trust the name, and call again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_read_map(
    navigator: WendwayNavigator,
    bytes: *const u8,
    byte_count: u32,
    others: *const WendwayFile,
    other_count: u32,
    options: *const WendwayReadOptions,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            let others = translate(array(others, other_count, "others")?, |file| {
                check_reserved(file.reserved)?;
                Ok((text(file.name, "name")?, array(file.bytes, file.byte_count, "bytes")?))
            })?;
            let mut missing = None;
            let map = Map::read_with(
                array(bytes, byte_count, "bytes")?,
                &read_options(options)?,
                |name| {
                    let found =
                        others.iter().find(|file| file.0 == name).map(|file| file.1.to_vec());
                    found
                        .ok_or("it was not given")
                        .inspect_err(|_| _ = missing.get_or_insert_with(|| String::from(name)))
                },
            );
            map.map_err(|error| {
                missing.filter(|_| error.kind() == ErrorKind::BadFile).map_or_else(
                    || error.into(),
                    |name| Failure::new(WendwayStatus::MissingFile, name),
                )
            })
        })
    }
}

/// Adds the map in the file at a path. Any other file that it names is looked for beside it.
/// It needs the feature `std`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_load_map(
    navigator: WendwayNavigator,
    path: *const c_char,
    options: *const WendwayReadOptions,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            let _given = (text(path, "path")?, read_options(options)?);
            #[cfg(feature = "std")]
            return Ok(Map::load(_given.0, &_given.1)?);
            #[cfg(not(feature = "std"))]
            Err(Failure::left_out("std"))
        })
    }
}

/// A map as a .wway file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_write_map(
    navigator: WendwayNavigator,
    map: WendwayMap,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(bytes, capacity, count, "bytes") }?;
        list.fill(session.map(map)?.write())
    })
}

/// Writes a .wway file whole or not at all. It needs the feature `std`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_save_map(
    navigator: WendwayNavigator,
    map: WendwayMap,
    path: *const c_char,
) -> WendwayStatus {
    enter(navigator, |session| {
        let _given = (session.map(map)?, unsafe { text(path, "path") }?);
        #[cfg(feature = "std")]
        return Ok(_given.0.save(_given.1)?);
        #[cfg(not(feature = "std"))]
        Err(Failure::left_out("std"))
    })
}
