//! Whether the signs of walls in a Tiled or LDtk level leave one reasonable reading.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::judge::{Evidence, Sign};
use super::signs::{BRIDGE, SIGNS, Signs};
use super::words::says_wall;
use crate::error::Result;
use crate::lines::quote;
use crate::{NameKind, ReadError, ReadOptions};

const STATED: u8 = Sign::Stated as u8;
const SHAPE: u8 = Sign::Shape as u8;
const COLLISION: u8 = Sign::CollisionLayer as u8;
const ART: u8 = Sign::ArtLayer as u8;
const UNCLEAR: u8 = Sign::Unclear as u8;

/// Walls that cover less than one cell in this many may be strays.
const STRAY_SHARE: u64 = 100;
/// Shapes on no more sorts of tile than this may be those of pickups.
const STRAY_SORTS: u64 = 3;
/// A collision layer that covers less than one art tile in this many is not about that art.
const LEAST_OVERLAP: u64 = 10;
const MOST_LISTED: usize = 14;

/// For each set of marks, how many cells have just that set.
pub(super) struct Census([u64; (SIGNS | BRIDGE) as usize + 1]);

impl Census {
    pub fn of(cells: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0; _];
        cells.for_each(|marks| counts[usize::from(marks & (SIGNS | BRIDGE))] += 1);
        Self(counts)
    }

    fn all(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The cells that have any of some marks.
    fn with(&self, marks: u8) -> u64 {
        self.with_but_not(marks, 0)
    }

    /// The cells that have any of the `wanted` marks, and none of the `unwanted`.
    fn with_but_not(&self, wanted: u8, unwanted: u8) -> u64 {
        let sets =
            (0..).zip(self.0).filter(|(marks, _)| marks & wanted != 0 && marks & unwanted == 0);
        sets.map(|(_, count)| count).sum()
    }
}

/// Returns notes that say how the level is read, or an error that lists the readings.
pub(super) fn verdict(signs: &Signs, cells: &Census, options: &ReadOptions) -> Result<Vec<String>> {
    let walls = cells.with(signs.walls());
    let doubt = if cells.with_but_not(UNCLEAR, signs.walls()) > 0 {
        "the file marks some tiles in a way that may or may not block"
    } else if disagree(signs, cells) {
        "the file marks walls in ways that disagree"
    } else if are_stray(signs, cells) {
        "the file marks too little for that to be all its walls"
    } else if walls == cells.all() {
        "what the file seems to mark as walls covers the whole map"
    } else {
        check_backdrop(signs, cells, options)?;
        return check_project(signs, options).map(|()| notes(signs));
    };
    let unclear = signs.evidence.iter().find(|(it, count)| it.sign == Sign::Unclear && **count > 0);
    let name = unclear.map_or("NAME".into(), |(evidence, _)| format!("{:?}", evidence.name));
    let terrain = open_as_terrain(&name, options);
    Err(ReadError::ambiguous(format_args!(
        "{doubt}. Say what blocks, with one or more of {}; or leave just one of those open, with {terrain}; or give {} or {}",
        candidates(signs, options),
        options.spell("floor", "NAME"),
        options.spell("walls", "none"),
    )))
}

/// The option that makes something open ground.
fn open_as_terrain(name: &str, options: &ReadOptions) -> String {
    match options.spelling {
        crate::Spelling::Flags => format!("--cost {name}=1"),
        _ => options.spell("terrain", name),
    }
}

fn check_backdrop(signs: &Signs, cells: &Census, options: &ReadOptions) -> Result<()> {
    let Some(names) = signs.backdrop_and_ground.as_ref().filter(|_| cells.with(ART) > 0) else {
        return Ok(());
    };
    let [art, ground] = names.each_ref().map(|name| format!("{name:?}"));
    Err(ReadError::ambiguous(format_args!(
        "{art} may be the walls, or a backdrop behind a solid {ground}. Say what blocks, with {}, {} or both; or give {} if that is a floor painted over the walls",
        options.spell("walls", &art),
        options.spell("walls", &ground),
        options.spell("floor", &ground),
    )))
}

