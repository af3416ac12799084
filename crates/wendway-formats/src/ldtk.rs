//! LDtk projects and level files: their IntGrid layers and their entities.

mod entities;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Result;
use crate::json::{Json, Object};
use crate::level::{
    Layer, Layout, Level, Palette, Patch, Tag, Thing, greatest_divisor, shortened, some_of,
};
use crate::lines::{decode, quote, whole};
use crate::reading::Reading;
use crate::{Format, NameKind, Place, ReadError, Tiles};

const FURTHEST: i64 = 1 << 30;

struct World<'a> {
    name: String,
    is_linear: bool,
    levels: Vec<Object<'a>>,
}

/// What the levels so far have held.
#[derive(Default)]
struct Contents {
    /// By name, each with its place from the bottom. Their patches are measured in pixels.
    layers: BTreeMap<String, (usize, Layer, Palette)>,
    places: Vec<Place>,
}

/// The name and the group of each value of each layer.
type ValueTags = BTreeMap<(String, u64), Rc<[Tag]>>;

pub(crate) fn read(text: &str, reading: &mut Reading<'_>) -> Result<Level> {
    let project = Json::parse(text, reading.limits)?.object()?;
    let tags = value_tags(&project)?;
    let (worlds, mut notes) = (worlds(project)?, Vec::new());
    let (chosen, is_joined) = choose(&worlds, reading.options.level.as_deref(), &mut notes)?;
    let mut contents = Contents::default();
    for level in chosen {
        add_level(level, is_joined, &mut contents, reading).map_err(|error| {
            error.within(format_args!("level {}", quote(&level.text("identifier"))))
        })?;
    }

    let Contents { layers, places } = contents;
    let mut layers: Vec<_> = layers.into_values().collect();
    layers.sort_unstable_by_key(|layer| layer.0);
    let mut finished = Vec::new();
    for (_, layer, palette) in layers {
        // With the values that it could have, each level of a project is read in the same way.
        let mut values: BTreeMap<u64, u64> = tags
            .range((layer.path.clone(), 0)..=(layer.path.clone(), u64::MAX))
            .map(|(key, _)| (key.1, 0))
            .collect();
        palette.values.iter().for_each(|used| _ = values.remove(&used.0));
        let values: Vec<_> = palette.values.into_iter().chain(values).collect();
        reading.take_copy(values.len() * size_of::<Thing>())?;
        let things = values.into_iter().map(|(value, count)| Thing {
            tags: tags.get(&(layer.path.clone(), value)).cloned().unwrap_or_default(),
            ..Thing::value(value as f64, count)
        });
        finished.push(Layer { things: things.collect(), ..layer });
    }
    let layout = lay_out(&mut finished, reading)?;
    let levels = worlds
        .iter()
        .flat_map(|world| &world.levels)
        .map(|level| Tag::new(NameKind::Level, &level.text("identifier")));
    let joined = worlds
        .iter()
        .filter(|world| !world.is_linear && world.levels.len() > 1)
        .map(|world| Tag::new(NameKind::Level, &world.name));
    let declared = levels.chain(joined).collect();
    Ok(Level {
        declared,
        has_gaps: is_joined,
        notes,
        places,
        ..Level::new(Format::Ldtk, layout, finished)
    })
}

fn value_tags(project: &Object<'_>) -> Result<ValueTags> {
    let mut tags = BTreeMap::new();
    for layer in project.get("defs").object()?.objects("layers")? {
        let (name, groups) = (layer.text("identifier"), layer.objects("intGridValuesGroups")?);
        let groups: BTreeMap<_, _> =
            groups.iter().map(|group| (group.text("uid"), group.text("identifier"))).collect();
        // Before values could be reordered, they had no numbers of their own.
        for (value, place) in layer.objects("intGridValues")?.iter().zip(1..) {
            let group =
                groups.get(&value.text("groupUid")).map(|name| Tag::new(NameKind::Group, name));
            let names =
                group.into_iter().chain([Tag::new(NameKind::Value, &value.text("identifier"))]);
            let key = (shortened(&name).into(), value.text("value").parse().unwrap_or(place));
            tags.insert(key, names.rev().filter(|tag| !tag.name.is_empty()).collect());
        }
    }
    Ok(tags)
}

