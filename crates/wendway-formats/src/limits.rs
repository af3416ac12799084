//! How much a file may ask for.

use core::fmt::Arguments;

use wendway_grid::SquareGrid;

use crate::error::Result;
use crate::{ReadError, ReadErrorKind};

/// The most that a file may ask for. Each is checked before the memory for it is taken.
///
/// The defaults are far above real levels. Lower them for files that players share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The cells of a grid: 8,192 × 8,192. No grid has more than four times that.
    pub cells: u64,
    /// The faces of a mesh, or the waypoints of a graph: ten million. There may be three times as
    /// many vertices.
    pub polygons: u64,
    /// The file and those that it names, with all that they unpack to: 1 GiB.
    pub bytes: u64,
    /// How many other files it may name, such as tilesets, templates, levels and buffers: 10,000.
    pub files: u32,
    /// How deeply XML or JSON may nest: 64. It can be up to 127.
    pub nesting: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cells: 1 << 26, polygons: 10_000_000, bytes: 1 << 30, files: 10_000, nesting: 64 }
    }
}

impl Limits {
    /// What is deeper could overflow a small stack.
    pub(crate) const MOST_NESTING: u32 = 127;

    wendway_core::setters! {
        with_cells(cells: u64),
        with_polygons(polygons: u64),
        with_bytes(bytes: u64),
        with_files(files: u32),
        with_nesting(nesting: u32),
    }

    pub(crate) fn check_cells(&self, [width, height, depth]: [u64; 3]) -> Result<()> {
        if width.saturating_mul(height).saturating_mul(depth) > self.cells {
            let deep = if depth == 1 { "".into() } else { alloc::format!(" by {depth}") };
            return Err(over(
                format_args!("a grid of {width} by {height}{deep}"),
                self.cells,
                "cells",
            ));
        }
        let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
        Ok(SquareGrid::check_size(side(width), side(height))?)
    }

    pub(crate) fn check_polygons(&self, faces: u64, vertices: u64) -> Result<()> {
        if faces.max(vertices.div_ceil(3)) > self.polygons {
            return Err(over(format_args!("the geometry"), self.polygons, "polygons"));
        }
        Ok(())
    }

    pub(crate) fn check_nesting(&self, depth: usize) -> Result<()> {
        if depth as u64 > self.nesting.into() {
            return Err(over(format_args!("the file"), self.nesting.into(), "levels of nesting"));
        }
        Ok(())
    }
}

pub(crate) fn over(what: Arguments<'_>, limit: u64, units: &str) -> ReadError {
    let cause = format_args!("{what} is over the limit of {limit} {units}");
    ReadError::of_kind(ReadErrorKind::OverLimit, cause)
}
