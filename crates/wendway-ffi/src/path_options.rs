//! What a query may ask for.

use alloc::boxed::Box;
use alloc::format;

use wendway::{Map, Override, PathOptions, Weights};

use crate::choices::Choice;
use crate::growable::{Growable, check_reserved};
use crate::pointers::{array, translate};
use crate::sight::read_sight;
use crate::status::{Failure, Result};
use crate::values::optional;
use crate::{WendwayOverride, WendwayOverrideKind, WendwayPathOptions, WendwayStatus};

/// Fills in the defaults. `size` is sizeof(WendwayPathOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_path_options(
    options: *mut WendwayPathOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

pub(crate) unsafe fn read_path_options(
    options: *const WendwayPathOptions,
    map: &Map,
) -> Result<PathOptions> {
    let given = unsafe { Growable::read(options) }?;
    check_reserved(given.reserved)?;
    let mut options = given.translate()?;
    options.band = match (optional(given.band_least), optional(given.band_most)) {
        (None, None) => None,
        (Some(least), Some(most)) => Some((least, most)),
        _ => {
            return Err(Failure::bad_value(
                "set both `band_least` and `band_most`, or neither".into(),
            ));
        }
    };
    options.weights = unsafe { read_weights(given.weights, given.weight_count) }?;
    let overrides = unsafe { array(given.overrides, given.override_count, "overrides") }?;
    options.overrides =
        translate(overrides, |given| Ok((given.node.on(map.map_kind())?, read_override(given)?)))?;
    if !given.sight.is_null() {
        options = options.with_sight(unsafe { read_sight(given.sight) }?);
    }
    Ok(options)
}

pub(crate) unsafe fn read_weights(start: *const f32, count: u32) -> Result<Option<Box<Weights>>> {
    let given @ [_, ..] = (unsafe { array(start, count, "weights") })? else { return Ok(None) };
    let mut weights = Box::<Weights>::default();
    for (kind, &weight) in given.iter().enumerate() {
        let kind = u8::try_from(kind)
            .map_err(|_| Failure::bad_value("there are over 256 weights".into()))?;
        weights.set(kind, weight).map_err(|error| {
            Failure::bad_value(format!("kind {kind} weighs {weight}, but {error}"))
        })?;
    }
    Ok(Some(weights))
}

/// The weight of each of the 256 kinds, or nothing if there are no weights.
pub(crate) fn list_weights(weights: Option<&Weights>) -> impl Iterator<Item = f32> {
    weights.into_iter().flat_map(|weights| (0..=u8::MAX).map(|kind| weights.get(kind)))
}

fn read_override(given: WendwayOverride) -> Result<Override> {
    match WendwayOverrideKind::read(given.kind)? {
        WendwayOverrideKind::Dearer => Ok(Override::Dearer(given.cost)),
        _ if given.cost != 0.0 => {
            Err(Failure::bad_value("only an override that makes a cell dearer has a cost".into()))
        }
        WendwayOverrideKind::Blocked => Ok(Override::Blocked),
        WendwayOverrideKind::NoStop => Ok(Override::NoStop),
    }
}
