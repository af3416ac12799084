//! The opaque things that may be in the way of some sightlines, and their faces.

use alloc::vec::Vec;

use super::sightlines::Sightlines;
use crate::NavMesh;
use crate::geometry::convex::{Bounds, Linear, Ring, Vertex, area, edges, flat, hull, offset};
use crate::geometry::plan::distance;
use crate::mesh::NONE;
use crate::search::prices;
use crate::shape::Prism;

/// The cosine of the sharpest turn of the polygon that stands for a cylinder, which gives it 16 sides.
const CYLINDER_TURN: f64 = 0.92;
/// That polygon is drawn round this share of the cylinder's radius, so that its corners are inside the cylinder.
const CYLINDER_CORE: f64 = 0.98;
/// A shut door reaches this many of the baked agent's radii beyond the mesh's edge, so that it meets its frame.
const DOOR_OVERLAP: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Occluder {
    /// One of the mesh's screens or ceilings.
    Face(u32),
    /// An obstacle, or an area that is shut.
    Overlay(u32),
    /// A polygon's solid ground, and the polygon's sides if it is switched off.
    Polygon(u32),
}

/// The occluders whose faces have yet to be asked for, each with its distance from the eyes. The nearest is last.
#[derive(Clone, Debug)]
pub(super) struct Occluders(Vec<(f64, Occluder)>);

impl Occluders {
    /// Finds all that may be in the way of some lines, and adds the work to `ticks`.
    pub fn among(base: &NavMesh, lines: &Sightlines, ticks: &mut u64) -> Self {
        let (unit, mut found) = (base.frame.unit, Vec::new());
        let mut add = |corners: &[Vertex], occluder| {
            let Bounds { low, high } = Bounds::of(corners);
            let nearest = [0, 1].map(|axis| lines.eyes[axis].max(low[axis]).min(high[axis]));
            found.push((distance(nearest, flat(lines.eyes)), occluder));
        };
        let mut tested = base.overlays.all.len();
        base.visit_opaque_faces(
            |bounds| lines.gap_to(bounds),
            |face| {
                tested += 1;
                let corners = on_lattice(&base.opaque_face(face), unit);
                if lines.may_meet(&corners) {
                    add(&corners, Occluder::Face(face));
                }
            },
        );
        base.search_polygons(
            |bounds| lines.gap_to(bounds),
            |polygon| {
                tested += 1;
                add(&base.ring(polygon), Occluder::Polygon(polygon));
            },
        );
        for (&id, overlay) in base.overlays.all.iter().filter(|it| !it.1.is_open) {
            let core = core_of(base, &overlay.prism);
            if !lines.pass_beside(&core, f64::from(overlay.prism.radius) / unit) {
                add(&core, Occluder::Overlay(id));
            }
        }
        // Near things cast wide shadows, which leave the least light for the rest to cut up.
        found.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        *ticks += (tested + found.len()) as u64 * prices::OCCLUDER;
        Self(found)
    }

    /// Takes the nearest occluder, and adds those of its faces that may be in the way of the lines. Returns the ticks of
    /// work, or `None` if no occluder is left.
    pub fn next_faces(
        &mut self,
        base: &NavMesh,
        lines: &Sightlines,
        faces: &mut Vec<Ring>,
    ) -> Option<u64> {
        let (unit, mut ticks) = (base.frame.unit, prices::OCCLUDER);
        let mut add = |face: &[Vertex]| {
            ticks += prices::OCCLUDER;
            if lines.may_meet(face) {
                faces.push(Ring::from_slice(face));
            }
        };
        match self.0.pop()?.1 {
            Occluder::Face(face) => add(&on_lattice(&base.opaque_face(face), unit)),
            Occluder::Overlay(id) => {
                visit_prism(base, &base.overlays.all.get(&id)?.prism, lines, &mut add)
            }
            Occluder::Polygon(polygon) => {
                let gap = |bounds: &_| lines.gap_to(bounds);
                base.search_ground(polygon, 0.0, gap, |_, triangle| {
                    let corners = on_lattice(&triangle.map(|spot| spot.vertex()), unit);
                    let is_solid = area(&corners) > 0.0;
                    if is_solid {
                        add(&corners);
                    }
                    0.0
                });
                if !base.record(polygon).open {
                    visit_door(base, polygon, &mut add);
                }
            }
        }
        Some(ticks)
    }
}

