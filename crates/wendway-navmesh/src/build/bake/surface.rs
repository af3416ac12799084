//! One sheet as a surface: which piece is under a point, and the triangles that give a polygon its heights.

use alloc::vec::Vec;

use super::joins::Patchwork;
use super::rims::Role;
use super::scene::{Floor, Scene};
use super::sheets::Sheet;
use crate::geometry::convex::{
    Bounds, Linear, Ring, Vertex, area, clip, clip_to, fence, gap_to, hull, overlap,
};
use crate::geometry::plan::Loose;
use crate::mesh::Spot;

/// One sheet, with all that it was made from.
pub(super) struct Surface<'a> {
    pub scene: &'a Scene,
    pub patchwork: &'a Patchwork,
    roles: &'a [Role],
    pub sheet: &'a Sheet,
    /// For each piece of the square, whether it is in the sheet.
    is_member: &'a [bool],
    /// Sorted by piece.
    gaps: Vec<Gap<'a>>,
}

/// A gap that the sheet steps over, and one of the sheet's pieces that shows through it.
struct Gap<'a> {
    piece: usize,
    ring: &'a Ring,
    bounds: Bounds,
}

impl<'a> Surface<'a> {
    pub fn new(
        scene: &'a Scene,
        patchwork: &'a Patchwork,
        roles: &'a [Role],
        sheet: &'a Sheet,
        is_member: &'a [bool],
    ) -> Self {
        let (tolerance, mut gaps) = (scene.measures.tolerance, Vec::new());
        let (step, window) =
            (scene.measures.step + tolerance / 2.0, sheet.cell.column(scene.measures.radius));
        let foothold = scene.measures.foothold();
        let ground = sheet.pieces.iter().filter(|&&piece| roles[piece] == Role::Ground);
        let bridges = ground.flat_map(|&piece| &patchwork.surrounds[piece].bridges);
        for bridge in bridges.filter(|it| Bounds::of(&it.ring).meets(&window)) {
            patchwork.tree.visit(
                Bounds::of(&bridge.ring).grown(foothold, [f64::NEG_INFINITY, -step]),
                |piece| {
                    let ring = &patchwork.pieces[piece].ring;
                    if is_member[piece] && overlap(&bridge.ring, ring, -foothold) {
                        let shared = clip_to(ring, &fence(&bridge.ring, foothold));
                        if shared.iter().any(|&at| bridge.brink.rise_to(at) < -step) {
                            let bounds = Bounds::of(&bridge.ring);
                            gaps.push(Gap { piece, ring: &bridge.ring, bounds });
                        }
                    }
                },
            );
        }
        // The largest gaps go first, and leave less for the others to cut.
        gaps.sort_by_key(|gap| (gap.piece, core::cmp::Reverse(gap.bounds.width().0 as u32)));
        Self { scene, patchwork, roles, sheet, is_member, gaps }
    }

    /// The floor that a piece is a part of.
    pub fn floor(&self, piece: usize) -> &Floor {
        &self.scene.floors[self.patchwork.pieces[piece].floor]
    }

    /// Whether a piece is in the sheet, and the agent may be able to stand on it.
    pub fn is_ground(&self, piece: usize) -> bool {
        self.is_member[piece] && self.roles[piece] == Role::Ground
    }

    /// Visits the parts of `ring`, which is on a piece, that are not down in a gap of the sheet, or at
    /// the very edge of one.
    pub fn visit_uncovered(&self, piece: usize, ring: Ring, visit: &mut impl FnMut(Ring)) {
        self.visit_beyond_gaps(piece, ring, self.scene.measures.foothold(), visit);
    }

    /// The thin strips of an [uncovered](Self::visit_uncovered) part of a piece that lie along its gaps.
    pub fn borders_with_gaps(&self, piece: usize, part: &Ring) -> impl Iterator<Item = Ring> {
        let margin = self.scene.measures.foothold() + self.scene.measures.tolerance;
        let bounds = Bounds::of(part).column(margin);
        let near = self.gaps_over(piece).iter().filter(move |gap| gap.bounds.meets(&bounds));
        near.map(move |gap| hull(&mut clip_to(part, &fence(gap.ring, margin))))
            .filter(|it| !it.is_empty())
    }

    fn gaps_over(&self, piece: usize) -> &[Gap<'a>] {
        let gaps = &self.gaps[self.gaps.partition_point(|gap| gap.piece < piece)..];
        &gaps[..gaps.partition_point(|gap| gap.piece == piece)]
    }

    /// Visits the parts of a piece that give heights: all but those in gaps, and crumbs at their edges.
    fn visit_ground(&self, piece: usize, visit: &mut impl FnMut(Ring)) {
        let (ring, margin) =
            (self.patchwork.pieces[piece].ring.clone(), 4.0 * self.scene.measures.tolerance);
        self.visit_beyond_gaps(piece, ring, margin, &mut |part| {
            let mut is_crumb = true;
            self.visit_uncovered(piece, part.clone(), &mut |_| is_crumb = false);
            if !is_crumb {
                visit(part);
            }
        });
    }

