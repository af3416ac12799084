//! The last step of every build, and of loading: from a mesh's parts to a mesh that can be searched.

use crate::error::MeshError;
use crate::mesh::{NavMesh, Parts};
use crate::search::measure_landmarks;

impl NavMesh {
    /// Checks all that the searches rely on, and works out the tables.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts) -> Result<Self, MeshError> {
        let mut mesh = Self::from_polygons(&parts)?;
        // Landmarks are measured with every polygon switched on and no links, so that they do not
        // depend on the edits that were made before the mesh was saved.
        mesh.landmarks = measure_landmarks(&mesh)?;
        mesh.restore_edits(&parts).map(|()| mesh)
    }
}