/// Corners whose heights are in the world's unit, with their heights in the lattice's.
fn on_lattice(corners: &[Vertex], unit: f64) -> Ring {
    corners.iter().map(|&[x, y, height]| [x, y, height / unit]).collect()
}

/// The corners of a prism before it is widened by its radius, seen from above.
fn core_of(base: &NavMesh, prism: &Prism) -> Ring {
    prism.ring.iter().map(|&corner| base.frame.local(corner)).map(|[x, y]| [x, y, 0.0]).collect()
}

/// Visits the faces of a prism that are turned towards the eyes.
fn visit_prism(
    base: &NavMesh,
    prism: &Prism,
    lines: &Sightlines,
    visit: &mut impl FnMut(&[Vertex]),
) {
    let (unit, mut ring) = (base.frame.unit, hull(&mut core_of(base, prism)));
    if prism.radius > 0.0 {
        let (core, radius) = (core::mem::take(&mut ring), f64::from(prism.radius) / unit);
        offset(&core, CYLINDER_CORE * radius, CYLINDER_TURN, &mut |[x, y]| ring.push([x, y, 0.0]));
    }
    // A prism may be so tall that its corners would swamp the arithmetic. What is far above or below the lines is cut off.
    let slack = f64::from(base.agent_height()) / unit;
    let Bounds { low, high } = lines.bounds.grown(0.0, [-slack, slack]);
    let [bottom, top] = prism.heights.map(|it| (f64::from(it) / unit).max(low[2]).min(high[2]));
    for (a, b) in edges(&ring) {
        if Linear::right_of(a, b).is_some_and(|outside| outside.at(lines.eyes) > 0.0) {
            visit(&upright([[a[0], a[1], bottom], [b[0], b[1], bottom]], top - bottom));
        }
    }
    if !(bottom..=top).contains(&lines.eyes[2]) {
        let lid = if lines.eyes[2] > top { top } else { bottom };
        ring.iter_mut().for_each(|corner| corner[2] = lid);
        visit(&ring);
    }
}

/// Visits the sides of a polygon that is switched off, which are as high as the baked agent.
fn visit_door(base: &NavMesh, polygon: u32, visit: &mut impl FnMut(&[Vertex])) {
    let [height, radius] =
        [base.agent_height(), base.agent_radius()].map(|it| f64::from(it) / base.frame.unit);
    let foot =
        |at @ [x, y]: [f64; 2]| [x, y, f64::from(base.height(polygon, at)) / base.frame.unit];
    for edge in base.record(polygon).edges.clone() {
        let (start, end) = base.ends(edge);
        let corner @ [x, y, floor] = foot(start.loose());
        visit(&upright([corner, foot(end.loose())], height));

        // The mesh ends a radius short of the door's frame. A wing spans that gap from each wall that has this corner.
        let around = base.unrestricted().fan(edge).map(|other| base.edge(other).polygon);
        for other in around.flat_map(|neighbour| base.record(neighbour).edges.clone()) {
            let (from, to) = base.ends(other);
            if base.edge(other).twin == NONE
                && [from, to].contains(&start)
                && let Some(outside) = Linear::right_of(from.vertex(), to.vertex())
            {
                let [across, along] = outside.gradient.map(|part| part * DOOR_OVERLAP * radius);
                visit(&upright([corner, [x + across, y + along, floor]], height));
            }
        }
    }
}

/// The face that stands on a segment.
fn upright([a, b]: [Vertex; 2], height: f64) -> [Vertex; 4] {
    [a, b, [b[0], b[1], b[2] + height], [a[0], a[1], a[2] + height]]
}
