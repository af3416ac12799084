//! All the signs of walls in a Tiled or LDtk level, gathered layer by layer.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::choice::Pick;
use super::context::{Context, backdrop_and_ground};
use super::judge::{Evidence, Finding, Judge, Sign};
use super::words::Meaning;
use super::{Layer, Level};
use crate::Format;
use crate::error::Result;
use crate::reading::Reading;

/// The marks of all the [`Sign`]s.
pub(super) const SIGNS: u8 = 31;
/// On a thing, the mark of a bridge. On a cell, that a bridge has wiped out some sign.
pub(super) const BRIDGE: u8 = 32;
/// A tile that is walkable wherever it is used. Over a collision layer it may be a bridge, or mere ground.
const WALKABLE_TILE: u8 = BRIDGE | Sign::Unclear as u8;

/// What it costs to weigh one tag, against painting a tile.
const TAG_WORK: u64 = 32;

/// The marks of a cell, once a bridge with the marks `over` is laid on it.
pub(super) fn bridged(under: u8, over: u8) -> u8 {
    let is_doubtful =
        over & WALKABLE_TILE == WALKABLE_TILE && under & Sign::CollisionLayer as u8 != 0;
    let left = if is_doubtful {
        Sign::Unclear as u8
    } else if under & SIGNS != 0 {
        BRIDGE
    } else {
        0
    };
    under & !SIGNS | over & !WALKABLE_TILE | left
}

#[derive(Default)]
pub(super) struct Signs {
    pub layers: Vec<LayerSigns>,
    /// Whether the level marks walls in some usual way, even if it then has none.
    pub are_found: bool,
    /// Whether a collision layer has shown the art layers to be only pictures.
    pub is_art_beaten: bool,
    /// An art layer that may be only a backdrop, and the layer that would then be the solid ground.
    pub backdrop_and_ground: Option<[String; 2]>,
    /// Each piece of evidence, with how many tiles and objects have it.
    pub evidence: BTreeMap<Evidence, u64>,
    /// How many different tiles and objects have a sign.
    pub marked_sorts: u64,
    /// The layers that could be the walls as a whole, and how much is drawn in each.
    pub other_layers: Vec<(String, u64)>,
    /// The tiles that have no sign, apart from the commonest tile of a layer that fills the map.
    pub unmarked: u64,
    /// Those of them in layers that leave much of the map empty, as walls and platforms do.
    pub unmarked_features: u64,
    /// The class of some tile that has no sign. Its defaults could make it a wall.
    pub unmarked_class: Option<Rc<str>>,
}

#[derive(Default)]
pub(super) struct LayerSigns {
    /// For each thing, the marks of its own place and of its collision shapes.
    pub marks: Vec<[u8; 2]>,
    /// Whether the layer could make a wall. The grid's cells are as large as such layers allow.
    pub matters: bool,
}

impl Signs {
    pub fn of(level: &Level, terrain: &[Pick], reading: &mut Reading<'_>) -> Result<Self> {
        let context = Context::new(level, (&reading.options.terrain, terrain));
        let mut signs = Self { is_art_beaten: context.collisions > Some(0), ..Self::default() };
        for layer in &level.layers {
            layer.missing.clone().map_or(Ok(()), Err)?;
            let tags: usize = layer.things.iter().map(|thing| 1 + thing.tags.len()).sum();
            let matching = (terrain.len() * (layer.path.len() + layer.tags.len())) as u64;
            reading.take_work(
                ((tags + layer.tags.len()) as u64).saturating_mul(TAG_WORK + matching),
            )?;
            // Evidence may hold a copy of the layer's name for each thing.
            reading.take_copy(layer.things.len().saturating_mul(layer.path.len()))?;
            let judge = Judge::new(layer, &context);
            let unmarked = signs.add_layer(layer, &judge);
            signs.add_unmarked(layer, &unmarked, level.format);
        }
        if context.collisions.is_none() {
            signs.backdrop_and_ground = backdrop_and_ground(level, terrain);
        }
        Ok(signs)
    }

    /// The marks that make a cell a wall.
    pub fn walls(&self) -> u8 {
        let art = if self.is_art_beaten { Sign::ArtLayer as u8 } else { 0 };
        SIGNS & !(Sign::Unclear as u8 | art)
    }

    /// Returns the count of each thing that has no sign and is not known to be open.
    fn add_layer(&mut self, layer: &Layer, judge: &Judge<'_>) -> Vec<u64> {
        let (mut marks, mut unmarked) = (Vec::new(), Vec::new());
        for thing in &layer.things {
            let finding = judge.finding(thing);
            let shapes = judge.of_shapes(thing, &finding);
            if matches!(finding, Finding::Nothing)
                && shapes.is_none()
                && judge.terrain_closeness(thing).is_none()
            {
                unmarked.push(thing.count);
                let class = thing.tileset.and(thing.class());
                self.unmarked_class = self.unmarked_class.take().or(class.cloned());
            }
            let (own, bridge) = match finding {
                Finding::Wall(evidence) => (Some(evidence), 0),
                Finding::Bridge { is_whole_layer: true } => (None, BRIDGE),
                Finding::Bridge { is_whole_layer: false } => (None, WALKABLE_TILE),
                Finding::Nothing | Finding::Open => (None, 0),
            };
            let [own, shapes] = [own, shapes].map(|evidence| {
                self.are_found |= evidence.is_some();
                let evidence = evidence.filter(|one| !judge.is_opened_by_terrain(thing, one));
                evidence.map_or(0, |evidence| self.add_evidence(evidence, thing.count))
            });
            self.marked_sorts += u64::from(own | shapes != 0 && thing.count > 0);
            marks.push([own | bridge, shapes]);
        }
        // A layer that is named for walls shows how the level marks them, even while it is empty.
        let is_named = judge.meaning == Meaning::Collision
            || judge.meaning == Meaning::Art && !self.is_art_beaten;
        self.are_found |= is_named;
        if judge.meaning >= Meaning::Art || !unmarked.is_empty() {
            self.other_layers.push((layer.path.clone(), layer.drawn()));
        }
        let matters =
            is_named || marks.as_flattened().iter().any(|marks| marks & self.walls() != 0);
        self.layers.push(LayerSigns { marks, matters });
        unmarked
    }

    /// Returns the mark of its sign.
    fn add_evidence(&mut self, evidence: Evidence, count: u64) -> u8 {
        let mark = evidence.sign as u8;
        *self.evidence.entry(evidence).or_default() += count;
        mark
    }

    fn add_unmarked(&mut self, layer: &Layer, counts: &[u64], format: Format) {
        let (count, commonest) = (counts.iter().sum::<u64>(), counts.iter().max().unwrap_or(&0));
        let tiles: u64 = layer.patches.iter().map(|patch| patch.cells.len() as u64).sum();
        let fills_the_map = format == Format::Tiled && 4 * layer.drawn() >= 3 * tiles;
        // Objects with no sign are usually spawn points and the like, so only tiles count.
        if tiles > 0 {
            self.unmarked += if fills_the_map { count - commonest } else { count };
            self.unmarked_features += if fills_the_map { 0 } else { count };
        }
    }
}
