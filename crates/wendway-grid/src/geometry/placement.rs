//! Where a grid lies in the world.

use wendway_core::{Point, Space};

use crate::GridError;
use crate::error::require;
use crate::vector::{Vector, cross, dot, each_axis, length, zip};

/// Where a grid lies in the world. The default has cells of size 1, from the world's origin, with Y up.
///
/// ```
/// use wendway_grid::{Placement, Space};
///
/// let ground = Placement::new([-50.0, 0.0, -50.0], 0.5);
/// let screen = Placement::flat([0.0, 0.0], 16.0);
/// let isometric = Placement::from_steps([0.0, 0.0], &[[32.0, 16.0].into(), [-32.0, 16.0].into()])
///     .with_space(Space::Flat);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    origin: Point,
    steps: Steps,
    space: Space,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Steps {
    CellSize(f32),
    /// The first three of the vectors given, and how many there were.
    Vectors([Point; 3], u8),
}

impl Default for Placement {
    fn default() -> Self {
        Self::new(Point::default(), 1.0)
    }
}

impl Placement {
    /// A grid along the world's axes, with the low corner of its first cell at `origin`, and the
    /// centres of neighbouring cells `cell_size` apart.
    ///
    /// A flat grid lies on the ground, which is x and z; for a 2D game see [`flat`](Self::flat).
    /// A voxel grid's x, y and z are the world's.
    pub fn new(origin: impl Into<Point>, cell_size: f32) -> Self {
        Self { origin: origin.into(), steps: Steps::CellSize(cell_size), space: Space::YUp }
    }

    /// Like [`new`](Self::new), for a 2D game, whose positions are x and y.
    pub fn flat(origin: impl Into<Point>, cell_size: f32) -> Self {
        Self::new(origin, cell_size).with_space(Space::Flat)
    }

    /// A grid that is turned, flipped or skewed: `steps` lead from a cell to the next along its x,
    /// its y and, for voxels only, its z. For hexes they lead to the next column and the next row,
    /// apart from the stagger.
    pub fn from_steps(origin: impl Into<Point>, steps: &[Point]) -> Self {
        let vectors = [0, 1, 2].map(|axis| steps.get(axis).copied().unwrap_or_default());
        Self { steps: Steps::Vectors(vectors, steps.len().min(4) as u8), ..Self::new(origin, 1.0) }
    }

    /// This placement in a world with another way up.
    #[must_use]
    pub const fn with_space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    /// The low corner of the first cell.
    pub const fn origin(&self) -> Point {
        self.origin
    }

    /// The cell size, if this placement was made from one.
    pub const fn cell_size(&self) -> Option<f32> {
        if let Steps::CellSize(size) = self.steps { Some(size) } else { None }
    }

    /// The step vectors, if this placement was made by [`from_steps`](Self::from_steps). Otherwise the
    /// slice is empty.
    pub fn steps(&self) -> &[Point] {
        if let Steps::Vectors(vectors, count) = &self.steps {
            &vectors[..usize::from(*count).min(3)]
        } else {
            &[]
        }
    }

    /// Which way is up.
    pub const fn space(&self) -> Space {
        self.space
    }
}

/// A placement that has been checked against a grid, and converts between grid and world coordinates.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub placement: Placement,
    /// The world vector of one unit along each of the grid's axes. A flat grid's third axis is one
    /// world unit upwards.
    axes: [Vector; 3],
    /// The rows of the matrix that turns a world vector into grid coordinates.
    inverse: [Vector; 3],
}

/// The furthest, in cells, that a position may fall short of a border and still count as on the border.
const BORDER_TOLERANCE: f64 = 0.01;

