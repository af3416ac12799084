//! The sign of a wall that one tile, object or value has, in a Tiled or LDtk level.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use super::choice::Closeness;
use super::context::{Context, meaning_of};
use super::listing::name_of;
use super::tag::Statement;
use super::words::{Meaning, is_floor, is_open, is_scenery, may_be_passed_through};
use super::{Layer, Tag, Thing};
use crate::NameKind;
use crate::options::bare;

/// A reason to think that a cell is a wall. Each is a bit in the marks that cells are painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    /// A property, a class or the name of a value says so.
    Stated = 1,
    /// A tile's collision shape covers it.
    Shape = 2,
    /// It is drawn in a collision layer.
    CollisionLayer = 4,
    /// It is drawn in a layer with a name such as "Walls".
    ArtLayer = 8,
    /// It is marked in a way that may or may not block.
    Unclear = 16,
}

/// A sign, and the name that would pick the things that have it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Evidence {
    pub sign: Sign,
    pub kind: NameKind,
    pub name: String,
}

impl Evidence {
    fn of_tag(sign: Sign, tag: &Tag) -> Self {
        let (kind, name) = name_of(tag);
        Self { sign, kind, name }
    }

    fn of_layer(sign: Sign, name: &str) -> Self {
        Self { sign, kind: NameKind::Layer, name: name.into() }
    }
}

/// What a thing says of its own place.
pub(super) enum Finding {
    Nothing,
    /// It does not block, and nor do its shapes.
    Open,
    /// It can be walked on, whatever the layers below it have. Either its whole layer says so, or just it.
    Bridge {
        is_whole_layer: bool,
    },
    Wall(Evidence),
}

/// Judges the things of one layer.
pub(super) struct Judge<'a> {
    layer: &'a Layer,
    context: &'a Context<'a>,
    statement: Option<Statement<'a>>,
    pub meaning: Meaning,
    /// The name of the layer, or of its group, that has that meaning.
    pub name: &'a str,
    /// Whether the layer's own name is such as "Coins" or "Triggers".
    may_be_passed_through: bool,
    /// Whether the layer is such as "Above player". Games often turn collisions on layer by layer, so
    /// a tile that blocks elsewhere may not block here.
    is_scenery: bool,
    /// Whether some of the layer's things are marked as walls one by one.
    has_marked_walls: bool,
    /// Whether most of its things are marked as walkable one by one, so that the rest may be walls.
    is_mostly_walkable: bool,
    /// Whether its unmarked things differ in a way that could matter to the game.
    has_several_sorts: bool,
}

impl<'a> Judge<'a> {
    pub fn new(layer: &'a Layer, context: &'a Context<'a>) -> Self {
        let (meaning, name) = meaning_of(layer);
        let mut judge = Self {
            layer,
            context,
            statement: Statement::of(&layer.tags),
            meaning,
            name,
            may_be_passed_through: layer.path.rsplit('/').next().is_some_and(may_be_passed_through),
            is_scenery: context.blocking_layers > 1
                && meaning == Meaning::None
                && is_scenery(&layer.path),
            has_marked_walls: false,
            is_mostly_walkable: false,
            has_several_sorts: false,
        };
        let (mut sorts, mut walkable) = (BTreeSet::new(), 0);
        for thing in layer.things.iter().filter(|thing| !thing.is_blank) {
            match judge.by_own_tags(thing) {
                Finding::Wall(Evidence { sign: Sign::Stated, .. }) => judge.has_marked_walls = true,
                Finding::Bridge { .. } => walkable += thing.count,
                Finding::Nothing if judge.terrain_closeness(thing) <= Some(Closeness::Layer) => {
                    sorts.extend((!judge.is_plainly_open(thing)).then(|| judge.sort(thing)));
                }
                _ => {}
            }
        }
        let is_mostly_walkable = 2 * walkable > layer.drawn() && !judge.has_marked_walls;
        Self { has_several_sorts: sorts.len() > 1, is_mostly_walkable, ..judge }
    }

