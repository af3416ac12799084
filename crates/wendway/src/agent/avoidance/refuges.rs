//! Where an agent can go to let another by.
//!
//! A *refuge* is a place off the other's claim that the agent can reach without passing the other. If there is
//! none, the two must swap: the agent pushes the other back to a fork, where each can take one branch. This
//! follows Push and Swap (Luna and Bekris, 2011).

use super::claims::Rival;
use super::scene::Scene;
use super::survey::Survey;
use crate::Point;
use crate::agent::state::Turn;
use crate::agent::{AgentContext, AgentStatus};
use crate::budget::Budget;
use crate::ground::Spot;
use crate::vector::Vector;

/// A refuge is this many times the sum of the two radii from the other's line.
pub(super) const BERTH: f64 = 1.1;
/// A step passes through a body if it comes within this part of the sum of the two radii.
const THROUGH: f64 = 0.8;
/// The most stops of its own route that an agent looks through for another's destination.
const MOST_STOPS: usize = 64;

/// A disc that a flood keeps out of: its centre, and the radius of the body there.
pub(super) type Obstacle = (Point, f32);

impl AgentContext<'_> {
    /// Finds a refuge from `rival` and from the rest of its [chain](Scene::chain), and returns its number
    /// in the survey. The way there keeps out of `obstacles`, and `berth` is at least [`BERTH`].
    pub(super) fn find_refuge(
        &self,
        (scene, survey): (&Scene, &mut Survey),
        rival: &Rival,
        obstacles: [Option<Obstacle>; 2],
        berth: f64,
        budget: &mut Budget,
    ) -> Option<usize> {
        let chain = || scene.chain(rival);
        let allows = |from, to| {
            let bodies = chain().map(|it| (it.position, it.radius));
            !bodies.chain(obstacles.into_iter().flatten()).any(|it| self.runs_into(from, to, it))
        };
        let mut legs = 0;
        let found = self.survey(survey, budget, &allows, &mut |survey| {
            let position = survey.places.last()?.spot.position;
            let is_clear = chain().all(|it| {
                legs += it.claim.route.len() as u32;
                it.gap_to(position, &self.shared.routes) >= self.refuge_distance(it, berth)
            });
            is_clear.then_some(survey.places.len() - 1)
        });
        budget.spend(legs / 4);
        found
    }

    /// Where `rival` will stand for good, if that would shut the agent off from its own destination once the
    /// agent had gone past there.
    pub(super) fn cutoff_by(&self, rival: &Rival) -> Option<Obstacle> {
        let (routes, course) = (&self.shared.routes, &self.state.course);
        let end = rival.end(routes).filter(|_| rival.claim.is_final)?;
        let mut from = self.state.body.spot.position;
        let mut legs = routes.iter(&course.route).take(MOST_STOPS).map(|stop| {
            let (from, to) =
                (core::mem::replace(&mut from, stop.spot.position), stop.spot.position);
            Vector::between(from, end).nearest_on(Vector::between(from, to)).1
        });
        let contact = self.contact_with(rival);
        let goes_past = course.end.distance(end) < contact || legs.any(|gap| gap < contact);
        let has_destination = self.state.order.status != AgentStatus::Idle;
        (has_destination && (!goes_past || rival.turn == Turn::Leaving))
            .then_some((end, rival.radius))
    }

    /// Finds the nearest fork behind `rival`, and returns the number in the survey of a place in one branch.
    pub(super) fn find_fork(
        &self,
        survey: &mut Survey,
        rival: &Rival,
        berth: f64,
        budget: &mut Budget,
    ) -> Option<usize> {
        let clearance = self.refuge_distance(rival, berth);
        let is_apart = |a: Spot, b: Spot| a.position.distance(b.position) >= clearance;
        let is_behind = |survey: &Survey, number| {
            let mut steps = survey.way_back(number).zip(survey.way_back(number).skip(1));
            steps.any(|(to, from)| {
                self.runs_into(from.spot, to.spot, (rival.position, rival.radius))
            })
        };
        let mut comparisons = 0;
        let found = self.survey(survey, budget, &|_, _| true, &mut |survey| {
            let (last, place) = (survey.places.len() - 1, survey.places.last()?);
            let front = survey.places.iter().enumerate().rev().skip(1);
            let mut front = front.take_while(|it| it.1.depth + 1 >= place.depth);
            let is_fork = front.any(|(number, other)| {
                comparisons += 1;
                is_apart(place.spot, other.spot) && {
                    let fork = survey.places[survey.fork(number, last)].spot;
                    is_apart(fork, place.spot)
                        && is_apart(fork, other.spot)
                        && is_behind(survey, last)
                        && is_behind(survey, number)
                }
            });
            is_fork.then_some(last)
        });
        budget.spend(comparisons);
        found
    }

    /// How far from the line of `rival` the agent should stand. The next cell is always far enough for the
    /// least berth, since both bodies can keep to their own.
    fn refuge_distance(&self, rival: &Rival, berth: f64) -> f64 {
        let (contact, cell) = (self.contact_with(rival), self.map.map.cell_width);
        let least =
            if contact <= cell { (BERTH * contact).min(0.88 * cell) } else { BERTH * contact };
        least + (berth - BERTH) * contact
    }

    /// The distance at which the agent touches `rival`.
    pub(super) fn contact_with(&self, rival: &Rival) -> f64 {
        f64::from(self.options.radius + rival.radius)
    }

    /// Whether a step would take the agent into an obstacle, or deeper into it.
    fn runs_into(&self, from: Spot, to: Spot, (centre, radius): Obstacle) -> bool {
        let towards = Vector::between(from.position, centre);
        let (_, gap) = towards.nearest_on(Vector::between(from.position, to.position));
        gap < (THROUGH * f64::from(self.options.radius + radius)).min(0.9 * towards.length())
    }
}
