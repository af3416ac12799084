//! The last step of every build, and of loading: from a mesh's parts to a mesh that can be searched.

use crate::error::MeshError;
use crate::mesh::{NavMesh, Parts};
use crate::search::measure_landmarks;

impl NavMesh {
    /// Checks all that the searches rely on, and works out the tables.
    #[doc(hidden)]
    pub fn from_parts(mut parts: Parts) -> Result<Self, MeshError> {
        let (is_edited, mut mesh) = (parts.tiling.is_edited, Self::from_polygons(&mut parts)?);
        // Landmarks are measured with every polygon switched on and no links, so that they do not
        // depend on the edits that were made before the mesh was saved.
        if !is_edited {
            mesh.landmarks = measure_landmarks(&mesh)?;
        }
        mesh.restore_edits(parts).map(|()| mesh)
    }
}
