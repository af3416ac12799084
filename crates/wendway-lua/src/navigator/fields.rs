//! Flow fields.

use wendway::{FieldId, Map, Navigator};

use super::method;
use crate::class::Class;
use crate::error::Result;
use crate::output::Reusing;
use crate::values::{is_flat, node, point};

pub fn add(class: &Class) -> mlua::Result<()> {
    method(
        class,
        "add_flow_field",
        ["map", "goals", "options"],
        |navigator, [map, goals, options]| {
            let map = map.get()?;
            let goals = goals.list(|goal| node(goal, navigator.map(map)?))?;
            Ok(navigator.add_flow_field(map, &goals, &options.get()?)?)
        },
    )?;
    method(
        class,
        "add_flow_field_at",
        ["map", "goals", "options"],
        |navigator, [map, goals, options]| {
            let map = map.get()?;
            let goals = goals.list(|goal| {
                let [position, cost] = goal.pair("{ position, cost }")?;
                Ok((point(&position, is_flat(navigator.map(map)?))?, cost.get()?))
            })?;
            Ok(navigator.add_flow_field_at(map, &goals, &options.get()?)?)
        },
    )?;
    method(class, "remove_flow_field", ["field"], |navigator, [field]| {
        Ok(navigator.remove_flow_field(field.get()?)?)
    })?;
    method(class, "flow_map", ["field"], |navigator, [field]| {
        Ok(navigator.flow_map(field.get()?)?)
    })?;
    method(class, "flow_at", ["field", "position", "into"], |navigator, [field, at, into]| {
        let field = field.get()?;
        let position = point(&at, is_flat(map_of(navigator, field)?))?;
        Ok(Reusing(navigator.flow_at(field, position)?, into.get()?))
    })?;
    method(class, "flow_cost", ["field", "node"], |navigator, [field, at]| {
        let field = field.get()?;
        Ok(navigator.flow_cost(field, node(&at, map_of(navigator, field)?)?)?)
    })?;
    method(class, "flow_next", ["field", "node"], |navigator, [field, at]| {
        let field = field.get()?;
        Ok(navigator.flow_next(field, node(&at, map_of(navigator, field)?)?)?)
    })?;
    method(class, "copy_flow_costs", ["field", "into"], |navigator, [field, into]| {
        let field = field.get()?;
        let mut costs = vec![0.0; map_of(navigator, field)?.nodes().len()];
        navigator.copy_flow_costs(field, &mut costs)?;
        Ok(Reusing(costs, into.get()?))
    })
}

fn map_of(navigator: &Navigator, field: FieldId) -> Result<&Map> {
    Ok(navigator.map(navigator.flow_map(field)?)?)
}
