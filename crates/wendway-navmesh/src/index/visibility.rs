//! What each port sees: its windows, and its legs to other junctions.
//!
//! A port's wedge is followed from polygon to polygon as a *cone* of directions. No cone has zero width. That loses
//! nothing, since a line that only grazes a corner is the same as two legs that meet at the corner.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use wendway_graph::internal::{Allowance, Pace, Refusal};

use super::junctions::Junctions;
use crate::geometry::angle::{Angle, angle_of};
use crate::geometry::cone::Cone;
use crate::geometry::plan::{NONE, Plan};
use crate::labels::Window;
use crate::mesh::AgentView;

// Prices, in ticks.
/// Taking a cone into a polygon.
const CONE: u64 = 100;
/// Testing one edge, or one end of a link, against a cone.
const EDGE: u64 = 15;

/// A straight way from a port to another junction, at both of which a path could turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// The port at which it arrives.
    pub to: u32,
    /// Its leans at its start and at its end.
    pub leans: [Angle; 2],
    pub length: f64,
}

pub(super) struct Visibility {
    /// By polygon.
    pub windows: Vec<Vec<Window>>,
    /// By port, each list sorted by the lean at which its legs start.
    pub legs: Vec<Vec<Leg>>,
}

/// A cone that waits to enter a polygon. The nearest polygons go first, so that the parts of a cone which a vertex
/// has split usually wait for the next polygon together, and can be joined again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    squared_distance: i64,
    polygon: u32,
    /// From the right side of the port's whole cone.
    angle: Angle,
    cone: Cone,
}

/// The memory for looking out from one port after another.
struct Sweep<'a> {
    view: AgentView<'a>,
    junctions: &'a Junctions,
    /// By polygon.
    centres: Vec<Plan>,
    waiting: BinaryHeap<Reverse<Waiting>>,
    /// The way to each junction that the present cone has seen, and the port that faces back.
    seen: Vec<(Plan, u32)>,
    result: Visibility,
}

impl Visibility {
    pub async fn new(
        view: AgentView<'_>,
        junctions: &Junctions,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let (mesh, ports) = (view.mesh, 2 * junctions.all.len());
        let mut centres = allowance.list(mesh.records.len())?;
        for record in &mesh.records {
            let corners = record.edges.clone().map(|edge| mesh.edge(edge).at.loose());
            let sum = corners.fold([0.0; 2], |sum, at| [sum[0] + at[0], sum[1] + at[1]]);
            centres.push(Plan::nearest(sum.map(|part| part / record.edges.len() as f64)));
            pace.spend(CONE).await;
        }
        let result = Self {
            windows: pace.filled(allowance, Vec::new(), mesh.records.len()).await?,
            legs: pace.filled(allowance, Vec::new(), ports).await?,
        };
        let mut sweep = Sweep {
            view,
            junctions,
            centres,
            waiting: BinaryHeap::new(),
            seen: Vec::new(),
            result,
        };
        for port in 0..ports as u32 {
            for cone in cones_of(junctions, port).into_iter().flatten() {
                sweep.follow(port, cone, allowance, pace).await?;
            }
            let legs = &mut sweep.result.legs[port as usize];
            legs.sort_unstable_by_key(|leg| (leg.leans[0], leg.to));
            allowance.trim(legs)?;
            pace.report(port as f32 / ports as f32);
        }
        allowance.free(sweep.centres);
        allowance.free(sweep.seen);
        Ok(sweep.result)
    }
}

/// The cones that make up a port's wedge. A free junction looks all round from its second port.
fn cones_of(junctions: &Junctions, port: u32) -> [Option<Cone>; 4] {
    let [first, last] = junctions.walls[port as usize / 2];
    let axes = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Plan { x, y });
    match (first == Plan::ZERO, port & 1) {
        (true, 0) => [None; 4],
        (true, _) => {
            [0, 1, 2, 3].map(|at| Some(Cone { right: axes[at], left: axes[(at + 1) % 4] }))
        }
        (false, 0) => [Some(Cone { right: first, left: -last }), None, None, None],
        (false, _) => [Some(Cone { right: -first, left: last }), None, None, None],
    }
}

