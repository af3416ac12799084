//! What paths would cost, and whether there are any, without the paths themselves.

use alloc::vec::Vec;

use super::{Searcher, goals_at};
use crate::finder::{End, Query};
use crate::flood::{Mover, Plan};
use crate::ground::Spot;
use crate::scratch::FEW_GOALS;
use crate::{Aim, Map, PathOptions, PathStatus, Point, Position, Result};

impl Searcher {
    /// The cost of the cheapest path between two positions, or `None` if there is none.
    pub fn path_cost(
        &mut self,
        map: &Map,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<Option<f64>> {
        self.cost_between(map, [map.point(from)?, map.point(to)?].map(End::Position), options)
    }

    /// The cost of the cheapest path from one position to each of several, or `None` where there is none.
    pub fn path_costs(
        &mut self,
        map: &Map,
        from: impl Position,
        to: &[Point],
        options: &PathOptions,
    ) -> Result<Vec<Option<f64>>> {
        let (from, goals) = (End::Position(map.point(from)?), goals_at(to)?);
        if goals.len() <= FEW_GOALS || options.check_without_goal().is_err() {
            return goals
                .into_iter()
                .map(|goal| self.cost_between(map, [from, goal], options))
                .collect();
        }
        map.with_flood(options, self.scratch.choice.memory(map), |flood| {
            let start = flood.prepare(Mover::From(from))?;
            flood.start(Plan::outwards(
                start.map(|start| (start, 0.0)).as_slice(),
                options.cost_limit,
            ))?;
            let cost = |goal| match start.zip(flood.locate(goal)?) {
                Some((start, end)) if flood.connects([start, end])? != Some(false) => {
                    Ok(flood.read_now(end)?.map(|reading| reading.cost))
                }
                _ => Ok(None),
            };
            goals.into_iter().map(cost).collect()
        })
    }

    /// Whether there is a path from one position to another.
    pub fn is_connected(
        &mut self,
        map: &Map,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<bool> {
        let ends @ [from, to] = [map.point(from)?, map.point(to)?].map(End::Position);
        if options.aim == Aim::Reach
            && options.band.is_none()
            && options.cost_limit == f32::INFINITY
        {
            let spots = map.with_flood(options, self.scratch.choice.memory(map), |flood| {
                Ok(flood.prepare(Mover::From(from))?.zip(flood.locate(to)?))
            })?;
            let Some(spots) = spots else { return Ok(false) };
            if let Some(answer) = self.labels_connect(map, spots.into(), options)? {
                return Ok(answer);
            }
        }
        Ok(self.cost_between(map, ends, options)?.is_some())
    }

    /// Whether a path leads from one spot to another, if that is known with no search. The flood must be prepared.
    pub(super) fn labels_connect(
        &mut self,
        map: &Map,
        ends: [Spot; 2],
        options: &PathOptions,
    ) -> Result<Option<bool>> {
        map.with_flood(options, self.scratch.choice.memory(map), |flood| {
            match flood.connects(ends)? {
                None => self.components.connects(
                    flood,
                    (options, options.weights_or(map.weights())),
                    ends,
                ),
                answer => Ok(answer),
            }
        })
    }

    pub(super) fn cost_between(
        &mut self,
        map: &Map,
        [from, to]: [End; 2],
        options: &PathOptions,
    ) -> Result<Option<f64>> {
        let summary = self.scratch.finish(map, &Query::new(from, &[to], options))?;
        Ok((summary.status == PathStatus::Found).then_some(summary.cost))
    }
}
