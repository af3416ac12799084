//! All the signs of walls in a Tiled or LDtk level, and whether they leave one reasonable reading.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::choice::Pick;
use super::judge::{Context, Evidence, Finding, Judge, Sign};
use super::words::Meaning;
use super::{Layer, Level};
use crate::error::Result;
use crate::lines::quote;
use crate::reading::Reading;
use crate::{Format, NameKind, ReadError, ReadOptions};

/// The mark of what is walkable, and so wipes out the signs of the layers below it.
pub(super) const BRIDGE: u8 = 32;
/// The marks of all the signs, and of those that make a wall once the reading is known to be plain.
pub(super) const SIGNS: u8 = BRIDGE - 1;
pub(super) const WALLS: u8 = SIGNS & !(Sign::Unclear as u8);

/// What it costs to look for the meaning of a name, against painting a tile.
const NAME_WORK: u64 = 32;
const MOST_LISTED: usize = 12;

#[derive(Default)]
pub(super) struct Signs {
    /// For each thing of each layer, the marks of its own place and of its collision shapes.
    pub marks: Vec<Vec<[u8; 2]>>,
    /// For each layer, whether its name is a sign.
    pub are_named: Vec<bool>,
    /// Whether the level marks walls in some usual way, even if it then has none.
    pub are_found: bool,
    /// Each piece of evidence, with how many tiles and objects have it.
    evidence: BTreeMap<Evidence, u64>,
    /// How many different tiles and objects have a sign.
    marked_sorts: u64,
    /// The layers that have something with no sign, and how much is drawn in each.
    unmarked_layers: Vec<(u64, String)>,
    /// The tiles that have no sign, apart from the commonest tile of a layer that fills the map.
    unmarked: u64,
    /// Those of them in layers that leave much of the map empty, as walls and platforms do.
    unmarked_features: u64,
    /// The class of one of them, whose defaults could make it a wall.
    unmarked_class: Option<Rc<str>>,
}

impl Signs {
    pub fn of(level: &Level, terrain: &[Pick], reading: &mut Reading<'_>) -> Result<Self> {
        let context = Context::new(level, (&reading.options.terrain, terrain));
        let mut signs = Self::default();
        for layer in &level.layers {
            layer.missing.clone().map_or(Ok(()), Err)?;
            let names: usize = layer.things.iter().map(|thing| 1 + thing.tags.len()).sum();
            let matching = terrain.len() * (layer.path.len() + layer.tags.len());
            reading.take_work(
                ((names + layer.tags.len()) as u64).saturating_mul(NAME_WORK + matching as u64),
            )?;
            let unmarked = signs.add_layer(layer, &Judge::new(layer, &context));
            signs.add_unmarked(layer, &unmarked, level.format);
        }
        Ok(signs)
    }

    /// Returns the count of each thing that has no sign and is not known to be open.
    fn add_layer(&mut self, layer: &Layer, judge: &Judge<'_>) -> Vec<u64> {
        let (mut marks, mut unmarked) = (Vec::new(), Vec::new());
        for thing in &layer.things {
            let (own, may_block, mut own_marks) = match judge.finding(thing) {
                Finding::Nothing => (None, true, 0),
                Finding::Open => (None, false, 0),
                Finding::Bridge => (None, false, BRIDGE),
                Finding::Wall(evidence) => (Some(evidence), true, 0),
            };
            let is_doubtful = own.as_ref().is_some_and(|own| own.sign == Sign::Unclear);
            let shapes =
                (may_block && !is_doubtful && !thing.shapes.is_empty()).then(Evidence::of_shapes);
            let is_unmarked = may_block && own.is_none() && shapes.is_none();
            self.are_found |= own.is_some() || shapes.is_some();
            if is_unmarked && judge.terrain_closeness(thing).is_none() {
                unmarked.push(thing.count);
                self.unmarked_class =
                    self.unmarked_class.take().or(thing.tileset.and(thing.class()).cloned());
            }

            let found = [own, shapes].map(|one| one.filter(|one| !judge.is_terrain(thing, one)));
            let [sign, shape] =
                found.each_ref().map(|one| one.as_ref().map_or(0, |one| one.sign as u8));
            own_marks |= sign;
            marks.push([own_marks, shape]);
            self.marked_sorts += u64::from(sign | shape != 0 && thing.count > 0);
            for evidence in found.into_iter().flatten() {
                *self.evidence.entry(evidence).or_default() += thing.count;
            }
        }
        let is_named = judge.meaning >= Meaning::Art && judge.by_layer_name(true).is_some();
        self.are_found |= is_named;
        self.are_named.push(is_named);
        self.marks.push(marks);
        unmarked
    }

