//! Finding another way for an agent that is getting nowhere, round any bodies that will not move.

use alloc::vec::Vec;

use wendway_core::math;

use super::scene::Scene;
use crate::agent::AgentContext;
use crate::finder::Blocked;
use crate::vector::Vector;
use crate::{MapKind, Node, Point};

/// A search goes round the fixed bodies within this many spans of the agent.
const DETOUR_SPANS: f64 = 8.0;
/// The most cells or discs that a search keeps out of.
const MOST_BLOCKED: usize = 256;
/// On a mesh, a search keeps this part of the sum of the two radii from a fixed body. The agent may be
/// touching that body, and must start outside its disc.
const KEEP_OFF: f32 = 0.9;

impl AgentContext<'_> {
    /// Has the agent search again, round any bodies near it that will not move.
    pub(super) fn try_another_way(&mut self, scene: &mut Scene, blocker: Option<usize>) {
        if self.state.plan.is_queued()
            || self.options.manual && blocker.is_none()
            || self.is_on_waypoints()
        {
            return;
        }
        let mut blocked = core::mem::take(&mut self.state.plan.blocked);
        let known = blocked.len();
        self.list_fixed(scene, &mut blocked);
        let has_found_more = blocked.len() > known;
        self.state.plan.blocked = blocked;
        if has_found_more && self.state.course.is_given {
            self.plan_way_back();
        } else if has_found_more
            || blocker.is_none() && !self.state.course.is_exact && !self.state.avoidance.is_crowded
        {
            self.state.need_new_path();
            self.state.plan.is_solo = true;
        }
    }

    /// Adds to `blocked` what the fixed bodies near the agent cover, except for the agent's own place and its goal.
    fn list_fixed(&self, scene: &mut Scene, blocked: &mut Vec<Blocked>) {
        let map = &self.map.map;
        let mut add = |new| {
            if !blocked.contains(&new)
                && blocked.len() < MOST_BLOCKED
                && blocked.try_reserve(1).is_ok()
            {
                blocked.push(new);
            }
        };
        let flat = Vector::from(self.state.body.spot.position).across(map.rise).point();
        let (agents, exits) = (scene.presences.len(), scene.exits.len());
        scene.crowd.visit_near(flat.into(), (DETOUR_SPANS * self.span()) as f32, |index, body| {
            if !body.is_fixed
                || body.preferred_velocity != [0.0; 3]
                || body.layers & self.options.avoidance_mask == 0
                || (agents..agents + exits).contains(&index)
            {
                return;
            }
            let centre = Vector(body.position.map(f64::from)) + map.rise * body.elevation.into();
            let reach = KEEP_OFF * (body.radius + self.options.radius);
            if map.is_grid() {
                self.visit_cells_under(centre, body.radius, &mut |node| add(Blocked::Cell(node)));
            } else if centre.point().distance(self.state.course.end) > reach.into() {
                add(Blocked::Disc(centre.point(), reach));
            }
        });
    }

    /// Visits the cells under a body, some more than once, except for the agent's own and those of its goal.
    fn visit_cells_under(&self, centre: Vector, radius: f32, visit: &mut dyn FnMut(Node)) {
        let map = &self.map.map;
        let own_width = map.cell_width * f64::from(self.options.path.size) / 2.0;
        let [across, along] = if map.map_kind() == MapKind::Voxel && map.rise == Vector::default() {
            [Vector([1.0, 0.0, 0.0]), Vector([0.0, 1.0, 0.0])]
        } else {
            let across = map.up().left(map.up());
            [across, map.up().cross(across)]
        };
        let covers = |middle: Point, node| {
            let centre = map.position_of(node).unwrap_or(middle);
            self.horizontal_offset(middle, centre).0.iter().all(|part| part.abs() <= own_width)
        };
        let spared = [self.state.body.spot.position, self.state.course.end];
        let rings = (math::ceil(f64::from(radius) / map.cell_width) as i32).min(8);
        let stride = 0.9 * f64::from(radius) / f64::from(rings);
        let offsets = (-rings..=rings).flat_map(|x| (-rings..=rings).map(move |y| (x, y)));
        for (x, y) in offsets.filter(|(x, y)| x * x + y * y <= rings * rings) {
            let position = (centre + (across * x.into() + along * y.into()) * stride).point();
            let node = map.content.node_at(position).ok().flatten();
            node.filter(|&node| !spared.iter().any(|&it| covers(it, node)))
                .into_iter()
                .for_each(&mut *visit);
        }
    }
}
