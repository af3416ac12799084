//! Flow fields.

use super::{LuaNavigator, method};
use crate::class::Class;
use crate::output::Reusing;
use crate::values::{cell, node};

pub fn add(class: &Class) -> mlua::Result<()> {
    let parameters = ["map", "goals", "options"];
    class.method(
        "add_flow_field",
        parameters,
        |this: &mut LuaNavigator, [map, goals, options]| {
            let map = map.get()?;
            let goals = goals.list(|goal| node(goal, this.navigator.map(map)?))?;
            let field = this.navigator.add_flow_field(map, &goals, &options.get()?)?;
            this.fields.insert(field, map);
            Ok(field)
        },
    )?;
    class.method("remove_flow_field", ["field"], |this: &mut LuaNavigator, [field]| {
        let field = field.get()?;
        this.fields.remove(&field);
        Ok(this.navigator.remove_flow_field(field)?)
    })?;
    method(class, "flow_cost", ["field", "node"], |navigator, [field, at]| {
        Ok(navigator.flow_cost(field.get()?, cell(&at)?)?)
    })?;
    method(class, "flow_next", ["field", "node"], |navigator, [field, at]| {
        Ok(navigator.flow_next(field.get()?, cell(&at)?)?)
    })?;
    class.method("copy_flow_costs", ["field", "into"], |this: &mut LuaNavigator, [field, into]| {
        let field = field.get()?;
        // A handle with no map is stale, which the navigator will say.
        let map = this.fields.get(&field).map(|&map| this.navigator.map(map)).transpose()?;
        let mut costs = vec![0.0; map.map_or(0, |map| map.nodes().len())];
        this.navigator.copy_flow_costs(field, &mut costs)?;
        Ok(Reusing(costs, into.get()?))
    })
}
