//! Between cells and positions: converting, snapping and scanning.

use wendway_core::{Point, math};

use crate::error::require;
use crate::geometry::placement::Frame;
use crate::map::mover::{Everyone, Mover};
use crate::memory::filled;
use crate::vector::{Vector, length, zip};
use crate::{Area, Grid, GridCell, GridError, Placement, Shape};

impl<S: Shape> Grid<S> {
    /// This grid at another place in the world.
    pub fn with_placement(mut self, placement: Placement) -> Result<Self, GridError> {
        self.set_placement(placement).map(|()| self)
    }

    /// Moves the grid. Slopes and the way up depend on the placement, so on a grid with heights or
    /// voxels the call reads every cell.
    pub fn set_placement(&mut self, placement: Placement) -> Result<(), GridError> {
        let frame =
            Frame::new(placement, S::Cell::FLAT, self.shape.spacing(), self.lattice.size())?;
        let place = |grid: &mut Self| {
            grid.frame = frame;
            grid.shape.orient(placement.space());
            grid.measure_slopes();
        };
        if S::Cell::FLAT && !self.heights.is_used() {
            place(self);
            self.note_edit();
        } else {
            self.edit(self.area(), place);
        }
        Ok(())
    }

    /// Where the grid lies in the world.
    pub fn placement(&self) -> Placement {
        self.frame.placement
    }

    /// The world vectors from a cell to the next along the grid's x, y and z, as [`Placement::from_steps`] takes them. On
    /// a square or hex grid, the third is one unit upwards.
    pub fn steps(&self) -> [Point; 3] {
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
            .map(|axis| self.frame.displacement(axis).map(|part| part as f32).into())
    }

    /// The centre of a cell, at the height of its ground. The cell need not be on the grid.
    pub fn position_of(&self, cell: impl Into<S::Cell>) -> Point {
        self.middle_of(Everyone, cell.into())
    }

    /// The cell that holds `position`. On a flat grid, the position may be at any height above or below
    /// the cell. A position on a border belongs to the cell with the higher coordinates.
    pub fn cell_at(&self, position: impl Into<Point>) -> Option<S::Cell> {
        self.snap_position(Everyone, position.into(), 0.0, |_| true).ok()
    }

    /// The cells whose centres may lie in the box with these opposite corners, if any do. After an
    /// obstacle moves, [`scan`](Self::scan) the area of its old and new bounds, widened by the radius.
    pub fn area_of(
        &self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
    ) -> Option<Area<S::Cell>> {
        let ends = [corner.into(), opposite.into()];
        let corner =
            |bits: usize| Point::new(ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z);
        let wanted =
            Area::around((0..8).map(|bits| self.shape.locate(self.frame.to_grid(corner(bits)))))?;
        // Staggered rows reach half a cell past those of the corners.
        let wanted = wanted.grown(
            [1; 3],
            Area::new(S::Cell::from_xyz([i32::MIN; 3]), S::Cell::from_xyz([i32::MAX; 3])),
        );
        let clipped = Area::new(self.area().clamp(wanted.low()), self.area().clamp(wanted.high()));
        (wanted.contains(clipped.low()) && ends.iter().all(|end| end.is_finite()))
            .then_some(clipped)
    }

    /// The cell that holds `position` if an agent can stand there, and otherwise the nearest such
    /// cell whose centre is within `distance`. On a flat grid, height does not count.
    pub fn nearest_open(&self, position: impl Into<Point>, distance: f32) -> Option<S::Cell> {
        let is_open = |cell| self.can_stand(cell);
        self.snap_position(Everyone, position.into(), distance, is_open)
            .ok()
            .filter(|&cell| is_open(cell))
    }

    /// Fills `area` from the game's own test, `touches`: whether a sphere of `radius` at a position
    /// touches an obstacle. The test is run once at each cell's [position](Self::position_of).
    pub fn scan(
        &mut self,
        area: Area<S::Cell>,
        radius: f32,
        mut touches: impl FnMut(Point, f32) -> bool,
    ) -> Result<(), GridError> {
        self.check_scan(area, radius)?;
        let mut open = filled(false, area.cell_count())?;
        open.iter_mut()
            .zip(area.cells())
            .for_each(|(open, cell)| *open = !touches(self.position_of(cell), radius));
        self.set_open_cells(area, &open)
    }

    pub(crate) fn check_scan(&self, area: Area<S::Cell>, radius: f32) -> Result<(), GridError> {
        require(radius >= 0.0 && radius.is_finite(), "the radius must be finite and not negative")?;
        self.check_area(area, area.cell_count())
    }

