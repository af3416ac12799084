//! Switching polygons off and on.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::{NavMesh, Polygon};
use crate::MeshError;

impl NavMesh {
    /// Switches a polygon on or off, like a door.
    ///
    /// Baking and cutting tiles may divide a door. So on such a mesh, all the polygons of one kind that are joined
    /// together are switched at once, unless that kind is 0.
    pub fn set_open(&mut self, polygon: Polygon, open: bool) -> Result<(), MeshError> {
        self.kind(polygon).ok_or(MeshError::Foreign)?;
        self.switch(polygon.0, open);
        self.rest_of_door(polygon).into_iter().for_each(|Polygon(other)| self.switch(other, open));
        Ok(())
    }

    /// The other polygons that [`set_open`](Self::set_open) switches with this one.
    #[doc(hidden)]
    pub fn rest_of_door(&self, Polygon(first): Polygon) -> Vec<Polygon> {
        let may_be_divided = self.agent_height > 0.0 || self.is_tiled();
        let Some(kind) = self.kind(Polygon(first)).filter(|&kind| kind != 0 && may_be_divided)
        else {
            return Vec::new();
        };
        let (mut found, mut waiting) = (BTreeSet::from([first]), alloc::vec![first]);
        while let Some(polygon) = waiting.pop() {
            let twins = self
                .record(polygon)
                .edges
                .clone()
                .filter_map(|edge| self.unrestricted().across(edge));
            let neighbours = twins.map(|twin| self.edge(twin).polygon);
            waiting.extend(
                neighbours.filter(|&other| self.record(other).kind == kind && found.insert(other)),
            );
        }
        found.into_iter().filter(|&other| other != first).map(Polygon).collect()
    }

    /// Switches off the whole of each door that is partly off, as one is when a tile brings the rest of it.
    pub(crate) fn shut_whole_doors(&mut self) {
        let mut is_done = alloc::vec![false; self.records.len()];
        for polygon in self.polygons() {
            if !self.is_open(polygon) && !is_done[polygon.0 as usize] {
                for Polygon(other) in self.rest_of_door(polygon) {
                    is_done[other as usize] = true;
                    self.switch(other, false);
                }
            }
        }
    }

    pub(crate) fn switch(&mut self, polygon: u32, open: bool) {
        if self.record(polygon).open != open {
            self.switch_alone(polygon, open);
            self.closed_count = if open { self.closed_count - 1 } else { self.closed_count + 1 };
            self.fingerprint.toggle(&[polygon.into()]);
            self.indices.iter_mut().for_each(|index| index.note_switch(polygon, open));
            self.edit_layers(|layer, _| {
                layer.switch(polygon, open);
                Ok(())
            });
        }
    }

    /// The part of switching that a layer's pieces need too.
    pub(super) fn switch_alone(&mut self, polygon: u32, open: bool) {
        self.records[polygon as usize].open = open;
        self.record(polygon).edges.clone().for_each(|edge| self.mark_mixed(edge));
    }
}
