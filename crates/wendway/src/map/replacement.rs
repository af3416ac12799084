//! Carrying what was found on one map over to another that has replaced it.

use crate::content::Cells;
use crate::ground::{Ground, Stop};
use crate::{Map, PathOptions};

impl Map {
    /// Whether a path on `other` has a meaning on this map: the two are of one kind, and grids have their
    /// cells in the same places.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let placement = |map: &Self| map.content.cells().map(Cells::placement);
        (self.kind, self.space(), self.dimensions(), placement(self))
            == (other.kind, other.space(), other.dimensions(), placement(other))
    }

    /// Finds again, by position, stops from a [like](Self::is_like) map, and returns whether that could be
    /// done. A bend that is no longer on this map goes to the nearest place that is, so the legs must be
    /// checked afterwards. The first and the last stop may not move.
    pub(crate) fn carry_stops(&self, options: &PathOptions, stops: &mut [Stop]) -> bool {
        let (last, height) = (stops.len().saturating_sub(1), options.snap_height);
        let carry = |ground: &dyn Ground, number, stop: &mut Stop| {
            let is_bend = number != 0 && number != last;
            let nearest = || ground.nearest(stop.spot.position, f32::INFINITY, height);
            let spot = ground.carry(stop.spot, height).or_else(|| is_bend.then(nearest)?);
            spot.map(|spot| stop.spot = spot).is_some()
        };
        // Like grids number their cells alike.
        self.is_grid()
            || self.with_ground(options, |ground| {
                stops.iter_mut().enumerate().all(|(number, stop)| carry(ground, number, stop))
            })
    }
}
