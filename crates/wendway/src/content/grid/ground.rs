//! On a grid, a spot is a cell and an offset from its centre.

use wendway_core::FixedCapacity;
use wendway_grid::internal::{Stand, Walker};
use wendway_grid::{Grid, Shape};

use crate::ground::{Ground, Ring, Spot};
use crate::vector::Vector;
use crate::{Node, Point, Result};

pub(super) struct GridGround<'a, S: Shape>(pub &'a Grid<S>, pub Walker<'a, S>);

impl<S: Shape> GridGround<'_, S> {
    #[inline]
    fn spot(&self, stand @ Stand { offset: [x, y, z], .. }: Stand) -> Spot {
        Spot {
            position: self.1.position(stand),
            node: stand.index,
            detail: [x.to_bits(), y.to_bits(), z.to_bits()],
        }
    }
}

impl<S: Shape> Ground for GridGround<'_, S> {
    fn locate(&self, position: Point, snap: Option<f32>, _: Option<f32>) -> Result<Option<Spot>> {
        Ok(self.1.locate(position, snap.unwrap_or(0.0))?.map(|stand| self.spot(stand)))
    }

    fn has(&self, spot: Spot) -> bool {
        (spot.node as usize) < self.0.capacity()
            && stand(spot).offset.iter().all(|offset| offset.abs() < 0.6)
    }

    fn settle(&self, spot: Spot) -> Option<Spot> {
        (spot.node != Spot::NOWHERE && self.1.holds(stand(spot))).then(|| self.spot(stand(spot)))
    }

    fn advance(&self, from: Spot, to: Spot, fraction: f64) -> Option<Spot> {
        self.1.advance(stand(from), stand(to), fraction).map(|stand| self.spot(stand))
    }

    fn sees(&self, from: Spot, to: Spot) -> bool {
        self.1.sees(stand(from), stand(to))
    }

    fn can_jump(&self, from: Spot, to: Spot) -> bool {
        self.1.can_jump(stand(from), stand(to))
    }

    fn slide(&self, from: Spot, towards: Point) -> Spot {
        self.spot(self.1.slide(stand(from), towards))
    }

    #[inline]
    fn node(&self, spot: Spot) -> Node {
        Node::of(self.0.node(spot.node as usize))
    }

    fn shift(&self, from: Spot, by: Vector, goal: Spot) -> Spot {
        self.spot(self.1.shift(stand(from), by.0, stand(goal)))
    }

    fn free_run(&self, from: Spot, direction: Vector, limit: f64, radius: f32) -> f64 {
        self.1.free_run(stand(from), direction.0, limit, radius)
    }

    fn nearest_wall(&self, spot: Spot, distance: f64) -> Option<[Point; 2]> {
        let [way, normal] = self.1.nearest_wall(stand(spot), distance)?.map(Vector);
        Some([(way + spot.position.into()).point(), normal.point()])
    }

    fn is_at_tight_corner(&self, spot: Spot, goal: Spot) -> bool {
        self.1.is_at_tight_corner(stand(spot), stand(goal))
    }

    fn visit_walls(
        &self,
        spot: Spot,
        goal: Spot,
        radius: f32,
        reach: f64,
        visit: &mut dyn FnMut(Vector, f64),
    ) {
        self.1.visit_walls(stand(spot), stand(goal), radius, reach, &mut |way, gap| {
            visit(Vector(way), gap)
        });
    }

    fn open_radius(&self, spot: Spot, _: f64) -> f64 {
        self.1.open_radius(stand(spot))
    }

    fn is_open_between(&self, from: Spot, to: Spot) -> bool {
        self.1.is_open_between(stand(from), stand(to))
    }

    fn visit_ring(&self, position: Point, ring: u32, visit: &mut dyn FnMut(Spot)) -> Option<Ring> {
        let (cells, least_beyond) =
            self.1.visit_shell(position, ring, &mut |it| visit(self.spot(it)));
        (cells > 0).then_some(Ring { work: cells as u32, least_beyond })
    }

    fn has_room(&self, from: Spot, to: Spot, radius: f32) -> bool {
        radius == 0.0 || self.1.has_room(stand(from), stand(to), radius)
    }

    fn leg_has_room(&self, from: Spot, to: Spot, radius: f32) -> bool {
        radius == 0.0 || self.1.leg_has_room(stand(from), stand(to), radius)
    }

    fn keep_clear(&self, spot: Spot, radius: f32) -> Spot {
        self.spot(self.1.keep_clear(stand(spot), radius))
    }
}

/// The spot at a cell's centre.
#[inline]
pub(super) fn cell_spot<S: Shape>(grid: &Grid<S>, walker: Walker<'_, S>, cell: S::Cell) -> Spot {
    Spot { position: walker.position_at(cell), node: grid.index(cell) as u32, detail: [0; 3] }
}

#[inline]
fn stand(Spot { node, detail: [x, y, z], .. }: Spot) -> Stand {
    Stand { index: node, offset: [f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)] }
}
