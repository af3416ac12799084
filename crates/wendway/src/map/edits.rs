//! Changing a map, and noting where.

use alloc::vec::Vec;

use wendway_grid::{Area, Grid, GridCell, Shape};
use wendway_navmesh::internal::lattice_point;
use wendway_navmesh::{NavMesh, Place};

use super::changes::Zone;
use super::queries::{cell_of, middle, place_at};
use super::{Changes, Content, by_kind, grown};
use crate::{Error, IndexInfo, IndexOptions, Map, Node, Passage, Point, Result, Weights};

pub(super) const NO_HEIGHTS: &str = "only square and hex grids have ground heights";
pub(super) const NO_KINDS: &str = "waypoints have no kinds; give their edges costs";
pub(super) const NO_PASSAGES: &str = "only square grids have thin walls";
const NO_AREAS: &str = "only a grid can be edited by area";
const NO_WAYPOINTS: &str = "this map is not a waypoint graph";

/// A map in a navigator.
#[derive(Clone, Debug)]
pub(crate) struct Edited {
    pub map: Map,
    /// Counts the edits that changed something.
    pub edition: u64,
    /// Counts the refreshes of regions, which change how soon a search gives up.
    pub refreshes: u64,
    pub changes: Changes,
    /// Whether the queue has the memory to search it.
    pub is_prepared: bool,
}

impl Edited {
    pub fn new(map: Map) -> Self {
        Self { map, edition: 0, refreshes: 0, changes: Changes::default(), is_prepared: false }
    }

    pub fn replace(&mut self, map: Map) -> Map {
        self.note(Some(Zone::EVERYWHERE));
        self.is_prepared = false;
        core::mem::replace(&mut self.map, map)
    }

    pub fn set_open(&mut self, node: Node, open: bool) -> Result<()> {
        let zone = match &self.map.content {
            Content::Mesh(mesh) => Zone::around(
                &self.map,
                mesh.outline(middle(mesh, node)?.polygon()).map(|corner| corner.0),
            ),
            _ => self.zone_of([node])?,
        };
        self.apply(self.unless_opened(zone, open), |content| {
            by_kind!(content,
                grid => Ok(grid.set_open(cell_of(grid, node)?, open)?),
                Content::Waypoints(graph) => Ok(graph.set_open(node.waypoint()?, open)?),
                Content::Mesh(mesh) => Ok(mesh.set_open(middle(mesh, node)?.polygon(), open)?),
            )
        })?;
        if let Node::Waypoint(number) = node {
            _ = if open { self.map.shut.remove(&number) } else { self.map.shut.insert(number) };
        }
        Ok(())
    }

    pub fn fill_open(&mut self, corners: [Node; 2], open: bool) -> Result<()> {
        self.apply(self.unless_opened(self.zone_of_area(corners)?, open), |content| {
            by_kind!(content, grid => Ok(grid.fill_open(area(corners)?, open)?), _ => Err(Error::unsupported(NO_AREAS)))
        })
    }

