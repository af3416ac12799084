//! A table that describes a box, a cylinder or a prism.

use wendway::Shape;

use super::places::point;
use crate::error::Result;
use crate::input::Input;

/// On a map that `is_flat`, a shape needs no height.
pub fn shape(input: &Input, is_flat: bool) -> Result<Shape> {
    input.allow_keys(&["position", "angle", "size", "radius", "corners", "height"])?;
    let point = |input: &Input| point(input, is_flat);
    let (size, radius) = (input.field("size")?, input.field("radius")?);
    let (corners, height) = (input.field("corners")?, input.field("height")?);
    let (position, tall) =
        (point(&input.field("position")?)?, || if is_flat { height.or(0.0) } else { height.get() });
    let shape = match [&size, &radius, &corners].map(|field| !field.value.is_nil()) {
        [true, false, false] if height.value.is_nil() => Shape::cuboid(position, point(&size)?),
        [false, true, false] => Shape::cylinder(position, radius.get()?, tall()?),
        [false, false, true] => Shape::prism(position, corners.list(point)?, tall()?),
        _ => {
            return Err(input.error(
                "must have either a size, or a radius and a height, or corners and a height",
            ));
        }
    };
    Ok(shape.with_angle(input.field("angle")?.or(0.0)?))
}
