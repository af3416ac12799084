//! Keeping doors shut while their ground comes and goes.

use alloc::vec::Vec;

use wendway_core::Point;

use crate::mesh::ShutDoor;
use crate::{NavMesh, Options, Polygon};

impl NavMesh {
    /// Shuts the doors that were shut in `old`, which this mesh was made from, and remembers where they are.
    pub(super) fn keep_doors_shut(&mut self, old: &Self) {
        let mut known = old.tiling.shut_doors.clone();
        let shut: Vec<_> = old.doors(false).map(|(_, door)| door).collect();
        if shut.is_empty() && known.is_empty() {
            return;
        }
        // The game has opened the whole of a door if any part of it is open.
        let margin = self.link_drift();
        let mut opened: Vec<_> = old.doors(true).map(|(_, door)| door).collect();
        while let Some(open) = opened.pop() {
            opened.extend(known.extract_if(.., |door| door.meets(&open, margin)));
        }
        let was_shut = |door: &ShutDoor| {
            known.iter().any(|it| it.meets(door, margin))
                || old.polygon_of(door).is_some_and(|polygon| !old.is_open(polygon))
        };
        let reopened: Vec<_> = self.doors(true).filter(|(_, door)| was_shut(door)).collect();
        reopened.into_iter().for_each(|(Polygon(polygon), _)| self.switch(polygon, false));
        self.shut_whole_doors();
        for door in shut {
            known.extend((!known.iter().any(|it| it.holds(&door, margin))).then_some(door));
        }
        self.tiling.shut_doors = known;
    }

    /// The open or the shut polygons whose kind is not 0, each with the box round it.
    fn doors(&self, are_open: bool) -> impl Iterator<Item = (Polygon, ShutDoor)> {
        self.polygons().filter(move |&it| self.is_open(it) == are_open).filter_map(|polygon| {
            let kind = self.kind(polygon).filter(|&kind| kind != 0)?;
            let corner = |pick: fn(f32, f32) -> f32| {
                let outline = self.outline(polygon).map(|(corner, _)| corner);
                outline.reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)))
            };
            Some((polygon, ShutDoor { corners: [corner(f32::min)?, corner(f32::max)?], kind }))
        })
    }

    /// The polygon at the middle of a door's box, if it is of the door's kind.
    fn polygon_of(&self, door: &ShutDoor) -> Option<Polygon> {
        let place = self.unrestricted().locate(door.middle(), &Options::default()).ok()??;
        Some(Polygon(place.polygon)).filter(|&polygon| self.kind(polygon) == Some(door.kind))
    }
}

impl ShutDoor {
    fn middle(&self) -> Point {
        let [low, high] = self.corners;
        Point::new(low.x.midpoint(high.x), low.y.midpoint(high.y), low.z.midpoint(high.z))
    }

    /// Whether the two are of one kind, and their boxes are within `margin` of each other.
    fn meets(&self, other: &Self, margin: f32) -> bool {
        let [low, high] = other.corners;
        self.holds(&Self { corners: [high, low], ..*other }, margin)
    }

    /// Whether the two are of one kind, and the other's box is at most `margin` outside this one's.
    fn holds(&self, other: &Self, margin: f32) -> bool {
        let [[low, high], [start, end]] = [self, other].map(|it| it.corners.map(<[f32; 3]>::from));
        self.kind == other.kind
            && (0..3).all(|at| low[at] <= start[at] + margin && end[at] <= high[at] + margin)
    }
}