fn disagree(signs: &Signs, cells: &Census) -> bool {
    let only = |sign: u8| cells.with_but_not(sign, signs.walls() & !sign);
    let (art, only_art) = (cells.with(ART), only(ART));
    let art_competes = match signs.is_art_beaten {
        true => art > LEAST_OVERLAP * (1 + art - only_art),
        // Other signs have been drawn over a part of it, and perhaps on purpose not over the rest.
        false => only_art > 0 && cells.with_but_not(ART, STATED | SHAPE) < art,
    };
    let shapes_compete = only(SHAPE) > 0 && only_art + cells.with(COLLISION) > 0;
    let ground_hides_walls =
        cells.with_but_not(BRIDGE, signs.walls()) > 2 * cells.with(signs.walls());
    art_competes || shapes_compete || ground_hides_walls
}

/// Whether the signs cover so little that the real walls may be among the unmarked tiles.
fn are_stray(signs: &Signs, cells: &Census) -> bool {
    let walls = cells.with(signs.walls());
    let is_weak = match (cells.with(STATED), cells.with(ART)) {
        _ if cells.with(COLLISION) > 0 => false,
        _ if walls == 1 => true,
        (0, 0) => signs.marked_sorts <= STRAY_SORTS,
        // "Blocks" and "Obstacles" often stand on ground that is solid too.
        (0, _) => !signs.evidence.keys().any(|evidence| says_wall(&evidence.name)),
        _ => false,
    };
    let is_scarce = STRAY_SHARE * walls < cells.all();
    is_scarce && signs.unmarked > walls || is_weak && signs.unmarked_features > walls
}

/// Where properties mark the walls, a class may give them too, and only the project knows.
fn check_project(signs: &Signs, options: &ReadOptions) -> Result<()> {
    let is_unknown = options.project.is_none() && options.nearby_projects.is_none();
    let has_properties = signs.evidence.keys().any(|evidence| evidence.kind == NameKind::Property);
    let Some(class) = signs.unmarked_class.as_ref().filter(|_| is_unknown && has_properties) else {
        return Ok(());
    };
    Err(ReadError::ambiguous(format_args!(
        "the class {} may be a wall by its defaults, which are in the project file; give {}, or {}",
        quote(class),
        options.spell("project", "NAME"),
        options.spell("project", "none"),
    )))
}

/// Each name that could be the walls, as an option, with how many tiles and objects have it.
fn candidates(signs: &Signs, options: &ReadOptions) -> String {
    let marked = signs.evidence.iter().map(|(evidence, &count)| (&evidence.name, count));
    let layers = signs.other_layers.iter().map(|(name, count)| (name, *count));
    let is_drawn = |candidate: &(&String, u64)| candidate.1 > 0;
    let marked = marked.filter(is_drawn).take(MOST_LISTED - signs.other_layers.len().min(4));
    let mut listed: Vec<(&String, u64)> = Vec::new();
    for (name, count) in marked.chain(layers.filter(is_drawn)) {
        let has_room = listed.len() < MOST_LISTED;
        match listed.iter_mut().find(|known| known.0 == name) {
            Some(known) => known.1 = known.1.max(count),
            None => listed.extend(has_room.then_some((name, count))),
        }
    }
    let spell =
        |(name, count)| format!("{} ({count})", options.spell("walls", format_args!("{name:?}")));
    listed.into_iter().map(spell).collect::<Vec<_>>().join(", ")
}

fn notes(signs: &Signs) -> Vec<String> {
    let describe = |Evidence { kind, name, .. }: &Evidence| {
        let what = match kind {
            NameKind::Layer => "layer",
            NameKind::Property => "property",
            NameKind::Class => "class",
            NameKind::Shapes => "collision",
            _ => "name",
        };
        format!("the {what} {}", quote(name))
    };
    let list = |marks: u8| {
        let evidence = signs.evidence.keys().filter(|evidence| evidence.sign as u8 & marks != 0);
        evidence.take(MOST_LISTED).map(describe).reduce(|list, next| list + " and " + &next)
    };
    let walls =
        list(signs.walls()).map(|list| format!("By convention, walls are marked by {list}."));
    let art = list(ART & !signs.walls())
        .map(|list| format!("Beside a collision layer, {list} is only art."));
    walls.into_iter().chain(art).collect()
}
