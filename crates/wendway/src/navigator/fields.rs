//! Flow fields: the way to the nearest goal from every cell.

use crate::content::{Content, Flow};
use crate::field::Field;
use crate::{FieldId, MapId, Navigator, Node, PathOptions, Result};

/// # Flow fields
///
/// One field steers any number of units of one type. A field is computed when it is added. After an
/// edit, updates mend the cells whose costs have changed, with the budget that searches leave. A read
/// that comes before its cell is mended does that much of the work itself, so answers are never stale.
impl Navigator {
    /// Adds a field that leads every cell of a grid to the cheapest of some goals.
    pub fn add_flow_field(
        &mut self,
        map: MapId,
        goals: &[Node],
        options: &PathOptions,
    ) -> Result<FieldId> {
        let mut field = Field::new(map, goals.into(), options.clone());
        field.read(self.map(map)?, None)?;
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
        let node = node.into();
        self.read_field(field, Some(node)).and_then(|(flow, grid)| flow.cost(grid, node))
    }

    /// The cell that a flow field leads to next. There is none at a goal, or where there is no
    /// path.
    pub fn flow_next(&mut self, field: FieldId, node: impl Into<Node>) -> Result<Option<Node>> {
        let node = node.into();
        self.read_field(field, Some(node)).and_then(|(flow, grid)| flow.next(grid, node))
    }

    /// Copies out a flow field's cost from every cell, row by row. Where there is no path, the cost
    /// is infinite.
    pub fn copy_flow_costs(&mut self, field: FieldId, costs: &mut [f32]) -> Result<()> {
        self.read_field(field, None).and_then(|(flow, grid)| flow.copy_costs(grid, costs))
    }

    /// A field that knows the cost of `node`, or with `None` of every cell, and the field's grid.
    fn read_field(
        &mut self,
        field: FieldId,
        node: Option<Node>,
    ) -> Result<(&dyn Flow, &dyn Content)> {
        let field = self.fields.get_mut(field)?;
        let map = &self.world.maps.get(field.map)?.map;
        Ok((field.read(map, node)?, &*map.content))
    }
}
