//! The walls near a place, found by flooding over the polygons round it.

use crate::Place;
use crate::geometry::plan::{Loose, distance, mix, nearest_share, side};
use crate::mesh::AgentView;

/// A flood visits at most this many polygons.
const MOST_POLYGONS: usize = 24;
/// Nearer than this to a point of a wall, on the lattice, rounding hides which way the point lies.
const BLUR: f64 = 16.0;

impl AgentView<'_> {
    /// Visits the walls within `reach` of a place, on its own floor: the unit vector towards the nearest point of
    /// each, and the distance on the lattice. Returns the distance within which no wall was missed.
    pub(super) fn visit_walls(
        self,
        place: Place,
        reach: f64,
        mut visit: impl FnMut(Loose, f64),
    ) -> f64 {
        let (mesh, here) = (self.mesh, place.at.loose());
        let (mut polygons, mut count, mut done, mut covered) =
            ([place.polygon; MOST_POLYGONS], 1, 0, reach);
        while done < count {
            for edge in mesh.record(polygons[done]).edges.clone() {
                let [from, to] = <[_; 2]>::from(mesh.ends(edge)).map(|end| end.loose());
                let share = nearest_share(from, to, here);
                let (nearest, length) = (mix(from, to, share), distance(from, to));
                let gap = distance(nearest, here);
                if gap >= reach || side(from, to, here) < -BLUR * length {
                    continue;
                }
                match self.across(edge).map(|twin| mesh.edge(twin).polygon) {
                    Some(next) if polygons[..count].contains(&next) => {}
                    Some(next) if count < MOST_POLYGONS => {
                        (polygons[count], count) = (next, count + 1)
                    }
                    Some(_) => covered = covered.min(gap),
                    None if gap > BLUR => {
                        visit([0, 1].map(|axis| (nearest[axis] - here[axis]) / gap), gap)
                    }
                    // At the very end of a wall, the way on may lead round it.
                    None if share.min(1.0 - share) * length <= BLUR => covered = 0.0,
                    None => visit([(to[1] - from[1]) / length, (from[0] - to[0]) / length], gap),
                }
            }
            done += 1;
        }
        covered
    }
}
