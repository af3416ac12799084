//! What a navigator's handle names, and the ways to run a call on it.

use wendway::{Map, MapId, Navigator, Node, Path};

use crate::guard::Guarded;
use crate::pointers::Out;
use crate::status::Result;
use crate::table::{Entry, HandleKind};
use crate::{WendwayMap, WendwayNavigator, WendwayNode, WendwayStatus};

pub(crate) static SESSIONS: Guarded<Session> = Guarded::new();

pub(crate) struct Session {
    pub navigator: Navigator,
    /// The last path handed over, so that a buffer that was too small costs no second search.
    pub path: Path,
}

impl Entry for Session {
    const KIND: HandleKind = HandleKind::Navigator;
}

impl Session {
    pub fn open(navigator: Navigator) -> Result<WendwayNavigator> {
        SESSIONS.open(Self { navigator, path: Path::default() })
    }

    pub fn map(&self, map: WendwayMap) -> Result<&Map> {
        Ok(self.navigator.map(MapId::from_bits(map))?)
    }

    pub fn remove_map(&mut self, map: WendwayMap) -> Result {
        Ok(self.navigator.discard_map(MapId::from_bits(map))?)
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
    SESSIONS.enter(navigator, call)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_spoils_only_its_own_navigator_and_leaves_its_message() {
        let [spoilt, sound] = [(); 2].map(|()| Session::open(Navigator::new()).unwrap());
        assert_eq!(enter(spoilt, |_| panic!("on purpose")), WendwayStatus::Internal);
        assert_eq!(enter(spoilt, |_| Ok(())), WendwayStatus::Internal);
        assert_eq!(enter(sound, |_| Ok(())), WendwayStatus::Ok);
        let copy_spoilt = enter(sound, |_| SESSIONS.read(spoilt, "source", |_| Ok(())));
        assert_eq!(copy_spoilt, WendwayStatus::BadValue);
        let (mut message, mut count) = ([0_u8; 40], 0);
        unsafe { SESSIONS.copy_message(spoilt, message.as_mut_ptr().cast(), 40, &mut count) };
        assert_eq!(&message[..count as usize], b"a bug in Wendway: on purpose\0");
        assert_eq!([spoilt, sound].map(|handle| SESSIONS.close(handle)), [WendwayStatus::Ok; 2]);
    }
}
