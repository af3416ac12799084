//! The triangles that give polygons their heights.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use super::{Arc, NavMesh, Spot};
use crate::geometry::plan::{Loose, distance, mix, nearest_share, side};
use crate::geometry::tree::{Bounds, Tree};

/// A polygon with more triangles than this has a tree of them.
const FEW: usize = 12;

/// The triangles under one polygon. They may reach beyond it, and leave gaps. In a baked mesh, those that run
/// anticlockwise are solid, and the rest span a gap that can be seen through.
#[derive(Clone, Debug)]
pub enum Ground {
    /// Triangles that have not been checked.
    Listed(Vec<[Spot; 3]>),
    /// Many triangles, which copies of a mesh share.
    Indexed(Arc<Relief>),
}

/// Triangles that are in range, with a tree of them.
#[derive(Debug)]
pub struct Relief {
    triangles: Vec<[Spot; 3]>,
    tree: Tree,
    pub(super) hash: u64,
}

impl Ground {
    /// The triangles.
    #[inline]
    pub fn triangles(&self) -> &[[Spot; 3]] {
        match self {
            Self::Listed(triangles) => triangles,
            Self::Indexed(relief) => &relief.triangles,
        }
    }

    /// Gives a tree to the triangles, if there are many and all are in range.
    pub(crate) fn index(&mut self) {
        if let Self::Listed(triangles) = self
            && triangles.len() > FEW
            && triangles.as_flattened().iter().all(Spot::is_in_range)
        {
            let tree = Tree::new(
                triangles.iter().map(|triangle| Bounds::around(triangle.map(|spot| spot.at))),
            );
            let (hash, triangles) = (hash_of(triangles), core::mem::take(triangles));
            *self = Self::Indexed(Arc::new(Relief { triangles, tree, hash }));
        }
    }

    /// The height of the triangle over `at`, or else of the nearest point of any.
    pub(crate) fn height(&self, at: Loose) -> Option<f32> {
        match self {
            Self::Listed(triangles) => height_of(triangles, at),
            Self::Indexed(relief) => Some(relief.height(at)),
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let tree = if let Self::Indexed(relief) = self { relief.tree.memory_bytes() } else { 0 };
        size_of::<Self>() + size_of_val(self.triangles()) + tree
    }
}

impl Default for Ground {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.triangles() == other.triangles()
    }
}

impl Relief {
    /// Gives what [`height_of`] would.
    fn height(&self, at: Loose) -> f32 {
        let (mut inside, measure) = (None::<(u32, f32)>, |bounds: &Bounds| bounds.distance(at));
        self.tree.visit_near(at, 0.0, |number| {
            if inside.is_none_or(|found| number < found.0) {
                inside = height_inside(&self.triangles[number as usize], at)
                    .map(|it| (number, it))
                    .or(inside);
            }
        });
        if let Some((_, height)) = inside {
            return height;
        }
        let mut nearest = (f64::INFINITY, 0, 0.0);
        self.tree.search(f64::INFINITY, measure, |number| {
            let (gap, height) = height_beside(&self.triangles[number as usize], at);
            nearest = if (gap, number) < (nearest.0, nearest.1) {
                (gap, number, height)
            } else {
                nearest
            };
            nearest.0
        });
        nearest.2
    }
}

impl NavMesh {
    /// A polygon's own triangles, if it has only a few.
    #[inline]
    fn few_triangles(&self, polygon: u32) -> &[[Spot; 3]] {
        let triangles = &self.record(polygon).ground;
        &self.ground[triangles.start as usize..triangles.end as usize]
    }

    /// A polygon's ground, if it has many triangles.
    #[inline]
    fn relief(&self, polygon: u32) -> Option<&Ground> {
        self.reliefs.get(self.record(polygon).relief as usize)
    }

    /// Whether a polygon has no triangles, and lies at the mesh's own level.
    pub(super) fn is_flat(&self, polygon: u32) -> bool {
        self.relief(polygon).is_none() && self.few_triangles(polygon).is_empty()
    }

    /// Whether every polygon is [flat](Self::is_flat).
    pub(crate) fn is_level(&self) -> bool {
        self.ground.is_empty() && self.reliefs.is_empty()
    }

    pub(super) fn copy_ground(&self, polygon: u32) -> Ground {
        self.relief(polygon)
            .cloned()
            .unwrap_or_else(|| Ground::Listed(self.few_triangles(polygon).to_vec()))
    }

    /// Visits at least those of a polygon's triangles whose boxes `measure` at most `limit`, each with its
    /// number. Each visit returns the limit for the rest.
    #[inline]
    pub(crate) fn search_ground(
        &self,
        polygon: u32,
        limit: f64,
        measure: impl Fn(&Bounds) -> f64,
        mut visit: impl FnMut(u32, &[Spot; 3]) -> f64,
    ) {
        if let Some(Ground::Indexed(relief)) = self.relief(polygon) {
            return relief.tree.search(limit, measure, |number| {
                visit(number, &relief.triangles[number as usize])
            });
        }
        (0..)
            .zip(self.few_triangles(polygon))
            .for_each(|(number, triangle)| _ = visit(number, triangle));
    }

    /// The height of a polygon's ground, at the nearest point that it has any.
    #[inline]
    pub(crate) fn height(&self, polygon: u32, at: Loose) -> f32 {
        let height = self
            .relief(polygon)
            .map_or_else(|| height_of(self.few_triangles(polygon), at), |it| it.height(at));
        height.unwrap_or(self.level)
    }
}

pub(super) fn hash_of<const N: usize>(lists: &[[Spot; N]]) -> u64 {
    let mut hash = Fingerprint::default();
    for (Spot { at, height }, number) in lists.as_flattened().iter().zip(0..) {
        hash.toggle(&[
            number << 32 | u64::from(height.to_bits()),
            (at.x as u64) << 32 ^ at.y as u64,
        ]);
    }
    hash.0
}

/// The height of the first of `triangles` that is over `at`, or else of the nearest point of any.
#[inline]
fn height_of(triangles: &[[Spot; 3]], at: Loose) -> Option<f32> {
    triangles.iter().find_map(|triangle| height_inside(triangle, at)).or_else(|| {
        let beside = triangles.iter().map(|triangle| height_beside(triangle, at));
        beside.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1)
    })
}

#[inline]
fn height_inside(&[a, b, c]: &[Spot; 3], at: Loose) -> Option<f32> {
    let shares =
        [(b, c), (c, a), (a, b)].map(|(from, to)| side(from.at.loose(), to.at.loose(), at));
    let whole: f64 = shares.iter().sum();
    let rise =
        shares[1] * f64::from(b.height - a.height) + shares[2] * f64::from(c.height - a.height);
    let is_inside = whole.abs() >= 1.0 && shares.iter().all(|share| share * whole >= 0.0);
    is_inside.then(|| (f64::from(a.height) + rise / whole) as f32)
}

/// The distance to a triangle's nearest edge, and the height there.
fn height_beside(&[a, b, c]: &[Spot; 3], at: Loose) -> (f64, f32) {
    let [first, rest @ ..] = [(b, c), (c, a), (a, b)].map(|(from, to)| {
        let share = nearest_share(from.at.loose(), to.at.loose(), at);
        let gap = distance(mix(from.at.loose(), to.at.loose(), share), at);
        (gap, from.height + (to.height - from.height) * share as f32)
    });
    rest.into_iter().fold(first, |best, next| if next.0 < best.0 { next } else { best })
}
