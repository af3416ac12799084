//! The entities of an LDtk layer, as places.

use alloc::vec::Vec;

use crate::error::Result;
use crate::json::{Json, Object};
use crate::level::Spot;
use crate::lines::{number, quote};
use crate::places::on_map;
use crate::reading::Reading;
use crate::{Place, Property};

/// Adds the entities of a layer, whose level has its top left at `corner`.
pub(super) fn add(
    layer: &Object<'_>,
    corner: [i64; 2],
    places: &mut Vec<Place>,
    reading: &mut Reading<'_>,
) -> Result<()> {
    for entity in layer.objects("entityInstances")? {
        let place = read(&entity, layer, corner.map(|at| at as f64)).map_err(|error| {
            error.within(format_args!("entity {}", quote(&entity.text("__identifier"))))
        })?;
        reading.take_copy(place.bytes())?;
        places.push(place);
    }
    Ok(())
}

fn read(entity: &Object<'_>, layer: &Object<'_>, corner: Spot) -> Result<Place> {
    let offset = measures(layer, ["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
    let drawn = |at: Spot| on_map([0, 1].map(|axis| corner[axis] + offset[axis] + at[axis]));
    let (at, pivot, size) =
        (pair(entity, "px")?, pair(entity, "__pivot")?, measures(entity, ["width", "height"])?);
    let in_box = |shares: Spot| {
        drawn([0, 1].map(|axis| at[axis] + (shares[axis] - pivot[axis]) * size[axis]))
    };
    let mut place = Place {
        name: entity.text("__identifier").into(),
        class: entity.text("__identifier").into(),
        id: entity.text("iid").into(),
        position: in_box([0.5; 2]),
        editor_position: on_map([at[0] + corner[0], at[1] + corner[1]]),
        ..Place::default()
    };
    if size != [0.0; 2] {
        place.outline = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(in_box).into();
    }
    let cell_size = measures(layer, ["__gridSize"; 2])?[0];
    for field in entity.objects("fieldInstances")? {
        let value = field.get("__value");
        let points = match &*field.text("__type") {
            "Point" => alloc::vec![value],
            "Array<Point>" => value.items()?,
            _ => Vec::new(),
        };
        for point in points.into_iter().filter(|point| !point.is_null()) {
            place.line.push(drawn(
                measures(&point.object()?, ["cx", "cy"])?.map(|cell| (cell + 0.5) * cell_size),
            ));
        }
        let text = value.text().filter(|_| value.is_text());
        place.properties.push(Property {
            name: field.text("__identifier").into(),
            is_text: text.is_some(),
            value: text.map_or_else(|| value.compact(), Into::into),
        });
    }
    if !place.line.is_empty() {
        place.line.insert(0, place.position);
    }
    Ok(place)
}

/// A number that is 0 unless it is given.
fn measure(key: &str, value: Json<'_>) -> Result<f64> {
    if value.is_null() { Ok(0.0) } else { number(key, &value.text().unwrap_or_default()) }
}

fn measures(object: &Object<'_>, [x, y]: [&str; 2]) -> Result<Spot> {
    Ok([measure(x, object.get(x))?, measure(y, object.get(y))?])
}

/// The two numbers of a list.
fn pair(object: &Object<'_>, key: &str) -> Result<Spot> {
    let items = object.get(key).items()?;
    let [x, y] = [0, 1].map(|axis| items.get(axis).map_or(Ok(0.0), |&item| measure(key, item)));
    Ok([x?, y?])
}
