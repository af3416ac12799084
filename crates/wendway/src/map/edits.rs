//! Changing a map, and recording where it changed.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_grid::internal::copied;
use wendway_grid::{HexGrid, SquareGrid};
use wendway_navmesh::LinkId;

use super::changes::Zone;
use super::stamps::cell_count;
use super::{EditedMap, LooseIndex};
use crate::content::{Cells, Shareable, WaypointMap, area, cell_of};
use crate::vector::Vector;
use crate::{Error, IndexInfo, LinkOptions, Map, MapKind, Node, Passage, Point, Result, Weights};

pub(super) fn no_heights() -> Error {
    Error::unsupported("only square and hex grids have ground heights")
}

pub(super) fn no_danger() -> Error {
    Error::unsupported("only a grid's cells have danger; on a mesh, add an area of a dear kind")
}

pub(super) fn no_passages() -> Error {
    Error::unsupported("only square grids have thin walls")
}

pub(super) fn no_areas() -> Error {
    Error::unsupported("only a grid can be edited by area")
}

fn waypoints(map: &mut Map) -> Result<&mut WaypointMap> {
    map.content.downcast_mut().ok_or_else(|| Error::unsupported("this map is not a waypoint graph"))
}

impl EditedMap {
    pub fn set_open(&mut self, node: Node, open: bool) -> Result<()> {
        let mut zone: Option<Zone> = None;
        self.map.content.visit_extent(node, &mut |position| {
            let spot = Zone::around(&self.map, [position]);
            zone = Some(zone.map_or(spot, |zone| zone.joined(spot)));
        })?;
        let zone = zone.unwrap_or(Zone::EVERYWHERE);
        self.note_redrawn(zone);
        let edit = move |map: &mut Map| map.content.set_open(node, open);
        self.apply(self.unless_opened(zone, open), 1, move |map| map.edit_beneath([node; 2], edit))
    }

    pub fn fill_open(&mut self, corners: [Node; 2], open: bool) -> Result<()> {
        let zone = self.unless_opened(self.zone_of_area(corners)?, open);
        self.apply(zone, cell_count(corners), move |map| {
            map.edit_beneath(corners, |map| map.grid_cells_mut()?.fill_open(corners, open))
        })
    }

    pub fn set_open_cells(&mut self, corners: [Node; 2], open: &[bool]) -> Result<()> {
        let (zone, open) = (self.zone_of_area(corners)?, copied::<_, Vec<_>>(open)?);
        self.apply(zone, open.len(), move |map| {
            map.edit_beneath(corners, |map| map.grid_cells_mut()?.set_open_cells(corners, &open))
        })
    }

