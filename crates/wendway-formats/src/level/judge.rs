//! The sign of a wall that one tile, object or value has, in a Tiled or LDtk level.

use alloc::collections::BTreeSet;
use alloc::string::String;

use super::choice::{Closeness, Pick};
use super::listing::name_of;
use super::words::{Meaning, Statement, is_open};
use super::{Layer, Level, Tag, Thing};
use crate::options::bare;
use crate::{Format, NameKind};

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

    pub fn of_shapes() -> Self {
        Self { sign: Sign::Shape, kind: NameKind::Shapes, name: "shapes".into() }
    }
}

/// What a thing says of its own place.
pub(super) enum Finding {
    Nothing,
    /// It does not block, and nor do its shapes.
    Open,
    /// It can be walked on, whatever the layers below it have.
    Bridge,
    Wall(Evidence),
}

/// What the level as a whole means for each of its layers.
pub(super) struct Context<'a> {
    /// What the user has named as terrain: each name, and what it picks.
    terrain: (&'a [String], &'a [Pick]),
    is_ldtk: bool,
    /// How much is drawn in collision layers, if there are any.
    collisions: Option<u64>,
    has_art_layer: bool,
    /// The tilesets that are used outside the collision layers.
    art_tilesets: BTreeSet<u32>,
}

impl<'a> Context<'a> {
    pub fn new(level: &Level, terrain: (&'a [String], &'a [Pick])) -> Self {
        let (mut collisions, mut has_art_layer, mut art_tilesets) = (None, false, BTreeSet::new());
        for layer in &level.layers {
            let meaning = meaning_of(layer).0;
            has_art_layer |= meaning == Meaning::Art;
            match meaning == Meaning::Collision {
                true => *collisions.get_or_insert(0) += layer.drawn(),
                false => art_tilesets.extend(layer.things.iter().filter_map(|thing| thing.tileset)),
            }
        }
        let is_ldtk = level.format == Format::Ldtk;
        Self { terrain, is_ldtk, collisions, has_art_layer, art_tilesets }
    }
}

/// The strongest meaning among the names of a layer and its groups, and that name.
fn meaning_of(layer: &Layer) -> (Meaning, &str) {
    let parts = layer.path.split('/').map(|part| (Meaning::of(part), part));
    parts.max_by_key(|part| part.0).unwrap_or((Meaning::None, ""))
}

/// Judges the things of one layer.
pub(super) struct Judge<'a> {
    layer: &'a Layer,
    context: &'a Context<'a>,
    statement: Option<Statement<'a>>,
    pub meaning: Meaning,
    /// The name of the layer, or of its group, that has that meaning.
    name: &'a str,
    /// Whether some of its things are marked as walls one by one.
    has_marked_things: bool,
    /// Whether the others differ in a way that could matter to the game.
    has_several_sorts: bool,
}

impl<'a> Judge<'a> {
    pub fn new(layer: &'a Layer, context: &'a Context<'a>) -> Self {
        let ((meaning, name), statement) = (meaning_of(layer), Statement::of(&layer.tags));
        let (has_marked_things, has_several_sorts) = (false, false);
        let mut judge =
            Self { layer, context, statement, meaning, name, has_marked_things, has_several_sorts };
        let mut sorts = BTreeSet::new();
        for thing in layer.things.iter().filter(|thing| !thing.is_blank) {
            match judge.by_own_tags(thing) {
                Finding::Wall(Evidence { sign: Sign::Stated, .. }) => {
                    judge.has_marked_things = true
                }
                Finding::Nothing if judge.terrain_closeness(thing) <= Some(Closeness::Layer) => {
                    sorts.extend((!judge.is_named_open(thing)).then(|| judge.sort(thing)));
                }
                _ => {}
            }
        }
        Self { has_several_sorts: sorts.len() > 1, ..judge }
    }

    /// A thing's own properties come first, then its layer's, and then the layer's name.
    pub fn finding(&self, thing: &Thing) -> Finding {
        let of_layer =
            |sign| Evidence { sign, kind: NameKind::Layer, name: self.layer.path.clone() };
        let finding = match (self.by_own_tags(thing), self.statement) {
            _ if thing.is_blank => Finding::Open,
            (Finding::Wall(evidence), Some(Statement::LetsThrough)) => {
                Finding::Wall(Evidence { sign: Sign::Unclear, ..evidence })
            }
            (Finding::Nothing, Some(Statement::LetsThrough)) => Finding::Open,
            (Finding::Nothing, Some(Statement::Walkable)) => Finding::Bridge,
            (Finding::Nothing, Some(Statement::Blocks(_))) => Finding::Wall(of_layer(Sign::Stated)),
            (Finding::Nothing, Some(Statement::Unclear(_))) => {
                Finding::Wall(of_layer(Sign::Unclear))
            }
            (Finding::Nothing, None) => {
                self.by_names(thing).map_or(Finding::Nothing, Finding::Wall)
            }
            (own, _) => own,
        };
        match finding {
            // The shapes may be the railings of a bridge, or a rock on walkable ground.
            Finding::Bridge if !thing.shapes.is_empty() => {
                Finding::Wall(Evidence { sign: Sign::Unclear, ..Evidence::of_shapes() })
            }
            finding => finding,
        }
    }

