//! Flow fields: the way to the cheapest goal from everywhere.

use alloc::vec::Vec;

use crate::error::finite;
use crate::field::Field;
use crate::finder::End;
use crate::{FieldId, FlowStep, Map, MapId, Navigator, Node, PathOptions, Point, Position, Result};

/// # Flow fields
///
/// One field steers any number of units of one type. A field is computed when it is added. After an
/// edit, updates mend it with the budget that searches leave: on a grid only the cells whose costs have changed, and on a
/// mesh from the goals again. A read that comes first does as much of the work as it needs, so answers are never stale.
///
/// A mesh's polygon stands for its middle.
impl Navigator {
    /// Adds a field that leads to the cheapest of some nodes.
    pub fn add_flow_field(
        &mut self,
        map: MapId,
        goals: &[Node],
        options: &PathOptions,
    ) -> Result<FieldId> {
        self.add_field(map, goals.iter().map(|&goal| (End::Node(goal), 0.0)).collect(), options)
    }

    /// Adds a field that leads to the cheapest of some positions. Each has a cost of its own, from 0 to a million, which is
    /// added to that of getting there: a goal that costs 10 is taken only where it is over 10 nearer than one that costs 0.
    pub fn add_flow_field_at(
        &mut self,
        map: MapId,
        goals: &[(Point, f32)],
        options: &PathOptions,
    ) -> Result<FieldId> {
        let goals = goals.iter().map(|&(goal, cost)| Ok((End::Position(finite(goal)?), cost)));
        self.add_field(map, goals.collect::<Result<_>>()?, options)
    }

    /// Removes a flow field.
    pub fn remove_flow_field(&mut self, field: FieldId) -> Result<()> {
        self.fields.remove(field).map(drop)
    }

    /// The map that a flow field belongs to.
    pub fn flow_map(&self, field: FieldId) -> Result<MapId> {
        Ok(self.fields.get(field)?.map)
    }

    /// Where a flow field leads from a position, or `None` if there is no path.
    pub fn flow_at(&mut self, field: FieldId, position: impl Position) -> Result<Option<FlowStep>> {
        let (field, map) = self.field(field)?;
        field.step_at(map, map.point(position)?)
    }

    /// The cost from a node to a flow field's cheapest goal, or `None` if there is no path.
    pub fn flow_cost(&mut self, field: FieldId, node: impl Into<Node>) -> Result<Option<f64>> {
        self.field(field).and_then(|(field, map)| field.cost(map, node.into()))
    }

    /// The node that a flow field leads to next, which on a mesh is that of the next bend. There is none at the goal, or
    /// where there is no path.
    pub fn flow_next(&mut self, field: FieldId, node: impl Into<Node>) -> Result<Option<Node>> {
        self.field(field).and_then(|(field, map)| field.next(map, node.into()))
    }

    /// Copies out a flow field's cost from every one of the map's [nodes](Map::nodes). Where there is no path, the cost
    /// is infinite.
    pub fn copy_flow_costs(&mut self, field: FieldId, costs: &mut [f32]) -> Result<()> {
        self.field(field).and_then(|(field, map)| field.copy_costs(map, costs))
    }

    fn add_field(
        &mut self,
        map: MapId,
        goals: Vec<(End, f32)>,
        options: &PathOptions,
    ) -> Result<FieldId> {
        let field = Field::new(map, self.map(map)?, goals, options.clone())?;
        self.fields.insert(field)
    }

    fn field(&mut self, field: FieldId) -> Result<(&mut Field, &Map)> {
        let field = self.fields.get_mut(field)?;
        let map = &self.world.maps.get(field.map)?.map;
        Ok((field, map))
    }
}
