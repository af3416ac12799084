//! Keeping the ground up to date with the map node and the fixtures.

use wendway::{ErrorKind, IndexOptions, Map, MapKind, Navigator};

use super::World;
use crate::fault::Result;
use crate::ground::{Ground, weights_of};
use crate::sources::Source;

/// The properties of a map that can change without building it again.
#[derive(Clone, PartialEq)]
pub struct Tuning {
    pub terrain_weights: Vec<f32>,
    pub smooth_paths: bool,
    pub use_index: bool,
    pub frame_budget: u32,
    /// The highest step that character bodies are lifted over.
    pub max_climb: f32,
    pub debug_enabled: bool,
}

/// The checked properties of a map.
pub struct Recipe {
    pub source: Source,
    pub tuning: Tuning,
}

/// A map node, as its world sees it.
pub trait MapNode {
    fn recipe(&self) -> Result<Recipe>;
}

impl World {
    /// The ground, built or brought up to date if need be. This is what lets a query work in the first frame.
    pub fn ground(&mut self) -> Result<&mut Ground> {
        let Recipe { source, tuning } = self.node.dyn_bind().recipe()?;
        let wanted = Some((source, self.host.transform()?));
        if wanted != self.built_from || self.tiles.as_ref().is_some_and(|tiles| !tiles.fit()) {
            self.built_from = wanted;
            self.build();
        }
        if self.tuning.as_ref() != Some(&tuning) {
            self.tune(tuning)?;
        }
        if self.are_fixtures_stale {
            self.follow_fixtures(0.0);
        }
        self.ground.as_mut().map_err(|fault| fault.clone())
    }

    /// Has the ground built again when it is next needed.
    pub fn invalidate(&mut self) {
        self.built_from = None;
    }

    /// Takes in every changed tile and moved fixture at once.
    pub fn force_update(&mut self) -> Result<()> {
        self.ground()?;
        self.scan_tiles(usize::MAX);
        self.are_fixtures_stale = true;
        self.ground().map(drop)
    }

    /// The map as its source has it, with no obstacle, area or link, as a `.wway` file.
    pub fn file(&self) -> Result<Vec<u8>> {
        let source = self.node.dyn_bind().recipe()?.source;
        Ok(source.build(&self.host)?.0.try_write()?)
    }

    fn build(&mut self) {
        let Some((source, _)) = &self.built_from else { return };
        let built = source.build(&self.host);
        (self.tiles, self.tuning, self.build_age) = (None, None, 0.0);
        (self.ground_sketch.1, self.are_fixtures_stale) = (None, true);
        let outcome =
            built.and_then(|(map, tiles)| self.take_map(map).map(|()| self.tiles = tiles));
        self.is_rebuilt = outcome.is_ok();
        if let Err(fault) = outcome {
            self.forget_ground();
            self.ground = Err(fault);
        }
    }

    /// Puts a new map under the agents, who walk on. If the navigator refuses the new map, as it may
    /// for agents that do not fit it, a new navigator is made and the agents are placed afresh.
    fn take_map(&mut self, map: Map) -> Result<()> {
        let kind = map.map_kind();
        let own_links = if kind == MapKind::Mesh { Vec::new() } else { map.links() };
        if let Some(ground) = self.ground.as_mut().ok().filter(|ground| ground.kind == kind) {
            self.fixtures.values_mut().try_for_each(|fixture| fixture.link.remove(ground))?;
            if ground.navigator.replace_map(ground.map, map.try_clone()?).is_ok() {
                ground.own_links = own_links;
                return Ok(());
            }
        }
        self.forget_ground();
        let mut navigator = Navigator::new();
        let (map, space) = (navigator.add_map(map)?, self.host.space());
        self.ground = Ok(Ground {
            navigator,
            map,
            kind,
            space,
            own_links,
            smooth: false,
            edits: 0,
            has_opened: false,
        });
        Ok(())
    }

    /// Drops every handle, because the navigator is about to go.
    fn forget_ground(&mut self) {
        self.agents.values().for_each(|agent| agent.walker.borrow_mut().leave(None, &agent.body));
        for fixture in self.fixtures.values_mut() {
            (fixture.footprint, fixture.link) = Default::default();
        }
    }

    fn tune(&mut self, tuning: Tuning) -> Result<()> {
        let Ok(ground) = &mut self.ground else { return Ok(()) };
        let (Ground { navigator, map, .. }, old) = (&mut *ground, self.tuning.as_ref());
        navigator.set_settings(navigator.settings().with_budget(tuning.frame_budget))?;
        // A map from a file may have weights of its own, which an empty list leaves alone.
        let has_new_weights =
            old.map_or(&[][..], |old| &old.terrain_weights) != tuning.terrain_weights;
        if has_new_weights {
            navigator.set_weights(*map, weights_of(&tuning.terrain_weights)?)?;
        }
        let had_index = old.is_some_and(|old| old.use_index);
        if tuning.use_index && (has_new_weights || !had_index) {
            match navigator.build_index(*map, &IndexOptions::default()) {
                // No index serves a navmesh whose weights differ. It gives the same paths without one.
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                outcome => _ = outcome?,
            }
        } else if had_index && !tuning.use_index {
            navigator.remove_index(*map)?;
        }
        ground.has_opened |= has_new_weights;
        ground.smooth = tuning.smooth_paths;
        for agent in self.agents.values() {
            agent.walker.borrow_mut().placed.iter_mut().for_each(|placed| placed.is_stale = true);
        }
        self.tuning = Some(tuning);
        Ok(())
    }

    pub(super) fn scan_tiles(&mut self, count: usize) {
        let (Some(tiles), Ok(ground)) = (&mut self.tiles, &mut self.ground) else { return };
        match tiles.scan(count, &mut ground.navigator, ground.map) {
            Ok(false) => {}
            Ok(true) => (ground.edits, ground.has_opened) = (ground.edits + 1, true),
            // Building meets the same fault, and keeps it until the tile is put right.
            Err(_) => self.build(),
        }
    }

    /// Puts each fixture where its node is. `seconds` is the length of the physics frame, or 0 between frames.
    pub(super) fn follow_fixtures(&mut self, seconds: f32) {
        let Ok(ground) = &mut self.ground else { return };
        let mut has_lost_a_link = false;
        for fixture in self.fixtures.values_mut() {
            has_lost_a_link |= fixture.follow(seconds, ground);
        }
        self.are_fixtures_stale = false;
        if has_lost_a_link {
            self.restore_grid_links();
        }
    }

    /// On a grid, removing a link removes any other between the same cells, so those that are left are set again.
    pub(super) fn restore_grid_links(&mut self) {
        let Some(ground) = self.ground.as_mut().ok().filter(|it| it.kind != MapKind::Mesh) else {
            return;
        };
        for fixture in self.fixtures.values_mut() {
            if let Some(link) = fixture.link.link {
                _ = fixture.link.add(link, fixture.tag, ground);
            }
        }
    }
}
