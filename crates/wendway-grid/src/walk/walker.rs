//! An agent that moves freely over the cells, and crosses a cell border only where a step could.
//!
//! Offsets and directions here are in *uniform coordinates*: along the grid's axes, scaled so that
//! neighbours' centres are 1 apart in every direction.

mod body;
mod nearest_wall;
mod surroundings;

use wendway_core::{Point, Weights};

use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::profile::movers::{Body, Weighted};
use crate::vector::{Vector, dot, each_axis, length, scaled, zip};
use crate::{Grid, GridCell, GridError, MAX_AGENT_SIZE, Shape};

/// A line that misses a corner by less than this, in cells, counts as going through the corner.
const CORNER_TOLERANCE: f64 = 1e-5;
/// A target's offset from its cell's centre is scaled by this, so that a walk to a target on a border
/// ends inside the target's cell.
const TARGET_OFFSET_SCALE: f64 = 0.9999;

/// Where an agent is: a cell, and a point in that cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    /// The index of the agent's cell.
    pub index: u32,
    /// The offset of the agent from the cell's centre, where neighbours' centres are 1 apart.
    pub offset: [f32; 3],
}

/// Moves agents of one size and one set of weights over a grid.
#[derive(Debug)]
pub struct Walker<'a, S: Shape> {
    grid: &'a Grid<S>,
    body: Body<'a>,
}

impl<S: Shape> Copy for Walker<'_, S> {}

impl<S: Shape> Clone for Walker<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Where a straight walk ended.
struct WalkEnd<C> {
    cell: C,
    offset: Vector,
    /// If a border stopped the walk: the border's normal, and the part of the move that was left.
    blocked: Option<(Vector, Vector)>,
    /// Whether the walk passed a corner by two steps, where the rules allow no single diagonal step.
    cut_corner: bool,
}

#[allow(missing_docs)]
impl<'a, S: Shape> Walker<'a, S> {
    #[inline]
    pub fn new(grid: &'a Grid<S>, size: u32, weights: Option<&'a Weights>) -> Self {
        let terrain = Weighted {
            weights: weights.map_or(&[], |weights| weights.table()),
            restricted: weights.is_some(),
        };
        Self::of(grid, Body { size: size.clamp(1, MAX_AGENT_SIZE) as i32, terrain })
    }

    #[inline]
    pub(crate) fn of(grid: &'a Grid<S>, body: Body<'a>) -> Self {
        Self { grid, body }
    }

    /// The unit vector in the world along which the ground, rather than the agent, decides the agent's
    /// position. For a flying agent the vector is zero.
    pub fn rise(self) -> Vector {
        let fixed =
            (0..3).find(|&axis| self.grid.shape.borders().iter().all(|normal| normal[axis] == 0.0));
        let way = self.grid.frame.displacement(each_axis(|axis| f64::from(fixed == Some(axis))));
        way.map(|part| part / length(way).max(f64::MIN_POSITIVE))
    }

    /// The cell that a query would take for `position`, whether or not the agent can be there.
    pub fn cell_at(self, position: Point, snap: f32) -> Result<S::Cell, GridError> {
        self.grid.snap_position(self.body, position, snap, |cell| self.fits(cell))
    }

    /// For each pair of a cell's opposite sides, the gradient in the world of the distance towards them, which are
    /// at a half.
    pub fn borders(self) -> impl Iterator<Item = Point> {
        let Grid { shape, frame, .. } = self.grid;
        let of_cube = &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let normals = if S::Cell::FLAT { shape.borders() } else { of_cube };
        let gradients = normals
            .iter()
            .map(|&normal| frame.gradient(zip(normal, shape.spacing(), |a, b| a * b)));
        gradients.map(|gradient| gradient.map(|part| part as f32).into())
    }

    /// The middle of a flat cell's ground, or of a voxel's volume.
    pub fn cell_middle(self, cell: S::Cell) -> Point {
        let Grid { shape, frame, .. } = self.grid;
        if S::Cell::FLAT { self.grid.position_of(cell) } else { frame.to_world(shape.centre(cell)) }
    }

    /// An agent at `position`, or else at the centre of the nearest cell within `snap` where the agent
    /// can be.
    pub fn locate(self, position: Point, snap: f32) -> Result<Option<Stand>, GridError> {
        let cell = self.cell_at(position, snap)?;
        let offset =
            self.level(zip(self.to_uniform(position), self.centre(cell), |at, centre| at - centre));
        let is_own = self.cell_at(position, 0.0) == Ok(cell);
        let scale = if is_own { 0.5 / self.extent(offset).max(0.5) } else { 0.0 };
        Ok(self.fits(cell).then(|| self.stand(cell, scaled(offset, scale))))
    }

