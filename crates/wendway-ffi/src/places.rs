//! The objects that a level's editor has marked on it.

use alloc::format;
use alloc::vec::Vec;
use core::ffi::c_char;

use wendway::{Place, Property};

use crate::pointers::{List, Out, narrow};
use crate::session::{Session, enter};
use crate::status::{Failure, Result};
use crate::{WendwayMap, WendwayNavigator, WendwayPoint, WendwayStatus};

/// An object of a Tiled map or an entity of an LDtk level, such as a spawn point, a door or a patrol line.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayPlace {
    /// Where the place is on the map: the start of its line if that is all it has, and otherwise its middle.
    pub position: WendwayPoint,
    /// The x and y that the editor shows for it, in pixels, which are often those of a corner. The z is 0.
    pub editor_position: WendwayPoint,
    /// How many corners wendway_place_outline gives.
    pub outline_count: u32,
    /// How many points wendway_place_line gives.
    pub line_count: u32,
    /// How many properties or fields it has, with those that come from its template, tile or class.
    pub property_count: u32,
    /// Zeros, until a later release gives them a meaning.
    pub reserved: [u32; 4],
}

impl WendwayPlace {
    fn of(place: &Place) -> Result<Self> {
        Ok(Self {
            position: place.position.into(),
            editor_position: place.editor_position.into(),
            outline_count: narrow(place.outline.len())?,
            line_count: narrow(place.line.len())?,
            property_count: narrow(place.properties.len())?,
            reserved: [0; 4],
        })
    }
}

/// The objects of the Tiled map, or the entities of the LDtk level, that a map came from. A .wway file keeps them.
/// Other calls name a place by its index in this list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_places(
    navigator: WendwayNavigator,
    map: WendwayMap,
    places: *mut WendwayPlace,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(places, capacity, count, "places") }?;
        let places = session.map(map)?.places().iter().map(WendwayPlace::of);
        list.fill(places.collect::<Result<Vec<_>>>()?)
    })
}

/// A Tiled object's name, which may be empty, or an LDtk entity's identifier. `count` includes the final 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_name(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(text.cast(), capacity, count, "text") }?;
        list.fill_with_text(&place_of(session, map, place)?.name)
    })
}

/// A Tiled object's class or type, which may be empty, or an LDtk entity's identifier. `count` includes the final 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_class(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(text.cast(), capacity, count, "text") }?;
        list.fill_with_text(&place_of(session, map, place)?.class)
    })
}

/// The id by which the properties of other places refer to a place. `count` includes the final 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_id(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(text.cast(), capacity, count, "text") }?;
        list.fill_with_text(&place_of(session, map, place)?.id)
    })
}

/// The corners of the area that a place covers on the map, if it covers any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_outline(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    corners: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(corners, capacity, count, "corners") }?;
        list.fill(place_of(session, map, place)?.outline.iter().copied())
    })
}

/// The points on the map of a Tiled polyline. For an LDtk entity with fields of points, its position and then those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_line(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    points: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(points, capacity, count, "points") }?;
        list.fill(place_of(session, map, place)?.line.iter().copied())
    })
}

/// The name of one of a place's properties, which count from 0. A member of a Tiled class is named after the property
/// that holds it, as in "physics.solid". `count` includes the final 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_property_name(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    property: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(text.cast(), capacity, count, "text") }?;
        list.fill_with_text(&property_of(session, map, place, property)?.name)
    })
}

/// The value of one of a place's properties. Unless `is_text`, it is written as in JSON: 3, true or a list in brackets.
/// `count` includes the final 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_place_property_value(
    navigator: WendwayNavigator,
    map: WendwayMap,
    place: u32,
    property: u32,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
    is_text: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(text.cast(), capacity, count, "text") }?;
        let is_text = unsafe { Out::new(is_text, "is_text") }?;
        let property = property_of(session, map, place, property)?;
        is_text.set(property.is_text.into());
        list.fill_with_text(&property.value)
    })
}

fn place_of(session: &Session, map: WendwayMap, place: u32) -> Result<&Place> {
    indexed(session.map(map)?.places(), place, "place")
}

fn property_of(session: &Session, map: WendwayMap, place: u32, property: u32) -> Result<&Property> {
    indexed(&place_of(session, map, place)?.properties, property, "property")
}

fn indexed<'a, T>(items: &'a [T], index: u32, name: &str) -> Result<&'a T> {
    items.get(index as usize).ok_or_else(|| {
        let count = items.len();
        Failure::bad_value(format!(
            "`{name}` is {index}, but they count from 0 and there are {count}"
        ))
    })
}
