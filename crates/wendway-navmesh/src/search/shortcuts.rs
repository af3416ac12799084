//! Estimates on a mesh with *shortcuts*: links that cost less than walking straight would.
//!
//! The straight line to the goal is then no lower bound. So a query first searches backwards from its goal over
//! the shortcuts alone, as if there were no walls, for the few that can lead there most cheaply. A path takes one
//! of those, or one that costs more than the last of them, or none.

use alloc::vec::Vec;

use wendway_core::math;

use super::memory::make_room;
use super::prices;
use crate::MeshError;
use crate::geometry::plan::Plan;
use crate::mesh::AgentView;

/// The most shortcuts that an estimate looks at.
const MOST_NEAR: usize = 48;
/// The backward search reads a shortcut at most this many times in all.
const MOST_READS: usize = 65_536;
/// A mesh with more ways than this is not worth reading for each query.
const MOST_WAYS: usize = 8192;
/// Each bound is lowered by this share, for the rounding of `f32`s.
const ROUNDING: f32 = 1e-5;

/// Costs are lengths on the lattice, at the lightest weight.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    from: [f32; 2],
    to: [f32; 2],
    cost: f32,
    /// The least that the way to the goal can cost from the shortcut's start.
    rest: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shortcuts {
    /// The first `near` are those that lead most cheaply to the goal.
    all: Vec<Shortcut>,
    near: usize,
    /// Whether the mesh has any shortcut at all.
    pub exist: bool,
    /// No path that takes a shortcut beyond the near ones costs less than this from there.
    floor: f64,
    /// No path costs less than this share of its straight line.
    share: f64,
}

impl Shortcuts {
    pub fn fit(&mut self, ways: usize) -> Result<(), MeshError> {
        make_room(&mut self.all, ways.min(MOST_WAYS))
    }

    /// Finds the shortcuts that matter most to a goal, and returns the ticks of work that this took.
    pub fn aim(&mut self, view: AgentView<'_>, goal: Plan, lightest: f64) -> u64 {
        let (links, scale) = (&view.mesh.links, lightest * view.mesh.frame.unit);
        self.all.clear();
        (self.share, self.near, self.floor) = (links.least_rate() / scale, 0, 0.0);
        self.exist = self.share < 1.0;
        if !self.exist || links.way_count() > MOST_WAYS {
            return 0;
        }
        // Positions are measured from the goal, so that they are finest where the estimates are least.
        let place = |at: Plan| (at - goal).rough();
        for way in links.ways.iter().filter(|way| view.barred_links >> way.kind & 1 == 0) {
            let (from, to, cost) =
                (place(way.from.1), place(way.to.1), (f64::from(way.cost) / scale) as f32);
            if cost < gap(from, to) * (1.0 + ROUNDING) {
                self.all.push(Shortcut { from, to, cost, rest: cost + gap(to, [0.0; 2]) });
            }
        }
        let count = self.all.len().min(MOST_NEAR).min(MOST_READS / self.all.len().max(1));
        loop {
            let rest = &mut self.all[self.near..];
            let Some(best) = (0..rest.len()).min_by(|&a, &b| rest[a].rest.total_cmp(&rest[b].rest))
            else {
                self.floor = f64::INFINITY;
                break;
            };
            rest.swap(0, best);
            let Shortcut { from, rest: onwards, .. } = rest[0];
            if self.near == count {
                self.floor = (onwards * (1.0 - ROUNDING)).into();
                break;
            }
            for other in &mut rest[1..] {
                other.rest = other.rest.min(other.cost + gap(other.to, from) + onwards);
            }
            self.near += 1;
        }
        (links.way_count() as u64) * prices::LINK
            + (self.all.len() * self.near) as u64 * prices::SHORTCUT
    }

    /// The least that a path can cost from a point, given as its offset from the goal, if the path's first
    /// shortcut is one of the near ones.
    #[inline]
    pub fn by_near(&self, offset: [f32; 2]) -> f64 {
        let by = |it: &Shortcut| {
            let way = gap(offset, it.from);
            (way + it.rest) * (1.0 - ROUNDING) - ROUNDING * gap(offset, [0.0; 2])
        };
        self.all[..self.near].iter().map(by).fold(f32::INFINITY, f32::min).into()
    }

    /// The least that a path can cost, if walking would cost at least `walk`, and it must go `first` before it can
    /// take a link. `by_near` is for the point where it starts.
    #[inline]
    pub fn least(&self, walk: f64, first: f64, by_near: f64) -> f64 {
        walk.min(by_near).min(first + self.floor).max(walk * self.share)
    }

    /// The least that a path can cost from a point, which is `walk` from the goal at this offset.
    #[inline(always)]
    pub fn least_from(&self, offset: impl FnOnce() -> [f32; 2], walk: f64) -> f64 {
        if self.exist { self.least(walk, 0.0, self.by_near(offset())) } else { walk }
    }

    /// The ticks that an expansion takes for its estimates.
    pub fn price(&self) -> u64 {
        self.near as u64 * prices::SHORTCUT
    }
}

#[inline(always)]
pub(super) fn gap(a: [f32; 2], b: [f32; 2]) -> f32 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    math::sqrtf(x * x + y * y)
}
