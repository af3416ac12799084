//! A navigator's state as bytes, and as a hash. Both come from [`Navigator::write_state`].
//!
//! A saved game is [`MAGIC`], a version number, the body in `postcard`'s encoding, and a CRC-32 of all
//! that. The version and the CRC are four bytes each, little-endian. The body has the handles' tag, the
//! state, the unread events and the maps.

use alloc::format;
use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, Serializer};
use wendway_graph::internal::Arc;

use crate::crowds::Crowds;
use crate::digest::Digest;
use crate::error::{damaged, out_of_memory, sound};
use crate::ground::Stop;
use crate::map::Extras;
use crate::world::World;
use crate::{Error, ErrorKind, Map, Navigator, Result, Searcher};

const MAGIC: &[u8; 4] = b"WNAV";
const VERSION: u32 = 1;

/// Which maps a [saved game](Navigator::save) holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SavedMaps {
    /// Every map, so that any navigator can restore the game.
    #[default]
    All,
    /// Only the maps that have been edited since they were added. Building an index is not an edit.
    Edited,
}

#[derive(Serialize, Deserialize)]
enum SavedMap<'a> {
    Whole(#[serde(serialize_with = "write_bytes")] &'a [u8]),
    LeftOut { fingerprint: u64 },
}

/// # Saved games
impl Navigator {
    /// The whole navigator as bytes: maps, shapes, links, agents, discs, requests, flow fields, settings and unread events. The
    /// bytes can be [restored](Self::restore) on any platform.
    pub fn save(&self, maps: SavedMaps) -> Result<Vec<u8>> {
        let out = &mut postcard::Serializer { output: Output(Vec::new()) };
        let head = (MAGIC, VERSION.to_le_bytes(), self.fields.tag());
        write(head, out)?;
        self.write_state(out).or(Err(out_of_memory()))?;
        write(&self.world.shared.events, out)?;
        for (_, edited) in self.world.maps.iter() {
            match maps == SavedMaps::Edited && !edited.is_edited {
                true => write(SavedMap::LeftOut { fingerprint: edited.map.fingerprint() }, out),
                false => write(SavedMap::Whole(&edited.map.to_snapshot()?), out),
            }?;
            write(Extras::of(&edited.map), out)?;
            for frozen in edited.frozen() {
                write((SavedMap::Whole(&frozen.to_snapshot()?), Extras::of(frozen)), out)?;
            }
        }
        write(crc32fast::hash(&out.output.0).to_le_bytes(), out)?;
        Ok(core::mem::take(&mut out.output.0))
    }