    pub fn fill_kind(&mut self, corners: [Node; 2], kind: u8) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, cell_count(corners), move |map| {
            map.edit_beneath(corners, |map| map.grid_cells_mut()?.fill_kind(corners, kind))
        })
    }

    pub fn set_kinds(&mut self, corners: [Node; 2], kinds: &[u8]) -> Result<()> {
        let (zone, kinds) = (self.zone_of_area(corners)?, copied::<_, Vec<_>>(kinds)?);
        self.apply(zone, kinds.len(), move |map| {
            map.edit_beneath(corners, |map| map.grid_cells_mut()?.set_kinds(corners, &kinds))
        })
    }

    /// Danger cuts no route.
    pub fn set_danger(&mut self, corners: [Node; 2], danger: &[f32]) -> Result<()> {
        let danger = copied::<_, Vec<_>>(danger)?;
        self.apply(None, danger.len(), move |map| {
            map.content.cells_mut().ok_or_else(no_danger)?.set_danger(corners, &danger)
        })
    }

    pub fn set_ground_heights(&mut self, corners: [Node; 2], heights: &[f32]) -> Result<()> {
        let (zone, heights) = (self.zone_of_area(corners)?, copied::<_, Vec<_>>(heights)?);
        self.apply(zone, heights.len(), move |map| {
            if let Some(grid) = map.content.downcast_mut::<SquareGrid>() {
                return Ok(grid.set_ground_heights(area(corners)?, &heights)?);
            }
            let grid: &mut HexGrid = map.content.downcast_mut().ok_or_else(no_heights)?;
            Ok(grid.set_ground_heights(area(corners)?, &heights)?)
        })
    }

    pub fn set_passage(&mut self, from: Node, to: Node, passage: Passage) -> Result<()> {
        self.apply(self.zone_of([from])?, 1, move |map| {
            let grid: &mut SquareGrid = map.content.downcast_mut().ok_or_else(no_passages)?;
            Ok(grid.set_passage(cell_of(grid, from)?, cell_of(grid, to)?, passage)?)
        })
    }

    /// Adds, changes or, with no cost, removes a one-way link, and says whether the map is now different.
    pub fn assign_link(&mut self, [from, to]: [Point; 2], cost: Option<f32>) -> Result<bool> {
        if cost.is_none()
            && self.map.mesh_or_error().is_ok_and(|mesh| mesh.has_waiting_link([from, to]))
        {
            return self.remove_waiting_links([from, to]).map(|()| true);
        }
        if let Ok(mesh) = self.map.mesh_map() {
            crate::error::require(
                !mesh.has_link_among([from, to], &self.map.handles.links),
                "that link was made by `add_link`, so it can be removed only by its handle",
            )?;
        }
        let (from, to) = ((from, self.map.node_at(from)?), (to, self.map.node_at(to)?));
        // A route that uses the link has a leg that ends where the link does, or one along it.
        let end = |(position, node)| self.map.content.link_end(position, node);
        let (zone, version) = (Zone::around(&self.map, [end(from)?, end(to)?]), self.version);
        self.apply(zone, 1, move |map| map.content.assign_link([from, to], cost))?;
        Ok(self.version != version)
    }

    fn remove_waiting_links(&mut self, ends: [Point; 2]) -> Result<()> {
        self.apply(None, 1, move |map| map.mesh_mut().map(|mesh| mesh.remove_waiting_links(ends)))
    }

    /// Adds a link to a mesh, and returns its number there.
    pub fn add_link(&mut self, ends: [Point; 2], options: LinkOptions) -> Result<u32> {
        self.apply(None, 1, move |map| {
            let number = map.mesh_map_mut()?.add_link(ends, options)?;
            map.handles.links.insert(number);
            Ok(number)
        })
    }

    /// Removes a mesh's link by its number, unless it has already been removed by its ends.
    pub fn remove_link_by_id(&mut self, number: u32) -> Result<()> {
        let link = LinkId::from_number(number);
        let ends = self.map.mesh_or_error()?.link_ends(link);
        let zone = ends.map(|ends| Zone::around(&self.map, ends.map(|end| end.position())));
        self.apply(zone, 1, move |map| map.remove_link_by_number(number))
    }

    pub fn add_waypoint(&mut self, position: Point) -> Result<Node> {
        let node = self.apply(None, 1, move |map| waypoints(map)?.add_waypoint(position))?;
        self.follow_growth(Vector::from(position));
        Ok(node)
    }

    /// Connects or disconnects two waypoints, both ways.
    pub fn set_joined(&mut self, a: Node, b: Node, joined: bool) -> Result<()> {
        self.apply(self.zone_of([a, b])?, 1, move |map| waypoints(map)?.set_joined(a, b, joined))
    }

    pub fn set_weights(&mut self, weights: Weights) -> Result<()> {
        let (mut outcome, copy) = (Ok(false), weights.clone());
        let mut edit = |map: &mut Map| {
            outcome = map.set_weights(weights.clone());
            outcome == Ok(true)
        };
        let replay = Box::new(move |map: &mut Map| _ = map.set_weights(copy.clone()));
        self.change(Some(Zone::EVERYWHERE), &mut edit, (replay, 1))?;
        outcome.map(|has_changed| _ = has_changed.then(|| self.note_redrawn(Zone::EVERYWHERE)))
    }

    /// Makes a new version, since the labels of regions decide how soon a search gives up.
    pub fn refresh_regions(&mut self) -> Result<()> {
        let refresh = |map: &mut Map| map.grid_cells_mut().map(Cells::refresh_regions).is_ok();
        let (replay, nodes) =
            (move |map: &mut Map| _ = refresh(map), self.map.content.node_count());
        self.change(None, &mut { refresh }, (Box::new(replay), nodes))
    }

    pub fn attach_index(&mut self, index: LooseIndex) -> Result<IndexInfo> {
        self.reindex(|edited| edited.apply(None, 1, move |map| map.attach_index(index.clone())))
    }

    /// Makes a new version if an index becomes ready, since searches then go another way. A map that was added with
    /// mending to do counts as edited from now on.
    pub fn mend_indices(&mut self, units: u32) -> Result<u64> {
        self.is_edited = true;
        self.apply(None, 1, move |map| Ok(map.grid_cells_mut()?.mend_indices(units)))
    }

    pub fn remove_index(&mut self) -> Result<()> {
        self.reindex(|edited| edited.apply(None, 1, Map::remove_index))
    }

    /// Makes a change that leaves the map counting as unedited, if it did before.
    fn reindex<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let was_edited = self.is_edited;
        let outcome = change(self);
        self.is_edited = was_edited;
        outcome
    }

    /// Makes an edit of this many `nodes`, on the map and later on its spare copies. If the edit changes
    /// the map, it may have cut the routes in `zone`.
    pub(super) fn apply<T>(
        &mut self,
        zone: impl Into<Option<Zone>>,
        nodes: usize,
        edit: impl Fn(&mut Map) -> Result<T> + Clone + Shareable + 'static,
    ) -> Result<T> {
        let again = edit.clone();
        let replay = Box::new(move |map: &mut Map| _ = again(map));
        let mut outcome = None;
        let mut edit = |map: &mut Map| {
            let before = map.content.revision();
            outcome = Some(edit(map));
            map.content.revision() != before
        };
        self.change(zone.into(), &mut edit, (replay, nodes))?;
        outcome.expect("`change` runs the edit unless it fails")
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

    pub(super) fn zone_of_area(&self, corners: [Node; 2]) -> Result<Zone> {
        Ok(Zone::around(&self.map, self.map.grid_cells()?.corner_positions(corners)?))
    }
}
