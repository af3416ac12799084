//! The layers that a mesh has made so far: one for each size of agent that has asked.
//!
//! Layers are a cache. A search gives the same path, for the same work, on a layer that has just been made as on
//! one that has been through any number of edits.

use alloc::boxed::Box;
use alloc::vec::Vec;
#[cfg(not(target_has_atomic = "ptr"))]
use core::cell::OnceCell;
use core::iter::successors;

use wendway_core::Space;

use super::ceilings::TALLEST;
use super::layer::Layer;
use super::{Arc, NavMesh};
use crate::error::{MeshError, require};
use crate::memory::check_room;

/// A size is rounded to this many binary digits after its first, so that nearly equal sizes share a layer.
const SIZE_BITS: u32 = 6;
/// The part of its radius by which a body may overlap a wall, so that it passes a door exactly as wide as itself.
const GIVE: f64 = 1.0 / 512.0;

/// The size of the agents that share a layer, in the world's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Body {
    pub radius: f32,
    pub height: f32,
}

impl Body {
    /// How far the body's centre keeps from walls and obstacles.
    pub(super) fn clearance(self) -> f64 {
        f64::from(self.radius) * (1.0 - GIVE)
    }
}

#[cfg(target_has_atomic = "ptr")]
type Once<T> = once_cell::race::OnceBox<T>;
#[cfg(not(target_has_atomic = "ptr"))]
type Once<T> = OnceCell<Box<T>>;

#[derive(Debug, Default)]
pub(super) struct Layers {
    settled: Vec<Arc<Layer>>,
    /// The layers that were made while the mesh could only be read, as by searches on several threads.
    fresh: Once<Fresh>,
}

#[derive(Debug)]
struct Fresh {
    layer: Arc<Layer>,
    next: Once<Self>,
}

impl Layers {
    #[inline]
    fn iter(&self) -> impl Iterator<Item = &Arc<Layer>> {
        let fresh = successors(self.fresh.get(), |fresh| fresh.next.get());
        self.settled.iter().chain(fresh.map(|fresh| &fresh.layer))
    }

    /// Adds a layer, unless another thread has just added one for the same body.
    fn add(&self, layer: &Arc<Layer>) -> &Layer {
        let mut slot = &self.fresh;
        loop {
            let fresh =
                slot.get_or_init(|| Box::new(Fresh { layer: layer.clone(), next: Once::new() }));
            if fresh.layer.body == layer.body {
                return &fresh.layer;
            }
            slot = &fresh.next;
        }
    }

    fn take(&mut self) -> Vec<Arc<Layer>> {
        if self.fresh.get().is_some() {
            *self = self.clone();
        }
        core::mem::take(&mut self.settled)
    }

    pub fn memory_bytes(&self) -> usize {
        self.iter().map(|layer| layer.memory_bytes()).sum()
    }
}

impl Clone for Layers {
    fn clone(&self) -> Self {
        Self { settled: self.iter().cloned().collect(), fresh: Once::new() }
    }
}

impl NavMesh {
    /// The body that stands for an agent of this size. None is smaller than the agent that the mesh was built for.
    #[doc(hidden)]
    #[inline]
    pub fn body(&self, radius: f32, height: f32) -> Result<Body, MeshError> {
        require(
            (0.0..=1e12).contains(&radius) && (0.0..=1e12).contains(&height),
            "the radius and the height must each be from 0 to 1e12",
        )?;
        let tallest = if self.agent_height > 0.0 { TALLEST * self.agent_height } else { 1e12 };
        require(
            height <= tallest,
            "the height must be at most four times the one that the mesh was baked for",
        )?;
        let height = if self.space() == Space::Flat { 0.0 } else { height };
        Ok(Body {
            radius: size_class(radius, self.radius).min(self.radius.max(1e12)),
            height: size_class(height, self.agent_height).min(tallest),
        })
    }

    /// The layer that a body walks on, or `None` if it walks on the mesh itself.
    #[inline]
    pub(super) fn layer(&self, body: Body) -> Result<Option<&Layer>, MeshError> {
        self.needs_layer(body).then(|| self.find_layer(body)).transpose()
    }

    #[inline]
    fn needs_layer(&self, body: Body) -> bool {
        let must_stoop = body.height > self.agent_height && !self.ceilings.is_empty();
        body.radius != self.radius || must_stoop || !self.overlays.all.is_empty()
    }

    fn find_layer(&self, body: Body) -> Result<&Layer, MeshError> {
        match self.layers.iter().find(|layer| layer.body == body) {
            Some(layer) => Ok(layer),
            None => Ok(self.layers.add(&Arc::new(Layer::new(self, body)?))),
        }
    }

    /// Brings each layer up to date with an edit that has been made to the mesh. A layer for which there is too
    /// little memory is dropped, and the next query that needs it says so.
    pub(super) fn edit_layers(
        &mut self,
        edit: impl Fn(&mut Layer, &Self) -> Result<(), MeshError>,
    ) {
        let mut layers = self.layers.take();
        layers.retain_mut(|layer| {
            let can_copy = |layer: &Layer| check_room([(layer.memory_bytes(), 1)]).is_ok();
            (Arc::get_mut(layer).is_some() || can_copy(layer)) && {
                let layer = Arc::make_mut(layer);
                layer.note_edit(self);
                edit(layer, self).is_ok()
            }
        });
        self.layers.settled = layers;
    }

    /// The mesh itself, and the pieces of each layer.
    pub(crate) fn with_layers(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.layers.iter().map(|layer| &layer.mesh))
    }

    /// The sizes of agent that have a layer, oldest first.
    #[doc(hidden)]
    pub fn layer_bodies(&self) -> impl Iterator<Item = Body> {
        self.layers.iter().map(|layer| layer.body)
    }

    /// Frees the layers of all bodies but these.
    #[doc(hidden)]
    pub fn keep_layers(&mut self, bodies: &[Body]) {
        let mut layers = self.layers.take();
        layers.retain(|layer| bodies.contains(&layer.body));
        self.layers.settled = layers;
    }

    /// Frees all layers but a body's own, which is made afresh if it has been through edits.
    pub(super) fn keep_new_layer(&mut self, body: Body) -> Result<(), MeshError> {
        let (mut layers, is_needed) = (self.layers.take(), self.needs_layer(body));
        layers.retain(|it| is_needed && (it.body, it.history) == (body, self.fingerprint.0));
        self.layers.settled = layers;
        self.layer(body).map(drop)
    }

    /// Takes the layers of a mesh with the same contents, so that a search of that one can go on with this one.
    #[doc(hidden)]
    pub fn adopt_layers(&mut self, other: &Self) {
        debug_assert!(self.revision() == other.revision(), "layers must be of the same contents");
        let mut own = self.layers.take();
        let keep_or_share = |theirs: &Arc<Layer>| {
            let same =
                own.iter().position(|it| (it.body, it.history) == (theirs.body, theirs.history));
            same.map_or_else(|| theirs.clone(), |at| own.swap_remove(at))
        };
        self.layers.settled = other.layers.iter().map(keep_or_share).collect();
    }
}

/// A size, rounded down so that few layers serve all agents. One that is hardly more than `least` counts as that.
#[inline]
fn size_class(size: f32, least: f32) -> f32 {
    const STEP: u32 = 1 << (f32::MANTISSA_DIGITS - 1 - SIZE_BITS);
    if size <= least * (1.0 + 1.0 / (1 << SIZE_BITS) as f32) {
        return least;
    }
    f32::from_bits(size.to_bits() & !(STEP - 1)).max(least)
}
