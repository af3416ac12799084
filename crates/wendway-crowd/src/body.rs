//! One disc of a crowd, with the walls that are near it.

use crate::vector::Vector;

/// The highest [`Body::rank`]. Any higher one counts as this.
pub const MAX_RANK: u64 = (1 << 55) - 1;
/// A body keeps this many walls, the nearest.
const MOST_WALLS: usize = 4;

/// A disc, or in flight a sphere. Bodies that walk must all lie in one plane, with their real heights in
/// [`elevation`](Self::elevation).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The centre.
    pub position: [f32; 3],
    /// How the body moved in the last step. A step sets this to how the body should move next.
    pub velocity: [f32; 3],
    /// How the body would move if it were alone. With zero the body is idle, and steps aside for others.
    pub preferred_velocity: [f32; 3],
    /// How far the body will go before it stops. It ignores what it would meet only beyond that.
    pub distance_to_stop: f32,
    /// The radius.
    pub radius: f32,
    /// The top speed. A push can move the body at up to 1.4 times this.
    pub speed: f32,
    /// How fast the body can change its own velocity, which may be infinite. Pushes are not limited.
    pub acceleration: f32,
    /// How high the body's feet are.
    pub elevation: f32,
    /// How tall the body is. Bodies that are wholly above one another ignore each other.
    pub height: f32,
    /// Of two bodies in each other's way, the one of lower rank gives way.
    pub rank: u64,
    /// The layers that the body is in, as bits.
    pub layers: u32,
    /// The layers whose bodies this one avoids, as bits.
    pub mask: u32,
    /// Whether the body keeps its preferred velocity whatever is in the way, so that others must avoid it.
    pub is_fixed: bool,
    /// Whether the game may stop the body short of its move, for a reason that its walls do not show. Others then
    /// keep out of where it is, as well as where it is going.
    pub may_stop_short: bool,
    /// What the body carries from one step to the next.
    pub memory: Memory,
    pub(crate) walls: [Wall; MOST_WALLS],
    pub(crate) wall_count: u8,
    pub(crate) blocker: Option<u32>,
    pub(crate) is_crowded: bool,
}

/// What a body carries from one step to the next. A game that builds its bodies afresh for each step must
/// keep this, and the velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    /// The highest rank among the bodies that are going the same way together, as a `Member` holds it.
    pub(crate) team: u64,
    /// The seconds until the body next looks beyond its close neighbours.
    pub(crate) until_glance: f32,
    /// The change to the preferred velocity that would side-step those that the body saw at its last glance.
    pub(crate) side_step: [f32; 3],
    /// That change, smoothed.
    pub(crate) dodge: [f32; 3],
    /// The part of the last velocity that was the body's own, and not a push.
    pub(crate) momentum: [f32; 3],
    /// While the body walks round fixed ones: 1 for turning left, or -1 for right. Otherwise 0.
    pub(crate) side: i8,
    /// How far the body's range of sight has been shortened because too many others were in it.
    pub(crate) crowding: u8,
    /// For how many seconds walking round on `side` has got nowhere.
    pub(crate) hindered: f32,
    /// While an idle body overlaps others or walls: the least total depth of that so far. Otherwise 0.
    pub(crate) least_overlap: f32,
    /// For how many reaction times that has not got less.
    pub(crate) strain: f32,
}

/// A plane that a body must stay in front of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wall {
    /// The unit vector from the body towards the plane.
    pub direction: Vector,
    /// How far the body can move that way. It is negative if the body overlaps the wall.
    pub gap: f32,
}

impl Body {
    /// An idle body, at rest, that avoids all others.
    pub const fn new(position: [f32; 3], radius: f32, speed: f32) -> Self {
        Self {
            position,
            velocity: [0.0; 3],
            preferred_velocity: [0.0; 3],
            distance_to_stop: f32::INFINITY,
            radius,
            speed,
            acceleration: f32::INFINITY,
            elevation: 0.0,
            height: f32::INFINITY,
            rank: 0,
            layers: 1,
            mask: u32::MAX,
            is_fixed: false,
            may_stop_short: false,
            memory: Memory::NEW,
            walls: [Wall { direction: Vector::ZERO, gap: 0.0 }; MOST_WALLS],
            wall_count: 0,
            blocker: None,
            is_crowded: false,
        }
    }