    /// Visits the centre of each cell where the agent can be, of those that are `radius` cells from
    /// `position` by the greatest gap on any axis. Returns how many cells are that far away, and the
    /// least distance in the world to any cell that is further.
    pub fn visit_shell(
        self,
        position: Point,
        radius: u32,
        visit: &mut dyn FnMut(Stand),
    ) -> (usize, f64) {
        let Self { grid, body, .. } = self;
        let ([x, y, z], half) = (grid.frame.to_grid(position), body.off_centre());
        let centre = grid.area().clamp(grid.shape.locate([x - half, y - half, z]));
        let count = grid.lattice.visit_shell(centre, radius as i32, |cell| {
            if self.fits(cell) {
                visit(self.stand(cell, [0.0; 3]));
            }
        });
        let [x, y, z] = grid.frame.least_spacing();
        let spacing = if S::Cell::FLAT { x.min(y) } else { x.min(y).min(z) };
        (count, (f64::from(radius) - 1.0) * spacing)
    }

    /// Whether the agent can still be at `stand`, as the grid is now.
    #[inline]
    pub fn holds(self, stand: Stand) -> bool {
        self.fits(self.parts(stand).0)
    }

    /// Whether the agent can take a link from the cell of `from` to the cell of `to`.
    pub fn can_jump(self, from: Stand, to: Stand) -> bool {
        self.holds(to) && self.grid.links.cost(from.index as usize, to.index as usize).is_some()
    }

    /// The world position of the middle of an agent that stands at the centre of `cell`.
    #[inline]
    pub fn position_at(self, cell: S::Cell) -> Point {
        self.grid.middle_of(self.body, cell)
    }

    /// The world position of the agent's middle. The position maps back to the agent's cell even after
    /// rounding to `f32`.
    #[inline]
    pub fn position(self, stand: Stand) -> Point {
        let (cell, offset) = self.parts(stand);
        if self.extent(offset) < 0.48 {
            self.position_in(cell, offset)
        } else {
            self.position_near_border(cell, offset)
        }
    }

    /// Draws the position towards the centre of its cell, until rounding no longer takes it over the border.
    #[inline(never)]
    fn position_near_border(self, cell: S::Cell, offset: Vector) -> Point {
        let mut position = Point::default();
        for scale in [1.0, 0.9998, 0.998, 0.995, 0.987, 0.96, 0.5] {
            position = self.position_in(cell, scaled(offset, scale));
            if self.cell_at(position, 0.0) == Ok(cell) {
                break;
            }
        }
        position
    }

    #[inline(always)]
    fn position_in(self, cell: S::Cell, offset: Vector) -> Point {
        let middle = zip(self.centre(cell), offset, |centre, offset| centre + offset);
        let [x, y, z] = zip(middle, self.grid.shape.spacing(), |at, spacing| at / spacing);
        let z = if S::Cell::FLAT { self.height(cell, offset) } else { z };
        let half = self.body.off_centre();
        self.grid.frame.to_world([x + half, y + half, z])
    }

    /// Moves a `share` of the way along the straight line to `to`, or returns `None` if that part of
    /// the line is blocked.
    #[inline]
    pub fn advance(self, from: Stand, to: Stand, share: f64) -> Option<Stand> {
        let end = zip(self.parts(from).1, self.way(from, to), |at, part| at + part * share);
        if share < 1.0 && self.extent(end) < 0.5 {
            return Some(Stand { offset: each_axis(|axis| end[axis] as f32 + 0.0), ..from });
        }
        let walked = self.cast_towards(from, to, share);
        match walked.blocked {
            None if share < 1.0 => Some(self.stand(walked.cell, walked.offset)),
            None => (walked.cell == self.parts(to).0).then_some(to),
            Some(_) => None,
        }
    }

    /// Whether the straight line to `to` is clear, and cuts no corner that the rules forbid.
    pub fn sees(self, from: Stand, to: Stand) -> bool {
        let walked = self.cast_towards(from, to, 1.0);
        walked.blocked.is_none() && !walked.cut_corner && walked.cell == self.parts(to).0
    }

    /// Moves towards a position, sliding along any border that is in the way.
    pub fn slide(self, from: Stand, towards: Point) -> Stand {
        let ((cell, offset), target) = (self.parts(from), self.to_uniform(towards));
        let goal = self.grid.shape.locate(self.grid.frame.to_grid(towards));
        let way = each_axis(|axis| target[axis] - self.centre(cell)[axis] - offset[axis]);
        self.slide_along(from, self.level(way), goal)
    }