    /// A thing's own properties come first, then its layer's, and then the layer's name.
    pub fn finding(&self, thing: &Thing) -> Finding {
        let of_layer = |sign| Finding::Wall(Evidence::of_layer(sign, &self.layer.path));
        match (self.by_own_tags(thing), self.statement) {
            _ if thing.is_blank => Finding::Open,
            (Finding::Wall(evidence), Some(Statement::LetsThrough)) => {
                Finding::Wall(Evidence { sign: Sign::Unclear, ..evidence })
            }
            (
                Finding::Wall(Evidence { sign: Sign::Stated, kind: NameKind::Property, .. }),
                None,
            ) if self.is_scenery && is_tile(thing) => of_layer(Sign::Unclear),
            (Finding::Nothing | Finding::Bridge { .. }, Some(Statement::Walkable)) => {
                Finding::Bridge { is_whole_layer: true }
            }
            (Finding::Nothing, Some(Statement::LetsThrough)) => Finding::Open,
            (Finding::Nothing, Some(Statement::Blocks(_))) => of_layer(Sign::Stated),
            (Finding::Nothing, Some(Statement::Unclear(_))) => of_layer(Sign::Unclear),
            (Finding::Nothing, None) => {
                self.by_names(thing).map_or(Finding::Nothing, Finding::Wall)
            }
            (own, _) => own,
        }
    }

    /// What a thing's collision shapes are a sign of, given the finding for its own place.
    pub fn of_shapes(&self, thing: &Thing, finding: &Finding) -> Option<Evidence> {
        let shapes = |sign| Evidence { sign, kind: NameKind::Shapes, name: "shapes".into() };
        match finding {
            _ if thing.shapes.is_empty() => None,
            Finding::Open | Finding::Wall(Evidence { sign: Sign::Unclear, .. }) => None,
            // The shapes may be the railings of a bridge, or a rock on walkable ground.
            Finding::Bridge { .. } => Some(shapes(Sign::Unclear)),
            Finding::Wall(_) => Some(shapes(Sign::Shape)),
            Finding::Nothing => self.passed_through(thing).or(Some(shapes(Sign::Shape))),
        }
    }

    /// Terrain opens a thing if its name is the evidence itself, or picks the thing more closely.
    pub fn is_opened_by_terrain(&self, thing: &Thing, evidence: &Evidence) -> bool {
        let closeness = match (evidence.sign, evidence.kind) {
            (Sign::Unclear, _) | (_, NameKind::Layer) => Closeness::Layer,
            (_, NameKind::Group) => Closeness::Group,
            _ => Closeness::Exact,
        };
        let is_the_evidence = |name: &String| {
            let name = bare(name).trim().to_lowercase();
            name == evidence.name.to_lowercase()
                || evidence.kind == NameKind::Layer && name == self.layer.path.to_lowercase()
        };
        self.terrain_closeness(thing) > Some(closeness)
            || self.context.terrain.0.iter().any(is_the_evidence)
    }

    pub fn terrain_closeness(&self, thing: &Thing) -> Option<Closeness> {
        let picks = self.context.terrain.1.iter().filter(|pick| pick.applies_to(self.layer));
        picks.filter_map(|pick| pick.test.closeness(self.layer, thing)).max()
    }

    fn by_own_tags(&self, thing: &Thing) -> Finding {
        let is_in_collision_layer = self.meaning == Meaning::Collision;
        let (sign, tag) = match (Statement::of(&thing.tags), strongest_name(thing)) {
            (Some(Statement::LetsThrough), _) => return Finding::Open,
            (Some(Statement::IsNoWall), _) if thing.shapes.is_empty() && !is_in_collision_layer => {
                return Finding::Open;
            }
            (Some(Statement::Walkable), _) => return Finding::Bridge { is_whole_layer: false },
            (Some(Statement::Blocks(tag)), _) => (Sign::Stated, tag),
            (Some(Statement::Unclear(tag)), _) => (Sign::Unclear, tag),
            (_, Some(tag)) if tag.meaning >= Meaning::Art => {
                // In the background, or beside a collision layer, a tile called a wall may be only a picture.
                let has_other_walls = self.context.collisions.is_some() && !is_in_collision_layer;
                let is_picture = tag.meaning == Meaning::Art
                    && is_tile(thing)
                    && (has_other_walls || self.may_be_passed_through);
                (if is_picture { Sign::Unclear } else { Sign::Stated }, tag)
            }
            _ => return Finding::Nothing,
        };
        Finding::Wall(Evidence::of_tag(sign, tag))
    }