impl Frame {
    /// Checks `placement` for a grid of `size` cells, whose shape has this `spacing`.
    pub fn new(
        placement: Placement,
        is_flat: bool,
        spacing: Vector,
        size: [usize; 3],
    ) -> Result<Self, GridError> {
        let (x, y, z) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]);
        let unit_axes =
            if is_flat && placement.space == Space::YUp { [x, z, y] } else { [x, y, z] };
        let mut axes = match placement.steps {
            Steps::CellSize(cell_size) => {
                require(
                    cell_size > 0.0 && cell_size.is_finite(),
                    "the cell size must be finite and above zero",
                )?;
                zip(unit_axes, spacing, |axis, spacing| {
                    axis.map(|part| part * spacing * f64::from(cell_size))
                })
            }
            Steps::Vectors(vectors, count) => {
                require(
                    count == if is_flat { 2 } else { 3 },
                    "a flat grid takes two step vectors, and a voxel grid three",
                )?;
                vectors.map(vector)
            }
        };
        if is_flat {
            axes[2] = unit_axes[2];
        }
        let [x, y, z] = axes;
        let volume = dot(x, cross(y, z));
        let inverse =
            [cross(y, z), cross(z, x), cross(x, y)].map(|row| row.map(|part| part / volume));
        let frame = Self { placement, axes, inverse };
        let orthogonality = volume.abs() / axes.map(length).iter().product::<f64>();
        require(
            orthogonality > 1e-3,
            "the step vectors must be finite, not zero, and not in line with each other or with the way up",
        )?;

        // The furthest that any position of the grid lies along each of the world's axes.
        let mut extent = vector(placement.origin).map(f64::abs);
        for (axis, side) in axes.iter().zip(size) {
            extent = zip(extent, *axis, |extent, step| extent + step.abs() * (side as f64 + 1.0));
        }
        require(
            extent.iter().all(|&extent| extent < f32::MAX.into()),
            "the origin and the far corner of the grid must be finite",
        )?;
        let rounding =
            extent.map(|extent| (extent * f64::from(f32::EPSILON)).max(f32::MIN_POSITIVE.into()));
        let error_in_cells = frame.inverse.map(|row| dot(row.map(f64::abs), rounding));
        let is_precise =
            error_in_cells.iter().take(if is_flat { 2 } else { 3 }).all(|&cells| cells < 0.25);
        require(
            is_precise,
            "the cells are too small to be told apart this far from the world's origin",
        )?;
        Ok(frame)
    }

    /// The world position of a point in grid coordinates.
    #[inline]
    pub fn to_world(&self, point: Vector) -> Point {
        zip(vector(self.placement.origin), self.displacement(point), |origin, offset| {
            (origin + offset) as f32
        })
        .into()
    }

    /// The grid coordinates of a world position.
    #[inline]
    pub fn to_grid(&self, position: Point) -> Vector {
        let offset = zip(vector(position), vector(self.placement.origin), |at, origin| at - origin);
        each_axis(|axis| dot(self.inverse[axis], offset))
    }

    /// Like [`to_grid`](Self::to_grid), but a position that falls short of a cell border only through
    /// `f32` rounding is moved over the border.
    #[inline]
    pub fn to_grid_past_borders(&self, position: Point) -> Vector {
        let rounding = zip(vector(position), vector(self.placement.origin), |at, origin| {
            (at.abs() + origin.abs()) * f64::from(f32::EPSILON)
        });
        zip(self.to_grid(position), self.inverse, |at, row| {
            at + dot(each_axis(|axis| row[axis].abs()), rounding).min(BORDER_TOLERANCE)
        })
    }

    /// The world vector of a move that is given in grid coordinates.
    #[inline]
    pub fn displacement(&self, by: Vector) -> Vector {
        let part =
            |part: usize| dot(by, [self.axes[0][part], self.axes[1][part], self.axes[2][part]]);
        [part(0), part(1), part(2)]
    }

    /// Undoes [`displacement`](Self::displacement).
    #[inline]
    pub fn to_grid_move(&self, by: Vector) -> Vector {
        each_axis(|axis| dot(self.inverse[axis], by))
    }

    /// How fast the product of `normal` with a point's grid coordinates grows along each of the world's axes.
    #[inline]
    pub fn gradient(&self, normal: Vector) -> Vector {
        each_axis(|axis| dot(normal, each_axis(|row| self.inverse[row][axis])))
    }

    /// For each of the grid's axes, the least world distance between two points that are one unit apart
    /// on the axis.
    #[inline]
    pub fn least_spacing(&self) -> Vector {
        each_axis(|axis| 1.0 / length(self.inverse[axis]))
    }
}

#[inline(always)]
fn vector(Point { x, y, z }: Point) -> Vector {
    [x.into(), y.into(), z.into()]
}
