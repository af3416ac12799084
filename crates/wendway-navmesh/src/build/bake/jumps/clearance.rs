//! Whether the agent's body is clear of a level's faces along a link.

use alloc::vec::Vec;

use wendway_core::Space;

use super::Limits;
use crate::Faces;
use crate::build::bake::box_tree::BoxTree;
use crate::build::bake::triangles::triangulate;
use crate::geometry::convex::{Bounds, Vertex, clip_to, fence, flat, hull};
use crate::geometry::frame::split;
use crate::geometry::plan::distance;

/// The body is a prism with this many sides.
const SIDES: u8 = 12;
/// Its corners are this part of the radius from its middle, since the mesh itself may be a little nearer to a wall than a radius.
const GIRTH: f64 = 0.92;
/// A jump needs headroom for an arc as high as this part of its length.
const ARC: f64 = 0.2;

/// A level's triangles, measured in the agent's radii from one of their corners, so that no scale is too small or too far.
pub(super) struct Obstacles {
    limits: Limits,
    origin: Vertex,
    triangles: Vec<[Vertex; 3]>,
    tree: BoxTree,
}

impl Obstacles {
    /// Keeps the faces that meet `bounds`, and the walls that the level has been given.
    pub fn new(level: &Faces, space: Space, bounds: Bounds, limits: Limits) -> Self {
        let corner = |vertex: u32, rise: f64| {
            let ([x, y], height) = split(space, level.vertices[vertex as usize]);
            [x, y, f64::from(height) + rise]
        };
        let faces =
            level.faces().map(|(ring, _)| ring.iter().map(|&vertex| corner(vertex, 0.0)).collect());
        let walls = level.walls.iter().map(|&(a, b)| {
            alloc::vec![
                corner(a, 0.0),
                corner(b, 0.0),
                corner(b, limits.height),
                corner(a, limits.height)
            ]
        });
        let mut rings = faces
            .chain(walls)
            .filter(|ring: &Vec<Vertex>| bounds.meets(&Bounds::of(ring)))
            .peekable();
        let origin = rings.peek().and_then(|ring| ring.first().copied()).unwrap_or_default();
        let (mut obstacles, mut triangles) =
            (Self { limits, origin, triangles: Vec::new(), tree: BoxTree::default() }, Vec::new());
        for mut ring in rings {
            ring.iter_mut().for_each(|corner| *corner = obstacles.measured(*corner));
            triangulate(&ring, &mut |triangle| triangles.push(triangle));
        }
        (obstacles.tree, obstacles.triangles) =
            (BoxTree::new(triangles.iter().map(|it| Bounds::of(it))), triangles);
        obstacles
    }

    /// Whether the body can rise or sink between each end and the height of the higher, and cross at that height.
    pub fn is_clear(&self, ends: [Vertex; 2]) -> bool {
        let Limits { radius, height, step, slope_rise, up, .. } = self.limits;
        let run = distance(flat(ends[0]), flat(ends[1]));
        let arc = if run > self.limits.beside()[1] { (ARC * run).min(up) } else { 0.0 };
        let ends = ends.map(|end| self.measured(end));
        let top = ends[0][2].max(ends[1][2]);
        let (feet, head) = (step.max(slope_rise) / radius, top + (0.98 * height + arc) / radius);
        self.is_empty(&ends, [top + step / radius, head])
            && ends.iter().all(|&end| self.is_empty(&[end], [end[2] + feet, head]))
    }

    fn measured(&self, vertex: Vertex) -> Vertex {
        [0, 1, 2].map(|axis| (vertex[axis] - self.origin[axis]) / self.limits.radius)
    }

    /// Whether no triangle is between two heights, within the body's girth of a point or of the line between two.
    fn is_empty(&self, middles: &[Vertex], [low, high]: [f64; 2]) -> bool {
        let turns = (0..SIDES)
            .map(|side| libm::sincos(core::f64::consts::TAU * f64::from(side) / f64::from(SIDES)));
        let round = |(sine, cosine): (f64, f64)| {
            middles.iter().map(move |at| [at[0] + GIRTH * cosine, at[1] + GIRTH * sine, 0.0])
        };
        let outline = hull(&mut turns.flat_map(round).collect::<Vec<_>>());
        let (sides, mut is_empty) = (fence(&outline, 0.0), true);
        // A step of just the greatest height is no obstacle.
        let low = low + 0.01;
        self.tree.visit(Bounds::of(&outline).grown(0.0, [low, high]), |triangle| {
            let part = Bounds::of(&clip_to(&self.triangles[triangle], &sides));
            is_empty &= part.high[2] <= low || part.low[2] >= high;
        });
        is_empty
    }
}
