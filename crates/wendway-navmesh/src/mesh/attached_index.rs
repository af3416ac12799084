//! An index as its mesh keeps it, and which queries it can serve after edits.
//!
//! An index has its own copy of the mesh as it was built, its *origin*. Edits that only take ground away cannot make
//! any path shorter. So after those, a path of the origin is still the shortest if it is still clear.

use wendway_core::Weights;
use wendway_graph::IndexOptions;

use super::{AgentView, Arc, Body, NavMesh, Overlay};
use crate::MeshError;
use crate::labels::Labels;

/// One index of a mesh. Copies share the tables.
#[derive(Clone, Debug)]
pub struct Index {
    pub(crate) options: IndexOptions,
    pub(crate) body: Body,
    /// There are none if they did not fit, or if the mesh's tiles have changed.
    pub(crate) tables: Option<Arc<Tables>>,
    /// How many doors and shapes are now in a state that may give the agent ground which the origin lacks.
    pub(crate) gains: usize,
    /// A hash of everything about the index that decides which paths are found.
    pub(crate) fingerprint: u64,
}

#[derive(Debug)]
pub(crate) struct Tables {
    /// The mesh as it was at the build, with the agent's layer if the agent needs one, and with no indices of its own.
    pub origin: NavMesh,
    pub labels: Labels,
    /// The least weight of any ground, by which the costs of links were turned into lengths.
    pub lightest: f32,
}

impl Index {
    /// The origin, as the index's agent finds it.
    #[inline]
    pub(crate) fn view<'a>(&'a self, tables: &'a Tables) -> Result<AgentView<'a>, MeshError> {
        tables.origin.view(self.body, self.options.weights.as_deref(), 0)
    }

    /// Whether the agent of a view, whose ground all weighs `lightest`, has no path that is cheaper than the index's.
    #[inline]
    pub(crate) fn serves(&self, view: AgentView<'_>, lightest: f32) -> bool {
        let Some(tables) = self.tables.as_deref().filter(|_| self.gains == 0) else { return false };
        let Ok(old) = self.view(tables) else { return false };
        view.body().radius == old.body().radius
            && view.body().height >= old.body().height
            && view.mesh.links.fingerprint == old.mesh.links.fingerprint
            && (view.mesh.links.is_empty() || lightest == tables.lightest)
            && old.mesh.kinds.iter().all(|&kind| !old.bars(kind) || view.bars(kind))
    }

    /// Notes that a polygon has been switched on or off.
    pub(crate) fn note_switch(&mut self, polygon: u32, open: bool) {
        if self.tables.as_ref().is_some_and(|it| !it.origin.record(polygon).open) {
            self.gains = if open { self.gains + 1 } else { self.gains - 1 };
        }
    }

    /// Notes that the overlay with this number has changed from one state to another.
    pub(crate) fn note_overlay(&mut self, id: u32, [old, new]: [Option<&Overlay>; 2]) {
        let Some(Tables { origin, .. }) = self.tables.as_deref() else { return };
        let (first, weights) = (origin.overlays.all.get(&id), self.options.weights.as_deref());
        let bars = |kind| weights.is_some_and(|it| it.get(kind) == Weights::IMPASSABLE);
        let blocks = |it: &Overlay| !it.is_open || it.paint.is_some_and(|(_, kind)| bars(kind));
        // An area may paint over ground of a kind that was impassable.
        let may_cover = |it: &Overlay| {
            it.paint.is_some()
                && !blocks(it)
                && origin.with_layers().any(|mesh| mesh.kinds.iter().copied().any(bars))
        };
        let is_gain = |now: Option<&Overlay>| {
            now != first && (first.is_some_and(blocks) || now.is_some_and(may_cover))
        };
        self.gains = self.gains + usize::from(is_gain(new)) - usize::from(is_gain(old));
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        let tables = self.tables.as_deref();
        size_of::<Self>()
            + self.options.weights.as_deref().map_or(0, size_of_val)
            + tables.map_or(0, |it| it.origin.bytes_with_layers() + it.labels.memory_bytes())
    }
}
