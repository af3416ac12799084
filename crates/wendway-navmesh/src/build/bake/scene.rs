//! The triangles in and around one square: those flat enough to walk on, and the rest.

use alloc::vec::Vec;

use wendway_core::math;

use super::box_tree::BoxTree;
use super::level::Level;
use super::measures::Measures;
use crate::Faces;
use crate::geometry::convex::{Bounds, Linear, Vertex, flat, gap_to};
use crate::geometry::frame::Frame;
use crate::geometry::plan::{Loose, Plan, distance};
use crate::geometry::solid::normal;
use crate::mesh::Spot;

/// A triangle that is within the agent's slope, whichever way it faces.
pub(super) struct Floor {
    /// Anticlockwise from above.
    pub corners: [Vertex; 3],
    pub plane: Linear,
    pub kind: u8,
    pub faces_up: bool,
}

impl Floor {
    fn new(corners @ [a, b, c]: [Vertex; 3], kind: u8) -> Self {
        let [x, y, up] = normal(&corners);
        let (plane, faces_up) = (Linear::through([-x / up, -y / up], a), up > 0.0);
        Self { corners: if faces_up { corners } else { [a, c, b] }, plane, kind, faces_up }
    }
}

/// A triangle that cannot be walked on.
pub(super) struct Blocker {
    /// Anticlockwise from its front.
    pub corners: [Vertex; 3],
    kind: u8,
}

impl Blocker {
    /// Whether its kind forbids even stepping over it.
    pub fn is_forbidden(&self) -> bool {
        self.kind == Faces::UNWALKABLE
    }

    /// Whether this is part of a steep bank that is no higher than a step, and so can be walked after all. That
    /// is so if the line straight down it meets a floor both ways. A narrow bank is stepped over as a gap is.
    fn is_low_bank(&self, measures: &Measures, floors: &[Floor], tree: &BoxTree) -> bool {
        let (Bounds { low, high }, [x, y, up]) = (Bounds::of(&self.corners), normal(&self.corners));
        let (rise, run) = (high[2] - low[2], up.abs() / distance([x, y], [0.0; 2]));
        let highest = measures.step + measures.tolerance;
        if self.is_forbidden()
            || rise > highest
            || run * highest < 0.9 * measures.radius
            || run * rise < measures.radius / 8.0
        {
            return false;
        }
        let middle =
            [0, 1, 2].map(|axis| self.corners.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0);
        let uphill = [-x, -y].map(|part| part * up / (x * x + y * y));
        let at = |rise: f64| {
            [middle[0] + uphill[0] * rise, middle[1] + uphill[1] * rise, middle[2] + rise]
        };
        let (mut foot, mut top) = (f64::NEG_INFINITY, f64::INFINITY);
        tree.visit(Bounds::of(&[at(-highest), at(highest)]), |floor| {
            let Floor { corners, plane, .. } = &floors[floor];
            let rise = plane.rise_to(middle) / (plane.rise_to(middle) - plane.rise_to(at(1.0)));
            if gap_to(corners, flat(at(rise))) < 2.0 * measures.tolerance {
                (foot, top) =
                    if rise < 0.0 { (foot.max(rise), top) } else { (foot, top.min(rise)) };
            }
        });
        let width = run * (top - foot);
        top - foot <= highest
            && (0.9 * measures.radius..=measures.widest_bank() + measures.tolerance)
                .contains(&width)
    }
}

pub(super) struct Scene {
    pub measures: Measures,
    /// The part of the square that is baked.
    pub cell: Bounds,
    /// The square's low corner, and the lattice of the mesh that it is for.
    origin: Loose,
    frame: Frame,
    /// The cell and its margin.
    pub window: Bounds,
    pub floors: Vec<Floor>,
    pub floor_tree: BoxTree,
    pub blockers: Vec<Blocker>,
    pub blocker_tree: BoxTree,
}

impl Scene {
    pub fn new(level: &Level<'_>, square: usize) -> Self {
        let (measures, cell) = (level.measures, level.cell(square));
        let window = cell.column(measures.margin());
        let (mut floors, mut blockers) = (Vec::new(), Vec::new());
        level.visit_triangles(square, |corners, kind| {
            let [x, y, up] = normal(&corners);
            let size = math::sqrt(x * x + y * y + up * up);
            if size == 0.0 || !Bounds::of(&corners).meets(&cell.column(measures.reach())) {
            } else if kind == Faces::UNWALKABLE || up.abs() < measures.least_upright * size {
                blockers.push(Blocker { corners, kind });
            } else {
                floors.push(Floor::new(corners, kind));
            }
        });
        let tree_of =
            |floors: &[Floor]| BoxTree::new(floors.iter().map(|it| Bounds::of(&it.corners)));
        let mut floor_tree = tree_of(&floors);
        let is_bank = |it: &mut Blocker| it.is_low_bank(&measures, &floors, &floor_tree);
        let banks: Vec<_> = blockers.extract_if(.., is_bank).collect();
        if !banks.is_empty() {
            floors.extend(banks.into_iter().map(|bank| Floor::new(bank.corners, bank.kind)));
            floor_tree = tree_of(&floors);
        }
        let blocker_tree = BoxTree::new(blockers.iter().map(|it| Bounds::of(&it.corners)));
        Self {
            measures,
            cell,
            origin: level.origin(square),
            frame: level.frame,
            window,
            floors,
            floor_tree,
            blockers,
            blocker_tree,
        }
    }

    /// A vertex as the mesh keeps it.
    pub fn spot(&self, [x, y, height]: Vertex) -> Spot {
        let level = [x + self.origin[0], y + self.origin[1]].map(|at| at * self.measures.unit);
        Spot {
            at: Plan::nearest(self.frame.local(level)),
            height: (height * self.measures.unit) as f32,
        }
    }

    /// Visits every triangle whose box meets `bounds`: its number, and its corners anticlockwise from its front.
    /// The blockers are numbered first.
    pub fn visit_all(&self, bounds: Bounds, mut visit: impl FnMut(usize, [Vertex; 3])) {
        self.blocker_tree.visit(bounds, |at| visit(at, self.blockers[at].corners));
        self.floor_tree.visit(bounds, |at| {
            let Floor { corners: [a, b, c], faces_up, .. } = self.floors[at];
            visit(self.blockers.len() + at, if faces_up { [a, b, c] } else { [a, c, b] })
        });
    }
}
