//! Finding the ground of a baked mesh that no watcher can see, by casting shadows in three dimensions.
//!
//! A polygon of the base is halved into *patches* that are small and nearly flat. Each patch is worked out once, when a
//! window of the agent's wavefront first needs it:
//!
//! 1. [`waist`] fits planes to a hider's waist over the patch.
//! 2. [`sightlines`] bounds the lines from a watcher's eyes to such a plane, and [`occluders`] finds the faces in their way.
//! 3. [`light`] takes those faces' shadows from the plane, and what stays lit from the patch's hiding places.
//!
//! All lengths here are on the lattice, and so are heights.

mod light;
mod occluders;
mod sightlines;
mod waist;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use self::light::Light;
use self::waist::Waist;
use super::prices;
use super::query::Site;
use super::wavefront::{Wavefront, Window};
use crate::NavMesh;
use crate::geometry::convex::{Bounds, Ring, Vertex, clip, clip_to, fence, nearest_in};
use crate::geometry::plan::{Loose, distance};
use crate::mesh::{AgentView, Body};

/// A watcher's eyes are at this share of the baked agent's height.
const EYE_LEVEL: f64 = 0.9;
/// A watcher who is off the mesh's edge looks from up to this many of the baked agent's radii beyond it, where there
/// cannot yet be a wall.
const GREATEST_LEAN: f64 = 0.9;
/// A hider may crouch, so it need only be out of sight at this share of its height.
const WAIST_LEVEL: f64 = 0.5;
/// A hider with no radius keeps this share of its height from the light.
const LEAST_MARGIN: f64 = 0.02;
/// A patch is halved if it is wider than this many times the hider's *size*, the greater of its height and radius.
const WIDEST_PATCH: f64 = 8.0;
/// A patch is also halved if its ground strays from a plane by more than this share of the hider's height.
const MOST_UNEVENNESS: f64 = 0.1;
/// A patch that is narrower than this share of the hider's size is not halved, however uneven it is.
const NARROWEST_PATCH: f64 = 0.5;
/// No part of a polygon is halved more often than this, however small the hider is.
const MOST_HALVINGS: u32 = 14;

/// The size of the agent that hides.
#[derive(Clone, Copy, Debug, Default)]
struct Hider {
    /// How far from all light the agent's centre must be.
    margin: f64,
    height: f64,
}

/// A convex part of a polygon of the base.
#[derive(Clone, Debug)]
struct Patch {
    ring: Ring,
    halvings: u32,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Unknown,
    /// The numbers of the two halves.
    Halved([usize; 2]),
    /// The convex parts of the patch where the agent is hidden from every watcher.
    Known(Vec<Ring>),
}

/// The work on a patch that is about to become known.
#[derive(Clone, Debug)]
struct Shading {
    patch: usize,
    waist: Waist,
    /// The parts of the patch that no light has reached so far.
    hidden: Vec<Ring>,
    /// How many lights have been begun, of which there is one for each watcher and each of the waist's planes.
    lights_begun: usize,
    /// The latest of those lights.
    light: Option<Light>,
}

/// The search for the cheapest hiding place in the windows of a wavefront, which goes in small steps.
#[derive(Clone, Debug, Default)]
pub(super) struct Hiding {
    hider: Hider,
    eyes: Vec<Vertex>,
    patches: Vec<Patch>,
    /// For each polygon of the base that has been looked into, the patch that is the whole of it.
    wholes: BTreeMap<u32, usize>,
    /// The patches that the current window has yet to be tried against. The last is next.
    waiting: Vec<usize>,
    shading: Option<Shading>,
}

impl Hiding {
    /// A search for an agent with this body, and no watchers yet.
    pub fn new(base: &NavMesh, body: Body) -> Self {
        let height = f64::from(body.height.max(base.agent_height())) / base.frame.unit;
        let radius = (f64::from(body.radius) / base.frame.unit).max(LEAST_MARGIN * height);
        let margin = radius + 4.0 * base.frame.blur([0.0; 2]);
        Self { hider: Hider { margin, height }, ..Self::default() }
    }

    /// Adds a watcher who stands at a point of a polygon of the base, but whose true position is `offset` from there.
    pub fn add_watcher(&mut self, base: &NavMesh, (polygon, at): Site, offset: Loose) {
        let (at @ [x, y], unit) = (at.loose(), base.frame.unit);
        let lean = GREATEST_LEAN * f64::from(base.agent_radius()) / unit;
        let share = (lean / distance(offset, [0.0; 2])).min(1.0);
        let height =
            f64::from(base.height(polygon, at)) + EYE_LEVEL * f64::from(base.agent_height());
        self.eyes.push([x + offset[0] * share, y + offset[1] * share, height / unit]);
    }

