//! The mirror image of a mesh, for engines whose x runs the other way from a file's.
//!
//! Negating x turns every ring of corners the other way round, so each ring is also reversed. Every polygon, triangle
//! and shape then has the winding that it had, as seen from above.

use alloc::vec::Vec;

use super::{Ground, Parts, PolygonParts, ShutDoor, Spot, Tiling};
use crate::error::MeshError;
use crate::geometry::plan::Loose;

impl Parts {
    /// Negates every x. Polygons, links and shapes keep their numbers.
    pub fn mirror_x(&mut self) -> Result<(), MeshError> {
        // Renumbering relies on sound edges, and negating on coordinates that are in range.
        self.check()?;
        let Self {
            frame,
            polygons,
            walls,
            ceilings,
            screens,
            links,
            overlays,
            tiling,
            level: _,
            radius: _,
            height: _,
        } = self;
        frame.middle[0] = -frame.middle[0];
        let new_edges = mirror_polygons(polygons.iter_mut().collect());
        walls.iter_mut().for_each(|foot| mirror_ring(foot));
        ceilings.iter_mut().for_each(|triangle| mirror_ring(triangle));
        for screen in screens {
            if screen[2] == screen[3] {
                mirror_ring(&mut screen[..3]);
                screen[3] = screen[2];
            } else {
                mirror_ring(screen);
            }
        }
        // Links are checked only once the mesh has been made.
        for (_, at) in links.iter_mut().flat_map(|link| &mut link.ends) {
            at.x = at.x.wrapping_neg();
        }
        for overlay in overlays.all.values_mut() {
            overlay.prism.ring.reverse();
            overlay.prism.ring.iter_mut().for_each(|[x, _]| *x = -*x);
        }
        mirror_tiling(tiling, &new_edges);
        Ok(())
    }
}

fn mirror_tiling(tiling: &mut Tiling, new_edges: &[u32]) {
    let Tiling {
        area,
        absent,
        open_edges,
        dormant,
        waiting_links,
        shut_doors,
        tolerance: _,
        greatest_rise: _,
        least_island: _,
        is_edited: _,
        evidence: _,
    } = tiling;
    let mirror_box = |[low, high]: &mut [Loose; 2]| (low[0], high[0]) = (-high[0], -low[0]);
    area.iter_mut().chain(absent).for_each(mirror_box);
    open_edges.iter_mut().for_each(|edge| *edge = new_edges[*edge as usize]);
    open_edges.sort_unstable();
    mirror_polygons(dormant.iter_mut().map(|(polygon, _)| polygon).collect());
    waiting_links.iter_mut().flat_map(|link| &mut link.ends).for_each(|end| end.x = -end.x);
    for ShutDoor { corners: [low, high], .. } in shut_doors {
        (low.x, high.x) = (-high.x, -low.x);
    }
}

/// Mirrors polygons whose edges are numbered together, and returns the new number of each edge.
fn mirror_polygons(polygons: Vec<&mut PolygonParts>) -> Vec<u32> {
    let mut new_edges = Vec::new();
    for polygon in &polygons {
        let first = new_edges.len() as u32;
        new_edges.extend((first..first + polygon.corners.len() as u32).rev());
    }
    for PolygonParts { corners, ground, .. } in polygons {
        // A reversed edge starts at the corner where it used to end.
        let ends = corners.iter().cycle().skip(1).map(|corner| corner.0);
        *corners = ends.zip(corners.iter().map(|corner| corner.1)).collect();
        corners.reverse();
        for (at, twin) in corners {
            // A twin that is no edge's number marks a wall or a seam.
            (at.x, *twin) = (-at.x, new_edges.get(*twin as usize).copied().unwrap_or(*twin));
        }
        let mut triangles = ground.triangles().to_vec();
        triangles.iter_mut().for_each(|triangle| mirror_ring(triangle));
        *ground = Ground::Listed(triangles);
    }
    new_edges
}

fn mirror_ring(ring: &mut [Spot]) {
    ring.reverse();
    ring.iter_mut().for_each(|spot| spot.at.x = -spot.at.x);
}