    /// Like [`slide`](Self::slide), by a vector in the world. Where voxels offer two floors, the agent takes
    /// the one nearer to `goal`.
    #[inline]
    pub fn shift(self, from: Stand, by: Vector, goal: Stand) -> Stand {
        let way = self.to_uniform_move(by);
        let end = each_axis(|axis| f64::from(from.offset[axis]) + way[axis]);
        if self.extent(end) < 0.5 {
            return Stand { offset: each_axis(|axis| end[axis] as f32 + 0.0), ..from };
        }
        if let Some((signs, next)) =
            self.tight_corner(from, goal).filter(|_| self.extent(end) < 1.0)
        {
            let beyond = zip(end, signs, |at, sign| at * sign - 0.5);
            if (0..3).all(|axis| signs[axis] == 0.0 || beyond[axis] > -CORNER_TOLERANCE) {
                return self.stand(next, zip(end, signs, |at, sign| (at - sign).clamp(-0.5, 0.5)));
            } else if beyond.iter().any(|&it| it >= 0.0) {
                return self.stand(self.parts(from).0, end.map(|at| at.clamp(-0.4999, 0.4999)));
            }
        }
        // Most short moves that leave a square cross one open side.
        let side = each_axis(|axis| f64::from(end[axis].abs() >= 0.5) * end[axis].signum());
        let is_short = S::SQUARE && dot(side, side) == 1.0 && self.extent(end) < 1.5;
        match is_short.then(|| self.step(self.parts(from).0, side)).flatten() {
            Some(next) => self.stand(next, zip(end, side, |at, step| at - step)),
            None => self.slide_along(from, way, self.parts(goal).0),
        }
    }

    fn slide_along(self, from: Stand, mut way: Vector, goal: S::Cell) -> Stand {
        let (mut cell, mut offset) = self.parts(from);
        for _ in 0..3 {
            let walked = self.cast(cell, offset, way, goal);
            (cell, offset) = (walked.cell, walked.offset);
            let Some((normal, rest)) = walked.blocked else { break };
            way = zip(rest, normal, |part, out| part - out * dot(rest, normal));
        }
        self.stand(cell, offset)
    }

    /// Walks a `share` of the straight line from `from` to `to`.
    #[inline]
    fn cast_towards(self, from: Stand, to: Stand, share: f64) -> WalkEnd<S::Cell> {
        let (cell, offset) = self.parts(from);
        self.cast(cell, offset, scaled(self.way(from, to), share), self.parts(to).0)
    }

    /// The move from `from` to `to`, without the part that the ground decides.
    #[inline]
    fn way(self, from: Stand, to: Stand) -> Vector {
        let ((cell, offset), (goal, goal_offset)) = (self.parts(from), self.parts(to));
        let between = zip(self.centre(goal), self.centre(cell), |to, from| to - from);
        self.level(each_axis(|axis| {
            between[axis] + goal_offset[axis] * TARGET_OFFSET_SCALE - offset[axis]
        }))
    }

    /// Walks from the point `offset` of `cell` by the vector `way`, until a border stops the walk.
    /// Where voxels offer two floors, the walk takes the floor nearer to `goal`.
    #[inline]
    fn cast(
        self,
        mut cell: S::Cell,
        mut offset: Vector,
        way: Vector,
        goal: S::Cell,
    ) -> WalkEnd<S::Cell> {
        let (mut left, mut has_crossed, mut cut_corner) = (length(way), false, false);
        let heading = scaled(way, 1.0 / left.max(1e-300));
        loop {
            let (room, normal) = self.exit(offset, heading);
            offset = zip(offset, heading, |at, part| at + part * room.min(left));
            left -= room;
            if left <= 0.0 {
                return WalkEnd { cell, offset, blocked: None, cut_corner };
            }
            cut_corner |=
                core::mem::replace(&mut has_crossed, true) && room < 2.0 * CORNER_TOLERANCE;
            match self.cross(cell, offset, heading, goal) {
                Some(next) => (cell, offset) = next,
                None => {
                    let blocked =
                        (left > CORNER_TOLERANCE).then(|| (normal, scaled(heading, left)));
                    return WalkEnd { cell, offset, blocked, cut_corner };
                }
            }
        }
    }

