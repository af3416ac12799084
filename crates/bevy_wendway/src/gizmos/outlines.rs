//! The lines that show a map, which are kept until it changes.

use bevy_math::Vec3;
use wendway::{Map, MapRef, Passage, PathOptions, Point};
use wendway_core::Graph;

use crate::space::to_vec3;

/// A box this far out on every side holds any mesh.
const EVERYWHERE: f32 = 1e12;

#[derive(Default)]
pub(super) struct Outline {
    /// The revision of the map that the lines show.
    revision: Option<u64>,
    pub walls: Vec<[Vec3; 2]>,
    pub inner_edges: Vec<[Vec3; 2]>,
}

impl Outline {
    pub fn refresh(&mut self, map: &Map) {
        let (revision, steps) = match map.view() {
            MapRef::Square(grid) => (grid.revision(), grid.steps()),
            MapRef::Hex(grid) => (grid.revision(), grid.steps()),
            MapRef::Voxel(grid) => (grid.revision(), grid.steps()),
            MapRef::Mesh(mesh) => (mesh.revision(), Default::default()),
            _ => return *self = Self::default(),
        };
        if self.revision != Some(revision) {
            *self = Self { revision: Some(revision), ..Self::default() };
            match map.view() {
                MapRef::Mesh(_) => self.trace_mesh(map),
                MapRef::Square(_) => self.trace_squares(map, steps),
                _ => self.cross_closed_cells(map, steps),
            }
        }
    }

    fn trace_mesh(&mut self, map: &Map) {
        let pieces = map.pieces([[-EVERYWHERE; 3], [EVERYWHERE; 3]], &PathOptions::default());
        for piece in pieces.into_iter().flatten() {
            let ends = piece.corners.iter().zip(piece.corners.iter().cycle().skip(1));
            for ((&from, &to), &is_wall) in ends.zip(&piece.walls) {
                let lines = if is_wall || !piece.is_passable {
                    &mut self.walls
                } else {
                    &mut self.inner_edges
                };
                lines.push([from, to].map(to_vec3));
            }
        }
    }

    /// Adds each side of an open cell that cannot be crossed.
    fn trace_squares(&mut self, map: &Map, [across, along, _]: [Point; 3]) {
        let [across, along] = [across, along].map(|step| to_vec3(step) / 2.0);
        for node in map.nodes().filter(|&node| map.is_open(node) == Ok(true)) {
            let (Some(cell), Ok(centre)) = (node.to_cell(), map.position_of(node)) else {
                continue;
            };
            for (x, y) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let next = (cell.x + x, cell.y + y);
                if map.is_open(next) != Ok(true) || map.passage(node, next) != Ok(Passage::Open) {
                    let middle = to_vec3(centre) + across * x as f32 + along * y as f32;
                    let half = across * y as f32 + along * x as f32;
                    self.walls.push([middle - half, middle + half]);
                }
            }
        }
    }

    fn cross_closed_cells(&mut self, map: &Map, [across, along, _]: [Point; 3]) {
        let arms = [across, along].map(|step| to_vec3(step) * 0.4);
        let closed = map.nodes().filter(|&node| map.is_open(node) == Ok(false));
        for centre in closed.filter_map(|node| map.position_of(node).ok()).map(to_vec3) {
            self.walls.extend(arms.map(|arm| [centre - arm, centre + arm]));
        }
    }
}
