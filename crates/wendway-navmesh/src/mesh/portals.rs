//! The points on shared edges that the corridor search runs over.

use alloc::vec::Vec;

use super::{NONE, NavMesh};
use crate::geometry::plan::mix;

/// An edge gets one portal for each `SPACING` mean edge lengths, rounded up, and at most
/// `MOST_POINTS`.
const SPACING: f64 = 3.0;
const MOST_POINTS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub at: [f32; 2],
    /// Of the two half-edges that the portal is on, the one with the lower number.
    pub edge: u32,
}

/// A portal, as a way out of one polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub at: [f32; 2],
    pub portal: u32,
    pub edge: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Portals {
    pub all: Vec<Portal>,
    exits: Vec<Exit>,
    /// Where each polygon's exits begin, and then their end.
    firsts: Vec<u32>,
}

impl Portals {
    pub fn new(mesh: &NavMesh) -> Self {
        let length = |edge| (mesh.ends(edge).1 - mesh.ends(edge).0).length();
        let is_shared = |&edge: &u32| mesh.edge(edge).twin != NONE;
        // The mean is that of all the edges, since those of a few large polygons need splitting too.
        let usual = (0..mesh.edges.len() as u32).map(length).sum::<f64>() / mesh.edges.len() as f64;
        let (mut portals, mut first_portal) =
            (Self { firsts: alloc::vec![0], ..Self::default() }, alloc::vec![0; mesh.edges.len()]);
        for record in &mesh.records {
            for edge in record.edges.clone().filter(is_shared) {
                let (twin, (from, to)) = (mesh.edge(edge).twin, mesh.ends(edge));
                let count =
                    (libm::ceil(length(edge) / (SPACING * usual)) as u32).clamp(1, MOST_POINTS);
                if edge < twin {
                    first_portal[edge as usize] = portals.all.len() as u32;
                    let points = (0..count).map(|part| {
                        mix(from.loose(), to.loose(), (f64::from(part) + 0.5) / f64::from(count))
                    });
                    portals
                        .all
                        .extend(points.map(|at| Portal { at: at.map(|part| part as f32), edge }));
                }
                let first = first_portal[edge.min(twin) as usize];
                debug_assert!(
                    portals.all[(first + count - 1) as usize].edge == edge.min(twin),
                    "both sides of an edge must have the same portals"
                );
                portals.exits.extend((first..first + count).map(|portal| Exit {
                    at: portals.all[portal as usize].at,
                    portal,
                    edge,
                }));
            }
            portals.firsts.push(portals.exits.len() as u32);
        }
        portals
    }

    #[inline(always)]
    pub fn exits(&self, polygon: u32) -> &[Exit] {
        &self.exits
            [self.firsts[polygon as usize] as usize..self.firsts[polygon as usize + 1] as usize]
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.exits) + size_of_val(&*self.firsts)
    }
}
