//! Making navigators, and running their frames.

use core::ffi::c_char;

use wendway::{MapId, Navigator};

use crate::growable::Growable;
use crate::guard::alone;
use crate::pointers::{Out, narrow};
use crate::session::{SESSIONS, Session, answer, enter};
use crate::{WendwayMap, WendwayNavigator, WendwaySettings, WendwayStatus};

/// Goes up when a release adds to this header. Nothing is ever changed or taken away.
pub const WENDWAY_ABI_VERSION: u32 = 2;

/// The library's WENDWAY_ABI_VERSION. It serves any header whose version is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_abi_version() -> u32 {
    WENDWAY_ABI_VERSION
}

/// Makes a navigator with nothing in it. There can be 4,096 at once, or 64 in a build without `std`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_create(navigator: *mut WendwayNavigator) -> WendwayStatus {
    alone(|| {
        let out = unsafe { Out::new(navigator, "navigator") }?;
        Session::open(Navigator::new()).map(|handle| out.set(handle))
    })
}

/// Makes a copy that takes the same handles and goes on exactly as the original would, as a snapshot
/// for wendway_copy_from. The two share maps and flow fields until those are edited. What each adds
/// afterwards can have the same handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_clone(
    navigator: WendwayNavigator,
    copy: *mut WendwayNavigator,
) -> WendwayStatus {
    unsafe { answer(navigator, (copy, "copy"), |session| Session::open(session.navigator.clone())) }
}

/// Frees a navigator and all that it owns.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_destroy(navigator: WendwayNavigator) -> WendwayStatus {
    SESSIONS.close(navigator)
}

/// Why the navigator's last call to fail did so. `count` includes the final 0, which is written even
/// if the text is cut short. Where the navigator itself is stale or busy, use wendway_status_text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_error_message(
    navigator: WendwayNavigator,
    message: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    unsafe { SESSIONS.copy_message(navigator, message, capacity, count) }
}

/// Fills in the defaults. `size` is sizeof(WendwaySettings).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_settings(
    options: *mut WendwaySettings,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// The navigator's settings. `size` is sizeof(WendwaySettings).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_settings(
    navigator: WendwayNavigator,
    settings: *mut WendwaySettings,
    size: u32,
) -> WendwayStatus {
    enter(navigator, |session| unsafe {
        WendwaySettings::of(&session.navigator.settings()).write(settings, size)
    })
}

/// Changes the settings, from the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_settings(
    navigator: WendwayNavigator,
    settings: *const WendwaySettings,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.set_settings(unsafe { Growable::read(settings) }?.translate()?)?)
    })
}

/// Runs one frame: mends what edits have broken, searches within the budget, and moves the agents.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_update(navigator: WendwayNavigator, seconds: f32) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.update(seconds)?))
}

/// How busy a navigator is, with requests and agents together.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayWorkload {
    /// The units of work that the last update charged.
    pub work: u64,
    /// The searches that are waiting or under way.
    pub pending: u32,
    /// How many agents there are.
    pub agents: u32,
    /// The further units that the last update spent on flow fields. Peers in lockstep may differ in this.
    pub mending: u32,
    /// Zeros, until a later release gives them a meaning.
    pub reserved: [u32; 3],
}

/// How busy a navigator is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_workload(
    navigator: WendwayNavigator,
    workload: *mut WendwayWorkload,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (workload, "workload"), |session| {
            let (now, agents) = (session.navigator.workload(), session.navigator.agent_count());
            Ok(WendwayWorkload {
                work: now.work,
                pending: narrow(now.pending)?,
                agents: narrow(agents)?,
                mending: now.mending,
                reserved: [0; 3],
            })
        })
    }
}

/// A hash of all that a navigator owns, the same on every platform, to check that peers in lockstep agree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_state_hash(
    navigator: WendwayNavigator,
    hash: *mut u64,
) -> WendwayStatus {
    unsafe { answer(navigator, (hash, "hash"), |session| Ok(session.navigator.state_hash())) }
}

/// Removes a map, with its agents, discs, requests and flow fields.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_map(
    navigator: WendwayNavigator,
    map: WendwayMap,
) -> WendwayStatus {
    enter(navigator, |session| session.remove_map(map))
}

/// Moves `replacement` into a map's place, after which its own handle is stale. The map's agents keep
/// their positions and destinations, and the replacement's own agents, requests and fields are removed.
/// If the map's agents have options that do not suit it, nothing changes.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_replace_map(
    navigator: WendwayNavigator,
    map: WendwayMap,
    replacement: WendwayMap,
) -> WendwayStatus {
    enter(navigator, |session| {
        let new = session.map(replacement)?.try_clone()?;
        session.navigator.replace_map(MapId::from_bits(map), new)?;
        if replacement != map {
            session.remove_map(replacement)?;
        }
        Ok(())
    })
}
