//! A mesh as one type of agent finds it.

use wendway_core::Weights;

use super::layer::Layer;
use super::{Body, NONE, NavMesh, Place};
use crate::geometry::plan::Plan;
use crate::{MeshError, Options};

/// A mesh together with one agent's size and weights, which decide where the agent can go.
///
/// The polygons and places that a view's methods take and give are those of `mesh`. Outside this crate, places are
/// always those of `base`, which edits never renumber. [`enter`](Self::enter) and [`exit`](Self::exit) convert.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AgentView<'a> {
    /// The pieces of the agent's layer if it has one, and otherwise `base`.
    pub mesh: &'a NavMesh,
    pub base: &'a NavMesh,
    pub layer: Option<&'a Layer>,
    pub weights: Option<&'a Weights>,
    /// A bit for each kind of link that the agent cannot take.
    pub barred_links: u32,
    /// Whether any polygon may be impassable.
    pub restricted: bool,
}

impl NavMesh {
    /// The mesh as the agent of these options finds it. The first agent of each size waits for its layer.
    #[inline]
    pub(crate) fn seen_by<'a>(&'a self, options: &Options<'a>) -> Result<AgentView<'a>, MeshError> {
        self.view(self.body(options.radius, options.height)?, options.weights, options.barred_links)
    }

    #[inline]
    pub(crate) fn view<'a>(
        &'a self,
        body: Body,
        weights: Option<&'a Weights>,
        barred_links: u32,
    ) -> Result<AgentView<'a>, MeshError> {
        let ghost = AgentView::ghost(self, self.layer(body)?);
        let has_impassable =
            ghost.mesh.kinds.iter().any(|&kind| AgentView { weights, ..ghost }.bars(kind));
        Ok(AgentView {
            weights,
            barred_links,
            restricted: has_impassable || self.closed_count > 0,
            ..ghost
        })
    }

    /// The mesh with every polygon passable, and no obstacles or areas.
    #[inline]
    pub(crate) fn unrestricted(&self) -> AgentView<'_> {
        AgentView::ghost(self, None)
    }
}

impl<'a> AgentView<'a> {
    /// A view in which every polygon is passable.
    #[inline]
    pub(super) fn ghost(base: &'a NavMesh, layer: Option<&'a Layer>) -> Self {
        let mesh = layer.map_or(base, |layer| &layer.mesh);
        Self { mesh, base, layer, weights: None, barred_links: 0, restricted: false }
    }

    /// A body that has this view.
    pub fn body(self) -> Body {
        let least = Body { radius: self.base.radius, height: self.base.agent_height };
        self.layer.map_or(least, |layer| layer.body)
    }

    /// A place of the base as a place of this view, if the agent can stand there.
    #[inline]
    pub fn enter(self, place: Place) -> Option<Place> {
        let (polygon, at) = match self.layer {
            Some(layer) => layer.find(self, place.polygon, place.at)?,
            None if !self.is_passable(place.polygon) => return None,
            // A place that was found in a layer may be outside its polygon by a rounding error.
            None if self.base.overlays.next_id > 0 => (place.polygon, self.base.pull_inside(place)),
            None => return Some(place),
        };
        Some(Place { polygon, at, ..place })
    }

    /// Undoes [`enter`](Self::enter).
    #[inline]
    pub fn exit(self, place: Place) -> Place {
        match self.layer {
            Some(_) => Place { polygon: self.mesh.record(place.polygon).source, ..place },
            None => place,
        }
    }

    /// A point of a polygon as one of another view, whose base has the same polygons, if its agent can stand there.
    #[inline]
    pub fn carry(self, (polygon, at): (u32, Plan), other: AgentView<'_>) -> Option<(u32, Plan)> {
        let place = self.exit(Place { polygon, at, position: Default::default() });
        let at = if other.layer.is_none() { other.base.pull_inside(place) } else { at };
        other.enter(Place { at, ..place }).map(|place| (place.polygon, place.at))
    }

    /// The weight of each kind of ground that there is, and that the agent can enter.
    #[inline]
    fn passable_weights(self) -> impl Iterator<Item = f32> {
        let weight = move |&kind: &u8| self.weights.map_or(1.0, |weights| weights.get(kind));
        self.mesh.kinds.iter().map(weight).filter(|weight| weight.is_finite())
    }

    /// The least weight of any ground that the agent can enter.
    #[inline]
    pub fn lightest(self) -> f32 {
        self.passable_weights().reduce(f32::min).unwrap_or(1.0)
    }

    /// Whether all the ground that the agent can enter weighs the same.
    #[inline]
    pub fn has_even_weights(self) -> bool {
        let mut weights = self.passable_weights();
        weights.next().is_none_or(|first| weights.all(|weight| weight == first))
    }

    /// Whether ground of this kind is impassable.
    #[inline]
    pub fn bars(self, kind: u8) -> bool {
        self.weights.is_some_and(|weights| weights.table()[usize::from(kind)] == 0)
    }

    #[inline(always)]
    pub fn weight(self, polygon: u32) -> f32 {
        self.weights.map_or(1.0, |weights| weights.get(self.mesh.record(polygon).kind))
    }

    #[inline(always)]
    pub fn is_passable(self, polygon: u32) -> bool {
        !self.restricted
            || self.mesh.record(polygon).open && self.weight(polygon) != Weights::IMPASSABLE
    }

    /// The twin of a half-edge, if there is one and the agent can enter its polygon.
    #[inline(always)]
    pub fn across(self, edge: u32) -> Option<u32> {
        let twin = self.mesh.edge(edge).twin;
        debug_assert!(twin == NONE || self.mesh.edge(twin).twin == edge, "twins must be mutual");
        (twin != NONE && (!self.restricted || self.is_passable(self.mesh.edge(twin).polygon)))
            .then_some(twin)
    }
}
