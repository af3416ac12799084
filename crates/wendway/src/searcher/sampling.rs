//! Random positions that an agent can reach.
//!
//! Places are picked evenly until one can be reached, which takes a few tries on most maps. Failing that, they are picked among
//! all that a flood reaches. Either way, every place is as likely as any other.

use wendway_core::internal::Fingerprint;

use super::Searcher;
use crate::error::require;
use crate::finder::End;
use crate::flood::Mover;
use crate::ground::Spot;
use crate::{Map, PathOptions, Point, Position, Result};

/// How many places are picked in each way. Among voxels, most are not on the ground.
const MOST_PICKS: u64 = 1024;
/// After this many places that cannot be reached, a flood is likely to be quicker.
const MOST_UNREACHABLE: usize = 16;

impl Searcher {
    /// A random position within `distance` of `from` that can be reached from there.
    pub fn random_position(
        &mut self,
        map: &Map,
        from: impl Position,
        distance: f32,
        seed: u64,
        options: &PathOptions,
    ) -> Result<Option<Point>> {
        require(distance >= 0.0, "the distance must not be negative or NaN")?;
        options.check_without_goal()?;
        let from = End::Position(map.point(from)?);
        let start = map.with_flood(options, self.scratch.choice.memory(map), |flood| {
            flood.prepare(Mover::From(from))
        })?;
        let Some(start) = start else { return Ok(None) };
        let mut picker = Picker { map, options, centre: start.position, distance, seed, picks: 0 };
        if options.cost_limit == f32::INFINITY {
            picker.gather(self, None)?;
            for _ in 0..MOST_UNREACHABLE {
                let Some(spot) = picker.next(self)? else { break };
                if self.reaches(map, [start, spot], options)? {
                    return Ok(Some(spot.position));
                }
            }
        }
        picker.gather(self, Some(from))?;
        Ok(Some(picker.next(self)?.unwrap_or(start).position))
    }

    fn reaches(&mut self, map: &Map, ends: [Spot; 2], options: &PathOptions) -> Result<bool> {
        match self.labels_connect(map, ends, options)? {
            Some(answer) => Ok(answer),
            None => Ok(self.cost_between(map, ends.map(End::Spot), options)?.is_some()),
        }
    }
}

struct Picker<'a> {
    map: &'a Map,
    options: &'a PathOptions,
    centre: Point,
    distance: f32,
    seed: u64,
    picks: u64,
}

impl Picker<'_> {
    /// Chooses what to pick among: all that a flood reaches from a start, if one is given.
    fn gather(&self, searcher: &mut Searcher, flooded_from: Option<End>) -> Result<()> {
        self.map.with_flood(self.options, searcher.scratch.choice.memory(self.map), |flood| {
            flooded_from.map(|from| flood.fill_from(from, self.options.cost_limit)).transpose()?;
            flood.gather(self.centre, self.distance, flooded_from.is_some())
        })
    }

    /// The next place that is picked and is within the distance, unless too many are not.
    fn next(&mut self, searcher: &mut Searcher) -> Result<Option<Spot>> {
        self.map.with_flood(self.options, searcher.scratch.choice.memory(self.map), |flood| {
            for _ in 0..MOST_PICKS {
                self.picks += 1;
                let spot =
                    flood.pick([0, 1, 2].map(|part| share([self.seed, self.picks, part])))?;
                if spot
                    .is_some_and(|spot| spot.position.distance(self.centre) <= self.distance.into())
                {
                    return Ok(spot);
                }
            }
            Ok(None)
        })
    }
}

/// A number from 0 up to 1 that looks random, and is the same for the same key.
fn share(key: [u64; 3]) -> f64 {
    let mut bits = Fingerprint::default();
    bits.toggle(&key);
    (bits.0 >> 11) as f64 / (1_u64 << 53) as f64
}