    /// Replaces everything in this navigator with a [saved game](Self::save). The navigator then accepts
    /// the handles of the one that was saved, and goes on exactly as that one would have. On an error,
    /// nothing changes.
    ///
    /// A map that the game [leaves out](SavedMaps::Edited) must be in this navigator already, under any
    /// handle, unedited and with the same index.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let input = &mut body_of(bytes)?;
        let tag = read(input)?;
        let mut saved = Self::read_state(input)?;
        saved.world.shared.events = read(input)?;
        for (_, edited) in saved.world.maps.iter_mut() {
            edited.revive(|| {
                let map = match read(input)? {
                    SavedMap::Whole(bytes) => Map::from_snapshot(bytes).map(Arc::new),
                    SavedMap::LeftOut { fingerprint } => self.find_map(fingerprint),
                }?;
                read::<Extras>(input)?.restore(map)
            })?;
        }
        sound(input.is_empty(), "its length")?;
        saved.revive(tag)?;
        *self = saved;
        Ok(())
    }

    /// A hash of the maps, requests, agents and flow fields, to check that peers in lockstep agree.
    ///
    /// The hash is the same on every platform, and for navigators that have had the same calls.
    /// Queries that answer at once, and calls that only read, do not count. The hash may change between
    /// releases.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        let outcome = self.write_state(&mut digest);
        debug_assert!(outcome.is_ok(), "a digest must accept every part of the state");
        let maps = self.world.maps.iter().map(|(_, edited)| edited.map.fingerprint());
        maps.fold(digest.hash, |hash, map| Digest::of(&(hash, map)))
    }

    /// Writes all that decides how the navigator goes on, except for the maps themselves.
    fn write_state<S>(&self, out: &mut S) -> postcard::Result<()>
    where
        for<'a> &'a mut S: Serializer<Ok = (), Error = postcard::Error>,
    {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            world,
            settings,
            queue,
            budgets,
            poll_allowance,
            fields,
            mending: _,
            searcher: _,
            last_searched_map: _,
            workers: _,
            crowds: _,
        } = self;
        (world, settings, queue, budgets, poll_allowance, fields).serialize(&mut *out)?;
        world.routes().try_for_each(|route| {
            route.len().serialize(&mut *out)?;
            world.shared.routes.iter(route).try_for_each(|stop| stop.serialize(&mut *out))
        })
    }

    /// Undoes [`write_state`](Self::write_state).
    fn read_state(input: &mut &[u8]) -> Result<Self> {
        let (mut world, settings, queue, budgets, poll_allowance, fields): (World, _, _, _, _, _) =
            read(input)?;
        let (mut routes, pool) = world.routes_mut();
        routes.try_for_each(|route| pool.replace(route, &read::<Vec<Stop>>(input)?))?;
        drop(routes);
        let (searcher, last_searched_map, workers) = (Searcher::new(), None, Vec::new());
        Ok(Self {
            world,
            settings,
            queue,
            budgets,
            mending: 0,
            poll_allowance,
            fields,
            searcher,
            last_searched_map,
            workers,
            crowds: Crowds::default(),
        })
    }

    fn find_map(&self, fingerprint: u64) -> Result<Arc<Map>> {
        let mut maps = self.world.maps.iter().map(|(_, edited)| &edited.map);
        maps.find(|map| map.fingerprint() == fingerprint).cloned().ok_or_else(|| {
            let cause = "the saved game leaves out a map that this navigator does not have; first add \
                         the map as it was when the game was saved, with any index that it had";
            Error::new(ErrorKind::BadValue, cause)
        })
    }
}

/// The body of a saved game, once its first and last bytes have been checked.
fn body_of(bytes: &[u8]) -> Result<&[u8]> {
    let refuse = |cause| Err(Error::new(ErrorKind::BadFile, cause));
    let Some((version, rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk)
    else {
        return refuse("the bytes are not a saved game; those come from `save`".into());
    };
    match (u32::from_le_bytes(*version), rest.split_last_chunk()) {
        (VERSION, Some((body, &sum)))
            if sum == crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() =>
        {
            Ok(body)
        }
        (VERSION, _) => {
            refuse("the saved game is damaged or cut short: its checksum is wrong".into())
        }
        (other, _) => refuse(format!(
            "the saved game is of version {other}, and this release of Wendway reads version {VERSION}"
        )),
    }
}

fn read<'a, T: Deserialize<'a>>(input: &mut &'a [u8]) -> Result<T> {
    let (value, rest) = postcard::take_from_bytes(input).map_err(|_| damaged("its encoding"))?;
    *input = rest;
    Ok(value)
}

fn write(value: impl Serialize, out: &mut postcard::Serializer<Output>) -> Result<()> {
    value.serialize(out).or(Err(out_of_memory()))
}

/// Writes bytes all at once, where `serde` would write a slice one by one.
fn write_bytes<S: Serializer>(bytes: &&[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(bytes)
}

/// Bytes that grow as they are written, and give an error if memory runs out.
struct Output(Vec<u8>);

impl Flavor for Output {
    type Output = Vec<u8>;

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.try_reserve(bytes.len()).or(Err(postcard::Error::SerializeBufferFull))?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}
