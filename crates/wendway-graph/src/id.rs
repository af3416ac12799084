//! The number that names a waypoint.

use core::fmt;

/// A node of a [`WaypointGraph`](crate::WaypointGraph). Waypoints are numbered from 0, in the order
/// in which they were added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Waypoint(pub u32);

impl fmt::Display for Waypoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "waypoint {}", self.0)
    }
}