    /// A position in the grid's own coordinates, which count cells and do not depend on the placement.
    #[doc(hidden)]
    pub fn to_own(&self, position: Point) -> [f64; 3] {
        self.frame.to_grid(position)
    }

    /// Undoes [`to_own`](Self::to_own).
    #[doc(hidden)]
    pub fn to_world(&self, point: [f64; 3]) -> Point {
        self.frame.to_world(point)
    }

    /// The world position of the middle of the square that `mover` covers at `cell`.
    #[inline]
    pub(crate) fn middle_of(&self, mover: impl Mover, cell: S::Cell) -> Point {
        let mut point = zip(self.shape.centre(cell), to_middle(mover), |at, way| at + way);
        if S::Cell::FLAT {
            point[2] = self.ground(mover, cell).into();
        }
        self.frame.to_world(point)
    }

    /// The cell that puts the middle of `mover` at `position`, if `suits` accepts that cell. Otherwise
    /// the nearest cell within `distance` that `suits` accepts, or if there is none, the unsuitable
    /// cell after all.
    pub(crate) fn snap_position(
        &self,
        mover: impl Mover,
        position: Point,
        distance: f32,
        suits: impl Fn(S::Cell) -> bool,
    ) -> Result<S::Cell, GridError> {
        if !position.is_finite() {
            return Err(GridError::OffWorld(position));
        }
        let anchor = |point| zip(point, to_middle(mover), |at, way| at - way);
        let (point, cell) = (
            anchor(self.frame.to_grid(position)),
            self.shape.locate(anchor(self.frame.to_grid_past_borders(position))),
        );
        // A large agent whose middle is over the grid, but which reaches over the edge, is moved
        // inwards.
        let last =
            self.area().clamp(self.area().high().shifted([1 - mover.size(), 1 - mover.size(), 0]));
        let is_over_grid =
            self.lattice.contains(self.shape.locate(self.frame.to_grid_past_borders(position)));
        let cell =
            if is_over_grid { Area::new(S::Cell::default(), last).clamp(cell) } else { cell };
        let measure = |cell: S::Cell| {
            let [x, y, z] = zip(self.shape.centre(cell), point, |centre, at| centre - at);
            length(self.frame.displacement([x, y, if S::Cell::FLAT { 0.0 } else { z }]))
        };
        let [x, y, z] = self.frame.least_spacing();
        let spacing = if S::Cell::FLAT { x.min(y) } else { x.min(y).min(z) };
        let cell = self.snap(cell, distance, spacing, measure, suits);
        if self.lattice.contains(cell) { Ok(cell) } else { Err(GridError::OffWorld(position)) }
    }

    /// Like [`snap_position`](Self::snap_position), but from a cell, and with `distance` in cells.
    pub(crate) fn snap_cell(
        &self,
        cell: S::Cell,
        distance: f32,
        suits: impl Fn(S::Cell) -> bool,
    ) -> S::Cell {
        let spacing = self.shape.spacing().into_iter().fold(1.0, f64::min);
        self.snap(
            cell,
            distance,
            spacing,
            |other| math::sqrt(self.shape.separation(cell, other) as f64),
            suits,
        )
    }

    /// The cell nearest to `cell` by `measure` that is within `distance` and that `suits` accepts, or
    /// else `cell`. Looks in ever wider shells, which are at least `spacing` apart. Ties go to the
    /// lowest index.
    #[inline]
    fn snap(
        &self,
        cell: S::Cell,
        distance: f32,
        spacing: f64,
        measure: impl Fn(S::Cell) -> f64,
        suits: impl Fn(S::Cell) -> bool,
    ) -> S::Cell {
        if distance <= 0.0 || self.lattice.contains(cell) && suits(cell) {
            return cell;
        }
        let mut best = (f64::from(distance), usize::MAX, cell);
        for radius in 0.. {
            let visited = self.lattice.visit_shell(self.area().clamp(cell), radius, |other| {
                let candidate = (measure(other), self.lattice.index(other), other);
                if candidate < best && suits(other) {
                    best = candidate;
                }
            });
            if visited == 0 || f64::from(radius - 1) * spacing > best.0 {
                break;
            }
        }
        best.2
    }
}

/// The offset from the centre of an agent's cell to the agent's middle, in grid coordinates.
fn to_middle(mover: impl Mover) -> Vector {
    [mover.off_centre(), mover.off_centre(), 0.0]
}
