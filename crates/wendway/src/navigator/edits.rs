//! Changing maps.

use crate::field::Field;
use crate::map::EditedMap;
use crate::{Map, MapId, Navigator, Node, Passage, Point, Position, Result, Weights};

/// # Edits
///
/// Queries see an edit at once, and agents at the next update. An area is the box between two corner
/// cells, both included; its values go row by row.
impl Navigator {
    /// Opens or shuts a cell, a waypoint or a polygon.
    pub fn set_open(&mut self, map: MapId, node: impl Into<Node>, open: bool) -> Result<()> {
        let node = node.into();
        self.edit_area(map, [node; 2], |edited, _| edited.set_open(node, open))
    }

    /// Opens or shuts an area of a grid.
    pub fn fill_open(
        &mut self,
        map: MapId,
        corner: impl Into<Node>,
        opposite: impl Into<Node>,
        open: bool,
    ) -> Result<()> {
        self.edit_area(map, [corner.into(), opposite.into()], |edited, area| {
            edited.fill_open(area, open)
        })
    }

    /// Opens or shuts each cell of an area, from one value per cell.
    pub fn set_open_cells(
        &mut self,
        map: MapId,
        corner: impl Into<Node>,
        opposite: impl Into<Node>,
        open: &[bool],
    ) -> Result<()> {
        self.edit_area(map, [corner.into(), opposite.into()], |edited, area| {
            edited.set_open_cells(area, open)
        })
    }

    /// Sets a cell's kind of terrain, which [`Weights`](crate::Weights) give a cost. A mesh's kinds are
    /// fixed when it is built.
    pub fn set_kind(&mut self, map: MapId, node: impl Into<Node>, kind: u8) -> Result<()> {
        let node = node.into();
        self.fill_kind(map, node, node, kind)
    }

    /// Sets the kind of terrain of a whole area.
    pub fn fill_kind(
        &mut self,
        map: MapId,
        corner: impl Into<Node>,
        opposite: impl Into<Node>,
        kind: u8,
    ) -> Result<()> {
        self.edit_area(map, [corner.into(), opposite.into()], |edited, area| {
            edited.fill_kind(area, kind)
        })
    }

    /// Sets the kind of terrain of each cell of an area.
    pub fn set_kinds(
        &mut self,
        map: MapId,
        corner: impl Into<Node>,
        opposite: impl Into<Node>,
        kinds: &[u8],
    ) -> Result<()> {
        self.edit_area(map, [corner.into(), opposite.into()], |edited, area| {
            edited.set_kinds(area, kinds)
        })
    }

    /// Sets the danger of each cell of an area of a grid: what it costs to enter the cell besides the step, from 0 to a million
    /// steps, times the [caution](crate::PathOptions::caution) of whoever does. The game may rewrite it every frame. Agents
    /// heed it when they next search, which [`replan`](Self::replan) has them do.
    pub fn set_danger(
        &mut self,
        map: MapId,
        corner: impl Into<Node>,
        opposite: impl Into<Node>,
        danger: &[f32],
    ) -> Result<()> {
        self.edit_area(map, [corner.into(), opposite.into()], |edited, area| {
            edited.set_danger(area, danger)
        })
    }

    /// Sets the weights that a grid or a mesh gives to queries that have none, as
    /// [`Map::with_weights`](crate::Map::with_weights) does.
    pub fn set_weights(&mut self, map: MapId, weights: Weights) -> Result<()> {
        self.edit(map)?.set_weights(weights)?;
        self.each_field(map, &Field::note_weights)
    }

    /// Sets the height of the ground in a cell of a square or hex grid.
    pub fn set_ground_height(
        &mut self,
        map: MapId,
        node: impl Into<Node>,
        height: f32,
    ) -> Result<()> {
        let node = node.into();
        self.set_ground_heights(map, node, node, &[height])
    }

