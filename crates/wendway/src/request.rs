//! A query that waits its turn, and its answer that waits to be collected.

use crate::digest::Digest;
use crate::finder::{End, Query};
use crate::ground::{Ground, Stop};
use crate::handle::Handle;
use crate::map::Edited;
use crate::path::Summary;
use crate::routes::{Route, Routes};
use crate::scratch::Scratch;
use crate::{MapId, Path, PathOptions, PathStatus, Result};

/// After edits have spoilt its answer this often, a request is answered as it is polled.
const REPEATS: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub map: MapId,
    pub route: Route,
    ends: [End; 2],
    options: PathOptions,
    /// With the edition of the map that it holds for, unless that map has been replaced.
    answer: Option<(Result<Summary>, Option<u64>)>,
    repeats: u32,
}

pub(crate) enum Polled {
    Pending,
    /// It must be queued again.
    Spoilt,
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
        map: &Edited,
        routes: &mut Routes,
    ) {
        let outcome =
            outcome.and_then(|summary| routes.replace(&mut self.route, stops).and(Ok(summary)));
        self.answer = Some((outcome, Some(map.edition)));
    }

    pub fn forget_map(&mut self) {
        self.answer.iter_mut().for_each(|answer| answer.1 = None);
    }

    pub fn poll(&mut self, map: &Edited, routes: &Routes, scratch: &mut Scratch) -> Polled {
        let Some((outcome, edition)) = self.answer.take() else { return Polled::Pending };
        let stops = &mut scratch.stops;
        routes.copy(&self.route, stops);
        let is_found = outcome.as_ref().is_ok_and(|summary| summary.status == PathStatus::Found);
        let answer = map.map.with_ground(&self.options, |ground| {
            let is_valid = edition? == map.edition || is_found && refresh(ground, stops);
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
            Polled::Spoilt
        }
    }

    pub fn digest(&self, routes: &Routes, digest: &mut Digest) {
        let edition =
            self.answer.as_ref().map_or(0, |answer| answer.1.map_or(1, |edition| edition + 2));
        digest.words([self.map.portable(), edition, self.repeats.into()]);
        self.ends.iter().for_each(|end| end.digest(digest));
        self.options.digest(digest);
        routes.digest(&self.route, digest);
    }
}

/// Brings stops up to date with edits, and says whether they are still a legal path.
fn refresh(ground: &dyn Ground, stops: &mut [Stop]) -> bool {
    stops.iter_mut().all(|stop| ground.settle(stop.spot).map(|spot| stop.spot = spot).is_some())
        && stops.windows(2).all(|leg| ground.allows(leg[0].spot, leg[1]))
}