    /// Visits the parts of `ring` that are further than `margin` from every gap over its piece.
    fn visit_beyond_gaps(
        &self,
        piece: usize,
        ring: Ring,
        margin: f64,
        visit: &mut impl FnMut(Ring),
    ) {
        let gaps = self.gaps_over(piece);
        if gaps.is_empty() {
            return visit(ring);
        }
        let mut waiting = alloc::vec![(ring, 0)];
        while let Some((mut ring, done)) = waiting.pop() {
            let bounds = Bounds::of(&ring).column(margin);
            let near = (done..gaps.len()).filter(|&at| gaps[at].bounds.meets(&bounds));
            let mut fences = near.map(|at| (at, fence(gaps[at].ring, margin)));
            let Some((done, lines)) = fences.find(|(_, lines)| !clip_to(&ring, lines).is_empty())
            else {
                visit(ring);
                continue;
            };
            for line in lines {
                if ring.iter().any(|&at| line.at(at) > 0.0) {
                    waiting.push((clip(&ring, |at| -line.at(at)), done + 1));
                    ring = clip(&ring, |at| line.at(at));
                }
            }
        }
    }

    /// The triangles that give a polygon its heights: those of the pieces under it, or its own if they are flat. Those
    /// that span a gap run clockwise, which tells that they do not [block sight](crate::mesh::Ground).
    pub fn ground_under(&self, ring: &Ring) -> Vec<[Spot; 3]> {
        let (measures, mut under) = (&self.scene.measures, Vec::new());
        // A small polygon may lie wholly over a gap.
        for margin in [-measures.tolerance, measures.radius] {
            if under.is_empty() {
                self.patchwork.tree.visit(Bounds::of(ring).column(margin), |piece| {
                    if self.is_member[piece] {
                        self.visit_ground(piece, &mut |part| {
                            under.extend(overlap(ring, &part, -margin).then_some((piece, part)));
                        });
                    }
                });
            }
        }
        under.sort_by_key(|part| part.0);
        let largest = under.iter().max_by(|a, b| area(&a.1).total_cmp(&area(&b.1)));
        let (plane, lines) =
            (largest.map_or(Linear::default(), |it| self.floor(it.0).plane), fence(ring, 0.0));
        let is_near = |&corner: &Vertex| plane.rise_to(corner).abs() <= measures.height_error;
        let is_on_plane =
            |part: &Ring| part.iter().all(is_near) || clip_to(part, &lines).iter().all(is_near);
        if under.iter().all(|part| is_on_plane(&part.1)) {
            let mut own: Ring = ring.iter().map(|&at| [at[0], at[1], plane.at(at)]).collect();
            let mut bridges =
                under.iter().flat_map(|part| &self.patchwork.surrounds[part.0].bridges);
            if bridges.any(|bridge| overlap(ring, &bridge.ring, measures.tolerance)) {
                own[1..].reverse();
            }
            under = alloc::vec![(0, own)];
        } else {
            // These come last, so they give heights only where no piece does.
            self.visit_ramps(ring, &mut |piece, ramp| {
                under.push((piece, ramp.iter().rev().copied().collect()));
            });
        }
        let mut triangles =
            Vec::with_capacity(under.iter().map(|part| part.1.len().saturating_sub(2)).sum());
        for (_, part) in &under {
            triangles.extend(
                (2..part.len()).map(|last| [0, last - 1, last].map(|at| self.scene.spot(part[at]))),
            );
        }
        triangles
    }

    /// Visits each bridge under `ring` that climbs, as over a steep bank, with the piece that it leaves.
    fn visit_ramps(&self, ring: &Ring, visit: &mut impl FnMut(usize, &Ring)) {
        let (measures, mut near) = (&self.scene.measures, Vec::new());
        self.patchwork.tree.visit(Bounds::of(ring).column(measures.radius), |piece| {
            near.extend(self.is_ground(piece).then_some(piece));
        });
        near.sort_unstable();
        for piece in near {
            let plane = self.floor(piece).plane;
            let climbs = |&corner: &Vertex| plane.rise_to(corner).abs() > measures.height_error;
            for bridge in &self.patchwork.surrounds[piece].bridges {
                if bridge.ring.iter().any(climbs) && overlap(ring, &bridge.ring, measures.tolerance)
                {
                    visit(piece, &bridge.ring);
                }
            }
        }
    }

    /// Whether a point that is clear of all obstacles is on the sheet, and not beyond its ledges.
    pub fn has_ground_at(&self, point: Loose) -> bool {
        let is_near = |ring: &Ring| gap_to(ring, point) < 4.0 * self.scene.measures.tolerance;
        let is_on = |&piece: &usize| {
            is_near(&self.patchwork.pieces[piece].ring)
                || self.patchwork.surrounds[piece].bridges.iter().any(|it| is_near(&it.ring))
        };
        self.piece_at(point).is_some()
            && (!self.sheet.is_peeled || self.sheet.pieces.iter().any(is_on))
    }

    /// The piece of the sheet's ground that is under a point, or else the nearest that is on one side of a gap there.
    pub fn piece_at(&self, point @ [x, y]: Loose) -> Option<usize> {
        [0.0, 0.75 * self.scene.measures.radius].into_iter().find_map(|reach| {
            let mut best = (reach, usize::MAX);
            self.patchwork.tree.visit(Bounds::of(&[[x, y, 0.0]]).column(reach), |piece| {
                if self.is_ground(piece) {
                    let found = (gap_to(&self.patchwork.pieces[piece].ring, point), piece);
                    best = if found < best { found } else { best };
                }
            });
            (best.1 != usize::MAX).then_some(best.1)
        })
    }
}
