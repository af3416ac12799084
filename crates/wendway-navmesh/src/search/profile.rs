//! Who a query is for, and which version of the mesh it reads.

use wendway_core::{Algorithm, SearchError, Weights};
use wendway_graph::IndexInfo;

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

/// How a query is answered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Method {
    /// The search, which runs unless the index answers.
    pub algorithm: Algorithm,
    /// The least weight of any passable ground.
    pub lightest: f32,
    /// The number of an index to ask first.
    pub index: Option<usize>,
}

pub(super) fn choose(view: AgentView<'_>, options: &Options<'_>) -> Result<Method, MeshError> {
    options.check_algorithm()?;
    let indices = &view.base.indices;
    if options.algorithm == Algorithm::Indexed {
        IndexInfo::require(indices.first().map(|_| false), false)
            .map_err(MeshError::Unsupported)?;
    }
    let lightest = view.lightest();
    let (algorithm, index) = match (options.algorithm, view.has_even_weights()) {
        (Algorithm::Shortest, false) => {
            return Err(MeshError::Unsupported(
                "the shortest search cannot honour weights that differ; use the weighted search",
            ));
        }
        (Algorithm::Auto | Algorithm::Indexed, true) => {
            // The latest index is the likeliest to be of the mesh as it is.
            (Algorithm::Shortest, indices.iter().rposition(|index| index.serves(view, lightest)))
        }
        (Algorithm::Auto | Algorithm::Indexed, false) => (Algorithm::Weighted, None),
        (algorithm, _) => (algorithm, None),
    };
    Ok(Method { algorithm, lightest, index })
}