    /// Whether the user has named as terrain what has this evidence, or something narrower that it is.
    pub fn is_terrain(&self, thing: &Thing, evidence: &Evidence) -> bool {
        let closeness = match (evidence.sign, evidence.kind) {
            (Sign::Unclear, _) | (_, NameKind::Layer) => Closeness::Layer,
            (_, NameKind::Group) => Closeness::Group,
            _ => Closeness::Exact,
        };
        let is_it = |name: &String| {
            let name = bare(name).trim().to_lowercase();
            name == evidence.name.to_lowercase()
                || evidence.kind == NameKind::Layer && name == self.layer.path.to_lowercase()
        };
        self.terrain_closeness(thing) > Some(closeness) || self.context.terrain.0.iter().any(is_it)
    }

    pub fn terrain_closeness(&self, thing: &Thing) -> Option<Closeness> {
        let picks = self.context.terrain.1.iter().filter(|pick| pick.applies_to(self.layer));
        picks.filter_map(|pick| pick.test.closeness(self.layer, thing)).max()
    }

    /// What the layer's name says of the things in it that say nothing themselves.
    pub fn by_layer_name(&self, is_art: bool) -> Option<Evidence> {
        let Context { collisions, has_art_layer, .. } = *self.context;
        let is_mixed = self.has_marked_things || self.has_several_sorts;
        let sign = match (self.meaning, collisions) {
            (Meaning::Art, Some(1..)) if is_art => return None,
            (Meaning::Art, Some(0)) if is_art => Sign::Unclear,
            (Meaning::Art | Meaning::Collision, _) if is_mixed => Sign::Unclear,
            (Meaning::Art, _) => Sign::ArtLayer,
            (Meaning::Collision, _) => Sign::CollisionLayer,
            (Meaning::HintsAtCollision, _) => Sign::Unclear,
            (Meaning::HintsAtArt, None) if has_art_layer => Sign::Unclear,
            _ => return None,
        };
        Some(Evidence { sign, kind: NameKind::Layer, name: self.name.into() })
    }

    fn by_own_tags(&self, thing: &Thing) -> Finding {
        let (sign, tag) = match (Statement::of(&thing.tags), strongest_name(thing)) {
            (Some(Statement::LetsThrough), _) => return Finding::Open,
            (Some(Statement::Walkable), _) => return Finding::Bridge,
            (Some(Statement::Blocks(tag)), _) => (Sign::Stated, tag),
            (Some(Statement::Unclear(tag)), _) => (Sign::Unclear, tag),
            // Beside a collision layer, a tile that is called a wall may be only its picture.
            (None, Some((Meaning::Art, tag)))
                if is_art(thing)
                    && self.context.collisions.is_some()
                    && self.meaning != Meaning::Collision =>
            {
                (Sign::Unclear, tag)
            }
            (None, Some((Meaning::Art | Meaning::Collision, tag))) => (Sign::Stated, tag),
            (None, _) => return Finding::Nothing,
        };
        Finding::Wall(Evidence::of_tag(sign, tag))
    }

    fn by_names(&self, thing: &Thing) -> Option<Evidence> {
        let is_ldtk = self.context.is_ldtk;
        let hint = strongest_name(thing).filter(|name| is_ldtk || name.0 > Meaning::HintsAtArt);
        // An LDtk value with no name, beside one that is called a wall, may be another.
        let is_nameless = is_ldtk && self.has_marked_things && thing.tags.is_empty();
        let number = thing.number.filter(|_| is_nameless).map(|number| Evidence {
            sign: Sign::Unclear,
            kind: NameKind::Value,
            name: alloc::format!("{}:{number}", self.layer.path),
        });
        let own = hint.map(|(_, tag)| Evidence::of_tag(Sign::Unclear, tag)).or(number);
        self.by_layer_name(is_art(thing)).or(own).filter(|_| !self.is_named_open(thing))
    }

    fn is_named_open(&self, thing: &Thing) -> bool {
        self.context.is_ldtk && thing.tags.iter().any(|tag| is_open(&tag.name))
    }

    /// Things of one sort mean the same to a game. Pictures that differ do not make different sorts, but
    /// the markers of a tileset that is kept for collisions do: one may be a ladder.
    fn sort<'t>(&self, thing: &'t Thing) -> (Option<&'t str>, Option<u64>, bool) {
        let Context { is_ldtk, art_tilesets, .. } = self.context;
        let is_marker = |tileset| !art_tilesets.is_empty() && !art_tilesets.contains(&tileset);
        let number = thing.number.filter(|_| *is_ldtk || thing.tileset.is_some_and(is_marker));
        let is_point = thing.outline.as_ref().is_some_and(|outline| outline.is_point());
        (thing.class().map(|name| &**name), number.map(f64::to_bits), is_point)
    }
}

/// Plain objects are never seen in the game, so they are not art.
fn is_art(thing: &Thing) -> bool {
    thing.number.is_some()
}

/// The class, object name, value or group of a thing that most suggests a wall, if any does.
fn strongest_name(thing: &Thing) -> Option<(Meaning, &Tag)> {
    let names =
        thing.tags.iter().filter(|tag| !matches!(tag.kind, NameKind::Property | NameKind::Terrain));
    let meanings = names.map(|tag| (Meaning::of(&tag.name), tag));
    meanings.filter(|name| name.0 != Meaning::None).rev().max_by_key(|name| name.0)
}
