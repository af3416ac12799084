//! Ground heights on flat grids, and the limits on climbing.

use wendway_core::internal::Fingerprint;
use wendway_core::{Cell, Point, math};

use crate::error::require;
use crate::map::layer::Layer;
use crate::map::mover::Mover;
use crate::memory::filled;
use crate::vector::{length, zip};
use crate::{Area, Grid, GridCell, GridError, Shape};

/// The limits on a step between cells of different heights, up or down. A step must keep to both
/// limits. By default there is no limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Climb {
    /// The most that the two heights may differ.
    pub max_step: f32,
    /// The steepest that the line between the two cells' positions may be, in degrees.
    pub max_slope: f32,
}

impl Default for Climb {
    fn default() -> Self {
        Self { max_step: f32::INFINITY, max_slope: 90.0 }
    }
}

impl Climb {
    /// These limits with another [`max_step`](Self::max_step).
    #[must_use]
    pub const fn with_max_step(self, max_step: f32) -> Self {
        Self { max_step, ..self }
    }

    /// These limits with another [`max_slope`](Self::max_slope).
    #[must_use]
    pub const fn with_max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }
}

/// Limits are multiplied by this, so that a rise that exceeds one only through rounding is allowed. For
/// example, 0.9 - 0.6 is within a limit of 0.3.
const LIMIT_TOLERANCE: f64 = 1.0 + 1e-4;

/// Whether two heights differ by at most `most`, allowing for the heights' own `f32` rounding.
#[inline]
fn is_within(from: f32, to: f32, most: f32) -> bool {
    (to - from).abs() <= most + rounding(from, to)
}

