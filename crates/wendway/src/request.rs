//! A path request: a query that waits in the queue, and then an answer that waits to be polled.

use crate::digest::Digest;
use crate::finder::{End, Query};
use crate::ground::{Ground, Stop};
use crate::handle::Handle;
use crate::map::EditedMap;
use crate::path::Summary;
use crate::routes::{Route, Routes};
use crate::scratch::Scratch;
use crate::{MapId, Path, PathOptions, PathStatus, Result};

/// After edits have invalidated a request's answer this many times, `poll` runs any further search
/// at once.
const REPEATS: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub map: MapId,
    pub route: Route,
    ends: [End; 2],
    options: PathOptions,
    /// The search's outcome, and the map's `edit_count` when it was found. The count is `None` if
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

    pub fn query(&self) -> Query<'_> {
        Query::new(self.ends[0], &self.ends[1..], &self.options)
    }

    pub fn is_pending(&self) -> bool {
        self.answer.is_none()
    }

    pub fn answer(
        &mut self,
        outcome: Result<Summary>,
        stops: &[Stop],
        map: &EditedMap,
        routes: &mut Routes,
    ) {
        let outcome =
            outcome.and_then(|summary| routes.replace(&mut self.route, stops).and(Ok(summary)));
        self.answer = Some((outcome, Some(map.edit_count)));
    }

    pub fn forget_map(&mut self) {
        self.answer.iter_mut().for_each(|answer| answer.1 = None);
    }

    pub fn poll(&mut self, map: &EditedMap, routes: &Routes, scratch: &mut Scratch) -> Polled {
        let Some((outcome, edit_count)) = self.answer.take() else { return Polled::Pending };
        let stops = &mut scratch.stops;
        routes.copy(&self.route, stops);
        let is_found = outcome.as_ref().is_ok_and(|summary| summary.status == PathStatus::Found);
        let answer = map.map.with_ground(&self.options, |ground| {
            let is_valid = edit_count? == map.edit_count || is_found && refresh(ground, stops);
            let path = |summary| Path::new(summary, stops, ground, self.options.follow_ground);
            is_valid.then(|| outcome.map(path))
        });
        if let Some(answer) = answer {
            return Polled::Done(answer);
        }
        self.repeats += 1;
        if self.repeats > REPEATS {
            Polled::Done(scratch.solve(&map.map, &self.query()))
        } else {
            Polled::Invalidated
        }
    }

    pub fn digest(&self, routes: &Routes, digest: &mut Digest) {
        let edit_count = self
            .answer
            .as_ref()
            .map_or(0, |answer| answer.1.map_or(1, |edit_count| edit_count + 2));
        digest.words([self.map.portable(), edit_count, self.repeats.into()]);
        self.ends.iter().for_each(|end| end.digest(digest));
        self.options.digest(digest);
        routes.digest(&self.route, digest);
    }
}

/// Brings `stops` up to date with edits, and returns whether they are still a legal path.
fn refresh(ground: &dyn Ground, stops: &mut [Stop]) -> bool {
    stops.iter_mut().all(|stop| ground.settle(stop.spot).map(|spot| stop.spot = spot).is_some())
        && stops.windows(2).all(|leg| ground.allows(leg[0].spot, leg[1]))
}