impl Sweep<'_> {
    /// Adds the windows and the legs of one of a port's cones.
    async fn follow(
        &mut self,
        port: u32,
        whole: Cone,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        let junction = self.junctions.all[port as usize / 2];
        self.view.touching(junction.polygon, junction.at, |polygon| {
            self.waiting.push(Reverse(Waiting {
                squared_distance: -1,
                polygon,
                angle: 0,
                cone: whole,
            }));
        });
        while let Some(Reverse(Waiting { polygon, mut cone, .. })) = self.waiting.pop() {
            while let Some(Reverse(next)) = self.waiting.peek()
                && next.polygon == polygon
                && next.cone.right.is_along(cone.left)
            {
                cone.left = next.cone.left;
                self.waiting.pop();
            }
            let count = self.enter(port, polygon, [whole, cone], allowance)?;
            Allowance::clone(allowance)
                .spend(2 * self.waiting.capacity() * size_of::<Waiting>())?;
            pace.spend(CONE + EDGE * count as u64).await;
        }
        pace.spend(CONE * self.seen.len() as u64).await;
        self.add_legs(port, allowance)
    }

    /// Takes a `cone`, which is part of the `whole`, across a polygon. Returns how many things were tested.
    fn enter(
        &mut self,
        port: u32,
        polygon: u32,
        [whole, cone]: [Cone; 2],
        allowance: &mut Allowance,
    ) -> Result<usize, Refusal> {
        let (mesh, junctions) = (self.view.mesh, self.junctions);
        let origin = junctions.all[port as usize / 2];
        let (edges, is_free) = (mesh.record(polygon).edges.clone(), origin.walls.is_none());
        let mut see = |junction: u32, way: Plan| {
            let is_seen =
                junction != port / 2 && (is_free || way != Plan::ZERO) && cone.contains(way);
            match is_seen.then(|| junctions.port_facing(junction, -way)).flatten() {
                Some(facing) => allowance.push(&mut self.seen, (way, facing)),
                None => Ok(()),
            }
        };
        let link_ends = junctions.link_ends.get(polygon as usize).map_or(&[][..], Vec::as_slice);
        for &end in link_ends {
            see(end, junctions.all[end as usize].at - origin.at)?;
        }
        // An end of a query that is just at a free junction must find a window in any polygon there.
        let mut has_window = is_free;
        for edge in edges.clone() {
            let (right, left) = (mesh.ends(edge).0 - origin.at, mesh.ends(edge).1 - origin.at);
            if junctions.at_edges[edge as usize] != NONE && right != Plan::ZERO {
                see(junctions.at_edges[edge as usize], right)?;
            }
            let part =
                (right.cross(left) > 0).then(|| cone.overlap(Cone { right, left })).flatten();
            has_window |= part.is_some();
            if let Some((cone, twin)) = part.zip(self.view.across(edge)) {
                let polygon = mesh.edge(twin).polygon;
                let way = self.centres[polygon as usize] - origin.at;
                let angle =
                    angle_of(cone.right).wrapping_sub(angle_of(whole.right)).wrapping_add(1);
                self.waiting.push(Reverse(Waiting {
                    squared_distance: way.dot(way),
                    polygon,
                    angle,
                    cone,
                }));
            }
        }
        if has_window {
            let window = Window::new(port, cone.right, cone.left);
            allowance.push(&mut self.result.windows[polygon as usize], window)?;
        }
        Ok(edges.len() + link_ends.len())
    }

    /// Adds a leg to each junction that has been seen, but for those straight behind another.
    fn add_legs(&mut self, port: u32, allowance: &mut Allowance) -> Result<(), Refusal> {
        let (all, legs) = (&self.junctions.all, &mut self.result.legs[port as usize]);
        let origin = &all[port as usize / 2];
        if origin.walls.is_some() {
            let by_length = |(way, to): &(Plan, u32)| (way.dot(*way), *to);
            self.seen.sort_unstable_by(|a, b| {
                0.cmp(&a.0.cross(b.0)).then(by_length(a).cmp(&by_length(b)))
            });
            self.seen.dedup_by(|far, near| far.0 != near.0 && far.0.is_along(near.0));
        } else {
            // From a free junction, one direction may lead to two floors.
            self.seen.sort_unstable();
        }
        self.seen.dedup();
        self.seen.drain(..).try_for_each(|(way, to)| {
            let leans =
                [origin.lean(port, angle_of(way)), all[to as usize / 2].lean(to, angle_of(-way))];
            allowance.push(legs, Leg { to, leans, length: way.length() })
        })
    }
}
