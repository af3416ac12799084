//! What one watcher sees of the plane of a hider's waist over one patch, and which hiding places that spoils.

use alloc::vec::Vec;

use super::Hider;
use super::occluders::Occluders;
use super::sightlines::Sightlines;
use crate::NavMesh;
use crate::geometry::convex::{
    Bounds, Linear, Ring, Vertex, clip_to, cut_out, fence, hull, is_wider,
};
use crate::search::prices;

/// Rounding may open a crack between two faces that touch, of up to this share of the hider's height.
const WIDEST_CRACK: f64 = 0.0005;
/// Once the light is in this many parts, a shadow that would make more is ignored. That can only lose hiding places.
const MOST_PARTS: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Light {
    hider: Hider,
    lines: Sightlines,
    occluders: Occluders,
    /// The faces of the latest occluder whose shadows have yet to be cast.
    faces: Vec<Ring>,
    /// The convex parts of the plane that no shadow has fallen on so far.
    lit: Vec<Ring>,
}

impl Light {
    /// Light on all of the plane that a hider's `waist` could take up, with its centre in one of the `hidden` parts. Adds
    /// the work to `ticks`.
    pub fn new(
        base: &NavMesh,
        hider: Hider,
        eyes: Vertex,
        waist: Linear,
        hidden: &[Ring],
        ticks: &mut u64,
    ) -> Self {
        let centres = hull(&mut hidden.iter().flatten().copied().collect::<Vec<_>>());
        let Bounds { low, high } = Bounds::of(&centres).column(hider.margin);
        let around = [[low, low], [high, low], [high, high], [low, high]];
        let ring = clip_to(&around.map(|[x, y]| [x[0], y[1], 0.0]), &fence(&centres, hider.margin));
        let lines = Sightlines::new(eyes, waist, &ring);
        *ticks += prices::SIGHTLINES + hidden.len() as u64 * prices::RING;
        let occluders = Occluders::among(base, &lines, ticks);
        Self { hider, lines, occluders, faces: Vec::new(), lit: alloc::vec![ring] }
    }

    /// Casts one shadow or, when all are cast, takes the surroundings of one lit part from the `hidden` parts. Returns the
    /// ticks of work, or `None` if there is no more to do.
    pub fn advance(&mut self, base: &NavMesh, hidden: &mut Vec<Ring>) -> Option<u64> {
        if self.lit.is_empty() {
            return None;
        } else if let Some(face) = self.faces.pop() {
            return Some(self.cast_shadow(&face));
        } else if let Some(ticks) = self.occluders.next_faces(base, &self.lines, &mut self.faces) {
            return Some(ticks);
        }
        let ticks = (2 + hidden.len() as u64) * prices::RING;
        cut_out(hidden, &fence(&self.lit.pop()?, self.hider.margin));
        // A ring with no width is never cut, though it may be in the light.
        hidden.retain(|part| is_wider(part, 1.0));
        Some(ticks)
    }

    /// Takes a face's shadow from the light, and returns the ticks of work.
    fn cast_shadow(&mut self, face: &Ring) -> u64 {
        let crack = WIDEST_CRACK * self.hider.height;
        let Some(shadow) = self.lines.shadow_of(face, crack) else { return prices::RING };
        let mut ticks = prices::RING + self.lit.len() as u64 * prices::OCCLUDER;
        let mut rest = Vec::new();
        // Going backwards, the parts that a cut adds at the end are not met again.
        for at in (0..self.lit.len()).rev() {
            if is_wider(&clip_to(&self.lit[at], &shadow.sides), 1.0) {
                ticks += shadow.sides.len() as u64 * prices::RING;
                shadow.take_from(self.lit[at].clone(), &mut rest);
                rest.retain(|part| is_wider(part, 1.0));
                if self.lit.len() - 1 + rest.len() <= MOST_PARTS {
                    self.lit.swap_remove(at);
                    self.lit.append(&mut rest);
                }
                rest.clear();
            }
        }
        ticks
    }
}
