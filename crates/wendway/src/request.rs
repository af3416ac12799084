//! A path request: a query that waits in the queue, and then an answer that waits to be polled.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::finder::{End, Query};
use crate::ground::{Spot, Stop};
use crate::map::EditedMap;
use crate::path::Summary;
use crate::routes::{Route, Routes};
use crate::scratch::Scratch;
use crate::{Map, MapId, Path, PathOptions, PathStatus, Result};

/// After edits have invalidated a request's answer this many times, `poll` tries to find the path itself.
/// Failing that, it hands over an outdated answer that there is no path, or keeps a cut path in case later
/// edits open it again.
const REPEATS: u32 = 3;

/// The units of work that all polls may still spend before the next update.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Allowance {
    /// For checking answers against edits.
    checks: u32,
    /// For requests whose answers keep being cut. It is apart, so that those cannot starve the others.
    retries: u32,
}

impl Allowance {
    pub fn new(budget: u32) -> Self {
        Self { checks: budget.div_ceil(2), retries: budget.div_ceil(2) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    pub map: MapId,
    #[serde(skip)]
    pub route: Route,
    /// The latest path that edits have cut, once that has happened more than [`REPEATS`] times.
    #[serde(skip)]
    pub cut_route: Route,
    /// The summary of `cut_route`, and the version of the map that it was found on.
    cut: Option<(Summary, u64)>,
    /// The start and the first goal.
    ends: [End; 2],
    /// All the goals, if there are several.
    goals: Vec<End>,
    options: PathOptions,
    /// The search's outcome, and the map's `version` when it was found. The version is `None` if
    /// the map has since been replaced.
    answer: Option<(Result<Summary>, Option<u64>)>,
    repeats: u32,
    /// Whether pieces that the search under way had handed over were lost with a replaced map.
    pub has_lost_pieces: bool,
}

pub(crate) enum Polled {
    Pending,
    /// An edit has invalidated the answer, so the request must be queued again.
    Invalidated,
    Done(Result<Path>),
}

impl Request {
    pub fn new(map: MapId, Query { from, to, options, .. }: Query<'_>) -> Self {
        let (ends, goals, options) =
            ([from, to[0]], if to.len() > 1 { to.into() } else { Vec::new() }, options.clone());
        let (route, cut_route) = Default::default();
        let (cut, answer, repeats, has_lost_pieces) = Default::default();
        Self { map, route, cut_route, cut, ends, goals, options, answer, repeats, has_lost_pieces }
    }

    /// Whether a request from a saved game can be run and polled. Its options are checked by its search.
    pub fn is_sound(&self, map: &Map, routes: &Routes) -> bool {
        let is_sound = |end| match end {
            End::Position(position) => position.is_finite(),
            End::Node(_) => true,
            End::Spot(_) => false,
        };
        let mut spots =
            routes.iter(&self.route).chain(routes.iter(&self.cut_route)).map(|stop| stop.spot);
        self.ends.iter().chain(&self.goals).copied().all(is_sound) && map.has_spots(&mut spots)
    }

    pub fn query(&self) -> Query<'_> {
        Query::new(
            self.ends[0],
            if self.goals.is_empty() { &self.ends[1..] } else { &self.goals },
            &self.options,
        )
    }

    pub fn priority(&self) -> u32 {
        self.options.priority
    }

    pub fn options(&self) -> &PathOptions {
        &self.options
    }

    pub fn is_pending(&self) -> bool {
        self.answer.is_none()
    }

    /// `stops` go in front of any pieces of the path that are in the route already.
    pub fn answer(
        &mut self,
        outcome: Result<Summary>,
        stops: &[Stop],
        version: u64,
        routes: &mut Routes,
    ) {
        // A long path may prove to be over the cost limit after pieces of it have come.
        if !outcome.as_ref().is_ok_and(|summary| summary.status != PathStatus::Unreachable) {
            routes.clear(&mut self.route);
        }
        let outcome =
            outcome.and_then(|summary| routes.prepend(&mut self.route, stops).and(Ok(summary)));
        self.answer = Some((outcome, Some(version)));
    }

    /// Adapts the request to a map that has replaced its own. Paths are kept only if the new map `is_like` the
    /// old, and a finished answer only if too many have been lost already. `draft` is scratch memory.
    pub fn carry_over(
        &mut self,
        map: &Map,
        is_like: bool,
        routes: &mut Routes,
        draft: &mut Vec<Stop>,
    ) {
        let is_wanted = is_like && (self.is_pending() || self.repeats >= REPEATS);
        if is_wanted && routes.carry(map, &self.options, &mut self.route, draft) {
            routes.clear(&mut self.cut_route);
            return self.cut = None;
        }
        self.forget_paths(routes);
        self.has_lost_pieces = self.is_pending();
    }

    /// Readies the request for a search that starts from the beginning.
    pub fn begin_search(&mut self, routes: &mut Routes) {
        routes.clear(&mut self.route);
        self.has_lost_pieces = false;
    }

    /// Gives up all that has been found, so that the next poll queues an answered request again.
    pub fn forget_paths(&mut self, routes: &mut Routes) {
        routes.clear(&mut self.route);
        routes.clear(&mut self.cut_route);
        self.cut = None;
        self.answer.iter_mut().for_each(|answer| answer.1 = None);
    }

    pub fn poll(
        &mut self,
        map: &EditedMap,
        routes: &mut Routes,
        scratch: &mut Scratch,
        allowance: &mut Allowance,
    ) -> Polled {
        let stops = &mut scratch.stops;
        let Some((outcome, version)) = self.answer.clone() else {
            let Some((summary, version)) = self.cut.filter(|_| allowance.retries > 0) else {
                return Polled::Pending;
            };
            routes.copy(&self.cut_route, stops);
            return match self.refresh(stops, version, map, &mut allowance.retries) {
                true => Polled::Done(Ok(self.path(summary, stops, map))),
                false => Polled::Pending,
            };
        };
        let is_current = version == Some(map.version);
        if !is_current && allowance.checks == 0 {
            return Polled::Pending;
        }
        let found = outcome.clone().ok().filter(|summary| summary.status == PathStatus::Found);
        routes.copy(&self.route, stops);
        let mut is_legal = |stops: &mut [Stop]| {
            version.is_some_and(|version| self.refresh(stops, version, map, &mut allowance.checks))
        };
        if is_current || found.is_some() && is_legal(stops) {
            return Polled::Done(outcome.map(|summary| self.path(summary, stops, map)));
        }
        if self.repeats >= REPEATS {
            if let Some(answer) = self.search_now(map, scratch, &mut allowance.retries) {
                return Polled::Done(answer);
            }
            let stops = &mut scratch.stops;
            routes.copy(&self.route, stops);
            if found.is_none() && is_legal(stops) {
                return Polled::Done(outcome.map(|summary| self.path(summary, stops, map)));
            }
            self.cut = found.zip(version);
            core::mem::swap(&mut self.route, &mut self.cut_route);
        }
        (self.answer, self.repeats) = (None, self.repeats.saturating_add(1));
        Polled::Invalidated
    }

    /// The answer on the map as it is now, if the `units` that are left are enough to find it.
    fn search_now(
        &self,
        map: &EditedMap,
        scratch: &mut Scratch,
        units: &mut u32,
    ) -> Option<Result<Path>> {
        let granted = Some(core::mem::take(units)).filter(|&granted| granted > 0)?;
        let outcome = scratch.search_within(&map.map, &self.query(), granted)?;
        let spent = outcome.as_ref().map_or(0, |summary| summary.work);
        *units = u64::from(granted).saturating_sub(spent + 1) as u32;
        Some(outcome.map(|summary| self.path(summary, &scratch.stops, map)))
    }

    /// Brings `stops` up to date with the edits after version `since`, and returns whether they are still a
    /// legal path. The work is taken from `units`.
    fn refresh(&self, stops: &mut [Stop], since: u64, edited: &EditedMap, units: &mut u32) -> bool {
        let (map, PathOptions { smooth, radius, .. }) = (&*edited.map, &self.options);
        let size = map.content.size_of_agent(&self.options);
        map.with_ground(&self.options, |ground| {
            (0..stops.len()).all(|at| {
                let ends = [at.saturating_sub(1), at].map(|at| stops[at].spot.position);
                *units = units.saturating_sub(1);
                if !edited.changes.may_touch(
                    since,
                    map,
                    ends,
                    map.edit_margin(&self.options, ends[1]),
                ) {
                    return true;
                }
                let length = map.horizontal_offset(ends[0], ends[1]).length();
                *units = units.saturating_sub(map.sight_cost(length).saturating_mul(size));
                let allows = |from: Spot, to: Stop| {
                    ground.allows(from, to)
                        && (to.by_link || !smooth || ground.leg_has_room(from, to.spot, *radius))
                };
                ground.settle(stops[at].spot).map(|spot| stops[at].spot = spot).is_some()
                    && (at == 0 || allows(stops[at - 1].spot, stops[at]))
            })
        })
    }

    fn path(&self, summary: Summary, stops: &[Stop], map: &EditedMap) -> Path {
        map.map.with_ground(&self.options, |ground| {
            Path::new(summary, stops, ground, self.options.follow_ground)
        })
    }
}
