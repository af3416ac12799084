//! The tables of a mesh's index, which give a shortest path with no search.
//!
//! A *junction* is a point where a shortest path can turn: a corner, or an end of a link. A path round a corner comes
//! from within one wedge of directions beside a wall, and leaves within the wedge beside the other wall. Each wedge is
//! a *port*. A *window* is a range of directions in which a port sees into a polygon.
//!
//! Each port has a *label*, which lists the lengths of the paths through that port to a few junctions, its *hubs*. A
//! query reads the windows of its ends' polygons to find the junctions in sight, and then looks for the hub that is
//! nearest to both ends by way of those junctions.

mod hub_table;

use alloc::vec::Vec;

use wendway_graph::internal::bytes_of;

pub(crate) use self::hub_table::HubTable;
use crate::geometry::angle::{Angle, HALF_TURN, angle_of};
use crate::geometry::plan::{NONE, Plan};

/// A hub's rank takes this many bits of an entry's key, and the entry's rounded lean takes the rest.
pub(crate) const RANK_BITS: u32 = 21;
const RANK_MASK: u32 = (1 << RANK_BITS) - 1;
/// How many bits of a lean are dropped from a key.
const LEAN_SHIFT: u32 = RANK_BITS + 15 - u32::BITS;
/// More than rounding can add to a comparison of four angles.
const SLACK: Angle = 4;

/// A junction has the ports numbered twice its own number, and one more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Junction {
    pub at: Plan,
    /// A polygon that it touches.
    pub polygon: u32,
    /// The angles of a corner's walls. A junction with none is *free*: a path may turn any way there, and always
    /// arrives by the first port and leaves by the second.
    pub walls: Option<[Angle; 2]>,
}

impl Junction {
    /// How far a direction within one of this junction's ports leans away from that port's wall.
    #[inline(always)]
    pub fn lean(&self, port: u32, angle: Angle) -> Angle {
        self.walls.map_or(0, |[first, last]| {
            let lean =
                if port & 1 == 0 { angle.wrapping_sub(first) } else { last.wrapping_sub(angle) };
            lean.cast_signed().max(0).cast_unsigned()
        })
    }

    /// The most that a taut path can lean at one port, if it has this `lean` at the other.
    #[inline(always)]
    pub fn most_lean(&self, lean: Angle) -> Angle {
        let width = |[first, last]: [Angle; 2]| last.wrapping_sub(first).wrapping_sub(HALF_TURN);
        self.walls.map_or(0, |walls| {
            width(walls).saturating_add(SLACK).saturating_sub(lean).min(HALF_TURN - 1)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    port: u32,
    first: Angle,
    width: Angle,
}

impl Window {
    /// The window between two ways that are less than half a turn apart, widened to allow for rounding.
    pub fn new(port: u32, right: Plan, left: Plan) -> Self {
        let first = angle_of(right).wrapping_sub(1);
        Self { port, first, width: angle_of(left).wrapping_add(1).wrapping_sub(first) }
    }
}

/// One hub in a label. A label is sorted by key, so the entries that keep a path taut come first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub key: u32,
    /// The length on the lattice.
    pub cost: f32,
}

impl Entry {
    /// The key for a hub of this rank, whose path leaves the label's port with this lean.
    #[inline(always)]
    pub fn key(lean: Angle, rank: u32) -> u32 {
        u32::from(lean) >> LEAN_SHIFT << RANK_BITS | rank
    }

    #[inline(always)]
    pub fn rank(self) -> usize {
        (self.key & RANK_MASK) as usize
    }
}

/// One junction in the tree of the paths to a hub.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    /// Twice the junction's number, and one more if a link joins it to the next.
    junction: u32,
    /// The next hop towards the hub, or [`NONE`] at the hub.
    next: u32,
}

impl Hop {
    pub fn new(junction: u32, has_link: bool, next: u32) -> Self {
        Self { junction: 2 * junction + u32::from(has_link), next }
    }
}

/// Numbered lists, end to end.
#[derive(Debug)]
pub(crate) struct Lists<T> {
    /// Where each list starts, and finally the number of items.
    pub starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Lists<T> {
    #[inline(always)]
    fn of(&self, number: u32) -> &[T] {
        &self.items
            [self.starts[number as usize] as usize..self.starts[number as usize + 1] as usize]
    }

    fn memory_bytes(&self) -> usize {
        bytes_of(&self.starts) + bytes_of(&self.items)
    }
}

/// Every port's label for one direction.
#[derive(Debug)]
pub(crate) struct Side {
    pub labels: Lists<Entry>,
    /// For each entry, the hop at which its path to the hub begins.
    pub first_hops: Vec<u32>,
}

/// A junction that one end of a query can see.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// The port by which a path from the end would go on.
    pub port: u32,
    /// The polygon whose window holds the end.
    pub polygon: u32,
    /// Whether the end is so near to the window's side that it may be outside.
    pub is_doubtful: bool,
    distance: f32,
    /// The highest key among the port's entries that keep the path taut.
    last_key: u32,
}

/// The best path by way of a hub.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub cost: f32,
    /// For the start and for the goal, the number of the sight that the path takes.
    pub sights: [usize; 2],
    hops: [u32; 2],
}