fn worlds(project: Object<'_>) -> Result<Vec<World<'_>>> {
    if !project.get("layerInstances").is_null() {
        return Ok(alloc::vec![World {
            name: "*".into(),
            is_linear: true,
            levels: alloc::vec![project]
        }]);
    }
    let mut worlds = project.objects("worlds")?;
    worlds.insert(0, project);
    let mut filled = Vec::new();
    for world in worlds {
        let (name, levels) = (world.text("identifier"), world.objects("levels")?);
        let (name, is_linear) = (
            if name.is_empty() { "*".into() } else { name.into() },
            world.text("worldLayout").starts_with("Linear"),
        );
        filled.extend((!levels.is_empty()).then_some(World { name, is_linear, levels }));
    }
    Ok(filled)
}

/// The levels to read, and whether they lie where their world puts them.
fn choose<'w, 'a>(
    worlds: &'w [World<'a>],
    name: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<(&'w [Object<'a>], bool)> {
    let levels: Vec<&Object<'_>> = worlds.iter().flat_map(|world| &world.levels).collect();
    let names: Vec<_> = levels.iter().map(|level| level.text("identifier")).collect();
    let Some(name) = name else {
        let first = levels.first().ok_or_else(|| ReadError::whole("the project has no levels"))?;
        notes.extend((levels.len() > 1).then(|| {
            format!("This is the first of {} levels, {}.", levels.len(), quote(&names[0]))
        }));
        return Ok((core::slice::from_ref(first), false));
    };
    let is_it = |known: &str| known.eq_ignore_ascii_case(name);
    let in_world = |world: &World<'_>, level: &Object<'_>| {
        let own = level.text("identifier");
        is_it(&own)
            || name.split_once('/').is_some_and(|parts| {
                parts.0.eq_ignore_ascii_case(&world.name) && parts.1.eq_ignore_ascii_case(&own)
            })
    };
    let mut named = worlds
        .iter()
        .flat_map(|world| world.levels.iter().filter(move |level| in_world(world, level)));
    let world = worlds.iter().find(|world| is_it(&world.name) || name == "*" && worlds.len() == 1);
    match (named.next(), named.next(), world) {
        (Some(level), None, _) => Ok((core::slice::from_ref(level), false)),
        (Some(_), ..) => Err(ReadError::option(format_args!(
            "several worlds have a level {}; name it as WORLD/LEVEL",
            quote(name)
        ))),
        (.., Some(world)) if world.is_linear && world.levels.len() > 1 => {
            Err(ReadError::option("the levels are only a list, so they cannot be joined; name one"))
        }
        (.., Some(world))
            if world
                .levels
                .array_windows()
                .any(|[a, b]| a.text("worldDepth") != b.text("worldDepth")) =>
        {
            Err(ReadError::option(
                "the levels lie at several depths, so they cannot be joined; name one",
            ))
        }
        (.., Some(world)) => Ok((&world.levels, !world.is_linear)),
        _ => Err(ReadError::option(format_args!(
            "no level or world is named {}; the levels are {}",
            quote(name),
            some_of(names.iter().map(|name| &**name))
        ))),
    }
}

fn add_level(
    level: &Object<'_>,
    is_joined: bool,
    contents: &mut Contents,
    reading: &mut Reading<'_>,
) -> Result<()> {
    let place =
        |key| if is_joined { whole(key, &level.text(key), -FURTHEST..=FURTHEST) } else { Ok(0) };
    add_contents(level, [place("worldX")?, place("worldY")?], contents, reading)
}

/// A level has its layers, or else names the file that has them.
fn add_contents(
    level: &Object<'_>,
    corner: [i64; 2],
    contents: &mut Contents,
    reading: &mut Reading<'_>,
) -> Result<()> {
    match (level.get("layerInstances").is_null(), level.text("externalRelPath")) {
        (false, _) => add_layers(level, corner, contents, reading),
        (true, name) if name.is_empty() => {
            Err(ReadError::whole("it has no layers, and names no file of them"))
        }
        (true, name) => reading.read_other(&name, "its layers", |bytes, reading| {
            add_contents(
                &Json::parse(&decode(bytes), reading.limits)?.object()?,
                corner,
                contents,
                reading,
            )
        })?,
    }
}

fn add_layers(
    level: &Object<'_>,
    corner: [i64; 2],
    contents: &mut Contents,
    reading: &mut Reading<'_>,
) -> Result<()> {
    // The file has the top layer first.
    let Contents { layers, places } = contents;
    for given in level.objects("layerInstances")?.iter().rev() {
        if given.text("__type") != "IntGrid" {
            entities::add(given, corner, places, reading)?;
            continue;
        }
        let (path, place) = (String::from(shortened(&given.text("__identifier"))), layers.len());
        reading.take_bytes(size_of::<(Layer, Palette)>() as u64)?;
        let (_, layer, palette) = layers
            .entry(path.clone())
            .or_insert_with(|| (place, Layer { path, ..Layer::default() }, Palette::new()));
        let patch = patch(given, corner, palette, reading);
        layer.patches.push(
            patch.map_err(|error| error.within(format_args!("layer {}", quote(&layer.path))))?,
        );
        layer.is_offset |= ["__pxTotalOffsetX", "__pxTotalOffsetY"]
            .iter()
            .any(|key| !matches!(&*given.text(key), "" | "0"));
    }
    Ok(())
}

fn patch(
    layer: &Object<'_>,
    corner: [i64; 2],
    palette: &mut Palette,
    reading: &mut Reading<'_>,
) -> Result<Patch> {
    let measure = |key, most| whole(key, &layer.text(key), 1..=most);
    let size = [measure("__cWid", i64::MAX)?, measure("__cHei", i64::MAX)?].map(|side| side as u64);
    let mut patch =
        Patch { scale: measure("__gridSize", 1 << 14)?, ..Patch::new(corner, size, reading)? };
    let values = layer.get("intGridCsv").list().ok_or_else(|| {
        ReadError::whole("it has no intGridCsv; save the project with LDtk 0.8 or later")
    })?;
    patch.push_list(values, palette)?;
    patch.check_full().map(|()| patch)
}

/// Measures the patches in the largest tile that all their grids are made of.
fn lay_out(layers: &mut [Layer], reading: &Reading<'_>) -> Result<Layout> {
    let unit = layers
        .iter()
        .flat_map(|layer| &layer.patches)
        .fold(0, |unit, patch| greatest_divisor(unit, patch.scale));
    for patch in layers.iter_mut().flat_map(|layer| &mut layer.patches) {
        if patch.first.iter().any(|at| at % unit != 0) {
            return Err(ReadError::option(
                "the levels are not all on one grid, so they cannot be joined; name one",
            ));
        }
        (patch.first, patch.scale) = (patch.first.map(|at| at / unit), patch.scale / unit);
    }
    let (first, size) =
        Layout::bounds(layers.iter().flat_map(|layer| &layer.patches)).ok_or_else(|| {
            ReadError::whole("the level has no IntGrid layer, so nothing in it can mark a wall")
        })?;
    Ok(Layout::upright(Tiles::new(first, size, None, reading.limits)?, [unit as f64; 2]))
}
