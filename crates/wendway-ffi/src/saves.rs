//! Saved games and rollback.

use wendway::Path;

use crate::choices::Choice;
use crate::pointers::{List, array};
use crate::session::{SESSIONS, enter};
use crate::{WendwayNavigator, WendwaySavedMaps, WendwayStatus};

/// The whole navigator as bytes: maps, agents, discs, requests, flow fields, settings and unread events. `maps`
/// is a WendwaySavedMaps. The bytes can be restored on any platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_save(
    navigator: WendwayNavigator,
    maps: u32,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(bytes, capacity, count, "bytes") }?;
        list.fill(session.navigator.save(WendwaySavedMaps::read(maps)?)?)
    })
}

/// Replaces everything in a navigator with a saved game. The navigator keeps its own handle, takes the
/// saved one's handles of maps, agents, requests and fields, and goes on exactly as that one would have.
/// On an error, nothing changes.
///
/// A map that the game leaves out must be in the navigator already, under any handle, unedited and with
/// the same index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_restore(
    navigator: WendwayNavigator,
    bytes: *const u8,
    byte_count: u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        session.navigator.restore(unsafe { array(bytes, byte_count, "bytes") }?)?;
        session.path = Path::default();
        Ok(())
    })
}

/// Makes a navigator a copy of `source`, to roll back to a snapshot from wendway_clone. The navigator
/// keeps its own handle and its search memory. No other thread may be using either navigator.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_copy_from(
    navigator: WendwayNavigator,
    source: WendwayNavigator,
) -> WendwayStatus {
    enter(navigator, |session| {
        if source == navigator {
            return Ok(());
        }
        SESSIONS.read(source, "source", |source| {
            session.navigator.clone_from(&source.navigator);
            Ok(())
        })?;
        session.path = Path::default();
        Ok(())
    })
}