    /// Whether the last window has been wholly looked through, so that the next [`look`](Self::look) begins another.
    pub fn is_between_windows(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Does one step of looking through a window for a place that is cheaper than the `best`. Returns the ticks of work.
    pub fn look(
        &mut self,
        view: AgentView<'_>,
        (front, window): (&Wavefront, &Window),
        best: &mut Option<(f64, Site)>,
    ) -> u64 {
        if let Some(shading) = &mut self.shading {
            let Some(ticks) = shading.advance(view.base, self.hider, &self.eyes) else {
                self.patches[shading.patch].state =
                    State::Known(core::mem::take(&mut shading.hidden));
                self.shading = None;
                return prices::RING;
            };
            return ticks;
        }
        let (polygon, source) = (window.polygon, view.mesh.record(window.polygon).source);
        let patch = self.waiting.pop().unwrap_or_else(|| self.whole(view.base, source));
        let (sector, (centre, radius)) =
            (fence(&front.sector(view, window), 0.0), front.circle(view, window));
        // The cheapest point of a ring that the window holds, if that is within the limit and would be the best.
        let bargain = |ring: &Ring, best: Option<(f64, Site)>| {
            let at = nearest_in(&clip_to(ring, &sector), centre)?;
            let gap = distance(centre, at);
            let cost = front.roots[window.root as usize].g + f64::from(view.weight(polygon)) * gap;
            (gap <= radius && best.is_none_or(|best| cost < best.0)).then_some((cost, at))
        };
        let Patch { ring, state, .. } = &self.patches[patch];
        let work = match *state {
            _ if bargain(ring, *best).is_none() => 0,
            State::Unknown => {
                self.waiting.push(patch);
                self.examine(view.base, source, patch)
            }
            State::Halved([first, second]) => {
                // The cheaper half goes first, since a place in it may save working out the other.
                let cost = |half: usize| {
                    bargain(&self.patches[half].ring, None).map_or(f64::INFINITY, |found| found.0)
                };
                let is_in_order = cost(first) <= cost(second);
                self.waiting.extend(if is_in_order { [second, first] } else { [first, second] });
                2 * prices::RING
            }
            State::Known(ref hidden) => {
                for part in hidden {
                    if let Some((cost, at)) = bargain(part, *best) {
                        *best = Some((cost, (polygon, view.mesh.round_to_lattice(polygon, at))));
                    }
                }
                hidden.len() as u64 * prices::RING
            }
        };
        work + 2 * prices::RING
    }

    /// The number of the patch that is the whole of a polygon.
    fn whole(&mut self, base: &NavMesh, polygon: u32) -> usize {
        *self.wholes.entry(polygon).or_insert_with(|| {
            self.patches.push(Patch {
                ring: base.ring(polygon),
                halvings: 0,
                state: State::Unknown,
            });
            self.patches.len() - 1
        })
    }

    /// Halves an unknown patch of a polygon, or else begins shading it. Returns the ticks of work.
    fn examine(&mut self, base: &NavMesh, polygon: u32, patch: usize) -> u64 {
        let (Patch { ring, halvings, .. }, height) =
            (self.patches[patch].clone(), self.hider.height);
        let (bounds, mut ticks) = (Bounds::of(&ring), 2 * prices::RING);
        let (width, axis) = bounds.width();
        let size = height.max(self.hider.margin);
        let can_halve = halvings < MOST_HALVINGS && width >= NARROWEST_PATCH * size;
        if !can_halve || width <= WIDEST_PATCH * size {
            let waist = Waist::over(base, polygon, &ring, WAIST_LEVEL * height, &mut ticks);
            if !can_halve || waist.unevenness <= MOST_UNEVENNESS * height {
                let hidden = alloc::vec![ring];
                self.shading = Some(Shading { patch, waist, hidden, lights_begun: 0, light: None });
                return ticks;
            }
        }
        let (middle, first) = (bounds.low[axis].midpoint(bounds.high[axis]), self.patches.len());
        self.patches.extend([1.0, -1.0].map(|sign| Patch {
            ring: clip(&ring, |corner| sign * (corner[axis] - middle)),
            halvings: halvings + 1,
            state: State::Unknown,
        }));
        self.patches[patch].state = State::Halved([first, first + 1]);
        ticks
    }
}

impl Shading {
    /// Does one step and returns the ticks of work, or returns `None` if the hiding places are final.
    fn advance(&mut self, base: &NavMesh, hider: Hider, eyes: &[Vertex]) -> Option<u64> {
        if self.hidden.is_empty() {
            return None;
        }
        if let Some(ticks) = self.light.as_mut().and_then(|it| it.advance(base, &mut self.hidden)) {
            return Some(ticks);
        }
        let plane =
            self.waist.planes(hider.height).nth(self.lights_begun.checked_div(eyes.len())?)?;
        let (eyes, mut ticks) = (eyes[self.lights_begun % eyes.len()], 0);
        self.light = Some(Light::new(base, hider, eyes, plane, &self.hidden, &mut ticks));
        self.lights_begun += 1;
        Some(ticks)
    }
}
