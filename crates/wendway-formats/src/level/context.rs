//! What a Tiled or LDtk level as a whole means for each of its layers.

use alloc::collections::BTreeSet;
use alloc::string::String;

use super::choice::Pick;
use super::tag::Statement;
use super::words::{Meaning, is_ground, is_platform, is_scenery};
use super::{Layer, Level, Thing};
use crate::Format;

pub(super) struct Context<'a> {
    /// What the user has named as terrain: each name, and what it picks.
    pub terrain: (&'a [String], &'a [Pick]),
    pub is_ldtk: bool,
    /// How much is drawn in collision layers, if there are any.
    pub collisions: Option<u64>,
    /// Whether several groups each have a collision layer, as the floors of a building do.
    pub has_storeys: bool,
    pub has_art_layer: bool,
    /// Whether an art layer called "Wall" may be the backdrop of a level that is seen from the side.
    pub may_be_side_view: bool,
    /// Whether tiles block, by a property or a shape, in some layer that is not scenery.
    pub has_blocking_tiles: bool,
    /// The tilesets that are used outside the collision layers.
    pub art_tilesets: BTreeSet<u32>,
}

impl<'a> Context<'a> {
    pub fn new(level: &Level, terrain: (&'a [String], &'a [Pick])) -> Self {
        let (mut collisions, mut has_art_layer) = (None, false);
        let (mut groups, mut art_tilesets) = (BTreeSet::new(), BTreeSet::new());
        let (mut may_be_side_view, mut has_blocking_tiles) = (false, false);
        for layer in &level.layers {
            let (meaning, name) = meaning_of(layer);
            // Seen from above, the ground is drawn before the walls, and nothing is called a platform.
            let own_name = own_name(layer);
            may_be_side_view |= (is_platform(own_name) || has_art_layer && is_ground(own_name))
                && meaning == Meaning::None
                && may_be_solid(layer, terrain.1);
            has_blocking_tiles |= !is_scenery(own_name) && layer.things.iter().any(blocks);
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
            may_be_side_view,
            has_blocking_tiles,
            art_tilesets,
        }
    }
}

/// The strongest meaning among the names of a layer and its groups, and that name.
pub(super) fn meaning_of(layer: &Layer) -> (Meaning, &str) {
    let parts = layer.path.split('/').map(|part| (Meaning::of(part), part));
    parts.max_by_key(|part| part.0).unwrap_or((Meaning::None, ""))
}

/// A layer's name without those of its groups.
pub(super) fn own_name(layer: &Layer) -> &str {
    layer.path.rsplit('/').next().unwrap_or_default()
}

fn blocks(thing: &Thing) -> bool {
    !thing.shapes.is_empty() || matches!(Statement::of(&thing.tags), Some(Statement::Blocks(_)))
}

/// Whether a layer has tiles that neither the file nor the user's `terrain` calls open.
fn may_be_solid(layer: &Layer, terrain: &[Pick]) -> bool {
    let is_open =
        |tags| matches!(Statement::of(tags), Some(Statement::Walkable | Statement::LetsThrough));
    let is_terrain = |thing| {
        terrain
            .iter()
            .any(|pick| pick.applies_to(layer) && pick.test.closeness(layer, thing).is_some())
    };
    let mut tiles = layer.things.iter().filter(|thing| !thing.is_blank && thing.number.is_some());
    !is_open(&layer.tags) && tiles.any(|tile| !is_open(&tile.tags) && !is_terrain(tile))
}
