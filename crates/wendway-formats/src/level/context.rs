//! What a Tiled or LDtk level as a whole means for each of its layers.

use alloc::collections::BTreeSet;
use alloc::string::String;

use super::choice::Pick;
use super::tag::Statement;
use super::words::{Meaning, is_ground, is_platform, is_scenery, may_be_passed_through};
use super::{Layer, Level, Thing};
use crate::Format;

/// A layer with less than one tile for this many of an art layer's is too slight to be the ground.
const LEAST_GROUND: u64 = 8;

pub(super) struct Context<'a> {
    /// What the user has named as terrain: each name, and what it picks.
    pub terrain: (&'a [String], &'a [Pick]),
    pub is_ldtk: bool,
    /// How much is drawn in collision layers, if there are any.
    pub collisions: Option<u64>,
    /// Whether several groups each have a collision layer, as the floors of a building do.
    pub has_storeys: bool,
    pub has_art_layer: bool,
    /// How many layers have walls, by their name or by what is drawn in them.
    pub blocking_layers: usize,
    /// The tilesets that are used outside the collision layers.
    pub art_tilesets: BTreeSet<u32>,
}

impl<'a> Context<'a> {
    pub fn new(level: &Level, terrain: (&'a [String], &'a [Pick])) -> Self {
        let (mut collisions, mut has_art_layer) = (None, false);
        let (mut groups, mut art_tilesets) = (BTreeSet::new(), BTreeSet::new());
        let mut blocking_layers = 0;
        for layer in &level.layers {
            let (meaning, name) = meaning_of(layer);
            blocking_layers +=
                usize::from(meaning >= Meaning::Art || layer.things.iter().any(blocks));
            has_art_layer |= meaning == Meaning::Art;
            if meaning == Meaning::Collision {
                *collisions.get_or_insert(0) += layer.drawn();
                groups.extend(layer.path.strip_suffix(name).filter(|group| !group.is_empty()));
            } else {
                art_tilesets.extend(layer.things.iter().filter_map(|thing| thing.tileset));
            }
        }
        let (is_ldtk, has_storeys) = (level.format == Format::Ldtk, groups.len() > 1);
        Self {
            terrain,
            is_ldtk,
            collisions,
            has_storeys,
            has_art_layer,
            blocking_layers,
            art_tilesets,
        }
    }
}

/// The strongest meaning among the names of a layer and its groups, and that name.
pub(super) fn meaning_of(layer: &Layer) -> (Meaning, &str) {
    let parts = layer.path.split('/').map(|part| (Meaning::of(part), part));
    parts.max_by_key(|part| part.0).unwrap_or((Meaning::None, ""))
}

fn blocks(thing: &Thing) -> bool {
    !thing.shapes.is_empty() || matches!(Statement::of(&thing.tags), Some(Statement::Blocks(_)))
}

/// The paths of an art layer such as "Walls", and of a layer that may be the solid ground in front of it.
///
/// Seen from above, the ground is drawn before the walls, and little but decoration comes after. Seen
/// from the side, a wall may be only a backdrop, with the ground or platforms drawn over it.
pub(super) fn backdrop_and_ground(level: &Level, terrain: &[Pick]) -> Option<[String; 2]> {
    let at = level.layers.iter().position(|layer| meaning_of(layer).0 == Meaning::Art)?;
    let (art, drawn) = (&level.layers[at], level.layers[at].drawn());
    let is_ground = |&(number, layer): &(usize, &Layer)| {
        let (name, tiles) = (&*layer.path, || possibly_solid_tiles(layer, terrain));
        meaning_of(layer).0 == Meaning::None
            && !may_be_passed_through(name)
            && match is_platform(name) {
                true => tiles() > 0,
                false => {
                    number > at
                        && (is_ground(name) || !is_scenery(name))
                        && LEAST_GROUND * tiles() > drawn
                }
            }
    };
    let (_, ground) = level.layers.iter().enumerate().find(is_ground)?;
    Some([art.path.clone(), ground.path.clone()])
}

/// How many of a layer's tiles neither the file nor the user's `terrain` calls open. Tiles that say that
/// they block, such as rocks, are a sign of ground only in a layer that is named as ground.
fn possibly_solid_tiles(layer: &Layer, terrain: &[Pick]) -> u64 {
    let is_open =
        |tags| matches!(Statement::of(tags), Some(Statement::Walkable | Statement::LetsThrough));
    let picks = || terrain.iter().filter(|pick| pick.applies_to(layer));
    let is_terrain = |thing| picks().any(|pick| pick.test.closeness(layer, thing).is_some());
    let (is_open_layer, is_ground) = (is_open(&layer.tags), is_ground(&layer.path));
    let tiles = layer.things.iter().filter(|thing| !thing.is_blank && thing.number.is_some());
    let solid = tiles.filter(|tile| !is_open_layer && !is_open(&tile.tags) && !is_terrain(tile));
    solid.filter(|tile| is_ground || !blocks(tile)).map(|tile| tile.count).sum()
}
