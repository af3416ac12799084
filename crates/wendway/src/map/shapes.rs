//! Putting obstacles and areas on a mesh or a grid, and recording where they changed it.

use alloc::vec::Vec;

use wendway_navmesh::internal::{Body, Overlay, Overlays};

use super::EditedMap;
use super::changes::Zone;
use super::stamps::{CellBox, cell_count};
use crate::error::{out_of_memory, support};
use crate::{Map, MapKind, PathOptions, Piece, Position, Result, Space};

impl Map {
    /// The ground of a mesh that an agent with these options has room on, to draw it. It is cut to the box between
    /// two opposite corners, on every floor.
    pub fn pieces(&self, corners: [impl Position; 2], options: &PathOptions) -> Result<Vec<Piece>> {
        self.mesh_map()?.pieces(self.corners(corners)?, options, self.weights())
    }

    /// The way up of a map that can have obstacles and areas.
    pub(crate) fn space_for_shapes(&self) -> Result<Space> {
        support(
            self.map_kind() != MapKind::Waypoints,
            "obstacles and areas are for meshes and grids",
        )?;
        Ok(self.space().unwrap_or_default())
    }

    pub(crate) fn overlays(&self) -> &Overlays {
        self.mesh_or_error().map_or(&self.stamps.overlays, |mesh| mesh.overlays())
    }

    /// Adds, changes or removes the overlay with this number. A grid's cells must be stamped afterwards.
    fn put_overlay(&mut self, number: u32, overlay: Option<Overlay>) -> Result<()> {
        if number == u32::MAX {
            return Err(out_of_memory());
        }
        match overlay {
            Some(_) => self.handles.shapes.insert(number),
            None => self.handles.shapes.remove(&number),
        };
        match self.mesh_mut() {
            Ok(mesh) => mesh.put_overlay(number, overlay),
            Err(_) => _ = self.stamps.overlays.put(number, overlay),
        }
        Ok(())
    }

    /// Like [`EditedMap::put_overlay`], for a map that no navigator has yet.
    pub(crate) fn apply_overlay(&mut self, number: u32, overlay: Option<Overlay>) -> Result<()> {
        let boxes = self.stamped_boxes(number, overlay.as_ref());
        self.put_overlay(number, overlay)?;
        boxes.into_iter().flatten().try_for_each(|cells| self.stamp(cells))
    }

    /// The cells of a grid that change if the overlay with this number becomes `new`.
    fn stamped_boxes(&self, number: u32, new: Option<&Overlay>) -> [Option<CellBox>; 2] {
        [self.overlays().all.get(&number), new].map(|overlay| self.cells_near(overlay?))
    }
}

impl EditedMap {
    /// Adds, changes or removes the overlay with this number. Returns the boxes of a grid's cells that may have changed.
    pub fn put_overlay(
        &mut self,
        number: u32,
        new: Option<Overlay>,
    ) -> Result<[Option<CellBox>; 2]> {
        let (old, boxes) =
            (self.map.overlays().all.get(&number), self.map.stamped_boxes(number, new.as_ref()));
        if old == new.as_ref() {
            return Ok([None; 2]);
        }
        let zones = [old, new.as_ref()].map(|overlay| self.zone_of_overlay(overlay?));
        // Taking an area away can uncover ground that is impassable.
        let uncovered = zones[0].filter(|_| old.is_some_and(|old| old.paint.is_some()));
        self.apply(zones[1], 1, move |map| map.put_overlay(number, new.clone()))?;
        self.is_edited = true;
        if uncovered.is_some() {
            self.changes.add(uncovered, self.version, &self.tiling);
        }
        zones.into_iter().flatten().for_each(|zone| self.note_redrawn(zone));
        for cells in boxes.into_iter().flatten() {
            self.apply(self.zone_of_area(cells)?, cell_count(cells), move |map| map.stamp(cells))?;
        }
        Ok(boxes)
    }

    /// Frees a mesh's layers for all sizes of agent but these.
    pub fn keep_layers(&mut self, bodies: Vec<Body>) -> Result<()> {
        self.apply(None, 1, move |map| map.mesh_mut().map(|mesh| mesh.keep_layers(&bodies)))
    }

    /// Where an overlay matters on a mesh, to an agent of the size that the mesh was built for.
    fn zone_of_overlay(&self, overlay: &Overlay) -> Option<Zone> {
        let mesh = self.map.mesh_or_error().ok()?;
        let corners =
            overlay.prism.bounds(mesh.space(), 1.1 * f64::from(mesh.agent_radius()), [0.0; 2]);
        Some(Zone::around(&self.map, corners))
    }
}
