//! The CSV file of every agent's position at every tick.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use wendway::Point;

use crate::files::Draft;

pub struct Trace<'a> {
    path: &'a Path,
    draft: Draft,
}

impl<'a> Trace<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        let mut draft = naming(path, Draft::create(path))?;
        naming(path, writeln!(draft.writer, "tick,agent,x,y,z"))?;
        Ok(Self { path, draft })
    }

    /// Each number has the fewest digits that read back as the same `f32`.
    pub fn record(&mut self, tick: u32, positions: impl Iterator<Item = Point>) -> Result<()> {
        let written = positions.enumerate().try_for_each(|(agent, Point { x, y, z })| {
            writeln!(self.draft.writer, "{tick},{agent},{x},{y},{z}")
        });
        naming(self.path, written)
    }

    pub fn finish(self) -> Result<()> {
        naming(self.path, self.draft.finish())
    }
}

fn naming<T>(path: &Path, outcome: io::Result<T>) -> Result<T> {
    outcome.with_context(|| format!("{}: cannot write the trace", path.display()))
}
