//! A flow field on a mesh or on waypoints: a flood into the goals, which starts again after any edit.

use alloc::vec::Vec;

use wendway_core::internal::Meter;

use crate::content::Memory;
use crate::finder::End;
use crate::flood::{Flood, Mover, Plan, Way};
use crate::{ErrorKind, Map, PathOptions, Result};

#[derive(Debug, Default)]
pub(super) struct Flooded {
    memory: Memory,
    /// The [numbering](Flood::numbering) of the map that the flood is of, if one has been started.
    numbering: Option<(usize, u64)>,
}

/// A clone starts afresh, and is given the same answers.
impl Clone for Flooded {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Flooded {
    pub fn restart(&mut self) {
        self.numbering = None;
    }

    /// Gives `work` the flood, as far as it has got on the map as that is now.
    pub fn with<T>(
        &mut self,
        map: &Map,
        (goals, options): (&[(End, f32)], &PathOptions),
        work: impl FnOnce(&mut dyn Flood) -> Result<T>,
    ) -> Result<T> {
        map.with_flood(options, &mut self.memory, |flood| {
            flood.prepare(Mover::Anywhere)?;
            let numbering = flood.numbering()?;
            if self.numbering.take() != Some(numbering) {
                let mut sources = Vec::new();
                for &(goal, cost) in goals {
                    sources.extend(flood.locate(goal)?.map(|spot| (spot, cost.into())));
                }
                flood
                    .start(Plan { way: Way::In, ..Plan::outwards(&sources, options.cost_limit) })?;
            }
            // A flood that has run out of memory has lost some of its work.
            let outcome = work(flood);
            let is_sound =
                !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory);
            self.numbering = is_sound.then_some(numbering);
            outcome
        })
    }

    /// Floods within `budget`, and returns the units used.
    pub fn mend(&mut self, map: &Map, query: (&[(End, f32)], &PathOptions), budget: u32) -> u32 {
        let mut meter = Meter::default();
        meter.grant(budget);
        // A read meets any error again.
        _ = self.with(map, query, |flood| flood.run(&mut meter));
        meter.units().min(budget.into()) as u32
    }
}
