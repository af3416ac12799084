//! A navmesh as the contents of a map.

mod finder;
mod flood;
mod ground;
mod links;
mod sight;

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_navmesh::internal::{Bookmark, Walker, number_of, polygon_of};
use wendway_navmesh::{MeshSearch, NavMesh, Options, Place, Polygon};

use self::finder::MeshFinder;
use self::ground::MeshGround;
use super::{Content, Hit, Link, MapKind, Memory, Piece, grown};
use crate::error::{finite, support};
use crate::finder::Finder;
use crate::flood::Flood;
use crate::ground::Ground;
use crate::vector::{Vector, rounding_error};
use crate::{Error, MapRef, Node, PathOptions, Point, Result, Sight, Space, Weights};

pub(crate) struct MeshMap {
    pub mesh: NavMesh,
    /// The number that the game knows the first polygon by. A mesh that replaces another goes on from that one's
    /// numbers, so that an old number is refused.
    pub first_number: u32,
    /// The low and high corners of a box round the mesh, unless it is empty.
    bounds: Option<[Vector; 2]>,
}

impl MeshMap {
    pub fn new(mesh: NavMesh) -> Self {
        let corners = mesh.polygons().flat_map(|polygon| mesh.outline(polygon));
        Self { bounds: corners.map(|corner| corner.0).fold(None, grown), first_number: 0, mesh }
    }

    /// The first number for a mesh that replaces this one. Numbers fit in an `i32`, and start again when they run out.
    pub fn next_number(&self) -> u32 {
        Some(self.first_number + self.node_count() as u32)
            .filter(|&next| next < 1 << 30)
            .unwrap_or(0)
    }

    /// Makes the layer for the agent of these options, unless there is one already or none is needed.
    pub fn make_layer(&self, options: &PathOptions) -> Result<()> {
        Ok(Walker::new(&self.mesh, &self.profile(options, None)).map(drop)?)
    }

    pub fn pieces(
        &self,
        corners: [Point; 2],
        options: &PathOptions,
        weights: Option<&Weights>,
    ) -> Result<Vec<Piece>> {
        let pieces = self.mesh.pieces(corners, self.translate(options, weights)?)?;
        Ok(pieces.into_iter().map(|piece| self.piece(piece)).collect())
    }

    fn piece(&self, piece: wendway_navmesh::Piece) -> Piece {
        let (corners, walls) = piece.outline.into_iter().unzip();
        Piece {
            node: self.node_of(piece.polygon),
            corners,
            walls,
            kind: piece.kind,
            is_passable: piece.is_passable,
        }
    }

    fn node_of(&self, polygon: Polygon) -> Node {
        Node::Polygon(self.first_number + number_of(polygon))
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
        self.mesh.body(given.radius, given.height)?;
        let mut options =
            self.profile(given, given.weights_or(weights)).with_partial(given.partial);
        (options.algorithm, options.snap_height) = (given.algorithm, given.snap_height);
        options.check_algorithm()?;
        Ok(options.with_snap(given.snap.unwrap_or(options.snap)))
    }

    /// The part of a query's options that says where the agent can go, with the default snapping distance.
    #[inline]
    fn profile<'a>(&self, given: &PathOptions, weights: Option<&'a Weights>) -> Options<'a> {
        let mut options =
            Options::default().with_snap(usual_snap(&self.mesh).max(2.0 * given.radius));
        (options.radius, options.height) = (given.radius, given.height);
        (options.weights, options.barred_links) = (weights, given.barred_links);
        options
    }

    /// The middle of a polygon, whether it is open or not.
    fn middle(&self, node: Node) -> Result<Place> {
        let polygon = polygon_of(node.polygon()?.wrapping_sub(self.first_number));
        Walker::ghost(&self.mesh).middle(polygon).ok_or_else(|| node.missing())
    }
}

impl Content for MeshMap {
    fn try_clone(&self) -> Result<Box<dyn Content>> {
        Ok(Box::new(Self { mesh: self.mesh.try_clone()?, ..*self }))
    }

    fn adopt_caches(&mut self, other: &dyn Content) {
        other.downcast::<Self>().into_iter().for_each(|other| self.mesh.adopt_layers(&other.mesh));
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
        self.node_of(polygon_of(index as u32))
    }

    fn node_at(&self, position: Point) -> Result<Option<Node>> {
        Ok(Some(self.node_of(place_at(&self.mesh, position)?.polygon())))
    }

    fn position_of(&self, node: Node) -> Result<Point> {
        Ok(self.middle(node)?.position())
    }

    fn is_open(&self, node: Node) -> Result<bool> {
        Ok(self.mesh.is_open(self.middle(node)?.polygon()))
    }

    fn kind(&self, node: Node) -> Result<u8> {
        self.mesh.kind(self.middle(node)?.polygon()).ok_or_else(|| node.missing())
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
        let hit = |end: Place| Hit { node: self.node_of(end.polygon()), position: end.position() };
        Ok(sight::first_blocker(&self.mesh, self.rise(), from, to)?.map(hit))
    }

    fn size_for(&self, _: f32) -> Result<u32> {
        Ok(1)
    }

    fn body_for(&self, (radius, height): (f32, f32)) -> Result<Option<(f32, f32)>> {
        let body = self.mesh.body(radius, height)?;
        Ok(Some((body.radius, body.height)))
    }

    fn check_options(&self, options: &PathOptions, weights: Option<&Weights>) -> Result<()> {
        self.translate(options, weights).map(drop)
    }

    fn with_ground(
        &self,
        options: &PathOptions,
        weights: Option<&Weights>,
        act: &mut dyn FnMut(&dyn Ground),
    ) {
        let profile = self.profile(options, weights);
        let walker =
            Walker::new(&self.mesh, &profile).unwrap_or_else(|_| Walker::stranded(&self.mesh));
        act(&MeshGround { map: self, walker, usual_snap: profile.snap });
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

    fn with_flood(
        &self,
        options: &PathOptions,
        weights: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Flood),
    ) -> Result<()> {
        self.flood(options, weights, memory).map(|mut flood| work(&mut flood))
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

    fn assign_link(&mut self, ends: [(Point, Node); 2], cost: Option<f32>) -> Result<()> {
        self.assign_one_way(ends.map(|end| end.0), cost)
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