    /// What names say of a thing that has no statement, in a layer that has none.
    fn by_names(&self, thing: &Thing) -> Option<Evidence> {
        let Context { collisions, has_storeys, has_art_layer, is_ldtk, .. } = *self.context;
        let doubt_of_layer = || Some(Evidence::of_layer(Sign::Unclear, &self.layer.path));
        let sign = match (self.meaning, collisions) {
            _ if self.is_plainly_open(thing) => return None,
            (Meaning::Art, Some(1..)) if is_tile(thing) => {
                return Some(Evidence::of_layer(Sign::ArtLayer, self.name));
            }
            (Meaning::Art, Some(0)) if is_tile(thing) => return doubt_of_layer(),
            // Plain objects are never seen in the game, so a collision layer does not make them art.
            (Meaning::Art, Some(1..)) => Sign::CollisionLayer,
            (Meaning::Art, _) => Sign::ArtLayer,
            (Meaning::Collision, _) if has_storeys => return doubt_of_layer(),
            (Meaning::Collision, _) => Sign::CollisionLayer,
            (Meaning::HintsAtCollision, _) => return doubt_of_layer(),
            (Meaning::HintsAtArt, None) if has_art_layer => return doubt_of_layer(),
            _ if self.is_mostly_walkable || is_ldtk && self.has_marked_walls => {
                return Some(self.doubt_of_sort(thing));
            }
            _ => {
                let hint = strongest_name(thing)
                    .filter(|tag| is_ldtk || tag.meaning > Meaning::HintsAtArt);
                return hint.map(|tag| Evidence::of_tag(Sign::Unclear, tag));
            }
        };
        let is_mixed = self.has_marked_walls || self.has_several_sorts;
        let doubt =
            self.passed_through(thing).or_else(|| is_mixed.then(|| self.doubt_of_sort(thing)));
        doubt.or_else(|| Some(Evidence::of_layer(sign, self.name)))
    }

    /// The doubt about a thing that is called a coin or a door, say, or whose layer is.
    fn passed_through(&self, thing: &Thing) -> Option<Evidence> {
        let tag = thing.tags.iter().find(|tag| tag.may_be_passed_through);
        let of_layer = || Evidence::of_layer(Sign::Unclear, &self.layer.path);
        tag.map(|tag| Evidence::of_tag(Sign::Unclear, tag))
            .or((self.may_be_passed_through || self.is_scenery).then(of_layer))
    }

    /// A doubt under the narrowest name that a thing has.
    fn doubt_of_sort(&self, thing: &Thing) -> Evidence {
        let tag =
            thing.tags.iter().find(|tag| matches!(tag.kind, NameKind::Class | NameKind::Value));
        match (tag, thing.number) {
            (Some(tag), _) => Evidence::of_tag(Sign::Unclear, tag),
            (None, Some(number)) => {
                let name = format!("{}:{number}", self.layer.path);
                Evidence { sign: Sign::Unclear, kind: NameKind::Value, name }
            }
            (None, None) => Evidence::of_layer(Sign::Unclear, &self.layer.path),
        }
    }

    /// An LDtk value such as a ladder, or a floor beside a wall; or a named point, such as a spawn.
    fn is_plainly_open(&self, thing: &Thing) -> bool {
        let is_open =
            |tag: &Tag| is_open(&tag.name) || self.has_marked_walls && is_floor(&tag.name);
        match &thing.outline {
            Some(outline) => outline.is_point() && !thing.tags.is_empty(),
            None => self.context.is_ldtk && thing.tags.iter().any(is_open),
        }
    }

    /// Things of one sort mean the same to a game. Pictures that differ do not make different sorts, but
    /// the markers of a tileset that is kept for collisions do: one may be a ladder.
    fn sort<'t>(&self, thing: &'t Thing) -> (Option<&'t str>, Option<u64>) {
        let Context { is_ldtk, art_tilesets, .. } = self.context;
        let is_marker = |tileset| !art_tilesets.is_empty() && !art_tilesets.contains(&tileset);
        let number = thing.number.filter(|_| *is_ldtk || thing.tileset.is_some_and(is_marker));
        (thing.class().map(|name| &**name), number.map(f64::to_bits))
    }
}

fn is_tile(thing: &Thing) -> bool {
    thing.number.is_some()
}

/// The class, object name, value or group of a thing that most suggests a wall, if any does.
fn strongest_name(thing: &Thing) -> Option<&Tag> {
    let names = thing.tags.iter().filter(|tag| tag.kind != NameKind::Property);
    names.filter(|tag| tag.meaning >= Meaning::HintsAtArt).rev().max_by_key(|tag| tag.meaning)
}
