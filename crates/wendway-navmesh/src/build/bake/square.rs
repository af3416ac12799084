//! Baking one square. Its polygons depend on nothing but the agent and the triangles in and near it.

use alloc::vec::Vec;

use super::ceilings::find_ceilings;
use super::fill::{Filling, fill};
use super::footprints::{Shelter, longest_chord, merge_footprints};
use super::joins::Patchwork;
use super::level::Level;
use super::lintels::find_holes;
use super::obstacles::Obstacles;
use super::outline::{clear_shapes, slice};
use super::pieces::cut_floors;
use super::rims::{close_off, find_roles};
use super::scene::Scene;
use super::sheets::find_sheets;
use super::solids::{Overhead, look_up, sees_solid};
use super::surface::Surface;
use crate::MeshError;
use crate::geometry::convex::{Bounds, Linear, Ring, Vertex, edges, flat, lerp};
use crate::geometry::plan::{Loose, distance};
use crate::memory::check_room;
use crate::mesh::{Evidence, Ground, NONE, PolygonParts, SEAM, Spot};

/// About the most memory that baking a square takes for each corner of its faces.
const CORNER_BYTES: usize = 512;

/// A square, on the mesh's lattice.
#[derive(Default)]
pub(super) struct Square {
    /// Edges are numbered through the square's polygons.
    pub polygons: Vec<PolygonParts>,
    pub edge_count: u32,
    /// One for each polygon.
    pub evidence: Vec<Evidence>,
    /// The feet of the level's own walls.
    pub walls: Vec<[Spot; 2]>,
    /// The triangles that taller agents might meet.
    pub ceilings: Vec<[Spot; 3]>,
}

pub(super) fn bake_square(level: &Level<'_>, number: usize) -> Result<Square, MeshError> {
    check_room([(level.corner_count(number), CORNER_BYTES)])?;
    let (scene, mut square) = (Scene::new(level, number), Square::default());
    if (0..2).any(|axis| scene.cell.low[axis] == scene.cell.high[axis]) {
        return Ok(square);
    }
    let pieces = cut_floors(&scene);
    let mut patchwork = Patchwork::new(&scene, pieces);
    let mut is_member = alloc::vec![false; patchwork.pieces.len()];
    let roles = find_roles(&scene.measures, &patchwork);
    square.ceilings = find_ceilings(&scene, &patchwork, &roles);
    close_off(&mut patchwork, &roles);
    for sheet in find_sheets(&scene, &patchwork, &roles) {
        sheet.pieces.iter().for_each(|&piece| is_member[piece] = true);
        Surface::new(&scene, &patchwork, &roles, &sheet, &is_member).add_to(&mut square)?;
        sheet.pieces.iter().for_each(|&piece| is_member[piece] = false);
    }
    Ok(square)
}

impl Surface<'_> {
    fn add_to(&self, square: &mut Square) -> Result<(), MeshError> {
        let (measures, cell) = (&self.scene.measures, self.sheet.cell);
        let window = cell.column(1.1 * measures.radius);
        let Obstacles { walls, ledges } = Obstacles::of(self, window);
        let walls = merge_footprints(measures, walls);
        let mut footprints =
            merge_footprints(measures, walls.iter().cloned().chain(ledges).collect());
        let mut shelter = Shelter::new(measures, &mut footprints);
        let holes = find_holes(self, window, &mut shelter);
        let shapes = clear_shapes(measures, cell, shelter.footprints(), &holes);

        let mut kinds: Vec<u8> =
            self.sheet.pieces.iter().map(|&piece| self.floor(piece).kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        // A patch is all the ground of one kind or higher, so that no border is drawn from both of its sides.
        let patches = kinds.iter().skip(1).map(|&least| {
            let pieces =
                self.sheet.pieces.iter().filter(move |&&piece| self.floor(piece).kind >= least);
            pieces.map(|&piece| &self.patchwork.pieces[piece].ring)
        });
        let shapes = slice(measures, shapes, patches);

        let filling = fill(&shapes, |middle| self.has_ground_at(middle))?;
        if !filling.polygons.is_empty() {
            self.add_polygons(filling, square);
            let is_near = |wall: &&Ring| Bounds::of(wall).meets(&cell);
            square.walls.extend(
                walls
                    .iter()
                    .filter(is_near)
                    .map(|wall| longest_chord(wall).map(|end| self.scene.spot(end))),
            );
        }
        Ok(())
    }

    fn add_polygons(&self, Filling { polygons, samples }: Filling, square: &mut Square) {
        let describe = |sample: Option<Loose>| {
            let ([x, y], floor) = (sample?, self.floor(self.piece_at(sample?)?));
            Some((
                floor.kind,
                look_up(self.scene, [x, y, floor.plane.at([x, y, 0.0])], floor.faces_up),
            ))
        };
        let shapes: Vec<_> = samples
            .into_iter()
            .map(|sample| describe(sample).unwrap_or((0, Overhead::Sky)))
            .collect();
        let (Bounds { low, high }, first_edge) = (self.sheet.cell, square.edge_count);
        for (polygon, shape) in polygons {
            let ((kind, overhead), mut corners) = (shapes[shape], polygon.corners);
            let ring: Ring =
                corners.iter().map(|corner| [corner.0.x.into(), corner.0.y.into(), 0.0]).collect();
            let mut evidence =
                if overhead == Overhead::Sky { Evidence::ROOM } else { Evidence::default() };
            for ((a, b), (at, twin)) in edges(&ring).zip(&mut corners) {
                let is_on_border =
                    |axis: usize| a[axis] == b[axis] && [low[axis], high[axis]].contains(&a[axis]);
                let length = (distance(flat(a), flat(b)) * self.scene.measures.unit) as f32;
                match *twin {
                    NONE if is_on_border(0) || is_on_border(1) => *twin = SEAM,
                    NONE if overhead != Overhead::Sky
                        && self.is_inside_of_solid([a, b], overhead) =>
                    {
                        evidence.solid += length
                    }
                    NONE => evidence.room += length,
                    _ => *twin += first_edge,
                }
                *at = self.scene.spot(a).at;
            }
            let mut ground = Ground::Listed(self.ground_under(&ring));
            ground.index();
            square.edge_count += corners.len() as u32;
            square.polygons.push(PolygonParts { corners, kind, open: true, ground });
            square.evidence.push(evidence);
        }
    }

    /// Whether what lies behind a wall of the mesh is the inside of a solid's side.
    fn is_inside_of_solid(&self, [a, b]: [Vertex; 2], overhead: Overhead) -> bool {
        let middle @ [x, y, _] = lerp(a, b, 0.5);
        self.piece_at([x, y]).zip(Linear::right_of(a, b)).is_some_and(|(piece, wall)| {
            sees_solid(
                self.scene,
                [x, y, self.floor(piece).plane.at(middle)],
                wall.gradient,
                overhead,
            )
        })
    }
}
