//! A map in a navigator: its current version, an older one that searches still read, and its edits.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_graph::internal::Arc;

use super::Changes;
use super::changes::Zone;
use super::spares::{Replay, Spares};
use crate::error::{MOST_COUNT, require, sound};
use crate::tiles::{TileSet, Tiling};
use crate::vector::Vector;
use crate::{Map, Point, Result};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EditedMap {
    /// A saved game holds its maps apart from the rest.
    #[serde(skip, default = "placeholder")]
    pub map: Arc<Map>,
    /// Starts at 1, and rises with each edit that changes something.
    pub version: u64,
    /// The version that the latest replacement made, or 0. Earlier versions are of other maps.
    replaced_at: u64,
    /// Earlier versions, kept for the searches that started on them. To bound memory, another is added only
    /// for a search that is more urgent than all of those.
    frozen: Vec<Frozen>,
    /// Whether the next edit should freeze the current version first.
    #[serde(skip)]
    must_freeze: bool,
    pub changes: Changes,
    pub tiling: Tiling,
    /// Whether the map has had an agent or a request, and so the memory to search it has been set up.
    #[serde(skip)]
    pub is_prepared: bool,
    /// Whether anything but the map's index has changed since the game handed the map over.
    pub is_edited: bool,
    /// On a mesh, the links from this number on have been added since the game handed the map over.
    pub first_added_link: u32,
    /// The tiles whose ground has changed since the game last asked. Only reading changes it, so it is no state.
    #[serde(skip, default = "all_tiles")]
    redrawn: TileSet,
    /// The tiles near those, which the game has yet to be given.
    #[serde(skip, default = "no_tiles")]
    to_redraw: TileSet,
    #[serde(skip)]
    spares: Spares,
}

/// A map, and the number of its version. The map is missing only while a saved game is being read.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Frozen(#[serde(skip)] Option<Arc<Map>>, u64);

fn placeholder() -> Arc<Map> {
    Arc::new(Map::waypoints())
}

fn all_tiles() -> TileSet {
    TileSet::FULL
}

fn no_tiles() -> TileSet {
    TileSet::EMPTY
}

impl EditedMap {
    pub fn new(map: Map) -> Self {
        Self {
            tiling: tiling_of(&map),
            first_added_link: map.mesh_or_error().map_or(0, |mesh| mesh.history().0[0]),
            redrawn: TileSet::FULL,
            to_redraw: TileSet::EMPTY,
            map: Arc::new(map),
            version: 1,
            replaced_at: 0,
            frozen: Vec::new(),
            must_freeze: false,
            changes: Changes::new(1),
            is_prepared: false,
            is_edited: false,
            spares: Spares::default(),
        }
    }

    /// The map as it was at `version`, if that version is still kept.
    #[inline]
    pub fn at(&self, version: u64) -> Option<&Map> {
        let frozen =
            || self.frozen.iter().find(|frozen| frozen.1 == version).and_then(|it| it.0.as_deref());
        if version == self.version { Some(&self.map) } else { frozen() }
    }

    /// Whether the map has been replaced since this version.
    #[inline]
    pub fn is_replaced_since(&self, version: u64) -> bool {
        version < self.replaced_at
    }

    pub fn frozen(&self) -> impl Iterator<Item = &Map> {
        self.frozen.iter().filter_map(|frozen| frozen.0.as_deref())
    }

    /// Fills in the current map and then any frozen ones, after the rest has been read from a saved game.
    pub fn revive(&mut self, mut next_map: impl FnMut() -> Result<Arc<Map>>) -> Result<()> {
        self.map = next_map()?;
        for frozen in &mut self.frozen {
            let (is_replaced, frozen) = (frozen.1 < self.replaced_at, frozen.0.insert(next_map()?));
            let fits = self.map.is_like(frozen) && (is_replaced || self.map.has_nodes_of(frozen));
            sound(fits, "the map that a search reads")?;
        }
        let has_sound_edits = self.changes.is_sound() && self.tiling.is_sound();
        sound(has_sound_edits && self.version < MOST_COUNT, "the record of a map's edits")
    }

    /// Takes over the spare copies of a map that this one replaces, and what the game has drawn of it, if the two
    /// are the same.
    pub fn take_over(&mut self, old: &mut Self) {
        if Arc::ptr_eq(&self.map, &old.map) {
            self.spares = core::mem::take(&mut old.spares);
            (self.redrawn, self.to_redraw) = (old.redrawn, old.to_redraw);
        } else {
            self.redrawn = TileSet::FULL;
        }
    }