#[derive(Debug)]
pub(crate) struct Labels {
    /// The first junctions are the start and the end of each directed link.
    pub junctions: Vec<Junction>,
    /// By polygon.
    pub windows: Lists<Window>,
    /// The most windows of any polygon.
    pub most_windows: usize,
    /// The paths to hubs, and then those from hubs if the mesh has links.
    pub sides: Vec<Side>,
    pub hops: Vec<Hop>,
    /// The junctions, by rank.
    pub order: Vec<u32>,
}

impl Labels {
    /// Adds the sights from a point of a polygon, and returns how many windows were read.
    #[inline]
    pub fn add_sights(&self, polygon: u32, at: Plan, sights: &mut Vec<Sight>) -> usize {
        const PIECE: usize = 64;
        let (windows, mut holding) = (self.windows.of(polygon), [(0, 0); PIECE]);
        for piece in windows.chunks(PIECE) {
            // Whether a window holds the point cannot be predicted, so those that do are listed with no branch.
            let mut count = 0;
            for (window, number) in piece.iter().zip(0_u16..) {
                let angle = angle_of(at - self.junctions[window.port as usize / 2].at);
                holding[count % PIECE] = (number, angle);
                count += usize::from(angle.wrapping_sub(window.first) <= window.width);
            }
            sights.extend(holding[..count].iter().map(|&(number, angle)| {
                let Window { port, first, width } = piece[usize::from(number)];
                let (junction, offset) =
                    (&self.junctions[port as usize / 2], angle.wrapping_sub(first));
                Sight {
                    port: port ^ 1,
                    polygon,
                    is_doubtful: (offset < 3) | (width - offset < 3),
                    distance: (at - junction.at).length() as f32,
                    last_key: Entry::key(junction.most_lean(junction.lean(port, angle)), RANK_MASK),
                }
            }));
        }
        windows.len()
    }

    /// The shortest path between two ends with these sights, and how many entries were read.
    #[inline]
    pub fn meet(
        &self,
        table: &mut HubTable,
        [from, to]: &[Vec<Sight>; 2],
    ) -> (Option<Meeting>, usize) {
        let (out, into, mut count) = (&self.sides[0], &self.sides[self.sides.len() - 1], 0);
        table.clear();
        for (sight, number) in from.iter().zip(0..) {
            for (_, entry) in out.taut_entries(sight) {
                table.offer(entry.rank(), sight.distance + entry.cost, number);
                count += 1;
            }
        }
        let (mut least, mut best) = (f32::INFINITY, None);
        for (number, sight) in to.iter().enumerate() {
            for (place, entry) in into.taut_entries(sight) {
                let cost = table.cost(entry.rank()) + (sight.distance + entry.cost);
                if cost < least {
                    (least, best) = (cost, Some((number, place, entry.rank())));
                }
                count += 1;
            }
        }
        let meeting = best.and_then(|(last, last_place, hub)| {
            let first = table.sight(hub);
            let (first_place, _) = out.taut_entries(&from[first]).find(|it| it.1.rank() == hub)?;
            let hops = [out.first_hops[first_place], into.first_hops[last_place]];
            Some(Meeting { cost: least, sights: [first, last], hops })
        });
        (meeting, count)
    }

    /// Lists a path's junctions from its start, each with whether a link leads to it.
    #[inline]
    pub fn unpack(&self, meeting: &Meeting, path: &mut Vec<(u32, bool)>) {
        let hops = |first: u32| {
            let hop = |number: u32| self.hops.get(number as usize);
            core::iter::successors(hop(first), move |last| hop(last.next))
        };
        let mut by_link = false;
        for hop in hops(meeting.hops[0]) {
            path.push((hop.junction / 2, core::mem::replace(&mut by_link, hop.junction & 1 == 1)));
        }
        let half = path.len();
        let second_half = hops(meeting.hops[1]).filter(|hop| hop.next != NONE);
        path.extend(second_half.map(|hop| (hop.junction / 2, hop.junction & 1 == 1)));
        path[half..].reverse();
    }

    pub fn memory_bytes(&self) -> usize {
        let sides = self.sides.iter().map(|it| it.labels.memory_bytes() + bytes_of(&it.first_hops));
        bytes_of(&self.junctions)
            + self.windows.memory_bytes()
            + sides.sum::<usize>()
            + bytes_of(&self.hops)
            + bytes_of(&self.order)
    }
}

impl Side {
    /// The entries that a taut path by way of a sight can use, each with its place among all the entries.
    #[inline(always)]
    fn taut_entries(&self, sight: &Sight) -> impl Iterator<Item = (usize, Entry)> {
        let (first, last_key) = (self.labels.starts[sight.port as usize] as usize, sight.last_key);
        (first..)
            .zip(self.labels.of(sight.port).iter().copied())
            .take_while(move |it| it.1.key <= last_key)
    }
}
