//! Where a map has been edited since the last update, so that routes elsewhere need no checking.

use super::Footprint;
use crate::vector::{Vector, rounding_error};
use crate::{Map, Point};

const MAX_ZONES: usize = 16;

/// A sphere around an edit. Seen from above, it is a disc.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Zone {
    centre: Vector,
    radius: f64,
}

impl Zone {
    pub const EVERYWHERE: Self = Self { centre: Vector([0.0; 3]), radius: f64::INFINITY };

    pub fn around(map: &Map, positions: impl IntoIterator<Item = Point>) -> Self {
        let zones = positions.into_iter().map(|position| Self {
            centre: Vector::from(position).across(map.rise),
            radius: 3.0 * rounding_error(position),
        });
        zones.reduce(Self::joined).unwrap_or(Self::EVERYWHERE)
    }

    /// The smallest zone that holds both `self` and `other`.
    pub fn joined(self, other: Self) -> Self {
        let way = other.centre - self.centre;
        let gap = way.length();
        if gap + other.radius <= self.radius {
            self
        } else if gap + self.radius <= other.radius {
            other
        } else {
            let radius = (gap + self.radius + other.radius) / 2.0;
            Self { centre: self.centre + way * ((radius - self.radius) / gap), radius }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    zones: [Zone; MAX_ZONES],
    count: usize,
    has_any: bool,
}

impl Changes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_any
    }

    pub fn clear(&mut self) {
        (self.count, self.has_any) = (0, false);
    }

    /// Records an edit. `zone` is `None` for an edit that cannot cut any route.
    pub fn add(&mut self, zone: Option<Zone>) {
        self.has_any = true;
        let Some(zone) = zone else { return };
        if self.count < MAX_ZONES {
            self.zones[self.count] = zone;
            self.count += 1;
        } else if let Some(nearest) = self
            .zones
            .iter_mut()
            .min_by(|a, b| a.joined(zone).radius.total_cmp(&b.joined(zone).radius))
        {
            *nearest = nearest.joined(zone);
        }
    }

    /// Whether an edit may have come within `margin` of a route.
    #[inline]
    pub fn may_touch(&self, route: &Footprint, margin: f64) -> bool {
        self.zones[..self.count]
            .iter()
            .any(|zone| route.may_touch(zone.centre, zone.radius + margin))
    }

    /// If any edit came within `margin` of the leg from `from` to `to`, returns a fraction of the
    /// leg that lies before all such edits.
    #[inline]
    pub fn touch(&self, map: &Map, from: Point, to: Point, margin: f64) -> Option<f64> {
        let (start, leg) = (Vector::from(from).across(map.rise), map.horizontal_offset(from, to));
        let fractions = self.zones[..self.count].iter().filter_map(|zone| {
            let (way, reach) = (zone.centre - start, zone.radius + margin);
            // A sphere around the leg rules out most zones, with no square root or division.
            let middle = way - leg * 0.5;
            if middle.dot(middle) > 2.0 * reach * reach + leg.dot(leg) / 2.0 {
                return None;
            }
            let (fraction, gap) = way.nearest_on(leg);
            (gap <= reach).then(|| (fraction - reach / leg.length()).max(0.0))
        });
        fractions.reduce(f64::min)
    }
}
