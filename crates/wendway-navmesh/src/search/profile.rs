//! Who a query is for, and which version of the mesh it reads.

use wendway_core::{Algorithm, SearchError, Weights};

use crate::mesh::{AgentView, Body};
use crate::{MeshError, NavMesh, Options};

/// What a search keeps of its options, in order to get the same view of the mesh at every step.
#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    weights: Option<Weights>,
    body: Body,
    barred_links: u32,
    revision: u64,
    /// The history of the agent's layer. An edit that is undone restores the revision, but not the pieces' numbers.
    history: Option<u64>,
}

impl Profile {
    pub fn set(&mut self, view: AgentView<'_>) {
        self.weights = view.weights.cloned();
        (self.body, self.barred_links) = (view.body(), view.barred_links);
        (self.revision, self.history) =
            (view.base.revision(), view.layer.map(|layer| layer.history));
    }

    /// The view that was [set](Self::set), unless the mesh has changed.
    #[inline]
    pub fn view<'a>(&'a self, mesh: &'a NavMesh) -> Result<AgentView<'a>, MeshError> {
        let view = (mesh.revision() == self.revision)
            .then(|| mesh.view(self.body, self.weights.as_ref(), self.barred_links))
            .transpose()?;
        let view = view.filter(|view| view.layer.map(|layer| layer.history) == self.history);
        view.ok_or(SearchError::MapChanged.into())
    }
}

/// The algorithm that answers a query, and the least weight of any passable ground.
pub(super) fn choose(
    view: AgentView<'_>,
    options: &Options<'_>,
) -> Result<(Algorithm, f32), MeshError> {
    options.check_algorithm()?;
    let weights = view
        .mesh
        .kinds
        .iter()
        .map(|&kind| options.weights.map_or(1.0, |weights| weights.get(kind)));
    let mut weights = weights.filter(|weight| weight.is_finite());
    let lightest = weights.clone().reduce(f32::min).unwrap_or(1.0);
    let algorithm = match (options.algorithm, weights.all(|weight| weight == lightest)) {
        (Algorithm::Shortest, false) => {
            return Err(MeshError::Unsupported(
                "the shortest search cannot honour weights that differ; use the weighted search",
            ));
        }
        (Algorithm::Auto, true) => Algorithm::Shortest,
        (Algorithm::Auto, false) => Algorithm::Weighted,
        (algorithm, _) => algorithm,
    };
    Ok((algorithm, lightest))
}
