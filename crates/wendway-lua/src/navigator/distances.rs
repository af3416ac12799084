//! What can be reached, and at what cost, without the path there.

use mlua::Value;

use super::paths::QUERY;
use super::{method, points};
use crate::class::Class;
use crate::error::Result;
use crate::input::Input;
use crate::values::{is_flat, point};

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "path_cost", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from, to]) = points(navigator, &map, [from, to])?;
        Ok(navigator.path_cost(map, from, to, &options.get()?)?)
    })?;
    method(class, "path_costs", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from]) = points(navigator, &map, [from])?;
        let to = to.list(|goal| point(goal, is_flat(navigator.map(map)?)))?;
        let costs = navigator.path_costs(map, from, &to, &options.get()?)?;
        // "No path" is false, since nil would leave a hole in the list.
        let or_false = |cost: Option<f64>| cost.map_or(Value::Boolean(false), Value::Number);
        Ok(costs.into_iter().map(or_false).collect::<Vec<_>>())
    })?;
    method(class, "is_connected", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from, to]) = points(navigator, &map, [from, to])?;
        Ok(navigator.is_connected(map, from, to, &options.get()?)?)
    })?;
    let parameters = ["map", "from", "distance", "seed", "options"];
    method(
        class,
        "random_position",
        parameters,
        |navigator, [map, from, distance, seed, options]| {
            let (map, [from]) = points(navigator, &map, [from])?;
            let (distance, seed) = (distance.get()?, read_seed(&seed)?);
            Ok(navigator.random_position(map, from, distance, seed, &options.get()?)?)
        },
    )
}

/// Any whole number is a seed, and gives the same one as an integer or as a float. A negative one is in two's complement.
fn read_seed(input: &Input) -> Result<u64> {
    let integers = i64::MIN as f64..-(i64::MIN as f64);
    match input.value {
        Value::Integer(seed) => Ok(seed.cast_unsigned()),
        Value::Number(seed) if seed.fract() == 0.0 => Ok(if integers.contains(&seed) {
            (seed as i64).cast_unsigned()
        } else {
            seed.to_bits()
        }),
        _ => Err(input.must_be("a whole number")),
    }
}
