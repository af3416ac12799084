//! What the names and properties in an editor's file usually mean.

use alloc::string::String;
use alloc::vec::Vec;

use super::Tag;
use crate::NameKind;

/// Words that are about movement. A layer with such a name is a *collision layer*.
const COLLISION: [&str; 10] = [
    "collision",
    "collider",
    "collide",
    "collidable",
    "solid",
    "blocked",
    "blocker",
    "blocking",
    "impassable",
    "unwalkable",
];
/// Words that may just as well describe a picture.
const ART: [&str; 3] = ["wall", "obstacle", "block"];
const WALKABLE: [&str; 2] = ["walkable", "passable"];
const TRIGGER: [&str; 2] = ["trigger", "sensor"];
/// Names for what never blocks, even among collisions.
const OPEN: [&str; 5] = ["ladder", "stair", "empty", "walkable", "passable"];
/// Names for what is open seen from above, and may be solid seen from the side.
const GROUND: [&str; 7] = ["floor", "ground", "path", "road", "grass", "water", "navigation"];

/// How strongly a name suggests a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    None,
    /// It has an art word among others: "Inner walls".
    HintsAtArt,
    /// It has a collision word among others: "Tree collisions".
    HintsAtCollision,
    Art,
    Collision,
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        let letters = letters(name);
        let has = |parts: &[&str]| parts.iter().any(|part| letters.contains(part));
        if is_one_of(&COLLISION, name) {
            Self::Collision
        } else if is_one_of(&ART, name) {
            Self::Art
        } else if has(&["noncol", "nocol", "nonsolid", "shadow", "wallpaper"]) {
            Self::None
        } else if has(&["collis", "collid", "solid", "impassa", "unwalka"]) {
            Self::HintsAtCollision
        } else if has(&["wall", "obstacle"]) {
            Self::HintsAtArt
        } else {
            Self::None
        }
    }
}

/// What the properties of a tile, an object or a layer say about walking there.
#[derive(Clone, Copy, Debug)]
pub(super) enum Statement<'a> {
    /// `collides = true`, or `walkable = false`.
    Blocks(&'a Tag),
    /// `collides = false`, or a trigger. What lies under it may still block.
    LetsThrough,
    /// `walkable = true`, which holds whatever lies under it.
    Walkable,
    /// `collision = "top"`, or properties that contradict each other.
    Unclear(&'a Tag),
}

impl<'a> Statement<'a> {
    /// Of several tags with one name the first counts, since the others are inherited.
    pub fn of(tags: &'a [Tag]) -> Option<Self> {
        let mut telling: Vec<&Tag> = tags.iter().filter(|tag| is_telling(tag)).collect();
        telling.sort_by_cached_key(|tag| tag.name.to_lowercase());
        telling.dedup_by(|later, first| later.name.eq_ignore_ascii_case(&first.name));
        let find = |words: &[&str], truth: Option<bool>| {
            telling.iter().copied().find(|tag| is_one_of(words, key(tag)) && tag.truth() == truth)
        };
        if find(&TRIGGER, Some(true)).is_some() {
            return Some(Self::LetsThrough);
        }
        let [yes, no] = [Some(true), Some(false)];
        let blocks = find(&COLLISION, yes).or(find(&ART, yes)).or(find(&WALKABLE, no));
        let opens = find(&WALKABLE, yes).map(|_| Self::Walkable);
        let opens = opens.or(find(&COLLISION, no).map(|_| Self::LetsThrough));
        let unclear = || {
            let is_hint = |tag: &&Tag| Meaning::of(key(tag)) == Meaning::HintsAtCollision;
            let hint = telling.iter().copied().filter(is_hint).find(|tag| tag.truth() != no);
            find(&COLLISION, None).or(find(&ART, None)).or(find(&WALKABLE, None)).or(hint)
        };
        match (blocks, opens) {
            (Some(tag), Some(_)) => Some(Self::Unclear(tag)),
            (Some(tag), None) => Some(Self::Blocks(tag)),
            (None, _) => opens.or_else(|| unclear().map(Self::Unclear)),
        }
    }
}

fn is_telling(tag: &Tag) -> bool {
    let key = key(tag);
    is_one_of(&TRIGGER, key) && tag.kind != NameKind::Terrain
        || tag.kind == NameKind::Property
            && (is_one_of(&WALKABLE, key) || Meaning::of(key) >= Meaning::HintsAtCollision)
}

/// A tag's name without the class or the engine that it belongs to: `physics.solid`, `unity:isTrigger`.
fn key(tag: &Tag) -> &str {
    tag.name.rsplit(['.', ':']).next().unwrap_or_default()
}

/// Whether the collision shapes of what has these tags are only there to be walked into.
pub(crate) fn is_trigger(tags: &[Tag]) -> bool {
    matches!(Statement::of(tags), Some(Statement::LetsThrough))
}

pub(super) fn is_open(name: &str) -> bool {
    is_one_of(&OPEN, name)
}

pub(super) fn may_be_open(name: &str) -> bool {
    is_open(name) || is_one_of(&GROUND, name)
}

impl Tag {
    /// Whether its value means yes or no, if it plainly means either. A tag with no value is a yes.
    pub(super) fn truth(&self) -> Option<bool> {
        let Some(value) = self.value.as_deref() else { return Some(true) };
        let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        let is_wall = Meaning::of(value) >= Meaning::Art && !is_one_of(&WALKABLE, key(self));
        match value.parse() {
            Ok(number @ (0.0 | 1.0)) => Some(number == 1.0_f64),
            _ if is(&["false", "no", "off", "none"]) => Some(false),
            _ => (is_wall || is(&["true", "yes", "on", "full", "all"])).then_some(true),
        }
    }
}

fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// A word may be plural, start with "is", end with "layer", and have digits or punctuation.
fn is_one_of(words: &[&str], name: &str) -> bool {
    let name = letters(name);
    let name = name.strip_prefix("is").or(name.strip_suffix("layer")).unwrap_or(&name);
    words.contains(&name.strip_suffix('s').unwrap_or(name))
}
