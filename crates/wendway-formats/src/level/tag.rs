//! The names and properties that tiles, objects and layers have, and what they say about walking there.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::words::{Meaning, may_be_passed_through, says_wall, truth};
use crate::NameKind;

/// A name, such as a class; or a property and its value.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub kind: NameKind,
    pub name: Rc<str>,
    /// Only a property has one.
    pub value: Option<Rc<str>>,
    /// The value as it was given, if that has been shortened.
    whole_value: Option<Rc<str>>,
    /// Whether the value is text, and not a number or a flag.
    pub is_text: bool,
    /// Whether it is a property that comes from a class.
    pub is_default: bool,
    // Thousands of tiles may inherit a tag, so what it means is worked out once.
    pub(super) meaning: Meaning,
    /// Whether the value means yes or no, if it plainly means either. With no value it is a yes.
    truth: Option<bool>,
    pub(super) may_be_passed_through: bool,
}

impl Tag {
    pub fn new(kind: NameKind, name: &str) -> Self {
        let (name, is_terrain) = (shortened(name), kind == NameKind::Terrain);
        Self {
            kind,
            name: name.into(),
            value: None,
            whole_value: None,
            is_text: true,
            is_default: false,
            meaning: if is_terrain { Meaning::None } else { Meaning::of(name) },
            truth: Some(true),
            may_be_passed_through: !is_terrain && may_be_passed_through(name),
        }
    }

    pub fn property(name: &str, given: &str) -> Self {
        let value = shortened(given);
        let tag = Self {
            whole_value: (value != given).then(|| given.into()),
            ..Self::new(NameKind::Property, name)
        };
        let meaning = Meaning::of_property(&tag.name);
        // As in `collision = "solid"`.
        let names_a_wall = meaning >= Meaning::Art && Meaning::of(value) >= Meaning::Art;
        let truth = truth(value).or(names_a_wall.then_some(true));
        let may_be_passed_through =
            tag.may_be_passed_through && truth != Some(false) || may_be_passed_through(value);
        Self { value: Some(value.into()), meaning, truth, may_be_passed_through, ..tag }
    }

    /// This property, with a value that is or is not text.
    pub fn typed(self, is_text: bool) -> Self {
        Self { is_text, ..self }
    }

    /// A property's value, as it was given.
    pub fn whole_value(&self) -> &str {
        self.whole_value.as_deref().or(self.value.as_deref()).unwrap_or_default()
    }

    /// Whether naming it picks what has it: its value is neither a no nor empty.
    pub fn is_true(&self) -> bool {
        self.truth != Some(false) && self.value.as_deref() != Some("")
    }
}

/// A thing's own tags and then those that it inherits. It has only one class, and only that class's defaults.
pub(crate) fn inherit(mut own: Vec<Tag>, from: &[Tag]) -> Vec<Tag> {
    let has_class = own.iter().any(|tag| tag.kind == NameKind::Class);
    let is_of_class = |tag: &Tag| tag.kind == NameKind::Class || tag.is_default;
    own.extend(from.iter().filter(|tag| !(has_class && is_of_class(tag))).cloned());
    own
}

/// Names are compared many times over, so they are kept short.
pub(crate) fn shortened(name: &str) -> &str {
    name[..name.floor_char_boundary(255)].trim()
}

/// What the properties of a tile, an object or a layer say about walking there.
#[derive(Clone, Copy, Debug)]
pub(super) enum Statement<'a> {
    /// `collides = true`, or `walkable = false`.
    Blocks(&'a Tag),
    /// `collides = false`, or a trigger. What lies under it may still block.
    LetsThrough,
    /// `wall = false`. It may still block in another way, as water does.
    IsNoWall,
    /// `walkable = true`, which holds whatever lies under it.
    Walkable,
    /// `collision = "top"`, or properties that contradict each other.
    Unclear(&'a Tag),
}

impl<'a> Statement<'a> {
    /// Of several tags with one name the first counts, since the others are inherited.
    pub fn of(tags: &'a [Tag]) -> Option<Self> {
        use Meaning::{Art, Collision, HintsAtCollision, Trigger, Walkable};
        let is_telling = |tag: &&Tag| {
            tag.meaning == Trigger || tag.kind == NameKind::Property && tag.meaning != Meaning::None
        };
        let mut tags: Vec<&Tag> = tags.iter().filter(is_telling).collect();
        tags.sort_by_key(|tag| &tag.name);
        tags.dedup_by_key(|tag| &tag.name);
        let find = |meanings: &[Meaning], truth: Option<bool>| {
            tags.iter().copied().find(|tag| meanings.contains(&tag.meaning) && tag.truth == truth)
        };
        let (yes, no) = (Some(true), Some(false));
        if find(&[Trigger], yes).is_some() {
            return Some(Self::LetsThrough);
        }
        let opens = find(&[Walkable], yes).map(|_| Self::Walkable);
        let opens = opens.or(find(&[Collision], no).map(|_| Self::LetsThrough));
        if let Some(tag) = find(&[Collision, Art], yes).or(find(&[Walkable], no)) {
            return Some(if opens.is_some() { Self::Unclear(tag) } else { Self::Blocks(tag) });
        }
        let unclear = find(&[Collision, Art, Walkable, HintsAtCollision], None);
        let unclear = unclear.or(find(&[HintsAtCollision], yes)).map(Self::Unclear);
        let denial =
            |tag: &Tag| if says_wall(&tag.name) { Self::IsNoWall } else { Self::LetsThrough };
        opens.or(unclear).or_else(|| find(&[Art], no).map(denial))
    }
}

/// Whether the collision shapes of what has these tags are only there to be walked into.
pub(crate) fn is_trigger(tags: &[Tag]) -> bool {
    matches!(Statement::of(tags), Some(Statement::LetsThrough))
}
