//! Flow fields, which follow their map's edits.
//!
//! A field's answers depend only on its goals, its options and the map as it is, however much of the
//! mending has been done. So the costs are no part of a navigator's state.

mod flooded;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_graph::internal::Arc;

use self::flooded::Flooded;
use crate::content::{Flow, new_flow};
use crate::error::require;
use crate::finder::End;
use crate::flood::{Flood, Reading};
use crate::ground::Spot;
use crate::vector::rounding_error;
use crate::{Map, MapId, MapKind, Node, PathOptions, Point, Result};

/// Where a flow field leads from a position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlowStep {
    /// The cost from the position to the cheapest goal, with that goal's own.
    pub cost: f64,
    /// Where to go straight to, and no further: the next cell, waypoint or bend, or the goal itself.
    pub next: Point,
    /// The direction to `next`, of length 1 and level unless the agent flies. It is zero once the agent is at the goal.
    pub direction: Point,
    /// Whether a link leads to `next`.
    pub is_link: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub map: MapId,
    /// Each goal, with its own cost. The goals are all nodes or all positions.
    goals: Vec<(End, f32)>,
    options: PathOptions,
    /// A grid's costs, which are shared with clones until they must change. They are `None` after an error, which the next
    /// read meets again or gets past.
    #[serde(skip)]
    flow: Option<Arc<dyn Flow>>,
    /// The costs on a mesh or on waypoints.
    #[serde(skip)]
    flooded: Flooded,
}

impl Field {
    /// A field with every cost worked out.
    pub fn new(id: MapId, map: &Map, goals: Vec<(End, f32)>, options: PathOptions) -> Result<Self> {
        let mut field = Self { map: id, goals, options, flow: None, flooded: Flooded::default() };
        field.check().and_then(|()| field.complete(map)).map(|()| field)
    }

    /// Works out every cost.
    pub fn complete(&mut self, map: &Map) -> Result<()> {
        if map.is_grid() {
            self.read(map, None).map(drop)
        } else {
            self.flood(map, |flood| flood.finish())
        }
    }

    /// Refuses goals and options that no map could have.
    pub fn check(&self) -> Result<()> {
        let is_valid = |&(goal, cost): &(End, f32)| {
            !matches!(goal, End::Spot(_)) && (0.0..=1e6).contains(&cost)
        };
        require(
            self.goals.iter().all(is_valid),
            "a goal's cost must be from 0 to a million; give the best goal 0",
        )?;
        self.options.check_without_goal()
    }

    pub fn cost(&mut self, map: &Map, node: Node) -> Result<Option<f64>> {
        if map.is_grid() {
            return self.read(map, Some(node))?.cost(&*map.content, node);
        }
        Ok(self.read_flood(map, End::Node(node))?.map(|(_, reading)| reading.cost))
    }

    pub fn next(&mut self, map: &Map, node: Node) -> Result<Option<Node>> {
        if map.is_grid() {
            return self.read(map, Some(node))?.next(&*map.content, node);
        }
        let next =
            self.read_flood(map, End::Node(node))?.filter(|(spot, reading)| reading.next != *spot);
        Ok(next.map(|(_, reading)| map.content.node(reading.next.node as usize)))
    }

    pub fn copy_costs(&mut self, map: &Map, costs: &mut [f32]) -> Result<()> {
        if map.is_grid() {
            return self.read(map, None)?.copy_costs(&*map.content, costs);
        }
        require(
            costs.len() == map.nodes().len(),
            "there must be room for one cost for each of the map's nodes",
        )?;
        map.nodes().zip(costs).try_for_each(|(node, cost)| {
            self.cost(map, node)
                .map(|found| *cost = found.map_or(f32::INFINITY, |found| found as f32))
        })
    }

    pub fn step_at(&mut self, map: &Map, position: Point) -> Result<Option<FlowStep>> {
        let found = if map.is_grid() {
            self.step_on_grid(map, position)?
        } else {
            self.read_flood(map, End::Position(position))?
                .map(|(_, it)| (it.cost, (it.next.position, it.is_link)))
        };
        Ok(found.map(|(cost, (next, is_link))| {
            let way = map.horizontal_offset(position, next);
            let direction = if way.length() > rounding_error(next) {
                way.direction().point()
            } else {
                Point::default()
            };
            FlowStep { cost, next, direction, is_link }
        }))
    }

