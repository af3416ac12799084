//! Noticing that an agent is getting nowhere, and telling the game if another way fails too.

use super::scene::Scene;
use crate::agent::state::Turn;
use crate::agent::{AgentContext, AgentStatus};
use crate::events::EventKind;
use crate::routes::LONG_STOPS;

// Times, in patiences.
/// How often an agent measures how far it has left to go.
const MEASURING_INTERVAL: f32 = 0.2;
/// How often an agent that is getting nowhere looks for another way.
const RETRY_INTERVAL: f32 = 1.6;
/// An agent is stuck once it and those ahead of it have got nowhere for this long.
const STUCK: f32 = 6.0;
/// An agent is also stuck once it has gone to and fro for this long, beyond what any detour takes, and is no nearer.
const FUTILE: f32 = 90.0;

/// An agent that has been swept this many diameters back measures its progress from there.
const SWEPT_BACK: f32 = 4.0;

impl AgentContext<'_> {
    /// The seconds in which the agent expects to make some headway: one, or more if it is slow for its size.
    #[inline]
    pub(super) fn patience(&self) -> f64 {
        let (speed, options) = (self.top_speed(), self.options);
        (3.0 * f64::from(options.radius) / speed + speed / f64::from(options.acceleration)).max(1.0)
    }

    #[inline]
    pub(super) fn watch_progress(&mut self, scene: &mut Scene, blocker: Option<usize>) {
        let turn = self.state.avoidance.turn;
        if self.state.course.route.is_empty() && turn == Turn::Free {
            return;
        }
        // A route that is only to be going on with says nothing of how far there is to go.
        let is_final =
            self.state.course.is_complete || self.state.order.status == AgentStatus::NoPath;
        let (time, progress) =
            ((scene.seconds / self.patience()) as f32, &mut self.state.avoidance.progress);
        let (old_stall, is_parked) = (
            progress.stall,
            self.state.avoidance.claim.passed as usize >= self.state.avoidance.claim.route.len(),
        );
        let awaited = match turn {
            Turn::Waiting { rival, .. } => scene.index_of(rival),
            Turn::Yielding { rival } if is_parked => scene.index_of(rival),
            _ => None,
        };
        let ahead = awaited.or(blocker).and_then(|index| scene.presences.get(index)?.jam);
        progress.jam = ahead.map_or(progress.jam, |theirs| theirs.min(progress.jam)) + time;
        progress.stall = if awaited.is_some() { 0.0 } else { progress.stall + time };
        progress.futility += if awaited.is_some() || !is_final { 0.0 } else { time };
        progress.until_measure -= time;
        if progress.until_measure <= 0.0 {
            self.measure_progress(is_final);
        }
        let progress = self.state.avoidance.progress;
        let retries = |stall: f32| (stall / RETRY_INTERVAL) as u32;
        let is_due = retries(progress.stall) > retries(old_stall)
            && retries(progress.stall).is_power_of_two();
        if is_due && turn.may_go() {
            self.try_another_way(scene, blocker);
        }
        let is_stuck = (progress.jam > STUCK || progress.futility > FUTILE + progress.setback)
            && !self.state.course.route.is_empty();
        if is_stuck && self.state.order.is_returning {
            // The agent tries again once it has been left alone.
            self.come_to_rest();
            self.state.avoidance.is_crowded_out = true;
            self.state.avoidance.shoves = self.state.avoidance.shoves.saturating_add(1);
        } else if is_stuck && !core::mem::replace(&mut self.state.avoidance.progress.is_stuck, true)
        {
            self.raise(EventKind::Stuck);
        }
    }

    fn measure_progress(&mut self, is_final: bool) {
        let (routes, state, radius) = (&self.shared.routes, &*self.state, self.options.radius);
        let (route, passed) = match state.avoidance.turn {
            Turn::Yielding { .. } | Turn::Leaving => {
                (&state.avoidance.claim.route, state.avoidance.claim.passed as usize)
            }
            _ => (&state.course.route, 0),
        };
        // Of a long route only the first leg is measured, with a diameter for each stop that follows.
        let measured = if route.len() > LONG_STOPS { 1 } else { route.len() };
        let left = self.length(routes.iter_from(route, passed).take(measured)) as f32
            + (route.len() - measured) as f32 * 2.0 * radius;
        let pace = (self.top_speed() * self.patience()) as f32;
        let progress = &mut self.state.avoidance.progress;
        progress.until_measure = MEASURING_INTERVAL;
        if is_final
            && passed == 0
            && progress.record.is_none_or(|record| left < record - radius / 2.0)
        {
            (progress.record, progress.futility, progress.setback) = (Some(left), 0.0, 0.0);
        } else if let Some(record) = progress.record.filter(|_| is_final && pace > 0.0) {
            progress.setback = progress.setback.max((left - record) / pace);
        }
        match progress.best {
            Some(best) if left < best - radius / 2.0 => {
                (progress.best, progress.stall, progress.jam) = (Some(left), 0.0, 0.0);
                progress.is_stuck &= progress.futility > FUTILE + progress.setback;
            }
            Some(best) if left < best + SWEPT_BACK * 2.0 * radius => {}
            _ => progress.best = Some(left),
        }
    }
}
