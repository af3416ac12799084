//! Costs over a part of a mesh, for the `wendway` crate's ranges, flow fields and choices of destination.

use alloc::vec::Vec;

use wendway_core::Point;
use wendway_core::internal::Meter;

use super::destination::{Destination, Lit, Wanted};
use super::hiding::Hiding;
use super::prices;
use super::profile::Profile;
use super::query::Site;
use super::wavefront::{Root, RootKind, Spread, Wavefront};
use crate::geometry::convex::{area, flat, is_wider};
use crate::geometry::plan::{distance, mix};
use crate::mesh::{AgentView, Body, Corner, NONE};
use crate::surface::Patches;
use crate::{MeshError, NavMesh, Options, Piece, Place};

/// With more targets than this, measuring the way to each takes longer than it saves.
const MOST_GUIDES: usize = 16;

/// A wavefront for one agent, with its memory. Every call must be given the mesh as it was at [`set`](Self::set), and
/// places of that mesh. Costs are in world units.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    profile: Profile,
    /// The size that the agent was given. Its view has the baked height instead, if that leaves it the same ground.
    body: Body,
    front: Wavefront,
    source_count: u32,
    /// Whether the wavefront ends once it has found the `destination`.
    is_seeking: bool,
    destination: Destination,
    /// How many of the wavefront's windows have been looked through for it.
    looked: usize,
    /// What the destination's targets see, which is spread only as far as those windows need.
    sight: Wavefront,
    /// What takes the place of `sight` when the destination is a hiding place on a baked mesh.
    hiding: Option<Hiding>,
}

/// What a [`Survey`] is to find the cheapest place for.
#[derive(Clone, Copy, Debug)]
pub struct Quest {
    /// What the place must be to the targets.
    pub wanted: Wanted,
    /// The least and the greatest level distance from a target.
    pub band: Option<(f32, f32)>,
    /// Whether, failing all else, the place nearest to a target will do.
    pub is_partial: bool,
}

/// What a [`Survey`] knows of a place.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The cost between the place and a source.
    pub cost: f64,
    /// The next bend towards that source, or the source itself.
    pub next: Place,
    /// Whether a link leads there.
    pub is_link: bool,
}

#[allow(missing_docs)]
impl Survey {
    /// Takes the agent of `options`.
    pub fn set(&mut self, mesh: &NavMesh, options: &Options<'_>) -> Result<(), MeshError> {
        self.body = mesh.body(options.radius, options.height)?;
        mesh.seen_by(options).map(|view| self.profile.set(view))
    }

    /// Forgets the last wavefront, and begins one that stops at the cost `limit`.
    pub fn start(&mut self, mesh: &NavMesh, spread: Spread, limit: f64) -> Result<(), MeshError> {
        (self.is_seeking, self.source_count) = (false, 0);
        // The limit may be a path's own cost, rounded to an `f32`.
        self.front.start(self.profile.view(mesh)?, spread, limit * (1.0 + 1e-7) / mesh.frame.unit)
    }

