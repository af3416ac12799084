//! Flow fields.

use super::method;
use crate::class::Class;
use crate::output::Reusing;
use crate::values::{cell, node};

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
    method(class, "remove_flow_field", ["field"], |navigator, [field]| {
        Ok(navigator.remove_flow_field(field.get()?)?)
    })?;
    method(class, "flow_map", ["field"], |navigator, [field]| {
        Ok(navigator.flow_map(field.get()?)?)
    })?;
    method(class, "flow_cost", ["field", "node"], |navigator, [field, at]| {
        Ok(navigator.flow_cost(field.get()?, cell(&at)?)?)
    })?;
    method(class, "flow_next", ["field", "node"], |navigator, [field, at]| {
        Ok(navigator.flow_next(field.get()?, cell(&at)?)?)
    })?;
    method(class, "copy_flow_costs", ["field", "into"], |navigator, [field, into]| {
        let field = field.get()?;
        let mut costs = vec![0.0; navigator.map(navigator.flow_map(field)?)?.nodes().len()];
        navigator.copy_flow_costs(field, &mut costs)?;
        Ok(Reusing(costs, into.get()?))
    })
}
