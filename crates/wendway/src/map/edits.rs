//! Changing a map, and recording where it changed.

use wendway_grid::{HexGrid, SquareGrid};

use super::Changes;
use super::changes::Zone;
use crate::content::{Cells, WaypointMap, area, cell_of};
use crate::{Error, IndexInfo, IndexOptions, Map, MapKind, Node, Passage, Point, Result, Weights};

pub(super) fn no_heights() -> Error {
    Error::unsupported("only square and hex grids have ground heights")
}

pub(super) fn no_passages() -> Error {
    Error::unsupported("only square grids have thin walls")
}

fn no_areas() -> Error {
    Error::unsupported("only a grid can be edited by area")
}

fn cells(map: &mut Map) -> Result<&mut dyn Cells> {
    map.content.cells_mut().ok_or_else(no_areas)
}

fn waypoints(map: &mut Map) -> Result<&mut WaypointMap> {
    map.content.downcast_mut().ok_or_else(|| Error::unsupported("this map is not a waypoint graph"))
}

/// A map in a navigator, with the record of its edits.
#[derive(Clone, Debug)]
pub(crate) struct EditedMap {
    pub map: Map,
    /// Counts the edits that changed something.
    pub edit_count: u64,
    /// Counts the refreshes of regions, which change how soon a search gives up.
    pub refreshes: u64,
    pub changes: Changes,
    /// Whether the queue has the memory to search this map.
    pub is_prepared: bool,
}

impl EditedMap {
    pub fn new(map: Map) -> Self {
        Self { map, edit_count: 0, refreshes: 0, changes: Changes::default(), is_prepared: false }
    }

    pub fn replace(&mut self, map: Map) -> Map {
        self.note(Some(Zone::EVERYWHERE));
        self.is_prepared = false;
        core::mem::replace(&mut self.map, map)
    }

    pub fn set_open(&mut self, node: Node, open: bool) -> Result<()> {
        let mut zone: Option<Zone> = None;
        self.map.content.visit_extent(node, &mut |position| {
            let spot = Zone::around(&self.map, [position]);
            zone = Some(zone.map_or(spot, |zone| zone.joined(spot)));
        })?;
        let zone = self.unless_opened(zone.unwrap_or(Zone::EVERYWHERE), open);
        self.apply(zone, |map| map.content.set_open(node, open))
    }

    pub fn fill_open(&mut self, corners: [Node; 2], open: bool) -> Result<()> {
        let zone = self.unless_opened(self.zone_of_area(corners)?, open);
        self.apply(zone, |map| cells(map)?.fill_open(corners, open))
    }

    pub fn set_open_cells(&mut self, corners: [Node; 2], open: &[bool]) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |map| cells(map)?.set_open_cells(corners, open))
    }

    pub fn fill_kind(&mut self, corners: [Node; 2], kind: u8) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |map| cells(map)?.fill_kind(corners, kind))
    }

    pub fn set_kinds(&mut self, corners: [Node; 2], kinds: &[u8]) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |map| cells(map)?.set_kinds(corners, kinds))
    }

    pub fn set_ground_heights(&mut self, corners: [Node; 2], heights: &[f32]) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |map| {
            if let Some(grid) = map.content.downcast_mut::<SquareGrid>() {
                return Ok(grid.set_ground_heights(area(corners)?, heights)?);
            }
            let grid: &mut HexGrid = map.content.downcast_mut().ok_or_else(no_heights)?;
            Ok(grid.set_ground_heights(area(corners)?, heights)?)
        })
    }

    pub fn set_passage(&mut self, from: Node, to: Node, passage: Passage) -> Result<()> {
        self.apply(self.zone_of([from])?, |map| {
            let grid: &mut SquareGrid = map.content.downcast_mut().ok_or_else(no_passages)?;
            Ok(grid.set_passage(cell_of(grid, from)?, cell_of(grid, to)?, passage)?)
        })
    }

    /// Adds, changes or, with no cost, removes a one-way link, and says whether the map is now different.
    pub fn assign_link(&mut self, [from, to]: [Point; 2], cost: Option<f32>) -> Result<bool> {
        let (from, to) = ((from, self.map.node_at(from)?), (to, self.map.node_at(to)?));
        // A route that uses the link has a leg that ends where the link does, or one along it.
        let end = |(position, node)| self.map.content.link_end(position, node);
        let (zone, edit_count) = (Zone::around(&self.map, [end(from)?, end(to)?]), self.edit_count);
        self.apply(zone, |map| map.content.assign_link([from, to], cost))?;
        Ok(self.edit_count != edit_count)
    }

    pub fn add_waypoint(&mut self, position: Point) -> Result<Node> {
        self.apply(Zone::around(&self.map, [position]), |map| {
            waypoints(map)?.add_waypoint(position)
        })
    }

    /// Connects or disconnects two waypoints, both ways.
    pub fn set_joined(&mut self, a: Node, b: Node, joined: bool) -> Result<()> {
        self.apply(self.zone_of([a, b])?, |map| waypoints(map)?.set_joined(a, b, joined))
    }

    pub fn set_weights(&mut self, weights: Weights) -> Result<()> {
        if self.map.set_weights(weights)? {
            self.note(Some(Zone::EVERYWHERE));
        }
        Ok(())
    }

    pub fn refresh_regions(&mut self) {
        self.refreshes += 1;
        cells(&mut self.map).into_iter().for_each(Cells::refresh_regions);
    }

    pub fn build_index(&mut self, options: &IndexOptions) -> Result<IndexInfo> {
        self.apply(None, |map| map.build_index(options, &mut |_| {}))
    }

    pub fn remove_index(&mut self) -> Result<()> {
        self.apply(None, |map| {
            map.remove_index();
            Ok(())
        })
    }

    /// Runs an edit and, if it has changed the map, notes the zone in which it may have cut routes.
    fn apply<T>(
        &mut self,
        zone: impl Into<Option<Zone>>,
        edit: impl FnOnce(&mut Map) -> Result<T>,
    ) -> Result<T> {
        let before = self.map.content.revision();
        let outcome = edit(&mut self.map);
        if self.map.content.revision() != before {
            self.note(zone.into());
        }
        outcome
    }

    fn note(&mut self, zone: Option<Zone>) {
        self.edit_count += 1;
        self.changes.add(zone);
    }

    /// The zone in which opening or shutting may cut routes. Opening cuts none, except that it may
    /// take the floor from under an agent that walks on voxels.
    fn unless_opened(&self, zone: Zone, open: bool) -> Option<Zone> {
        (!open || self.map.map_kind() == MapKind::Voxel).then_some(zone)
    }

    fn zone_of<const N: usize>(&self, nodes: [Node; N]) -> Result<Zone> {
        let mut positions = [Point::default(); N];
        for (position, node) in positions.iter_mut().zip(nodes) {
            *position = self.map.position_of(node)?;
        }
        Ok(Zone::around(&self.map, positions))
    }

    fn zone_of_area(&self, corners: [Node; 2]) -> Result<Zone> {
        let cells = self.map.content.cells().ok_or_else(no_areas)?;
        Ok(Zone::around(&self.map, cells.corner_positions(corners)?))
    }
}
