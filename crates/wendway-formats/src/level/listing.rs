//! The names that a level has.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Level, Tag};
use crate::error::Result;
use crate::lines::quote;
use crate::reading::Reading;
use crate::{Name, NameKind};

/// What it costs to count a name, against painting a tile.
const NAME_WORK: u64 = 32;

/// By kind. Values come commonest first, and the rest as the file has them.
pub(super) fn list(level: &Level, reading: &mut Reading<'_>) -> Result<Vec<Name>> {
    let mut names = BTreeMap::new();
    let mut add = |(kind, text): (NameKind, String), count: u64| {
        let place = names.len();
        names.entry((kind, text)).or_insert((place, 0)).1 += count;
        reading.take_work(NAME_WORK)
    };
    level.declared.iter().try_for_each(|tag| add(name_of(tag), 0))?;
    for layer in &level.layers {
        let drawn = layer.drawn();
        if !layer.path.is_empty() {
            add((NameKind::Layer, layer.path.clone()), drawn)?;
        }
        layer.tags.iter().try_for_each(|tag| add(name_of(tag), drawn))?;
        for thing in &layer.things {
            thing.tags.iter().try_for_each(|tag| add(name_of(tag), thing.count))?;
            if let Some(number) = thing.number {
                add((NameKind::Value, number.to_string()), thing.count)?;
            }
            if !thing.shapes.is_empty() {
                add((NameKind::Shapes, "shapes".into()), thing.count)?;
            }
        }
    }
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_unstable_by_key(|&((kind, _), (place, count))| {
        (kind, Reverse(if kind == NameKind::Value { count } else { 0 }), place)
    });
    Ok(names.into_iter().map(|((kind, text), (_, count))| Name { kind, text, count }).collect())
}

pub(super) fn name_of(tag: &Tag) -> (NameKind, String) {
    match tag.value.as_deref() {
        Some(value) if !value.eq_ignore_ascii_case("true") => {
            (tag.kind, format!("{}={value}", tag.name))
        }
        _ => (tag.kind, tag.name.to_string()),
    }
}

/// The first few of each kind, for a message.
pub(super) fn summary(names: &[Name]) -> String {
    let sorts =
        names.chunk_by(|a, b| a.kind == b.kind).filter(|names| names[0].kind != NameKind::Level);
    let lists: Vec<String> = sorts
        .map(|names| {
            // The values that nothing has come last, and are of no use.
            let used = names.partition_point(|name| name.count > 0 || name.kind != NameKind::Value);
            let texts = names[..used.max(1)].iter().map(|name| name.text.as_str());
            format!("{} {}", names[0].kind, some_of(texts))
        })
        .collect();
    if lists.is_empty() { "no layers".into() } else { lists.join("; ") }
}

pub(crate) fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MOST: usize = 12;
    let more = names.len().saturating_sub(MOST);
    let list = names.take(MOST).map(quote).collect::<Vec<_>>().join(", ");
    if more == 0 { list } else { format!("{list} and {more} more") }
}
