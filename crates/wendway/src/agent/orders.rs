//! What the game tells an agent between updates.

use super::{Actor, AgentOptions, AgentStatus, Character, State};
use crate::error::require;
use crate::ground::{AnyGround, Ground, Spot};
use crate::vector::Vector;
use crate::{Error, ErrorKind, Map, MapId, MapKind, Point, Result};

impl Character {
    pub fn new(id: MapId, map: &Map, position: Point, options: &AgentOptions) -> Result<Self> {
        let (least_size, options) = (options.path.size, options.clone().fitted(map)?);
        let spot = standing_place(&*AnyGround::new(map, &options.path), position, &options)?;
        let heading = level_heading(map, Point::default());
        let state =
            State { spot, told: spot.position, last: spot.position, heading, ..State::default() };
        Ok(Self { map: id, options, least_size, state })
    }

    /// The options as the game gave them.
    pub fn given_options(&self) -> AgentOptions {
        let mut options = self.options.clone();
        options.path.size = self.least_size;
        options
    }

    /// Takes options that have been [fitted](AgentOptions::fitted).
    pub fn set_options(&mut self, options: AgentOptions, least_size: u32) {
        let state = &mut self.state;
        if options.path != self.options.path {
            state.is_doubtful = true;
            state.plan_afresh();
        }
        (self.options, self.least_size) = (options, least_size);
    }
}

impl State {
    /// Asks for a new path, in place of any that is on its way.
    pub fn plan_afresh(&mut self) {
        (self.must_plan, self.is_chasing) = (true, false);
        self.orders = self.orders.wrapping_add(1);
    }
}

impl Actor<'_> {
    pub fn set_destination(&mut self, destination: Point) -> Result<()> {
        let (state, path) = (&*self.state, &self.options.path);
        if state.status != AgentStatus::Idle && destination == state.destination {
            return Ok(());
        }
        let may_be_anywhere = path.partial && self.map.map.map_kind() == MapKind::Mesh;
        let snap = if may_be_anywhere { Some(f32::INFINITY) } else { path.snap };
        self.ground.locate(destination, snap, path.snap_height)?;
        if !(state.has_errand() && self.is_small_change(state.destination, destination)) {
            self.state.status = AgentStatus::Moving;
            self.state.plan_afresh();
        }
        self.state.destination = destination;
        Ok(())
    }

    pub fn stop(&mut self) {
        self.drop_route();
        self.rest();
        self.state.status = AgentStatus::Idle;
        self.state.orders = self.state.orders.wrapping_add(1);
    }

    pub fn teleport(&mut self, position: Point) -> Result<()> {
        let spot = standing_place(self.ground, position, self.options)?;
        self.relocate(spot);
        self.rest();
        Ok(())
    }

    /// Goes as near to `position` as it can walk. With `may_leap`, it takes any place that is nearer still.
    pub fn move_to(&mut self, position: Point, may_leap: bool) {
        if self.state.is_at_link {
            return;
        }
        let gap = |spot: Spot| spot.position.distance(position);
        let slid = self.ground.settle(self.state.spot).map(|start| {
            let slid = self.ground.slide(start, position);
            let kept = self
                .along_edges(start, position)
                .filter(|&kept| gap(kept) <= gap(slid) + self.tolerance());
            if may_leap {
                kept.unwrap_or(slid)
            } else {
                self.ground.keep_clear(slid, self.options.radius)
            }
        });
        let to_beat = slid.map_or(f64::INFINITY, gap) - self.reach();
        // It leaps sideways only by what the walk fell short, or a body above a slope would be drawn uphill.
        let shortfall =
            slid.map_or(f64::INFINITY, |spot| self.gap(spot.position, position)) - self.reach();
        let find = || {
            self.ground.nearest(position, shortfall.max(0.0) as f32, self.options.path.snap_height)
        };
        let leap =
            (may_leap && to_beat > 0.0).then(find).flatten().filter(|&spot| gap(spot) < to_beat);
        if let Some(spot) = leap.or(slid) {
            let is_elsewhere = spot.node != self.state.spot.node
                && (leap.is_some() || self.state.route.is_empty());
            if self.state.status == AgentStatus::NoPath && is_elsewhere {
                self.state.retry.get_or_insert(0);
            }
            let has_strayed = spot.position.distance(self.state.aim)
                > self.state.spot.position.distance(self.state.aim) + self.tolerance();
            if self.state.status == AgentStatus::Arrived && has_strayed {
                self.state.status = AgentStatus::Idle;
            }
            (self.state.spot, self.state.was_moved) = (spot, true);
        }
        self.state.told = if may_leap { position } else { self.state.spot.position };
    }

    pub fn set_heading(&mut self, heading: Point) -> Result<()> {
        let heading = self.level(Point::default(), heading).unit();
        require(heading.is_some(), "a heading must not be zero, or straight up or down")?;
        self.state.heading = heading.unwrap_or_default().point();
        Ok(())
    }

    pub fn finish_link(&mut self) -> Result<()> {
        let end = self.state.route.first().filter(|_| self.state.is_at_link);
        let end = end
            .ok_or_else(|| Error::new(ErrorKind::BadValue, "the agent is not waiting at a link"))?;
        // If an edit has shut the link's end meanwhile, the next update displaces it.
        (self.state.is_at_link, self.state.is_doubtful) = (false, true);
        self.pass(end);
        self.put(end.spot);
        Ok(())
    }

    /// Its spot and its route mean nothing on the map as it now is.
    pub fn lose_place(&mut self) {
        self.drop_route();
        self.state.plan_afresh();
        self.state.heading = level_heading(&self.map.map, self.state.heading);
        (self.state.spot.node, self.state.is_doubtful) = (Spot::NOWHERE, true);
    }

    /// Moves it, and starts its errand again from there.
    pub(super) fn relocate(&mut self, spot: Spot) {
        self.drop_route();
        self.put(spot);
        self.state.plan_afresh();
        if self.state.status == AgentStatus::Arrived {
            self.state.status = AgentStatus::Idle;
        }
    }
}

/// A heading as near to `wanted` as is level on a map.
fn level_heading(map: &Map, wanted: Point) -> Point {
    let ways = [wanted.into(), Vector([1.0, 0.0, 0.0]), Vector([0.0, 1.0, 0.0])]
        .map(|way| way.across(map.rise));
    ways.into_iter()
        .find(|way| way.length() > 1e-3)
        .and_then(Vector::unit)
        .unwrap_or_default()
        .point()
}

fn standing_place(ground: &dyn Ground, position: Point, options: &AgentOptions) -> Result<Spot> {
    let spot = ground.locate(position, options.path.snap, options.path.snap_height)?;
    spot.map(|spot| ground.keep_clear(spot, options.radius)).ok_or_else(|| {
        let cause = alloc::format!("the agent cannot stand at {position}; a snapping distance would let it move to where it can");
        Error::new(ErrorKind::OffMap, cause)
    })
}
