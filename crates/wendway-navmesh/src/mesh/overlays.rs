//! Obstacles and areas: shapes that are laid over a mesh, and can be taken off again.

use alloc::collections::BTreeMap;

use wendway_core::internal::Fingerprint;

use super::NavMesh;
use crate::error::{MeshError, require};
use crate::shape::{Prism, Shape};

/// An obstacle or an area of a [`NavMesh`]. It keeps its identity when the mesh is saved and loaded, and when
/// tiles come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(pub(crate) u32);

/// An obstacle or an area.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct Overlay {
    pub prism: Prism,
    /// For an area, its priority and its kind.
    pub paint: Option<(u32, u8)>,
    /// An overlay that is not open blocks the way. An obstacle that is open does nothing.
    pub is_open: bool,
}

/// All of a mesh's obstacles and areas.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct Overlays {
    pub all: BTreeMap<u32, Overlay>,
    pub next_id: u32,
}

impl Overlays {
    /// Adds, changes or removes the overlay with this number, and returns the old one.
    pub fn put(&mut self, id: u32, new: Option<Overlay>) -> Option<Overlay> {
        let Some(new) = new else { return self.all.remove(&id) };
        self.next_id = self.next_id.max(id.saturating_add(1));
        self.all.insert(id, new)
    }

    /// Checks overlays that have been stored.
    pub fn check(&self) -> Result<(), MeshError> {
        require(self.all.keys().all(|&id| id < self.next_id), "shapes must be numbered in order")?;
        self.all.values().try_for_each(|overlay| overlay.prism.check())
    }
}

impl Overlay {
    /// Adds the overlay to a mesh's fingerprint, or takes it out.
    fn toggle(&self, id: u32, fingerprint: &mut Fingerprint) {
        let Prism { ring, radius, heights: [bottom, top] } = &self.prism;
        let mut own = Fingerprint::default();
        ring.iter().zip(0..).for_each(|([x, y], at)| own.toggle(&[at, x.to_bits(), y.to_bits()]));
        own.toggle(&[radius, bottom, top].map(|number| number.to_bits().into()));
        let paint = self
            .paint
            .map_or(u64::MAX, |(priority, kind)| u64::from(priority) << 8 | u64::from(kind));
        fingerprint.toggle(&[id.into(), own.0, paint, self.is_open.into()]);
    }
}

/// # Obstacles and areas
///
/// These leave the mesh's own polygons as they are, and cut the copy that each size of agent walks on. So an
/// edit takes time for only the polygons that the shape touches.
impl NavMesh {
    /// Adds an obstacle, which paths keep their radius from. It blocks the ground that it reaches, and on a
    /// baked mesh also ground that it leaves too little headroom over.
    pub fn add_obstacle(&mut self, shape: &Shape) -> Result<ShapeId, MeshError> {
        let prism = shape.to_prism(self.space())?;
        self.add_overlay(Overlay { prism, paint: None, is_open: false })
    }

    /// Paints a kind over the ground that a shape reaches. Where areas overlap, the highest `priority` wins, and
    /// of those the area that was added last.
    pub fn add_area(
        &mut self,
        shape: &Shape,
        kind: u8,
        priority: u32,
    ) -> Result<ShapeId, MeshError> {
        let prism = shape.to_prism(self.space())?;
        self.add_overlay(Overlay { prism, paint: Some((priority, kind)), is_open: true })
    }

    /// Gives an obstacle or an area another shape, or the same one somewhere else.
    pub fn set_shape(&mut self, id: ShapeId, shape: &Shape) -> Result<(), MeshError> {
        let overlay = Overlay { prism: shape.to_prism(self.space())?, ..*self.overlay(id)? };
        self.put_overlay(id.0, Some(overlay));
        Ok(())
    }

    /// Opens or shuts an obstacle or an area, like a door. A shut area is an obstacle, and an open obstacle is
    /// in nobody's way.
    pub fn set_shape_open(&mut self, id: ShapeId, open: bool) -> Result<(), MeshError> {
        let overlay = Overlay { is_open: open, ..self.overlay(id)?.clone() };
        self.put_overlay(id.0, Some(overlay));
        Ok(())
    }

    /// Removes an obstacle or an area.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<(), MeshError> {
        self.overlay(id)?;
        self.put_overlay(id.0, None);
        Ok(())
    }

    /// The mesh's obstacles and areas, oldest first.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.overlays.all.keys().map(|&id| ShapeId(id))
    }

    /// All the mesh's obstacles and areas.
    #[doc(hidden)]
    pub fn overlays(&self) -> &Overlays {
        &self.overlays
    }

    /// Adds, changes or removes the obstacle or area with this number. Its prism must have been checked.
    #[doc(hidden)]
    pub fn put_overlay(&mut self, id: u32, new: Option<Overlay>) {
        if self.overlays.all.get(&id) != new.as_ref() {
            new.iter().for_each(|overlay| overlay.toggle(id, &mut self.fingerprint));
            let old = self.overlays.put(id, new);
            old.iter().for_each(|overlay| overlay.toggle(id, &mut self.fingerprint));
            for index in &mut self.indices {
                index.note_overlay(id, [old.as_ref(), self.overlays.all.get(&id)]);
            }
            self.edit_layers(|layer, base| layer.replace_overlay(base, id, old.as_ref()));
        }
    }

    fn add_overlay(&mut self, overlay: Overlay) -> Result<ShapeId, MeshError> {
        let id = Some(self.overlays.next_id)
            .filter(|&id| id < u32::MAX)
            .ok_or(MeshError::OutOfMemory)?;
        self.put_overlay(id, Some(overlay));
        Ok(ShapeId(id))
    }

    /// Gives a mesh that has no overlays those that were stored.
    pub(crate) fn restore_overlays(&mut self, overlays: Overlays) -> Result<(), MeshError> {
        overlays.check()?;
        overlays.all.iter().for_each(|(&id, overlay)| overlay.toggle(id, &mut self.fingerprint));
        self.overlays = overlays;
        Ok(())
    }

    fn overlay(&self, ShapeId(id): ShapeId) -> Result<&Overlay, MeshError> {
        self.overlays.all.get(&id).ok_or(MeshError::Foreign)
    }
}