/// A bound on the `f32` rounding error in the difference of two heights.
#[inline]
pub(crate) fn rounding(a: f32, b: f32) -> f32 {
    (a.abs() + b.abs()) * f32::EPSILON
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Heights {
    /// Each cell's height, as the bits of an `f32`.
    ground: Layer<u32>,
    climb: Climb,
    /// For each direction: the horizontal length of a step in the world, and the most that the step may
    /// rise.
    slopes: [(f32, f32); 8],
}

impl Heights {
    #[inline]
    pub fn is_used(&self) -> bool {
        self.ground.is_used()
    }

    pub fn climb(&self) -> Climb {
        self.climb
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> f32 {
        f32::from_bits(self.ground.get(index))
    }

    /// Whether the climbing limits allow a step between the cells with two indices. The cells are
    /// neighbours in `direction` or in the opposite direction.
    #[inline]
    pub fn allows(&self, direction: usize, from: usize, to: usize) -> bool {
        is_within(self.get(from), self.get(to), self.slopes[direction].1)
    }

    pub fn fingerprint(&self) -> u64 {
        let mut all = Fingerprint(self.ground.fingerprint());
        if self.is_used() {
            all.toggle(
                &self
                    .slopes
                    .map(|(run, most)| u64::from(run.to_bits()) << 32 | u64::from(most.to_bits())),
            );
        }
        all.0
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { ground: self.ground.try_clone()?, ..*self })
    }

    pub fn memory_bytes(&self) -> usize {
        self.ground.memory_bytes()
    }
}

impl<S: Shape> Grid<S> {
    /// The ground height of the middle cell of the square that `mover` covers at `cell`.
    #[inline]
    pub(crate) fn ground(&self, mover: impl Mover, cell: S::Cell) -> f32 {
        let middle = cell.shifted([(mover.size() - 1) / 2, (mover.size() - 1) / 2, 0]);
        if self.lattice.contains(middle) {
            self.heights.get(self.lattice.index(middle))
        } else {
            0.0
        }
    }

    /// The length along the slope of a step in `direction`, whose length on flat ground is `level`.
    #[inline]
    pub(crate) fn along_slope(
        &self,
        mover: impl Mover,
        [from, to]: [S::Cell; 2],
        direction: usize,
        level: u32,
    ) -> u32 {
        if !self.heights.is_used() {
            return level;
        }
        let gradient = self.rise(mover, from, to) / f64::from(self.heights.slopes[direction].0);
        (f64::from(level) * math::sqrt(1.0 + gradient * gradient) + 0.5) as u32
    }

    /// Whether the straight line between two cells is within the slope limit.
    pub(crate) fn is_within_max_slope(
        &self,
        mover: impl Mover,
        from: S::Cell,
        to: S::Cell,
    ) -> bool {
        !self.heights.is_used()
            || is_within(
                self.ground(mover, from),
                self.ground(mover, to),
                (self.run(from, to) * self.max_gradient() * LIMIT_TOLERANCE) as f32,
            )
    }

    /// The steepest gradient allowed, as rise over run.
    fn max_gradient(&self) -> f64 {
        let degrees = self.heights.climb.max_slope;
        if degrees < 90.0 { libm::tan(f64::from(degrees).to_radians()) } else { f64::INFINITY }
    }

    /// The length along the slope of the straight line between two cells, over the line's horizontal
    /// length.
    pub(crate) fn slope_factor(&self, mover: impl Mover, from: S::Cell, to: S::Cell) -> f64 {
        if self.heights.is_used() {
            libm::hypot(1.0, self.rise(mover, from, to) / self.run(from, to))
        } else {
            1.0
        }
    }

    /// How much higher the ground is at `to` than at `from`.
    #[inline]
    pub(crate) fn rise(&self, mover: impl Mover, from: S::Cell, to: S::Cell) -> f64 {
        f64::from(self.ground(mover, to)) - f64::from(self.ground(mover, from))
    }

    /// The horizontal distance in the world between two cells.
    pub(crate) fn run(&self, from: S::Cell, to: S::Cell) -> f64 {
        length(self.frame.displacement(zip(
            self.shape.centre(to),
            self.shape.centre(from),
            |to, from| to - from,
        )))
    }

    /// Recomputes each direction's run and greatest rise, from the placement and the climbing limits.
    pub(crate) fn measure_slopes(&mut self) {
        let (cell, max_step, gradient) =
            (S::Cell::default(), self.heights.climb.max_step, self.max_gradient());
        for (direction, &offset) in self.shape.neighbours(cell).iter().enumerate().take(8) {
            let run = self.run(cell, cell.shifted(offset));
            self.heights.slopes[direction] =
                (run as f32, ((run * gradient).min(max_step.into()) * LIMIT_TOLERANCE) as f32);
        }
    }
}

/// Square and hex grids can lie over hills. A step then costs its length along the slope.
impl<S: Shape<Cell = Cell>> Grid<S> {
    /// How far a cell's ground is above the grid's origin, if the cell is on the grid.
    pub fn ground_height(&self, cell: impl Into<Cell>) -> Option<f32> {
        self.lattice.checked_index(cell.into()).ok().map(|index| self.heights.get(index))
    }

    /// Raises or lowers one cell's ground.
    pub fn set_ground_height(
        &mut self,
        cell: impl Into<Cell>,
        height: f32,
    ) -> Result<(), GridError> {
        self.set_ground_heights(Area::of(cell.into()), &[height])
    }

    /// Copies out the height of each cell of `area`, in the order of [`Area::cells`].
    pub fn copy_ground_heights(&self, area: Area, heights: &mut [f32]) -> Result<(), GridError> {
        self.copy_out(area, heights, |cell| self.heights.get(self.lattice.index(cell)))
    }

    /// Sets the height of each cell of `area`, in the order of [`Area::cells`]. An error leaves the
    /// grid unchanged.
    pub fn set_ground_heights(&mut self, area: Area, heights: &[f32]) -> Result<(), GridError> {
        self.check_area(area, heights.len())?;
        require(
            heights.iter().all(|height| height.abs() <= 1e30),
            "a height must be a number from -1e30 to 1e30",
        )?;
        let changes = area.cells().zip(heights.iter().copied());
        if changes.clone().any(|(_, height)| height != 0.0) || self.heights.is_used() {
            self.heights.ground.prepare(self.lattice.len())?;
        }
        self.measure_slopes();
        // Adding zero turns -0.0, whose bits are not zero, into 0.0.
        let set = |grid: &mut Self, cell, height: f32| {
            _ = grid.heights.ground.set(grid.lattice.index(cell), (height + 0.0).to_bits())
        };
        self.edit_cells(
            changes,
            |grid, cell, height| grid.ground_height(cell) != Some(height),
            set,
        );
        Ok(())
    }

    /// The limits on climbing.
    pub fn climb(&self) -> Climb {
        self.heights.climb
    }

    /// Changes the limits on climbing. The call reads the whole grid.
    pub fn set_climb(&mut self, climb: Climb) -> Result<(), GridError> {
        require(climb.max_step >= 0.0, "the highest step must not be negative or NaN")?;
        require(
            (0.0..=90.0).contains(&climb.max_slope),
            "the steepest slope must be from 0 to 90 degrees",
        )?;
        self.edit(self.area(), |grid| {
            grid.heights.climb = climb;
            grid.measure_slopes();
        });
        Ok(())
    }

    /// Like [`scan`](Self::scan), over hills. First `ground` is asked for the point of the ground
    /// that is above or below each cell, as a ray cast downwards would find it. A cell with no ground
    /// is a wall; for the others, `touches` is asked at that point.
    pub fn scan_ground(
        &mut self,
        area: Area,
        radius: f32,
        mut ground: impl FnMut(Point) -> Option<Point>,
        mut touches: impl FnMut(Point, f32) -> bool,
    ) -> Result<(), GridError> {
        self.check_scan(area, radius)?;
        let (mut open, mut heights) =
            (filled(false, area.cell_count())?, filled(0.0, area.cell_count())?);
        for ((cell, open), height) in area.cells().zip(&mut open).zip(&mut heights) {
            let [x, y, _] = self.shape.centre(cell);
            let level = self.frame.to_world([x, y, 0.0]);
            if let Some(hit) = ground(level) {
                *height = (self.frame.to_grid(hit)[2] - self.frame.to_grid(level)[2]) as f32;
                require(height.is_finite(), "the ground must be at a finite position")?;
                *open = !touches(self.frame.to_world([x, y, f64::from(*height)]), radius);
            }
        }
        self.set_ground_heights(area, &heights)?;
        self.set_open_cells(area, &open)
    }
}
