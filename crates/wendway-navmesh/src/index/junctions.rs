//! Listing the points at which an agent's shortest paths can turn.

use alloc::vec::Vec;

use wendway_graph::internal::{Allowance, Pace, Refusal};

use crate::geometry::angle::angle_of;
use crate::geometry::plan::{NONE, Plan};
use crate::labels::{Junction, RANK_BITS};
use crate::mesh::{AgentView, Corner};

/// The price of looking at one edge or link, in ticks.
const EDGE: u64 = 40;

#[derive(Debug)]
pub(super) struct Junctions {
    pub all: Vec<Junction>,
    /// For each junction, the exact directions of its walls, or zeros if it is free.
    pub walls: Vec<[Plan; 2]>,
    /// For each half-edge, the corner at its start, or [`NONE`].
    pub at_edges: Vec<u32>,
    /// For each polygon, the ends of links that touch it. The list is empty if there are no links.
    pub link_ends: Vec<Vec<u32>>,
    /// The cost of each directed link, as a length on the lattice. Its start is the junction of twice its number, and
    /// its end the next.
    pub link_costs: Vec<f64>,
}

impl Junctions {
    /// A link costs as much as a walk over ground of the `lightest` weight.
    pub async fn new(
        view: AgentView<'_>,
        lightest: f32,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let mesh = view.mesh;
        let linked = if mesh.links.is_empty() { 0 } else { mesh.records.len() };
        let mut this = Self {
            all: Vec::new(),
            walls: Vec::new(),
            at_edges: pace.filled(allowance, NONE, mesh.edges.len()).await?,
            link_ends: pace.filled(allowance, Vec::new(), linked).await?,
            link_costs: Vec::new(),
        };
        // Links are taken by polygon, since their own numbers depend on the order of edits.
        for polygon in 0..linked as u32 {
            let count = this.add_links(view, polygon, lightest, allowance)?;
            pace.spend(EDGE * (1 + 4 * count)).await;
        }
        let mut is_done = allowance.filled(false, mesh.edges.len())?;
        for edge in 0..mesh.edges.len() as u32 {
            let polygon = mesh.edge(edge).polygon;
            if !is_done[edge as usize]
                && mesh.record(polygon).source != NONE
                && view.is_passable(polygon)
            {
                let corner = view.corner(edge).map(|it| this.add_corner(view, it, allowance));
                let number = corner.transpose()?.unwrap_or(NONE);
                for edge in view.fan(edge) {
                    (is_done[edge as usize], this.at_edges[edge as usize]) = (true, number);
                }
            }
            pace.spend(EDGE).await;
        }
        allowance.free(is_done);
        Ok(this)
    }

    /// The port by which a path arrives at a junction from this direction, if it could then turn there.
    #[inline]
    pub fn port_facing(&self, junction: u32, back: Plan) -> Option<u32> {
        let [first, last] = self.walls[junction as usize].map(|wall| wall.cross(back).signum());
        (first * last >= 0).then_some(2 * junction + u32::from(first + last < 0))
    }

    /// Adds the ends of the links that start in a polygon, and returns how many links are listed there.
    fn add_links(
        &mut self,
        view: AgentView<'_>,
        polygon: u32,
        lightest: f32,
        allowance: &mut Allowance,
    ) -> Result<u64, Refusal> {
        let (unit, mut count) = (f64::from(lightest) * view.mesh.frame.unit, 0);
        for (_, way) in view.mesh.links.out_of(polygon) {
            count += 1;
            if way.from.0 != polygon || !view.can_take(polygon, way) {
                continue;
            }
            allowance.push(&mut self.link_costs, f64::from(way.cost) / unit)?;
            for (polygon, at) in [way.from, way.to] {
                let number =
                    self.add(Junction { at, polygon, walls: None }, [Plan::ZERO; 2], allowance)?;
                let mut outcome = Ok(());
                view.touching(polygon, at, |touched| {
                    outcome = outcome.and_then(|()| {
                        allowance.push(&mut self.link_ends[touched as usize], number)
                    });
                });
                outcome?;
            }
        }
        Ok(count)
    }

    fn add_corner(
        &mut self,
        view: AgentView<'_>,
        Corner { first, walls, .. }: Corner,
        allowance: &mut Allowance,
    ) -> Result<u32, Refusal> {
        // At the tip of a wall with no thickness, or the middle of a spiral, a direction does not tell the side.
        let walls = Some(walls).filter(|walls| walls[0].cross(walls[1]) < 0);
        let (at, polygon) = (view.mesh.edge(first).at, view.mesh.edge(first).polygon);
        let junction = Junction { at, polygon, walls: walls.map(|walls| walls.map(angle_of)) };
        self.add(junction, walls.unwrap_or_default(), allowance)
    }

    fn add(
        &mut self,
        junction: Junction,
        walls: [Plan; 2],
        allowance: &mut Allowance,
    ) -> Result<u32, Refusal> {
        let number = Some(self.all.len() as u32).filter(|&it| it < 1 << RANK_BITS);
        allowance.push(&mut self.all, junction).and(allowance.push(&mut self.walls, walls))?;
        number.ok_or(Refusal::TooLarge)
    }
}
