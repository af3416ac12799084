//! A navmesh as the contents of a map.

mod finder;
mod ground;
mod sight;

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_navmesh::internal::{Bookmark, Walker, lattice_point, number_of, polygon_of};
use wendway_navmesh::{MeshSearch, NavMesh, Options, Place};

use self::finder::MeshFinder;
use self::ground::MeshGround;
use super::{Content, Hit, Link, MapKind, Memory, grown};
use crate::error::{finite, support};
use crate::finder::Finder;
use crate::ground::Ground;
use crate::vector::{Vector, rounding_error};
use crate::{Error, MapRef, Node, PathOptions, Point, Result, Sight, Space, Weights};

pub(crate) struct MeshMap {
    mesh: NavMesh,
    /// The low and high corners of a box round the mesh, unless it is empty.
    bounds: Option<[Vector; 2]>,
}

impl MeshMap {
    pub fn new(mesh: NavMesh) -> Self {
        let corners = mesh.polygons().flat_map(|polygon| mesh.outline(polygon));
        Self { bounds: corners.map(|corner| corner.0).fold(None, grown), mesh }
    }

    /// Removes the links between two positions that are waiting for their ground.
    pub fn remove_waiting_links(&mut self, ends: [Point; 2]) {
        self.mesh.remove_waiting_links(ends);
    }

    /// The corners of a polygon, in order.
    pub fn outline(&self, node: Node) -> Result<impl Iterator<Item = Point>> {
        Ok(self.mesh.outline(self.middle(node)?.polygon()).map(|corner| corner.0))
    }

    /// Refuses a position that is further than `snap` from the box round the mesh, seen from above, unless
    /// tiles may yet be added there.
    fn check_within(&self, position: Point, snap: f32) -> Result<()> {
        let Vector(at) = finite(position)?.into();
        let is_within = |[low, high]: [Vector; 2]| {
            let beyond =
                Vector([0, 1, 2].map(|axis| at[axis] - at[axis].clamp(low.0[axis], high.0[axis])));
            beyond.across(self.rise()).length()
                <= f64::from(snap) + rounding_error(position) + 1e-5 * (high - low).length()
        };
        if self.mesh.is_tiled() || self.bounds.is_some_and(is_within) {
            Ok(())
        } else {
            Err(Error::off_map(position))
        }
    }

    /// A query's options in the mesh's terms. `weights` are the map's own.
    fn translate<'a>(
        &self,
        given: &'a PathOptions,
        weights: Option<&'a Weights>,
    ) -> Result<Options<'a>> {
        given.check_off_grid()?;
        let mut options = Options::default();
        options.algorithm = given.algorithm;
        options.check_algorithm()?;
        options.weights = given.weights_or(weights);
        options.snap_height = given.snap_height;
        Ok(options
            .with_partial(given.partial)
            .with_snap(given.snap.unwrap_or(usual_snap(&self.mesh))))
    }

    /// The middle of a polygon, whether it is open or not.
    fn middle(&self, node: Node) -> Result<Place> {
        Walker::ghost(&self.mesh).middle(polygon_of(node.polygon()?)).ok_or_else(|| node.missing())
    }
}

impl Content for MeshMap {
    fn try_clone(&self) -> Result<Box<dyn Content>> {
        Ok(Box::new(Self { mesh: self.mesh.try_clone()?, bounds: self.bounds }))
    }

    fn bounds(&self) -> Option<[Vector; 2]> {
        self.bounds
    }