    /// Decides, before an edit, which searches are to go on undisturbed. `priority_on` gives the highest
    /// priority among the searches that read a version. The rest start again after the edit, and are
    /// frozen in their turn, so every search ends however often the map is edited.
    pub fn protect_searches(&mut self, priority_on: impl Fn(u64) -> Option<u32>) {
        let frozen = self.frozen.iter().filter_map(|frozen| priority_on(frozen.1)).max();
        self.must_freeze = priority_on(self.version) > frozen;
    }

    /// Lets go of each frozen version unless it `is_read`, and of spare copies that are not needed.
    pub fn release_unused(&mut self, is_read: impl Fn(u64) -> bool) {
        self.frozen.retain(|frozen| is_read(frozen.1));
        self.spares.free_surplus();
    }

    /// Makes a spare copy now, so that no edit in the middle of a game has to.
    pub fn reserve_spare(&mut self) -> Result<()> {
        self.spares.reserve(&self.map)
    }

    /// Swaps the map for a copy if it is shared, so that [`into_map`](Self::into_map) needs no memory.
    pub fn unshare(&mut self) -> Result<()> {
        self.spares.unshare(&mut self.map).map(drop)
    }

    pub fn into_map(self) -> Map {
        Arc::into_inner(self.map).expect("the map must have been unshared")
    }

    /// Puts another map in place of this one, and returns the old. Searches that are protected go on with
    /// the version that they read, if the new map is [like](Map::is_like) the old.
    pub fn replace(&mut self, map: Map) -> Result<Self> {
        let (is_like, version) = (map.is_like(&self.map), self.version);
        let latest = (is_like && self.must_freeze).then(|| Frozen(Some(self.map.clone()), version));
        self.unshare()?;
        let frozen = self.frozen.drain(..).filter(|_| is_like).chain(latest).collect();
        let (changes, replaced_at) = (self.changes.clone(), version + 1);
        let mut new = Self { version, replaced_at, frozen, changes, ..Self::new(map) };
        new.note(Some(Zone::EVERYWHERE));
        Ok(core::mem::replace(self, new))
    }

    /// Runs `edit`, which returns whether it has changed the map. If it has, routes in `zone` may be cut.
    /// `replay` is the same edit for the spare copies, with the number of nodes that it covers.
    pub(super) fn change(
        &mut self,
        zone: Option<Zone>,
        edit: &mut dyn FnMut(&mut Map) -> bool,
        (replay, nodes): (Box<dyn Replay>, usize),
    ) -> Result<()> {
        let frozen = core::mem::take(&mut self.must_freeze)
            .then(|| Frozen(Some(self.map.clone()), self.version));
        let has_changed = edit(self.spares.unshare(&mut self.map)?);
        self.spares.record(replay, nodes, &self.map);
        if has_changed {
            self.frozen.extend(frozen);
            self.is_edited = true;
            self.note(zone);
        }
        Ok(())
    }

    /// Divides the map into tiles again if it has grown far beyond them, out to `point`.
    pub(super) fn follow_growth(&mut self, point: Vector) {
        if self.tiling.is_far_outside(point) {
            self.tiling = tiling_of(&self.map);
            self.changes.add(Some(Zone::EVERYWHERE), self.version, &self.tiling);
        }
    }

    pub(super) fn note_redrawn(&mut self, zone: Zone) {
        zone.cover(&self.tiling, &mut self.redrawn);
    }

    /// Takes a tile of a mesh whose ground has changed for agents of up to this radius.
    pub fn next_redrawn(&mut self, radius: f32) -> Result<Option<[Point; 2]>> {
        require((0.0..=1e12).contains(&radius), "the radius must be from 0 to 1e12")?;
        let wider = (radius - self.map.mesh_or_error()?.agent_radius()).max(0.0);
        let tiles = core::mem::replace(&mut self.redrawn, TileSet::EMPTY);
        self.tiling.spread(tiles, 1.1 * f64::from(wider), &mut self.to_redraw);
        let end = self.map.content.bounds().unwrap_or_default()[1];
        Ok(self
            .tiling
            .take_first(&mut self.to_redraw, end)
            .map(|corners| corners.map(Vector::point)))
    }

    fn note(&mut self, zone: Option<Zone>) {
        self.version += 1;
        self.changes.add(zone, self.version, &self.tiling);
    }
}

fn tiling_of(map: &Map) -> Tiling {
    Tiling::new(map.content.bounds().unwrap_or_default().map(|corner| corner.across(map.rise)))
}
