//! Sorting bodies into square bins, so that those near a point can be listed.
//!
//! The table of bins wraps round at its edges, so its size depends on the number of bodies and not on how far
//! apart they are. Bodies that are much larger than most have a table of their own.

use core::ops::Range;

use crate::body::Body;
use crate::vector::Vector;

/// How many radii wide a bin is. That is as far as two bodies of the usual size see each other.
const BIN_RADII: f32 = 7.0;

/// A body's place and size, which is all that a search for neighbours reads of most bodies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disc {
    pub position: Vector,
    pub radius: f32,
}

impl Disc {
    #[inline(always)]
    pub fn of(body: &Body) -> Self {
        Self { position: Vector(body.position), radius: body.radius }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bins {
    /// The two axes along which the crowd is widest.
    axes: [usize; 2],
    /// The lowest coordinate of any body on those axes.
    low: [f32; 2],
    /// A body with a greater radius is in the second table.
    most_usual_radius: f32,
    tables: [Table; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Table {
    /// The number of the table's first bin.
    first: usize,
    /// The columns and rows, each a power of two. An empty table has none.
    size: [u32; 2],
    bins_per_unit: f32,
    largest_radius: f32,
}

impl Bins {
    /// Sorts the bodies' discs by counting, and writes each one's place in the order to `places`.
    /// `ends` needs two entries for each body, and is left with the place where each bin ends.
    pub fn sort(discs: &[Disc], ends: &mut [u32], places: &mut [u32]) -> Self {
        let bins = Self::fitted(discs);
        let ends = &mut ends[..bins.tables[1].first + bins.tables[1].len()];
        ends.fill(0);
        for (disc, bin) in discs.iter().zip(&mut *places) {
            *bin = bins.bin_of(disc) as u32;
            ends[*bin as usize] += 1;
        }
        ends.iter_mut().fold(0, |start, end| start + core::mem::replace(end, start));
        for place in places {
            let end = &mut ends[*place as usize];
            (*place, *end) = (*end, *end + 1);
        }
        bins
    }

    /// Visits runs of places in the order. They hold every body whose centre is within `reach` of `position`,
    /// where `reach` is given the greatest radius that the body may have.
    #[inline(always)]
    pub fn visit(
        &self,
        ends: &[u32],
        position: Vector,
        reach: impl Fn(f32) -> f32,
        mut visit: impl FnMut(Range<usize>),
    ) {
        for table in self.tables.iter().filter(|table| table.len() > 0) {
            let reach = reach(table.largest_radius);
            let [left, top] = self.coordinates(table, position, -reach);
            let [right, bottom] = self.coordinates(table, position, reach);
            let [columns, rows] = table.size;
            let (width, left) = ((right - left).min(columns - 1) + 1, left & (columns - 1));
            let before_wrap = width.min(columns - left);
            for row in 0..(bottom - top).min(rows - 1) + 1 {
                let first = table.first + (((top + row) & (rows - 1)) * columns) as usize;
                for (column, count) in [(left, before_wrap), (0, width - before_wrap)] {
                    let bin = first + column as usize;
                    if count > 0 {
                        let start = if bin > 0 { ends[bin - 1] } else { 0 };
                        visit(start as usize..ends[bin + count as usize - 1] as usize);
                    }
                }
            }
        }
    }

    fn fitted(discs: &[Disc]) -> Self {
        let (mut low, mut high, mut radii) = ([f32::MAX; 3], [f32::MIN; 3], 0.0);
        for disc in discs {
            for (axis, at) in disc.position.0.into_iter().enumerate() {
                (low[axis], high[axis]) = (low[axis].min(at), high[axis].max(at));
            }
            radii += f64::from(disc.radius);
        }
        let width = |axis: usize| high[axis] - low[axis];
        let thinnest =
            (1..3).fold(0, |best, axis| if width(axis) < width(best) { axis } else { best });
        let axes = [(thinnest + 1) % 3, (thinnest + 2) % 3];
        let most_usual_radius = (2.0 * radii / discs.len().max(1) as f64) as f32;
        let mut classes = [(0, 0.0_f32); 2];
        for disc in discs {
            let (count, largest) = &mut classes[usize::from(disc.radius > most_usual_radius)];
            (*count, *largest) = (*count + 1, largest.max(disc.radius));
        }
        let usual = Table::new(0, classes[0], axes.map(width));
        let tables = [usual, Table::new(usual.len(), classes[1], axes.map(width))];
        Self { axes, low: axes.map(|axis| low[axis]), most_usual_radius, tables }
    }

    #[inline(always)]
    fn bin_of(&self, disc: &Disc) -> usize {
        let table = &self.tables[usize::from(disc.radius > self.most_usual_radius)];
        let ([column, row], [columns, rows]) =
            (self.coordinates(table, disc.position, 0.0), table.size);
        table.first + ((row & (rows - 1)) * columns + (column & (columns - 1))) as usize
    }

    /// The column and the row, before wrapping, of the point that is `shift` beyond `position` on both axes.
    #[inline(always)]
    fn coordinates(&self, table: &Table, position: Vector, shift: f32) -> [u32; 2] {
        let along =
            |at: usize| (position.0[self.axes[at]] - self.low[at] + shift) * table.bins_per_unit;
        [along(0) as u32, along(1) as u32]
    }
}

impl Table {
    /// A table with at most two bins for each of `count` bodies, in the shape of their `extent`.
    fn new(first: usize, (count, largest_radius): (usize, f32), extent: [f32; 2]) -> Self {
        if count == 0 {
            return Self { first, ..Self::default() };
        }
        let mut size = [1, 1];
        for _ in 0..(2 * count).ilog2() {
            size[usize::from(extent[0] * (size[1] as f32) < extent[1] * size[0] as f32)] *= 2;
        }
        Self { first, size, bins_per_unit: 1.0 / (BIN_RADII * largest_radius), largest_radius }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }
}