    /// Has the wavefront end at the cheapest place that suits some targets. A target is a position, with the place where this agent
    /// would stand to reach it or where it looks from, if there is one. Call this before adding sources.
    pub fn seek(
        &mut self,
        mesh: &NavMesh,
        Quest { wanted, band, is_partial }: Quest,
        targets: &[(Point, Option<Place>)],
    ) -> Result<(), MeshError> {
        let (view, frame, goal) = (self.profile.view(mesh)?, mesh.frame, &mut self.destination);
        let places = (0..).zip(targets).filter_map(|(number, target)| Some((number, target.1?)));
        (self.is_seeking, self.looked, goal.offset) = (true, 0, 0.0);
        (goal.wanted, goal.is_partial, goal.best, goal.nearest) = (wanted, is_partial, None, None);
        goal.band = band.map(|band| [band.0, band.1].map(|gap| f64::from(gap) / frame.unit));
        goal.targets.clear();
        goal.targets.extend(targets.iter().map(|target| frame.to_lattice(target.0)));
        goal.sites.clear();
        goal.lit.clear();
        self.hiding = None;
        if wanted == Wanted::Reached {
            goal.sites.extend(places.filter_map(|(_, place)| site_of(view, place)));
            goal.sites.sort_unstable();
        } else if wanted == Wanted::Hidden && mesh.agent_height() > 0.0 {
            let light = mesh.seen_by(&Options::default())?;
            let hiding = self.hiding.insert(Hiding::new(mesh, self.body));
            for (number, place) in places {
                let Some(site) = site_of(light, place) else { continue };
                let (target, feet) = (goal.targets[number as usize].0, site.1.loose());
                // A watcher on the very border of a shut door must be on the open side of it.
                let stand = (place.polygon, just_inside(light, site).1);
                hiding.add_watcher(mesh, stand, [0, 1].map(|axis| target[axis] - feet[axis]));
            }
        } else {
            let light = mesh.seen_by(&Options::default())?;
            self.sight.start(light, Spread::Sight, f64::INFINITY)?;
            if wanted == Wanted::Hidden {
                self.sight.wall_gap = f64::from(mesh.agent_radius()) / frame.unit;
            }
            for (number, place) in places {
                let Some(site) = site_of(light, place) else { continue };
                goal.offset =
                    goal.offset.max(distance(site.1.loose(), goal.targets[number as usize].0));
                self.sight.add_source(number, site, 0.0);
            }
            let body = if wanted == Wanted::Hidden { view.body().radius } else { 0.0 };
            goal.margin = f64::from(body) / frame.unit + 4.0 * frame.blur([0.0; 2]);
            goal.offset += Corner::GREATEST_GAP * self.sight.wall_gap;
        }
        let guide = &mut self.front.guide;
        (guide.slack, guide.prunes) = (goal.band.map_or(0.0, |band| band[1]), !is_partial);
        guide.rate = f64::from(view.lightest()).min(view.mesh.links.least_rate() / frame.unit);
        match goal.band {
            _ if targets.len() > MOST_GUIDES => {}
            Some(_) => guide.targets.extend(goal.targets.iter().map(|target| target.0)),
            None => guide.targets.extend(goal.sites.iter().map(|site| site.1.loose())),
        }
        Ok(())
    }

    /// Adds a source with the cost of starting there, unless the agent cannot stand at the place.
    pub fn add_source(&mut self, mesh: &NavMesh, place: Place, cost: f64) -> Result<(), MeshError> {
        let site = site_of(self.profile.view(mesh)?, place);
        let (number, g) = (self.source_count, cost / mesh.frame.unit);
        site.into_iter().for_each(|site| self.front.add_source(number, site, g));
        self.source_count += 1;
        Ok(())
    }

    /// Goes on while there is credit, and returns whether the wavefront has ended.
    pub fn run(&mut self, mesh: &NavMesh, meter: &mut Meter) -> Result<bool, MeshError> {
        let view = self.profile.view(mesh)?;
        loop {
            let unseen = self.front.windows.get(self.looked).filter(|_| self.is_seeking);
            let best = self.destination.best.filter(|_| self.is_seeking);
            if unseen.is_none() && self.front.least() >= best.map_or(f64::INFINITY, |best| best.0) {
                return Ok(true);
            } else if !meter.has_credit() {
                return Ok(false);
            }
            let goal = &mut self.destination;
            meter.spend(match unseen {
                None => self.front.advance(view)?,
                Some(window) if let Some(hiding) = &mut self.hiding => {
                    let ticks = hiding.look(view, (&self.front, window), &mut goal.best);
                    self.looked += usize::from(hiding.is_between_windows());
                    ticks
                }
                Some(window)
                    if goal.wanted != Wanted::Reached
                        && self.sight.least() <= goal.light_needed(view, window.polygon) =>
                {
                    spread_light(mesh, &mut self.sight, goal)?
                }
                Some(window) => {
                    self.looked += 1;
                    goal.look(view, &self.front, window)
                }
            });
        }
    }

