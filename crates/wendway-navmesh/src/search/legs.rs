//! What a straight leg of a path costs.

use super::query::Site;
use crate::geometry::plan::Plan;
use crate::mesh::AgentView;

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// In the world's unit.
    pub cost: f64,
    /// How many polygons the leg crosses.
    pub polygons: usize,
    /// Whether the leg meets no wall, and ends on the floor that was meant.
    pub is_clear: bool,
}

impl Leg {
    #[inline]
    pub fn walk(view: AgentView<'_>, (polygon, from): Site, to: Site) -> Self {
        let (mut last, mut share, mut sum, mut polygons) = (polygon, 0.0, 0.0, 0);
        let wall = view.walk(polygon, from, to.1, |polygon, enters, leaves| {
            (last, share, polygons) = (polygon, leaves, polygons + 1);
            sum += f64::from(view.weight(polygon)) * (leaves - enters);
            if view.weights.is_some() && leaves > enters {
                sum -= saving_along_borders(view, polygon, [from, to.1], [enters, leaves]);
            }
        });
        let weight = sum + f64::from(view.weight(last)) * (1.0 - share);
        let is_clear = wall.is_none() && (last == to.0 || view.touches(to, last));
        Self { cost: weight * (to.1 - from).length() * view.mesh.frame.unit, polygons, is_clear }
    }
}

/// How much less the part of a line in a polygon weighs, for running along its borders with cheaper ground.
fn saving_along_borders(
    view: AgentView<'_>,
    polygon: u32,
    [from, to]: [Plan; 2],
    [enters, leaves]: [f64; 2],
) -> f64 {
    let (mesh, line, mut saving) = (view.mesh, to - from, 0.0);
    for edge in mesh.record(polygon).edges.clone() {
        let (a, b) = mesh.ends(edge);
        if let Some(twin) =
            view.across(edge).filter(|_| line.cross(a - from) == 0 && line.cross(b - from) == 0)
        {
            let [a, b] =
                [a, b].map(|end| line.dot(end - from) as f64 / line.dot(line).max(1) as f64);
            let shared = (a.max(b).min(leaves) - a.min(b).max(enters)).max(0.0);
            saving += shared
                * f64::from(view.weight(polygon) - view.weight(mesh.edge(twin).polygon)).max(0.0);
        }
    }
    saving
}
