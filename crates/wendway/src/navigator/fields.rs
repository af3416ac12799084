//! Flow fields: the way to the nearest goal from every cell.

use crate::content::{Cells, Memory};
use crate::field::Field;
use crate::{FieldId, MapId, Navigator, Node, PathOptions, Result};

/// # Flow fields
///
/// One field steers any number of units of one type. A field is computed when it is added, and
/// again when it is first read after an edit; neither counts against the budget.
impl Navigator {
    /// Adds a field that leads every cell of a grid to the cheapest of some goals.
    pub fn add_flow_field(
        &mut self,
        map: MapId,
        goals: &[Node],
        options: &PathOptions,
    ) -> Result<FieldId> {
        let mut field = Field::new(map, goals.into(), options.clone());
        field.read(self.world.maps.get(map)?, |_, _| Ok(()))?;
        self.fields.insert(field)
    }

    /// Removes a flow field.
    pub fn remove_flow_field(&mut self, field: FieldId) -> Result<()> {
        self.fields.remove(field).map(drop)
    }

    /// The map that a flow field belongs to.
    pub fn flow_map(&self, field: FieldId) -> Result<MapId> {
        Ok(self.fields.get(field)?.map)
    }

    /// The cost from a cell to a flow field's cheapest goal, or `None` if there is no path.
    pub fn flow_cost(&mut self, field: FieldId, node: impl Into<Node>) -> Result<Option<f64>> {
        self.read_field(field, |grid, flow| grid.flow_cost(flow, node.into()))
    }

    /// The cell that a flow field leads to next. There is none at a goal, or where there is no
    /// path.
    pub fn flow_next(&mut self, field: FieldId, node: impl Into<Node>) -> Result<Option<Node>> {
        self.read_field(field, |grid, flow| grid.flow_next(flow, node.into()))
    }

    /// Copies out a flow field's cost from every cell, row by row. Where there is no path, the cost
    /// is infinite.
    pub fn copy_flow_costs(&mut self, field: FieldId, costs: &mut [f32]) -> Result<()> {
        self.read_field(field, |grid, flow| grid.copy_flow_costs(flow, costs))
    }

    fn read_field<T>(
        &mut self,
        field: FieldId,
        read: impl FnOnce(&dyn Cells, &mut Memory) -> Result<T>,
    ) -> Result<T> {
        let field = self.fields.get_mut(field)?;
        field.read(self.world.maps.get(field.map)?, read)
    }
}
