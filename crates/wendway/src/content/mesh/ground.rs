//! On a mesh, a spot is a polygon and a point of the mesh's lattice.

use wendway_navmesh::internal::{Walker, lattice_point, number_of, place_of};
use wendway_navmesh::{Options, Place};

use super::MeshMap;
use crate::ground::{Ground, Spot};
use crate::vector::Vector;
use crate::{Node, Point, Result};

pub(super) struct MeshGround<'a> {
    pub map: &'a MeshMap,
    pub walker: Walker<'a>,
    pub usual_snap: f32,
}

impl Ground for MeshGround<'_> {
    fn locate(
        &self,
        position: Point,
        snap: Option<f32>,
        snap_height: Option<f32>,
    ) -> Result<Option<Spot>> {
        let mut options = Options::default().with_snap(snap.unwrap_or(self.usual_snap));
        options.snap_height = snap_height;
        self.map.check_within(position, options.snap)?;
        Ok(self.walker.locate(position, options)?.map(place_spot))
    }

    // An agent that has been built over must not be carried to the roof.
    fn carry(&self, spot: Spot, height: Option<f32>) -> Option<Spot> {
        let headroom = Some(0.9 * self.map.mesh.agent_height()).filter(|&headroom| headroom > 0.0);
        self.nearest(spot.position, 0.0, headroom.or(height))
    }

    fn escape(&self, position: Point) -> Option<Spot> {
        self.walker.escape(position).map(place_spot)
    }

    fn has(&self, spot: Spot) -> bool {
        self.walker.has(place(spot))
    }

    fn settle(&self, spot: Spot) -> Option<Spot> {
        (spot.node != Spot::NOWHERE && self.walker.holds(place(spot))).then_some(spot)
    }

    fn advance(&self, from: Spot, to: Spot, fraction: f64) -> Option<Spot> {
        self.walker.advance(place(from), place(to), fraction).map(place_spot)
    }

    fn sees(&self, from: Spot, to: Spot) -> bool {
        self.walker.sees(place(from), place(to))
    }

    fn can_jump(&self, from: Spot, to: Spot) -> bool {
        self.walker.link_between(place(from), place(to)).is_some()
    }

    fn link_label(&self, from: Spot, to: Spot) -> (u32, u32) {
        let link = self.walker.link_between(place(from), place(to));
        link.and_then(|link| self.map.mesh.link_options(link))
            .map_or((0, 0), |link| (link.kind, link.tag))
    }

    fn slide(&self, from: Spot, towards: Point) -> Spot {
        place_spot(self.walker.slide(place(from), towards))
    }

    fn node(&self, spot: Spot) -> Node {
        Node::Polygon(self.map.first_number.wrapping_add(spot.node))
    }

    fn shift(&self, from: Spot, by: Vector, _: Spot) -> Spot {
        place_spot(self.walker.shift(place(from), by.0))
    }

    // A mesh already allows for the radius, so only the body's centre must stay on it.
    fn free_run(&self, from: Spot, direction: Vector, limit: f64, _: f32) -> f64 {
        self.walker.free_run(place(from), direction.0, limit)
    }

    fn visit_walls(
        &self,
        spot: Spot,
        _: Spot,
        _: f32,
        reach: f64,
        visit: &mut dyn FnMut(Vector, f64),
    ) {
        self.walker.visit_walls(place(spot), reach, |way, gap| visit(Vector(way), gap));
    }

    fn nearest_wall(&self, spot: Spot, distance: f64) -> Option<[Point; 2]> {
        self.walker.nearest_wall(place(spot), distance)
    }

    fn open_radius(&self, spot: Spot, enough: f64) -> f64 {
        let mut nearest = enough;
        let covered =
            self.walker.visit_walls(place(spot), enough, |_, gap| nearest = nearest.min(gap));
        nearest.min(covered)
    }

    fn follow_ground(&self, from: Spot, to: Spot, visit: &mut dyn FnMut(Point, Node)) {
        let mut last = place(from);
        self.walker.follow_ground(place(from), place(to), |point| {
            last = self.walker.slide(last, point);
            visit(point, self.map.node_of(last.polygon()));
        });
    }
}

#[inline]
pub(super) fn place_spot(place: Place) -> Spot {
    let [x, y] = lattice_point(place).map(i32::cast_unsigned);
    Spot { position: place.position(), node: number_of(place.polygon()), detail: [x, y, 0] }
}

#[inline]
pub(super) fn place(Spot { position, node, detail: [x, y, _] }: Spot) -> Place {
    place_of(node, [x, y].map(u32::cast_signed), position)
}
