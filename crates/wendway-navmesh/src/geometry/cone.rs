//! Ranges of directions on the lattice.

use super::plan::Plan;

/// The directions from `right` anticlockwise to `left`, both included, which are less than half a turn apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cone {
    pub right: Plan,
    pub left: Plan,
}

impl Cone {
    #[inline(always)]
    pub fn contains(self, way: Plan) -> bool {
        self.right.cross(way) >= 0 && way.cross(self.left) >= 0
    }

    /// What two cones share, if that has any width.
    #[inline(always)]
    pub fn overlap(self, other: Self) -> Option<Self> {
        let inner = |own: Plan, theirs: Plan| {
            if self.contains(theirs) { Some(theirs) } else { other.contains(own).then_some(own) }
        };
        let (right, left) = (inner(self.right, other.right)?, inner(self.left, other.left)?);
        (right.cross(left) > 0).then_some(Self { right, left })
    }
}