    /// Moves the body by its velocity.
    pub fn advance(&mut self, seconds: f32) {
        self.position = (Vector(self.position) + Vector(self.velocity) * seconds).0;
    }

    /// Forgets the body's walls. They are measured from its position, so give them again after each move.
    pub fn clear_walls(&mut self) {
        self.wall_count = 0;
    }

    /// Keeps the body off the wall between two points. Only the four nearest walls are kept.
    pub fn add_wall(&mut self, from: [f32; 3], to: [f32; 3]) {
        let (start, along) = (Vector(from) - Vector(self.position), Vector(to) - Vector(from));
        let fraction = -start.dot(along) / along.dot(along).max(f32::MIN_POSITIVE);
        let nearest = start + along * fraction.clamp(0.0, 1.0);
        self.add_plane(nearest.0, nearest.length() - self.radius);
    }

    /// Lets the body move at most `gap` in a direction. The plane counts as one of its walls.
    #[inline]
    pub fn add_plane(&mut self, direction: [f32; 3], gap: f32) {
        // An overlap that only rounding has made must not keep a body from being still.
        let gap = if (-1e-3 * self.radius..0.0).contains(&gap) { 0.0 } else { gap };
        let (wall, count) = (Wall { direction: Vector(direction).unit(), gap }, self.walls().len());
        if count < MOST_WALLS {
            (self.walls[count], self.wall_count) = (wall, self.wall_count + 1);
        } else if let Some(furthest) = self.walls.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap))
            && gap < furthest.gap
        {
            *furthest = wall;
        }
    }

    /// The index of the body that was most in this one's way in the last step, if any was close ahead.
    pub fn blocker(&self) -> Option<usize> {
        self.blocker.map(|index| index as usize)
    }

    /// Whether a body that this one avoids was close by in the last step.
    pub fn is_crowded(&self) -> bool {
        self.is_crowded
    }

    /// Whether the body looks beyond its close neighbours in this step. It needs to only every so often, except while
    /// it walks round fixed bodies.
    #[inline]
    pub(crate) fn glances(&self) -> bool {
        self.memory.until_glance <= 0.0 || self.memory.side != 0
    }

    #[inline]
    pub(crate) fn walls(&self) -> &[Wall] {
        &self.walls[..self.wall_count.into()]
    }

    #[inline]
    pub(crate) fn is_in_range(&self) -> bool {
        let is_in_range = |vector| Vector(vector).is_in_range();
        is_in_range(self.position)
            && is_in_range(self.velocity)
            && is_in_range(self.preferred_velocity)
            && (1e-12..=1e12).contains(&self.radius)
            && (self.speed == 0.0 || (1e-6..=1e15).contains(&self.speed))
            && self.acceleration > 0.0
            && self.distance_to_stop >= 0.0
            && self.elevation.is_finite()
            && self.height >= 0.0
            && self.memory.is_in_range()
            && self.walls().iter().all(|wall| wall.direction.is_in_range() && wall.gap >= -1e15)
    }
}

impl Memory {
    pub(crate) const NEW: Self = Self {
        team: 0,
        until_glance: 0.0,
        side_step: [0.0; 3],
        dodge: [0.0; 3],
        momentum: [0.0; 3],
        side: 0,
        crowding: 0,
        hindered: 0.0,
        least_overlap: 0.0,
        strain: 0.0,
    };

    /// Whether a step would accept this memory, which is always so unless it was read from a damaged file.
    #[inline]
    pub fn is_in_range(&self) -> bool {
        Vector(self.side_step).is_in_range()
            && Vector(self.dodge).is_in_range()
            && Vector(self.momentum).is_in_range()
            && (-1..=1).contains(&self.side)
            && self.hindered >= 0.0
    }
}