    /// The cost, the next position and whether a link leads there.
    fn step_on_grid(&mut self, map: &Map, position: Point) -> Result<Option<(f64, (Point, bool))>> {
        let (grid, size) = (&*map.content, map.content.size_of_agent(&self.options));
        let cell = self.built(map)?.cell_at(grid, size, position)?;
        let flow = self.read(map, Some(cell))?;
        let step = flow.step(grid, size, [cell, flow.next(grid, cell)?.unwrap_or(cell)])?;
        Ok(flow.cost(grid, cell)?.map(|cost| (cost, step)))
    }

    fn read_flood(&mut self, map: &Map, end: End) -> Result<Option<(Spot, Reading)>> {
        self.flood(map, |flood| match flood.locate(end)? {
            Some(spot) => Ok(flood.read_now(spot)?.map(|reading| (spot, reading))),
            None => Ok(None),
        })
    }

    fn flood<T>(&mut self, map: &Map, work: impl FnOnce(&mut dyn Flood) -> Result<T>) -> Result<T> {
        self.flooded.with(map, (&self.goals, &self.options), work)
    }

    fn built(&mut self, map: &Map) -> Result<&mut Arc<dyn Flow>> {
        let flow = self.flow.take().map_or_else(|| self.build(map, false), Ok)?;
        Ok(self.flow.insert(flow))
    }

    /// A grid's field, mended until it knows the cost of `node`, or with `None` of every cell.
    fn read(&mut self, map: &Map, node: Option<Node>) -> Result<&dyn Flow> {
        let flow = self.built(map)?;
        if !flow.knows(&*map.content, node)? {
            unshare(flow)?.mend_for(&*map.content, node)?;
        }
        Ok(&**flow)
    }

    /// Mends the field within `budget`, and returns the units used. A field that is shared with a clone is
    /// left until it is read, since copying it could take longer than a budget. So is one on waypoints, whose edges
    /// must all be turned round first.
    pub fn mend(&mut self, map: &Map, budget: u32) -> u32 {
        if map.map_kind() == MapKind::Mesh {
            return self.flooded.mend(map, (&self.goals, &self.options), budget);
        }
        let flow = self.flow.as_mut().and_then(Arc::get_mut);
        flow.and_then(|flow| flow.mend(&*map.content, budget).ok()).unwrap_or(0)
    }

    /// Notes that the cells between two corners have been edited.
    pub fn note_edit(&mut self, corners: [Node; 2]) {
        self.change(&|flow| flow.note_edit(corners));
    }

    /// Notes that the map's own weights have changed.
    pub fn note_weights(&mut self, map: &Map) {
        if self.options.weights.is_none() {
            self.flooded.restart();
            self.change(&|flow| flow.set_weights(map.weights()));
        }
    }

    /// Starts the field afresh on another map.
    pub fn restart(&mut self, map: &Map) {
        self.flow = None;
        self.flooded.restart();
        self.flow = map.is_grid().then(|| self.build(map, true).ok()).flatten();
    }

    fn build(&self, map: &Map, is_deferred: bool) -> Result<Arc<dyn Flow>> {
        new_flow(&*map.content, map.weights(), &self.goals, &self.options, is_deferred)
    }

    fn change(&mut self, change: &dyn Fn(&mut (dyn Flow + 'static))) {
        self.flow.take_if(|flow| unshare(flow).map(change).is_err());
    }
}

/// Gives access to `flow`, after swapping it for a copy if it is shared.
fn unshare(flow: &mut Arc<dyn Flow>) -> Result<&mut (dyn Flow + 'static)> {
    if Arc::get_mut(flow).is_none() {
        *flow = flow.try_clone()?;
    }
    Ok(Arc::get_mut(flow).expect("the field was made unique just above"))
}