    /// Crosses the border of `cell` at the point `offset`. Of the cells that a step leads to, picks the
    /// one in which a line along `heading` runs furthest, and returns that cell with the point's offset
    /// from it.
    fn cross(
        self,
        cell: S::Cell,
        offset: Vector,
        heading: Vector,
        goal: S::Cell,
    ) -> Option<(S::Cell, Vector)> {
        let (centre, mut best) = (self.centre(cell), None);
        let mut best_rank = (f64::NEG_INFINITY, 0);
        S::steps(self.grid, self.body, cell, Way::Out, &mut |next, _| {
            let step = self.level(zip(self.centre(next), centre, |to, from| to - from));
            let there = zip(offset, step, |at, step| at - step);
            if dot(step, heading) > 1e-12 && self.extent(there) <= 0.5 + CORNER_TOLERANCE {
                let rank = (self.exit(there, heading).0, !self.grid.shape.separation(next, goal));
                if rank > best_rank {
                    (best, best_rank) = (Some((next, there)), rank);
                }
            }
        });
        best
    }

    /// How far a line from the point `offset` of a cell runs before leaving the cell, and the normal of
    /// the border that the line meets.
    #[inline]
    fn exit(self, offset: Vector, heading: Vector) -> (f64, Vector) {
        let mut first = (f64::INFINITY, [0.0; 3]);
        for &normal in self.grid.shape.borders() {
            let speed = dot(heading, normal);
            let room = ((0.5 - dot(offset, normal) * speed.signum()) / speed.abs()).max(0.0);
            if speed.abs() > 1e-9 && room < first.0 {
                first = (room, normal);
            }
        }
        first
    }

    /// The ground height under a point of a cell, blended with the heights of the neighbours that the
    /// agent can climb to.
    #[inline]
    fn height(self, cell: S::Cell, offset: Vector) -> f64 {
        let grid = self.grid;
        if !grid.heights.is_used() {
            return 0.0;
        }
        let (mut sum, mut total) = (0.0, 0.0);
        let mut add = |other: S::Cell| {
            let gap =
                each_axis(|axis| self.centre(other)[axis] - self.centre(cell)[axis] - offset[axis]);
            let weight = (1.0 - length(self.level(gap))).max(0.0);
            sum += weight * f64::from(grid.ground(self.body, other));
            total += weight;
        };
        add(cell);
        for (direction, &step) in grid.shape.neighbours(cell).iter().enumerate() {
            let other = cell.shifted(step);
            if self.fits(other)
                && grid.heights.allows(
                    direction,
                    grid.lattice.index(cell),
                    grid.lattice.index(other),
                )
            {
                add(other);
            }
        }
        sum / total
    }

    #[inline]
    fn fits(self, cell: S::Cell) -> bool {
        self.grid.can_stand(cell) && self.body.fits(self.grid, cell)
    }

    /// How far a point is from its cell's centre towards the nearest border. The borders are at 0.5.
    #[inline]
    fn extent(self, offset: Vector) -> f64 {
        self.grid
            .shape
            .borders()
            .iter()
            .fold(0.0, |most, &normal| most.max(dot(offset, normal).abs()))
    }

    /// A vector without its vertical part, if the ground decides the agent's height. A flying agent's
    /// vector is unchanged.
    #[inline]
    fn level(self, way: Vector) -> Vector {
        let borders = self.grid.shape.borders();
        each_axis(
            |axis| {
                if borders.iter().any(|normal| normal[axis] != 0.0) { way[axis] } else { 0.0 }
            },
        )
    }

    /// The centre of a cell, in uniform coordinates.
    #[inline]
    fn centre(self, cell: S::Cell) -> Vector {
        zip(self.grid.shape.centre(cell), self.grid.shape.spacing(), |at, spacing| at * spacing)
    }

    /// The uniform coordinates of an agent whose middle is at `position`. For a large agent, the result
    /// is the matching point of the agent's own cell.
    fn to_uniform(self, position: Point) -> Vector {
        let ([x, y, z], half) = (self.grid.frame.to_grid(position), self.body.off_centre());
        zip([x - half, y - half, z], self.grid.shape.spacing(), |at, spacing| at * spacing)
    }

    /// A move in the world, in uniform coordinates and without the part that the ground decides.
    #[inline]
    fn to_uniform_move(self, by: Vector) -> Vector {
        let by = self.grid.frame.to_grid_move(by);
        self.level(zip(by, self.grid.shape.spacing(), |part, spacing| part * spacing))
    }

    #[inline]
    fn parts(self, stand: Stand) -> (S::Cell, Vector) {
        (self.grid.lattice.cell(stand.index as usize), each_axis(|axis| stand.offset[axis].into()))
    }

    #[inline]
    fn stand(self, cell: S::Cell, offset: Vector) -> Stand {
        Stand {
            index: self.grid.lattice.index(cell) as u32,
            offset: each_axis(|axis| offset[axis] as f32 + 0.0),
        }
    }
}
