//! What a navigator's handle names, and the guard round every call on it.

use alloc::borrow::Cow;
use alloc::boxed::Box;

use wendway::{Map, MapId, Navigator, Node, Path};

use crate::pointers::Out;
use crate::status::Result;
use crate::table::Table;
use crate::{WendwayMap, WendwayNavigator, WendwayNode, WendwayStatus};

const MOST_NAVIGATORS: usize = if cfg!(feature = "std") { 4096 } else { 64 };

pub(crate) static SESSIONS: Table<Session, MOST_NAVIGATORS> = Table::new();

pub(crate) struct Session {
    pub navigator: Navigator,
    /// The last path handed over, so that a buffer that was too small costs no second search.
    pub path: Path,
    /// Why the last call to fail did so.
    pub message: Cow<'static, str>,
    is_spoilt: bool,
}

impl Session {
    pub fn open(navigator: Navigator) -> Result<WendwayNavigator> {
        let (path, message) = Default::default();
        Ok(SESSIONS.insert(Box::new(Self { navigator, path, message, is_spoilt: false }))?)
    }

    pub fn map(&self, map: WendwayMap) -> Result<&Map> {
        Ok(self.navigator.map(MapId::from_bits(map))?)
    }

    /// Converts a C node, whose meaning depends on the kind of map.
    pub fn node(&self, map: WendwayMap, node: WendwayNode) -> Result<Node> {
        node.on(self.map(map)?.map_kind())
    }
}

/// Runs a call, and keeps its message if it fails.
pub(crate) fn enter(
    navigator: WendwayNavigator,
    call: impl FnOnce(&mut Session) -> Result,
) -> WendwayStatus {
    let guarded = |session: &mut Session| {
        if session.is_spoilt {
            return WendwayStatus::Internal;
        }
        let Err(failure) = catch(|| call(session)) else { return WendwayStatus::Ok };
        (session.message, session.is_spoilt) =
            (failure.message, failure.status == WendwayStatus::Internal);
        failure.status
    };
    SESSIONS.with(navigator, guarded).unwrap_or_else(|status| status)
}

/// Runs a call that has one answer. The pointer is checked first, so that a call it fails has no effect.
pub(crate) unsafe fn answer<T>(
    navigator: WendwayNavigator,
    (pointer, name): (*mut T, &str),
    call: impl FnOnce(&mut Session) -> Result<T>,
) -> WendwayStatus {
    enter(navigator, |session| {
        let out = unsafe { Out::new(pointer, name) }?;
        call(session).map(|value| out.set(value))
    })
}

/// Runs a call that may have no answer, and says in `found` whether it had.
pub(crate) unsafe fn answer_if<T>(
    navigator: WendwayNavigator,
    (pointer, name): (*mut T, &str),
    found: *mut u32,
    call: impl FnOnce(&mut Session) -> Result<Option<T>>,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (found, "found"), |session| {
            let out = Out::new(pointer, name)?;
            Ok(call(session)?.map(|value| out.set(value)).is_some().into())
        })
    }
}

/// Runs a call that makes a map, and adds it.
pub(crate) unsafe fn add_map(
    navigator: WendwayNavigator,
    map: *mut WendwayMap,
    make: impl FnOnce() -> Result<Map>,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (map, "map"), |session| Ok(session.navigator.add_map(make()?)?.to_bits()))
    }
}

/// Runs a call that has no navigator. Its error message is dropped, since there is nowhere to keep it.
pub(crate) fn alone(call: impl FnOnce() -> Result) -> WendwayStatus {
    catch(call).map_or_else(|failure| failure.status, |()| WendwayStatus::Ok)
}

#[cfg(feature = "std")]
fn catch(call: impl FnOnce() -> Result) -> Result {
    use alloc::string::String;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::status::Failure;

    // A session that has unwound is marked as spoilt, and not used again.
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        Err(Failure::new(WendwayStatus::Internal, alloc::format!("a bug in Wendway: {text}")))
    })
}

/// Without `std`, a panic goes to the host and never unwinds.
#[cfg(not(feature = "std"))]
fn catch(call: impl FnOnce() -> Result) -> Result {
    call()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_spoils_only_its_own_navigator_and_leaves_its_message() {
        let [spoilt, sound] = [(); 2].map(|()| Session::open(Navigator::new()).unwrap());
        assert_eq!(enter(spoilt, |_| panic!("on purpose")), WendwayStatus::Internal);
        assert_eq!(enter(spoilt, |_| Ok(())), WendwayStatus::Internal);
        assert_eq!(enter(sound, |_| Ok(())), WendwayStatus::Ok);
        let message = SESSIONS.with(spoilt, |session| session.message.clone());
        assert_eq!(message.unwrap(), "a bug in Wendway: on purpose");
        assert!([spoilt, sound].into_iter().all(|handle| SESSIONS.remove(handle).is_ok()));
    }
}