    /// The place that was sought, and whether it suits and is not merely the nearest.
    pub fn found(&self, mesh: &NavMesh) -> Result<Option<(Place, bool)>, MeshError> {
        let (view, goal) = (self.profile.view(mesh)?, &self.destination);
        let found =
            goal.best.map(|best| (best.1, true)).or(goal.nearest.map(|nearest| (nearest.1, false)));
        Ok(found.map(|(site, suits)| (place_at(view, site), suits)))
    }

    /// What is known of a place once no more spreading can change that, or `None` until then.
    pub fn read(&self, mesh: &NavMesh, place: Place) -> Result<Option<Option<Reading>>, MeshError> {
        let view = self.profile.view(mesh)?;
        let Some(site) = site_of(view, place) else { return Ok(Some(None)) };
        let Some((cost, root)) = self.front.cost(view, site) else {
            return Ok(self.front.least().is_infinite().then_some(None));
        };
        // A game that has moved its agent to the root's position has reached the root, however that was rounded.
        let is_there = |root: &Root| {
            distance(site.1.loose(), root.site.1.loose()) <= 4.0 * mesh.frame.blur(site.1.loose())
        };
        let mut root = root;
        while is_there(root) && matches!(root.kind, RootKind::Vertex(_) | RootKind::Border(..)) {
            root = &self.front.roots[root.parent as usize];
        }
        let is_link = is_there(root) && matches!(root.kind, RootKind::Link(_));
        let next = match root.kind {
            _ if is_link => root.before,
            RootKind::Vertex(_) => just_inside(view, root.site),
            _ => root.site,
        };
        let next = place_at(view, next);
        let reading = Reading { cost: cost * mesh.frame.unit, next, is_link };
        Ok((cost < self.front.least()).then_some(Some(reading)))
    }

    /// How many windows have been spread.
    pub fn window_count(&self) -> usize {
        self.front.windows.len()
    }

    /// Visits the corners of the ground that one window holds within the limit, each with its cost. The wavefront
    /// must have ended.
    pub fn visit_corners(
        &self,
        mesh: &NavMesh,
        window: usize,
        visit: &mut dyn FnMut(Place, f64),
    ) -> Result<(), MeshError> {
        let (view, window) = (self.profile.view(mesh)?, &self.front.windows[window]);
        let centre = self.front.circle(view, window).0;
        for corner in self.front.region(view, window) {
            // Rounding must not take a corner beyond the limit.
            let inside = mix(flat(corner), centre, 1e-5);
            let inside = view.mesh.closest(window.polygon, inside).0;
            let site = (window.polygon, view.mesh.round_to_lattice(window.polygon, inside));
            if let Some((cost, _)) = self.front.cost(view, site) {
                visit(place_at(view, site), cost * mesh.frame.unit);
            }
        }
        Ok(())
    }

    /// Visits the places, each with its cost, at which one window meets earlier ones from the same source head on.
    /// Returns the ticks of work.
    pub fn visit_meetings(
        &self,
        mesh: &NavMesh,
        window: usize,
        visit: &mut dyn FnMut(Place, f64),
    ) -> Result<u64, MeshError> {
        let view = self.profile.view(mesh)?;
        Ok(self.front.visit_meetings(view, &self.front.windows[window], &mut |site, cost| {
            visit(place_at(view, site), cost * mesh.frame.unit)
        }))
    }

    /// The ground within the limit, once the wavefront has ended.
    pub fn pieces(&self, mesh: &NavMesh) -> Result<Vec<Piece>, MeshError> {
        let (view, mut pieces) = (self.profile.view(mesh)?, Vec::new());
        self.front.visit_parts(view, &mut |polygon, ring| {
            // Rounding to positions would turn a sliver inside out.
            if is_wider(&ring, mesh.frame.blur(ring.first().copied().map(flat).unwrap_or_default()))
            {
                pieces.extend(view.piece(polygon, &ring));
            }
        });
        Ok(pieces)
    }

    /// Gathers the agent's ground in the square within `reach` of `centre`: all of it, or if the wavefront `has_run`,
    /// what is within its limit.
    pub fn gather(
        &self,
        mesh: &NavMesh,
        (centre, reach): (Point, f64),
        has_run: bool,
        patches: &mut Patches,
    ) -> Result<(), MeshError> {
        let view = self.profile.view(mesh)?;
        patches.reset(mesh, centre, reach);
        if has_run {
            self.front.visit_parts(view, &mut |polygon, ring| patches.add(polygon, ring));
        } else {
            patches.add_all(view);
        }
        Ok(())
    }