    pub fn set_open_cells(&mut self, corners: [Node; 2], open: &[bool]) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |content| {
            by_kind!(content, grid => Ok(grid.set_open_cells(area(corners)?, open)?), _ => Err(Error::unsupported(NO_AREAS)))
        })
    }

    pub fn fill_kind(&mut self, corners: [Node; 2], kind: u8) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |content| {
            by_kind!(content, grid => Ok(grid.fill_kind(area(corners)?, kind)?), _ => Err(Error::unsupported(NO_AREAS)))
        })
    }

    pub fn set_kinds(&mut self, corners: [Node; 2], kinds: &[u8]) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |content| {
            by_kind!(content, grid => Ok(grid.set_kinds(area(corners)?, kinds)?), _ => Err(Error::unsupported(NO_AREAS)))
        })
    }

    pub fn set_ground_heights(&mut self, corners: [Node; 2], heights: &[f32]) -> Result<()> {
        self.apply(self.zone_of_area(corners)?, |content| match content {
            Content::Square(grid) => Ok(grid.set_ground_heights(area(corners)?, heights)?),
            Content::Hex(grid) => Ok(grid.set_ground_heights(area(corners)?, heights)?),
            _ => Err(Error::unsupported(NO_HEIGHTS)),
        })
    }

    pub fn set_passage(&mut self, from: Node, to: Node, passage: Passage) -> Result<()> {
        self.apply(self.zone_of([from])?, |content| match content {
            Content::Square(grid) => {
                Ok(grid.set_passage(cell_of(grid, from)?, cell_of(grid, to)?, passage)?)
            }
            _ => Err(Error::unsupported(NO_PASSAGES)),
        })
    }

    /// Adds, changes or, with no cost, removes a one-way link, and says whether the map is now different.
    pub fn assign_link(&mut self, [from, to]: [Point; 2], cost: Option<f32>) -> Result<bool> {
        let (start, end) = (self.map.node_at(from)?, self.map.node_at(to)?);
        // A route that uses the link has a leg that ends where it does, or one along it.
        let zone = if let Content::Mesh(mesh) = &self.map.content {
            Zone::around(
                &self.map,
                [place_at(mesh, from)?, place_at(mesh, to)?].map(Place::position),
            )
        } else {
            self.zone_of([start, end])?
        };
        let edition = self.edition;
        self.apply(zone, |content| {
            by_kind!(content,
                grid => {
                    let (from, to) = (cell_of(grid, start)?, cell_of(grid, end)?);
                    Ok(match cost {
                        Some(cost) => grid.set_link(from, to, cost),
                        None => grid.remove_link(from, to),
                    }?)
                },
                Content::Waypoints(graph) => Ok(match cost {
                    Some(cost) => graph.set_edge(start.waypoint()?, end.waypoint()?, cost),
                    None => graph.remove_edge(start.waypoint()?, end.waypoint()?),
                }?),
                Content::Mesh(mesh) => assign_mesh_link(mesh, [place_at(mesh, from)?, place_at(mesh, to)?], cost),
            )
        })?;
        Ok(self.edition != edition)
    }

    pub fn add_waypoint(&mut self, position: Point) -> Result<Node> {
        let node = self.apply(Zone::around(&self.map, [position]), |content| match content {
            Content::Waypoints(graph) => Ok(Node::Waypoint(graph.add_waypoint(position)?.0)),
            _ => Err(Error::unsupported(NO_WAYPOINTS)),
        })?;
        self.map.bounds = grown(self.map.bounds, position);
        Ok(node)
    }

    /// Joins or parts two waypoints, both ways.
    pub fn set_joined(&mut self, a: Node, b: Node, joined: bool) -> Result<()> {
        self.apply(self.zone_of([a, b])?, |content| {
            let Content::Waypoints(graph) = content else {
                return Err(Error::unsupported(NO_WAYPOINTS));
            };
            let (a, b) = (a.waypoint()?, b.waypoint()?);
            Ok(if joined {
                graph.connect(a, b)
            } else {
                graph.remove_edge(a, b).and(graph.remove_edge(b, a))
            }?)
        })
    }

    pub fn set_weights(&mut self, weights: Weights) -> Result<()> {
        if self.map.set_weights(weights)? {
            self.note(Some(Zone::EVERYWHERE));
        }
        Ok(())
    }

    pub fn refresh_regions(&mut self) {
        self.refreshes += 1;
        by_kind!(&mut self.map.content, grid => _ = grid.refresh_regions(), _ => {});
    }

    pub fn build_index(&mut self, options: &IndexOptions) -> Result<IndexInfo> {
        let options = self.map.index_options(options);
        self.apply(None, |content| content.build_index(&options, &mut |_| {}))
    }

    pub fn remove_index(&mut self) -> Result<()> {
        self.apply(None, |content| {
            content.remove_index();
            Ok(())
        })
    }

    fn apply<T>(
        &mut self,
        zone: impl Into<Option<Zone>>,
        edit: impl FnOnce(&mut Content) -> Result<T>,
    ) -> Result<T> {
        let before = self.map.revision();
        let outcome = edit(&mut self.map.content);
        if self.map.revision() != before {
            self.note(zone.into());
        }
        outcome
    }

    fn note(&mut self, zone: Option<Zone>) {
        self.edition += 1;
        self.changes.add(zone);
    }

    /// Opening cuts no route, except that it may take the floor from under one that walks on voxels.
    fn unless_opened(&self, zone: Zone, open: bool) -> Option<Zone> {
        (!open || matches!(self.map.content, Content::Voxel(_))).then_some(zone)
    }

    fn zone_of<const N: usize>(&self, nodes: [Node; N]) -> Result<Zone> {
        let mut positions = [Point::default(); N];
        for (position, node) in positions.iter_mut().zip(nodes) {
            *position = self.map.position_of(node)?;
        }
        Ok(Zone::around(&self.map, positions))
    }

    fn zone_of_area(&self, corners: [Node; 2]) -> Result<Zone> {
        fn positions<S: Shape>(grid: &Grid<S>, [a, b]: [Node; 2]) -> Result<[Point; 8]> {
            let ends = [cell_of(grid, a)?.xyz(), cell_of(grid, b)?.xyz()];
            let corner =
                |bits: usize| S::Cell::from_xyz([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]));
            Ok(core::array::from_fn(|bits| grid.position_of(corner(bits))))
        }
        by_kind!(&self.map.content,
            grid => Ok(Zone::around(&self.map, positions(grid, corners)?)),
            _ => Err(Error::unsupported(NO_AREAS)),
        )
    }
}

fn area<C: GridCell>([corner, opposite]: [Node; 2]) -> Result<Area<C>> {
    Ok(Area::new(corner.cell::<C>()?, opposite.cell::<C>()?))
}

/// An old link that went both ways is left going the other way.
fn assign_mesh_link(mesh: &mut NavMesh, [from, to]: [Place; 2], cost: Option<f32>) -> Result<()> {
    let is_at = |a: Place, b: Place| {
        a.position() == b.position()
            || a.polygon() == b.polygon() && lattice_point(a) == lattice_point(b)
    };
    let old: Vec<_> = mesh
        .links()
        .filter_map(|(link, [a, b])| {
            let (cost, two_way) = mesh.link_terms(link)?;
            (is_at(a, from) && is_at(b, to) || two_way && is_at(b, from) && is_at(a, to))
                .then_some((link, cost, two_way))
        })
        .collect();
    if matches!(old[..], [(_, same, _)] if Some(same) == cost) {
        return Ok(());
    }
    cost.map(|cost| mesh.add_link(from, to, cost, false)).transpose()?;
    for (link, cost, two_way) in old {
        two_way.then(|| mesh.add_link(to, from, cost, false)).transpose()?;
        mesh.remove_link(link)?;
    }
    Ok(())
}
