//! Where a map has lately been edited, so that routes elsewhere need no checking.

use alloc::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::tiles::{TileSet, Tiling};
use crate::vector::{Vector, rounding_error};
use crate::{Map, PathOptions, Point};

/// Beyond this many edits between two updates, their zones are joined.
const ZONES_PER_UPDATE: usize = 16;
/// A route that was last checked more zones ago than this is checked from end to end.
const REMEMBERED_ZONES: usize = 128;

impl Map {
    /// How far from a route near `position` an edit can matter to an agent with these options. An edit
    /// affects the steps around it, any large agent whose edge passes there, and links whose ends such an agent has moved.
    pub(crate) fn edit_margin(&self, options: &PathOptions, position: Point) -> f64 {
        self.cell_width * f64::from(self.content.size_of_agent(options) + 1)
            + 1.6 * f64::from(options.radius)
            + rounding_error(position)
    }

    /// The units of work that it takes to test a straight line of this length, for an agent of one cell.
    pub(crate) fn sight_cost(&self, length: f64) -> u32 {
        const WITHOUT_CELLS: u32 = 16;
        if self.is_grid() { (length / self.cell_width + 1.0) as u32 } else { WITHOUT_CELLS }
    }
}

/// A sphere around an edit. Seen from above, it is a disc.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

    /// Adds to `set` the tiles that the zone meets.
    pub fn cover(&self, tiling: &Tiling, set: &mut TileSet) {
        tiling.cover([self.centre; 2], self.radius, set);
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

    /// If the zone comes within `margin` of the leg from `start` along `leg`, returns a fraction of the leg
    /// that lies before the zone.
    #[inline]
    pub fn touch(&self, start: Vector, leg: Vector, margin: f64) -> Option<f64> {
        let (way, reach) = (self.centre - start, self.radius + margin);
        // A sphere around the leg rules out most zones, with no square root or division.
        let middle = way - leg * 0.5;
        if middle.dot(middle) > 2.0 * reach * reach + leg.dot(leg) / 2.0 {
            return None;
        }
        let (fraction, gap) = way.nearest_on(leg);
        (gap <= reach).then(|| (fraction - reach / leg.length()).max(0.0))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// The zones in which edits may have cut routes, oldest first. Each has the version of the map that
    /// its latest edit made.
    zones: VecDeque<(Zone, u64)>,
    /// `zones` has every edit that came after this version.
    complete_after: u64,
    /// The version that the last update saw.
    applied: u64,
    /// The tiles of the edits since then.
    tiles: TileSet,
}

/// The edits to a map since the last update.
pub(crate) enum Fresh {
    /// Edits after this version, in these tiles.
    Local(u64, TileSet),
    Everywhere,
}

impl Changes {
    pub fn new(version: u64) -> Self {
        Self {
            zones: VecDeque::new(),
            complete_after: version,
            applied: version,
            tiles: TileSet::EMPTY,
        }
    }

    pub fn is_sound(&self) -> bool {
        let is_sound = |Zone { centre, radius }: Zone| centre.length().is_finite() && radius >= 0.0;
        self.zones.len() <= REMEMBERED_ZONES && self.zones.iter().all(|entry| is_sound(entry.0))
    }

    /// Records the edit that made `version`. `zone` is `None` for an edit that cannot cut any route.
    pub fn add(&mut self, zone: Option<Zone>, version: u64, tiling: &Tiling) {
        self.tiles.has_anywhere = true;
        let Some(zone) = zone else { return };
        if zone.radius == f64::INFINITY {
            self.zones.clear();
            return self.complete_after = version;
        }
        zone.cover(tiling, &mut self.tiles);
        let fresh = self.zones.iter_mut().rev().take_while(|entry| entry.1 > self.applied);
        let (mut count, mut nearest) = (0, None::<(Zone, &mut (Zone, u64))>);
        for entry in fresh {
            let joined = entry.0.joined(zone);
            count += 1;
            if nearest.as_ref().is_none_or(|best| joined.radius < best.0.radius) {
                nearest = Some((joined, entry));
            }
        }
        if let Some((joined, entry)) = nearest.filter(|_| count >= ZONES_PER_UPDATE) {
            return *entry = (joined, version);
        }
        if self.zones.len() == REMEMBERED_ZONES {
            let forgotten = self.zones.pop_front().map_or(0, |entry| entry.1);
            self.complete_after = self.complete_after.max(forgotten);
        }
        self.zones.push_back((zone, version));
    }

    /// Takes the edits up to `version`, which is the map's current one, if there have been any.
    pub fn take_fresh(&mut self, version: u64) -> Option<Fresh> {
        let since =
            Some(core::mem::replace(&mut self.applied, version)).filter(|&it| it != version)?;
        let tiles = core::mem::replace(&mut self.tiles, TileSet::EMPTY);
        Some(if self.reaches_back_to(since) {
            Fresh::Local(since, tiles)
        } else {
            Fresh::Everywhere
        })
    }

    /// Whether the zones of all edits after version `since` are known.
    pub fn reaches_back_to(&self, since: u64) -> bool {
        since >= self.complete_after
    }

    /// Whether an edit after version `since` may have come within `margin` of the straight line between two
    /// positions on `map`.
    pub fn may_touch(&self, since: u64, map: &Map, [from, to]: [Point; 2], margin: f64) -> bool {
        let (start, leg) = (Vector::from(from).across(map.rise), map.horizontal_offset(from, to));
        !self.reaches_back_to(since)
            || self.zones_after(since).any(|zone| zone.touch(start, leg, margin).is_some())
    }

    /// The zones of the edits after version `since`, which must be one that an update saw.
    #[inline]
    pub fn zones_after(&self, since: u64) -> impl Iterator<Item = &Zone> + Clone {
        self.zones.iter().rev().take_while(move |entry| entry.1 > since).map(|entry| &entry.0)
    }
}
