//! Maps from files, and to them.

use alloc::string::String;
use core::ffi::c_char;

use wendway::{ErrorKind, Map, ReadOptions};

use crate::grids::read_rules;
use crate::growable::{Growable, check_reserved};
use crate::pointers::{List, array, text, translate};
use crate::session::{add_map, enter};
use crate::status::{Failure, Result};
use crate::{WendwayMap, WendwayNavigator, WendwayReadOptions, WendwayStatus};

/// Fills in the defaults. `size` is sizeof(WendwayReadOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_read_options(
    options: *mut WendwayReadOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

pub(crate) unsafe fn read_options(options: *const WendwayReadOptions) -> Result<ReadOptions> {
    let given = unsafe { Growable::read(options) }?;
    check_reserved(given.reserved)?;
    let mut options = given.translate()?;
    options.limits.files = given.max_files;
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
        options.ignore = names(given.ignore, given.ignore_count, "ignore")?;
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
    /// The name, spelt as in the file that names it.
    pub name: *const c_char,
    /// The file's contents.
    pub bytes: *const u8,
    /// The length of `bytes`.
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
        list.fill(session.map(map)?.try_write()?)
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