    /// Sets the height of the ground in each cell of an area of a square or hex grid.
    pub fn set_ground_heights(
        &mut self,
        map: MapId,
        corner: impl Into<Node>,
        opposite: impl Into<Node>,
        heights: &[f32],
    ) -> Result<()> {
        self.edit_area(map, [corner.into(), opposite.into()], |edited, area| {
            edited.set_ground_heights(area, heights)
        })
    }

    /// Puts a thin wall or a one-way gate between two cells of a square grid that share a side.
    pub fn set_passage(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        to: impl Into<Node>,
        passage: Passage,
    ) -> Result<()> {
        self.edit_area(map, [from.into(), to.into()], |edited, [from, to]| {
            edited.set_passage(from, to, passage)
        })
    }

    /// Adds a one-way link, such as a jump or a teleporter, or changes its cost. For a two-way
    /// link, add one in each direction.
    ///
    /// On a grid the link joins the cells at the positions. On a mesh it joins the positions
    /// themselves, after the default [snapping](crate::PathOptions::snap). On waypoints the link is
    /// an edge between the waypoints nearest to the positions, which agents walk like any other
    /// edge.
    pub fn set_link(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
        cost: f32,
    ) -> Result<()> {
        self.assign_link(map, self.ends(map, from, to)?, Some(cost)).map(drop)
    }

    /// Removes the link from one position to another, and returns whether there was one. On a mesh,
    /// give the exact positions that made the link, or those that [`Map::links`](crate::Map::links)
    /// gives.
    pub fn remove_link(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
    ) -> Result<bool> {
        self.assign_link(map, self.ends(map, from, to)?, None)
    }

    /// Adds a waypoint to a [graph](crate::Map::waypoints).
    pub fn add_waypoint(&mut self, map: MapId, position: impl Position) -> Result<Node> {
        let position = self.map(map)?.point(position)?;
        self.edit(map)?.add_waypoint(position)
    }

    /// Joins two waypoints both ways, at the cost of their distance.
    pub fn connect(&mut self, map: MapId, a: Node, b: Node) -> Result<()> {
        self.edit(map)?.set_joined(a, b, true)
    }

    /// Removes the edges between two waypoints.
    pub fn disconnect(&mut self, map: MapId, a: Node, b: Node) -> Result<()> {
        self.edit(map)?.set_joined(a, b, false)
    }

    /// Recomputes which parts of a grid are cut off from each other, so that a query between them
    /// is again refused without a search. This call takes a pass over the grid, and never changes
    /// an answer.
    pub fn refresh_regions(&mut self, map: MapId) -> Result<()> {
        self.edit(map)?.refresh_regions()
    }

    fn assign_link(&mut self, map: MapId, ends: [Point; 2], cost: Option<f32>) -> Result<bool> {
        let has_changed = self.edit(map)?.assign_link(ends, cost)?;
        let has_fields = self.map(map)?.is_grid();
        for end in ends.into_iter().filter(|_| has_changed && has_fields) {
            let node = self.map(map)?.node_at(end)?;
            self.each_field(map, &|field, _| field.note_edit([node; 2]))?;
        }
        Ok(has_changed)
    }

    /// Makes an edit that changes nothing outside the area between two corners.
    fn edit_area(
        &mut self,
        map: MapId,
        corners: [Node; 2],
        edit: impl FnOnce(&mut EditedMap, [Node; 2]) -> Result<()>,
    ) -> Result<()> {
        let edited = self.edit(map)?;
        let (version, outcome) = (edited.version, edit(edited, corners));
        if edited.version != version {
            self.each_field(map, &|field, _| field.note_edit(corners))?;
        }
        outcome
    }

    pub(super) fn each_field(&mut self, id: MapId, act: &dyn Fn(&mut Field, &Map)) -> Result<()> {
        let map = &self.world.maps.get(id)?.map;
        self.fields.iter_mut().filter(|it| it.1.map == id).for_each(|(_, field)| act(field, map));
        Ok(())
    }

    pub(super) fn edit(&mut self, map: MapId) -> Result<&mut EditedMap> {
        let edited = self.world.maps.get_mut(map)?;
        edited.protect_searches(|version| self.queue.priority_on(map, version));
        Ok(edited)
    }
}
