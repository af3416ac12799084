//! What the names in an editor's file usually mean.

use alloc::string::String;

/// Words that are about movement. A layer with such a name is a *collision layer*.
const COLLISION: &[&str] = &[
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
const ART: &[&str] = &["wall", "obstacle", "block"];
/// Things that often have a collision shape, or lie among the walls, and yet let a character through.
const PASSED_THROUGH: &[&str] = &[
    "background",
    "bridge",
    "checkpoint",
    "coin",
    "collectible",
    "decor",
    "decoration",
    "door",
    "exit",
    "gate",
    "gem",
    "item",
    "ladder",
    "oneway",
    "pickup",
    "portal",
    "sensor",
    "shade",
    "shadow",
    "spawn",
    "stair",
    "target",
    "teleport",
    "trigger",
    "warp",
];

/// What a name suggests. The later ones suggest a wall more strongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meaning {
    None,
    /// `walkable` or `passable`.
    Walkable,
    /// `trigger` or `sensor`.
    Trigger,
    /// An art word among others: "Inner walls".
    HintsAtArt,
    /// A collision word among others: "Tree collisions".
    HintsAtCollision,
    Art,
    Collision,
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        let (letters, word) = (letters(name), word(name));
        let has = |parts: &[&str]| parts.iter().any(|part| letters.contains(part));
        match &*word {
            word if COLLISION.contains(&word) => Self::Collision,
            word if ART.contains(&word) => Self::Art,
            "walkable" | "passable" => Self::Walkable,
            "trigger" | "sensor" => Self::Trigger,
            _ if has(&["noncol", "nocol", "nonsolid", "shadow", "wallpaper"]) => Self::None,
            _ if has(&["collis", "collid", "solid", "impassa", "unwalka"]) => {
                Self::HintsAtCollision
            }
            _ if has(&["wall", "obstacle"]) => Self::HintsAtArt,
            _ => Self::None,
        }
    }

    /// A property may be a member of another, as `physics.solid` is, or have an engine's prefix. Only a
    /// prefix about movement makes it certain: `light.blocked` is no wall.
    pub fn of_property(name: &str) -> Self {
        let Some((prefix, key)) = name.rsplit_once(['.', ':']) else { return Self::of(name) };
        let parts = ["physic", "body", "colli", "unity", "nav", "move"];
        match Self::of(key) {
            Self::Art | Self::Collision
                if !parts.iter().any(|part| letters(prefix).contains(part)) =>
            {
                Self::HintsAtCollision
            }
            meaning => meaning,
        }
    }
}

/// Whether a property's value means yes or no, if it plainly means either.
pub(super) fn truth(value: &str) -> Option<bool> {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    match value.parse() {
        Ok(number @ (0.0 | 1.0)) => Some(number == 1.0_f64),
        _ if is(&["false", "no", "off", "none"]) => Some(false),
        _ => is(&["true", "yes", "on", "full", "all"]).then_some(true),
    }
}

/// Whether a name has a word such as "coin" or "door", as `exit_trigger` and `GoldCoins` do.
pub(super) fn may_be_passed_through(name: &str) -> bool {
    has_word(name, PASSED_THROUGH)
}

/// Whether a layer with this name may be drawn over or behind the characters, out of their way.
pub(super) fn is_scenery(name: &str) -> bool {
    let over = [
        "above",
        "over",
        "overhead",
        "overlay",
        "top",
        "treetop",
        "roof",
        "canopy",
        "fringe",
        "foreground",
    ];
    has_word(name, &over) || has_word(name, &["background", "backdrop", "parallax"])
}

/// Whether a layer with this name is what characters stand on, and so is solid if seen from the side.
pub(super) fn is_ground(name: &str) -> bool {
    has_word(name, &["ground", "floor", "terrain", "land", "level", "platform", "foreground"])
}

/// Whether a layer with this name is found only in levels that are seen from the side.
pub(super) fn is_platform(name: &str) -> bool {
    has_word(name, &["platform"])
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.push(letter);
    }
    let mut parts = spaced.split(|letter: char| !letter.is_alphabetic()).chain([name]);
    parts.any(|part| words.contains(&&*word(part)))
}

/// Whether the name of an LDtk value says that it never blocks.
pub(super) fn is_open(name: &str) -> bool {
    ["ladder", "stair", "empty", "walkable", "passable"].contains(&&*word(name))
}

/// Whether a name is of what is walked on when seen from above. Seen from the side, it may be solid.
pub(super) fn is_floor(name: &str) -> bool {
    ["floor", "path", "road", "grass"].contains(&&*word(name))
}

/// Whether a layer with this name could well hold something other than walls.
pub(super) fn may_be_open(name: &str) -> bool {
    is_open(name) || is_floor(name) || ["ground", "water", "navigation"].contains(&&*word(name))
}

pub(super) fn says_wall(name: &str) -> bool {
    letters(name).contains("wall")
}

fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// A name's letters, without a leading "is", a final "layer" or a plural's "s".
fn word(name: &str) -> String {
    let name = letters(name);
    let name = name.strip_prefix("is").or(name.strip_suffix("layer")).unwrap_or(&name);
    name.strip_suffix('s').filter(|rest| !rest.ends_with('s')).unwrap_or(name).into()
}
