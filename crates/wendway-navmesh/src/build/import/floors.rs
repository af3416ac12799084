//! The floors of a soup, arranged to be found by place.

use alloc::vec::Vec;

use super::boxes::{Area, BoxTree, Vector};
use super::limits::Limits;
use super::soup::Soup;
use super::steep;
use crate::geometry::plan::side;

/// The triangles that are not steep.
#[derive(Debug)]
pub(super) struct Floors {
    triangles: Vec<[Vector; 3]>,
    tree: BoxTree,
}

impl Floors {
    pub fn new(soup: &Soup, limits: &Limits) -> Self {
        let triangles: Vec<_> = (soup.faces.iter().flat_map(|face| soup.fan(face)))
            .map(|triangle| triangle.map(|spot| limits.vector(spot)))
            .filter(|triangle| !steep::is_steep(steep::normal(triangle)))
            .collect();
        let tree = BoxTree::new(&triangles, |triangle| triangle);
        Self { triangles, tree }
    }

    /// The triangles that meet `area`, and perhaps some of which only the bounds do.
    pub fn meeting(&self, area: Area) -> impl Iterator<Item = [Vector; 3]> {
        self.tree.meeting(area).map(|triangle| self.triangles[triangle])
    }

    /// The height of some floor at a point, from `low` to `high`.
    pub fn height_between(&self, [x, y]: [f64; 2], [low, high]: [f64; 2]) -> Option<f64> {
        let triangles = self.meeting(Area::around(&[[x, y, low], [x, y, high]]));
        let mut heights = triangles.filter_map(|[a, b, c]| {
            let shares = [(b, c), (c, a), (a, b)]
                .map(|(from, to)| side([from[0], from[1]], [to[0], to[1]], [x, y]));
            let whole: f64 = shares.iter().sum();
            (whole > 0.0 && shares.iter().all(|&share| share >= -1e-9 * whole))
                .then(|| (shares[0] * a[2] + shares[1] * b[2] + shares[2] * c[2]) / whole)
        });
        heights.find(|height| (low..=high).contains(height))
    }
}