    fn add_unmarked(&mut self, layer: &Layer, counts: &[u64], format: Format) {
        let (count, commonest) = (counts.iter().sum::<u64>(), counts.iter().max().unwrap_or(&0));
        let tiles: usize = layer.patches.iter().map(|patch| patch.cells.len()).sum();
        self.unmarked_layers.extend((count > 0).then(|| (layer.drawn(), layer.path.clone())));
        match tiles as u64 {
            // Objects with no sign are usually spawn points and the like.
            0 => {}
            tiles if format == Format::Tiled && 4 * layer.drawn() >= 3 * tiles => {
                self.unmarked += count - commonest
            }
            _ => {
                self.unmarked += count;
                self.unmarked_features += count;
            }
        }
    }

    /// Checks that the signs leave one reading, and gives a note that says which. `cells` counts the cells
    /// that have each set of marks.
    pub fn verdict(&self, cells: &[u64], options: &ReadOptions) -> Result<Option<String>> {
        let count = |any: u8, none: u8| -> u64 {
            let matching =
                (0..).zip(cells).filter(|&(marks, _)| marks & any != 0 && marks & none == 0);
            matching.map(|(_, count)| count).sum()
        };
        let [stated, shape, collision, art, unclear] =
            [Sign::Stated, Sign::Shape, Sign::CollisionLayer, Sign::ArtLayer, Sign::Unclear]
                .map(|sign| sign as u8);
        let (walls, all) = (count(WALLS, 0), cells.iter().sum::<u64>());
        let (only_art, only_shapes) = (count(art, WALLS & !art), count(shape, WALLS & !shape));
        let art_is_partly_marked = only_art > 0 && count(art, stated | shape) < count(art, 0);
        let shapes_compete = only_shapes > 0 && only_art + count(collision, 0) > 0;
        let is_few = walls == 1 || count(stated | art, 0) == 0 && self.marked_sorts <= 3;
        let is_stray = 100 * walls < all && self.unmarked > walls
            || is_few && count(collision, 0) == 0 && self.unmarked_features > walls;
        let doubt = if count(unclear, WALLS) > 0 {
            "the file marks some tiles in a way that may or may not block"
        } else if art_is_partly_marked || shapes_compete {
            "the file marks walls in ways that disagree"
        } else if is_stray {
            "the file marks too little for that to be all its walls"
        } else if walls == all {
            "what the file seems to mark as walls covers the whole map"
        } else {
            return self.check_project(options).map(|()| self.note());
        };
        Err(ReadError::ambiguous(format_args!(
            "{doubt}. Say what blocks, with one or more of {}; or give {} or {}",
            self.candidates(options),
            options.spell("floor", "NAME"),
            options.spell("walls", "none"),
        )))
    }

    /// Where properties mark the walls, a class may give them too, and only the project knows.
    fn check_project(&self, options: &ReadOptions) -> Result<()> {
        let is_unknown = options.project.is_none() && options.nearby_projects.is_none();
        let has_properties =
            self.evidence.keys().any(|evidence| evidence.kind == NameKind::Property);
        self.unmarked_class.as_ref().filter(|_| is_unknown && has_properties).map_or(Ok(()), |class| {
            Err(ReadError::ambiguous(format_args!(
                "the class {} may be a wall by its defaults, which are in the project file; give {}, or {}",
                quote(class),
                options.spell("project", "NAME"),
                options.spell("project", "none"),
            )))
        })
    }

    fn candidates(&self, options: &ReadOptions) -> String {
        let marked = self.evidence.iter().map(|(evidence, &count)| (count, &evidence.name));
        let unmarked = self.unmarked_layers.iter().map(|(count, name)| (*count, name));
        let mut listed: Vec<(u64, &String)> = Vec::new();
        for (count, name) in marked.chain(unmarked).filter(|candidate| candidate.0 > 0) {
            if listed.len() < MOST_LISTED && listed.iter().all(|known| known.1 != name) {
                listed.push((count, name));
            }
        }
        let spell = |(count, name): (u64, &String)| {
            format!("{} ({count})", options.spell("walls", format_args!("{name:?}")))
        };
        listed.into_iter().map(spell).collect::<Vec<_>>().join(", ")
    }

    fn note(&self) -> Option<String> {
        let plain = self.evidence.keys().filter(|evidence| evidence.sign != Sign::Unclear);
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
        let words: Vec<String> = plain.take(MOST_LISTED).map(describe).collect();
        (!words.is_empty())
            .then(|| format!("By convention, walls are marked by {}.", words.join(" and ")))
    }
}