    fn view(&self) -> MapRef<'_> {
        (&self.mesh).into()
    }

    fn map_kind(&self) -> MapKind {
        MapKind::Mesh
    }

    fn space(&self) -> Option<Space> {
        Some(self.mesh.space())
    }

    fn rise(&self) -> Vector {
        Vector(if self.mesh.space() == Space::YUp { [0.0, 1.0, 0.0] } else { [0.0, 0.0, 1.0] })
    }

    fn revision(&self) -> u64 {
        self.mesh.revision()
    }

    fn node_count(&self) -> usize {
        self.mesh.polygons().len()
    }

    fn node(&self, index: usize) -> Node {
        Node::Polygon(index as u32)
    }

    fn node_at(&self, position: Point) -> Result<Option<Node>> {
        Ok(Some(Node::Polygon(number_of(place_at(&self.mesh, position)?.polygon()))))
    }

    fn position_of(&self, node: Node) -> Result<Point> {
        Ok(self.middle(node)?.position())
    }

    fn is_open(&self, node: Node) -> Result<bool> {
        Ok(self.mesh.is_open(self.middle(node)?.polygon()))
    }

    fn kind(&self, node: Node) -> Result<u8> {
        self.mesh.kind(polygon_of(node.polygon()?)).ok_or_else(|| node.missing())
    }

    fn links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        for (link, ends) in self.mesh.links() {
            let [from, to] = ends.map(Place::position);
            let (cost, two_way) = self.mesh.link_terms(link).unwrap_or_default();
            links.push(Link { from, to, cost });
            links.extend(two_way.then_some(Link { from: to, to: from, cost }));
        }
        links
    }

    fn raycast(&self, from: Point, to: Point, sight: &Sight) -> Result<Option<Hit>> {
        support(*sight == Sight::default(), "on a mesh, kinds of terrain do not stop a line")?;
        let hit = |end: Place| Hit {
            node: Node::Polygon(number_of(end.polygon())),
            position: end.position(),
        };
        Ok(sight::first_blocker(&self.mesh, self.rise(), from, to)?.map(hit))
    }

    fn size_for(&self, radius: f32) -> Result<u32> {
        let is_too_wide = self.mesh.agent_radius() > 0.0 && radius > self.mesh.agent_radius();
        support(!is_too_wide, "the agent's radius is greater than the mesh was built for")
            .map(|()| 1)
    }

    fn check_options(&self, options: &PathOptions, weights: Option<&Weights>) -> Result<()> {
        self.translate(options, weights).map(drop)
    }

    fn with_ground(&self, _: u32, weights: Option<&Weights>, act: &mut dyn FnMut(&dyn Ground)) {
        act(&MeshGround(self, Walker::new(&self.mesh, weights)));
    }

    fn with_finder(
        &self,
        weights: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Finder),
    ) -> Result<()> {
        let (search, bookmark) = memory
            .get(|| MeshSearch::new(&self.mesh).map(|it| (it.growing(), Bookmark::default())))?;
        work(&mut MeshFinder { map: self, mesh: &self.mesh, weights, search, bookmark });
        Ok(())
    }

    fn visit_extent(&self, node: Node, visit: &mut dyn FnMut(Point)) -> Result<()> {
        let polygon = self.middle(node)?.polygon();
        let door = self.mesh.rest_of_door(polygon).into_iter().chain([polygon]);
        door.flat_map(|polygon| self.mesh.outline(polygon)).for_each(|corner| visit(corner.0));
        Ok(())
    }

    fn link_end(&self, position: Point, _: Node) -> Result<Point> {
        Ok(place_at(&self.mesh, position)?.position())
    }

    fn set_open(&mut self, node: Node, open: bool) -> Result<()> {
        Ok(self.mesh.set_open(self.middle(node)?.polygon(), open)?)
    }

    /// Replacing or removing one direction of a two-way link leaves the other direction in place.
    fn assign_link(&mut self, [from, to]: [(Point, Node); 2], cost: Option<f32>) -> Result<()> {
        let mesh = &mut self.mesh;
        let (from, to) = (place_at(mesh, from.0)?, place_at(mesh, to.0)?);
        let drift = f64::from(2.0 * mesh.link_drift());
        let is_at = |a: Place, b: Place| {
            a.position().distance(b.position()) <= drift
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
}

/// The place at a position, or on the rim beside it, on a polygon that is open or not.
fn place_at(mesh: &NavMesh, position: Point) -> Result<Place> {
    Walker::ghost(mesh)
        .locate(position, Options::default().with_snap(usual_snap(mesh)))?
        .ok_or_else(|| Error::off_map(position))
}

/// The default snapping distance. A mesh stays its agent radius, plus some rounding, away from
/// walls and ledges, and a position on that rim is meant to be on the mesh.
#[inline]
fn usual_snap(mesh: &NavMesh) -> f32 {
    2.0 * mesh.agent_radius()
}