    /// The place that three numbers from 0 to 1 pick among some patches that this survey has gathered.
    pub fn pick(
        &self,
        mesh: &NavMesh,
        patches: &Patches,
        shares: [f64; 3],
    ) -> Result<Option<Place>, MeshError> {
        let view = self.profile.view(mesh)?;
        Ok(patches.pick(view, shares).map(|site| place_at(view, site)))
    }

    /// How many polygons the agent's ground has, and a hash of that ground which also tells how they are numbered.
    pub fn polygons(&self, mesh: &NavMesh) -> Result<(usize, u64), MeshError> {
        let view = self.profile.view(mesh)?;
        let history = view.layer.map_or(0, |layer| layer.history);
        Ok((view.mesh.records.len(), mesh.revision() ^ history.rotate_left(1)))
    }

    /// The number among those [`polygons`](Self::polygons) of the one that a place is in.
    pub fn polygon_at(&self, mesh: &NavMesh, place: Place) -> Result<Option<u32>, MeshError> {
        Ok(site_of(self.profile.view(mesh)?, place).map(|site| site.0))
    }

    /// Visits each of those polygons that the agent can go straight to from this one.
    pub fn visit_joins(
        &self,
        mesh: &NavMesh,
        polygon: u32,
        visit: &mut dyn FnMut(u32),
    ) -> Result<(), MeshError> {
        let view = self.profile.view(mesh)?;
        let record = view.mesh.record(polygon);
        if record.source != NONE && view.is_passable(polygon) {
            let twins = record.edges.clone().filter_map(|edge| view.across(edge));
            twins.for_each(|twin| visit(view.mesh.edge(twin).polygon));
            let ways = view.mesh.links.out_of(polygon);
            ways.filter(|(_, way)| way.from.0 == polygon && view.can_take(polygon, way))
                .for_each(|(_, way)| visit(way.to.0));
        }
        Ok(())
    }
}

/// Does one task of finding what the targets see, and returns the ticks of work.
fn spread_light(
    mesh: &NavMesh,
    sight: &mut Wavefront,
    goal: &mut Destination,
) -> Result<u64, MeshError> {
    let (view, known) = (mesh.seen_by(&Options::default())?, sight.windows.len());
    let ticks = sight.advance(view)?;
    if let Some(window) = sight.windows.get(known) {
        let root = &sight.roots[window.root as usize];
        let corner = if let RootKind::Vertex(edge) = root.kind { view.corner(edge) } else { None };
        let least_gap = Corner::LEAST_GAP * sight.wall_gap;
        let spill = corner.map_or(least_gap, |corner| corner.gap(sight.wall_gap));
        let lit = Lit { target: root.source.0, ring: sight.sector(view, window), spill };
        if area(&lit.ring) > 0.0 {
            goal.lit.entry(view.mesh.record(window.polygon).source).or_default().push(lit);
        }
    }
    Ok(ticks + prices::RING + goal.targets.len() as u64 * prices::WAVEFRONT_OFFER)
}

/// A point of a polygon, moved in by a little more than rounding. A corner's own position may also be on ground that is cut off.
fn just_inside(view: AgentView<'_>, (polygon, corner): Site) -> Site {
    let (ring, corner) = (view.mesh.ring(polygon), corner.loose());
    let middle = [0, 1].map(|axis| ring.iter().map(|at| at[axis]).sum::<f64>() / ring.len() as f64);
    let share = (2.0 * view.mesh.frame.blur(corner) / distance(corner, middle)).min(1.0);
    (polygon, view.mesh.round_to_lattice(polygon, mix(corner, middle, share)))
}

fn site_of(view: AgentView<'_>, place: Place) -> Option<Site> {
    view.enter(place).map(|place| (place.polygon, place.at))
}

fn place_at(view: AgentView<'_>, (polygon, at): Site) -> Place {
    view.exit(view.mesh.place(polygon, at))
}
