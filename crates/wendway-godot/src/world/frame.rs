//! One physics frame of a map.

use std::collections::HashMap;

use godot::prelude::*;
use wendway::{EventKind, MapKind};

use super::World;
use crate::fault::{Result, is_editor};
use crate::signal::Pending;
use crate::sources::Source;
use crate::space::vector;
use crate::walker::Effects;

/// The seconds between attempts to build a map whose tiles are not there yet, or that is being put right in the editor.
const RETRY_TIME: f32 = 0.5;
/// Agents look for better paths at most once in this many frames, since a moving obstacle opens a way in every frame.
const REPLAN_INTERVAL: u8 = 30;
/// How many cells of a tile map are read again in each frame.
const SCANNED_CELLS: usize = 512;

impl World {
    /// Updates the map and its agents. No script runs until the effects are applied.
    pub fn advance(&mut self, seconds: f32) -> Effects {
        let mut effects = Effects::default();
        let outcome =
            if is_editor() { self.preview(seconds) } else { self.update(seconds, &mut effects) };
        if self.fault.note(&self.node, outcome).is_none() {
            for agent in self.agents.values() {
                agent.walker.borrow_mut().leave(self.ground.as_mut().ok(), &agent.body);
            }
        }
        if std::mem::take(&mut self.is_rebuilt) {
            effects.signals.insert(0, Pending::new(&self.node, "map_changed", None));
        }
        effects
    }

    fn update(&mut self, seconds: f32, effects: &mut Effects) -> Result<()> {
        self.read_scene(seconds)?;
        // `Engine.time_scale` may be 0.
        let Some(ground) = self.ground.as_mut().ok().filter(|_| seconds > 0.0) else {
            return Ok(());
        };
        self.until_replan = self.until_replan.saturating_sub(1);
        if self.until_replan == 0 && std::mem::take(&mut ground.has_opened) {
            self.agents.values().try_for_each(|agent| agent.walker.borrow().reconsider(ground))?;
            self.until_replan = REPLAN_INTERVAL;
        }
        ground.navigator.update(seconds)?;
        effects.max_climb = self.tuning.as_ref().map_or(0.0, |tuning| tuning.max_climb);
        self.pass_on_events(effects);
        let Ok(ground) = &mut self.ground else { return Ok(()) };
        for agent in self.agents.values() {
            if let Err(fault) =
                agent.walker.borrow_mut().follow(ground, &agent.node, &agent.body, seconds, effects)
            {
                fault.print(&agent.node);
            }
        }
        Ok(())
    }

    /// In the editor, nothing moves. The map is built for its drawing and for the nodes' warnings.
    fn preview(&mut self, seconds: f32) -> Result<()> {
        let recipe = self.node.dyn_bind().recipe()?;
        // Baking can take seconds, so it waits until the user asks to see the result.
        if matches!(recipe.source, Source::Level(..)) && !recipe.tuning.debug_enabled {
            self.tuning = None;
            return Ok(());
        }
        self.read_scene(seconds)
    }

    /// Tells the navigator all that has changed in the scene.
    fn read_scene(&mut self, seconds: f32) -> Result<()> {
        self.build_age += seconds;
        let may_retry = is_editor() || matches!(self.built_from, Some((Source::Tiles(..), _)));
        if self.ground.is_err() && may_retry && self.build_age >= RETRY_TIME {
            self.invalidate();
        }
        self.ground()?;
        self.scan_tiles(SCANNED_CELLS);
        self.follow_fixtures(seconds);
        let ground = self.ground.as_mut().map_err(|fault| fault.clone())?;
        self.agents.values().for_each(|agent| agent.report_to(ground));
        Ok(())
    }

    fn pass_on_events(&mut self, effects: &mut Effects) {
        let Ok(ground) = &mut self.ground else { return };
        let events: Vec<_> = std::iter::from_fn(|| ground.navigator.next_event()).collect();
        if events.is_empty() {
            return;
        }
        let agents = self.agents.values();
        let by_handle: HashMap<_, _> = agents
            .filter_map(|agent| Some((agent.walker.borrow().placed.as_ref()?.handle, agent)))
            .collect();
        for event in events {
            if let Some(agent) = by_handle.get(&event.agent) {
                let link = self.link_of(event.kind);
                agent.walker.borrow_mut().note(event.kind, link, &agent.node, &agent.body, effects);
            }
        }
    }

    /// The link node that an event is about. A link that came with the map has none.
    fn link_of(&self, event: EventKind) -> Option<Gd<Node>> {
        let EventKind::ReachedLink { from, to, tag, .. } = event else { return None };
        let (ground, mut fixtures) = (self.built_ground()?, self.fixtures.values());
        let fixture = if ground.kind == MapKind::Mesh {
            fixtures.find(|fixture| fixture.tag == tag)
        } else {
            // A grid's links have no tags, and agents take them from the middles of cells.
            let gap = |[entry, exit]: [Vector3; 2]| {
                entry.distance_to(vector(from)) + exit.distance_to(vector(to))
            };
            let gaps = fixtures
                .filter_map(|it| Some((it, it.link.link?.ways().map(gap).reduce(f32::min)?)));
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(fixture, _)| fixture)
        };
        fixture.map(|fixture| fixture.node.clone().into_gd())
    }
}
