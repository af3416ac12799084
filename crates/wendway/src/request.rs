//! A path request: a query that waits in the queue, and then an answer that waits to be polled.

use serde::{Deserialize, Serialize};

use crate::finder::{End, Query};
use crate::ground::{Ground, Stop};
use crate::map::EditedMap;
use crate::path::Summary;
use crate::routes::{Route, Routes};
use crate::scratch::Scratch;
use crate::{Map, MapId, Path, PathOptions, PathStatus, Result};

/// After edits have invalidated a request's answer this many times, `poll` tries to find the path itself,
/// and failing that hands over an outdated answer that there is no path.
const REPEATS: u32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    pub map: MapId,
    #[serde(skip)]
    pub route: Route,
    ends: [End; 2],
    options: PathOptions,
    /// The search's outcome, and the map's `version` when it was found. The version is `None` if
    /// the map has since been replaced.
    answer: Option<(Result<Summary>, Option<u64>)>,
    repeats: u32,
}

pub(crate) enum Polled {
    Pending,
    /// An edit has invalidated the answer, so the request must be queued again.
    Invalidated,
    Done(Result<Path>),
}

impl Request {
    pub fn new(map: MapId, ends: [End; 2], options: PathOptions) -> Self {
        Self { map, route: Route::default(), ends, options, answer: None, repeats: 0 }
    }

    /// Whether a request from a saved game can be run and polled. Its options are checked by its search.
    pub fn is_sound(&self, map: &Map, routes: &Routes) -> bool {
        let is_sound = |end| match end {
            End::Position(position) => position.is_finite(),
            End::Node(_) => true,
            End::Spot(_) => false,
        };
        let mut spots = routes.iter(&self.route).map(|stop| stop.spot);
        self.ends.into_iter().all(is_sound) && map.has_spots(&mut spots)
    }

    pub fn query(&self) -> Query<'_> {
        Query::new(self.ends[0], &self.ends[1..], &self.options)
    }

    pub fn priority(&self) -> u32 {
        self.options.priority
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
        if outcome.is_err() {
            routes.clear(&mut self.route);
        }
        let outcome =
            outcome.and_then(|summary| routes.prepend(&mut self.route, stops).and(Ok(summary)));
        self.answer = Some((outcome, Some(version)));
    }

    pub fn forget_map(&mut self, routes: &mut Routes) {
        routes.clear(&mut self.route);
        self.answer.iter_mut().for_each(|answer| answer.1 = None);
    }

    /// `allowance` is the work that polls may still spend on searching before the next update.
    pub fn poll(
        &mut self,
        map: &EditedMap,
        routes: &Routes,
        scratch: &mut Scratch,
        allowance: &mut u32,
    ) -> Polled {
        let Some((outcome, version)) = self.answer.take() else { return Polled::Pending };
        let is_found = outcome.as_ref().is_ok_and(|summary| summary.status == PathStatus::Found);
        if (version == Some(map.version) || is_found)
            && let Some(answer) = self.stored_answer(outcome.clone(), version, map, routes, scratch)
        {
            return Polled::Done(answer);
        }
        self.repeats = self.repeats.saturating_add(1);
        if self.repeats <= REPEATS {
            return Polled::Invalidated;
        }
        let units = core::mem::take(allowance);
        if let Some(outcome) =
            (units > 0).then(|| scratch.search_within(&map.map, &self.query(), units)).flatten()
        {
            let spent = outcome.as_ref().map_or(0, |summary| summary.work);
            *allowance = u64::from(units).saturating_sub(spent + 1) as u32;
            return Polled::Done(outcome.map(|summary| self.path(summary, &scratch.stops, map)));
        }
        let outdated =
            (!is_found).then(|| self.stored_answer(outcome, version, map, routes, scratch));
        outdated.flatten().map_or(Polled::Invalidated, Polled::Done)
    }

    /// The answer that was found on this `version` of the map, unless edits have made its path illegal.
    fn stored_answer(
        &self,
        outcome: Result<Summary>,
        version: Option<u64>,
        map: &EditedMap,
        routes: &Routes,
        scratch: &mut Scratch,
    ) -> Option<Result<Path>> {
        let stops = &mut scratch.stops;
        routes.copy(&self.route, stops);
        let is_legal = version? == map.version
            || map.map.with_ground(&self.options, |ground| refresh(ground, stops));
        is_legal.then(|| outcome.map(|summary| self.path(summary, stops, map)))
    }

    fn path(&self, summary: Summary, stops: &[Stop], map: &EditedMap) -> Path {
        map.map.with_ground(&self.options, |ground| {
            Path::new(summary, stops, ground, self.options.follow_ground)
        })
    }
}

/// Brings `stops` up to date with edits, and returns whether they are still a legal path.
fn refresh(ground: &dyn Ground, stops: &mut [Stop]) -> bool {
    stops.iter_mut().all(|stop| ground.settle(stop.spot).map(|spot| stop.spot = spot).is_some())
        && stops.windows(2).all(|leg| ground.allows(leg[0].spot, leg[1]))
}
