//! The calls for obstacles, areas and links by handle.

use wendway::{LinkOptions, Map, MapRef, PathOptions, Point, Result, Shape};

use super::{Game, Values};

impl Game {
    pub(super) fn shape_call(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (navigator, map, kind) = (&mut self.navigator, self.map, values.0.roll(0..=11));
        let [position, other] = [(); 2].map(|()| values.position(navigator.map(map).unwrap()));
        let shape = self.shapes[self.shapes.len().saturating_sub(values.0.roll(1..=3))];
        match kind {
            0..=2 => {
                navigator.add_obstacle(map, &values.shape(position)).map(|id| self.shapes.push(id))
            }
            3 | 4 => {
                let (shape, kind) = (values.shape(position), values.0.roll(0..=2));
                navigator
                    .add_area(map, &shape, kind, values.0.roll(0..=1))
                    .map(|id| self.shapes.push(id))
            }
            5 | 6 => navigator.move_shape(shape, position, values.number() * 30.0),
            7 => navigator.set_shape_open(shape, values.0.one_in(2)),
            8 => navigator.remove_shape(shape),
            9 => {
                let options = LinkOptions::default()
                    .with_cost(values.number())
                    .with_two_way(values.0.one_in(2));
                self.link = navigator.add_link(
                    map,
                    position,
                    other,
                    &options.with_kind(values.0.pick(&[0, 1, 32])),
                )?;
                self.links.extend(navigator.map(map)?.links());
                Ok(())
            }
            10 => navigator.remove_link_by_id(self.link),
            _ => {
                let options = PathOptions::default().with_radius(values.number() / 8.0);
                navigator.map(map)?.pieces([position, other], &options)?;
                navigator.next_changed_tile(map, options.radius).map(drop)
            }
        }
    }
}

impl Values<'_> {
    fn shape(&mut self, position: Point) -> Shape {
        let shape = match self.0.roll(0..=3) {
            0 => Shape::cylinder(position, self.number() / 3.0, self.number()),
            1 => Shape::prism(
                position,
                [(); 3].map(|()| [(); 3].map(|()| self.number() / 2.0)),
                self.number(),
            ),
            _ => Shape::cuboid(position, [(); 3].map(|()| self.number() / 2.0)),
        };
        shape.with_angle(self.0.pick(&[0.0, 0.0, 30.0, 90.0]))
    }
}

/// Whether a position is on a mesh's own ground, and sees no polygon's middle where there is room to stand; or is
/// under an obstacle on a grid. An agent there may wait for room, since it is not put through a wall of the level.
pub(super) fn is_shut_in(map: &Map, position: Point, options: &PathOptions) -> bool {
    // On a grid of small cells, a radius makes an agent wider than its size.
    let widest = options.size.max(9);
    let MapRef::Mesh(mesh) = map.view() else { return map.is_under_shape(position, widest) };
    let ghost = wendway_navmesh::internal::Walker::ghost(mesh);
    let has_room = |place: Point| {
        let nearest = map.nearest(place, 0.0, options).unwrap();
        nearest.is_some_and(|it| it.distance(place) < 1e-3)
    };
    let here = ghost.locate(position, Default::default()).ok().flatten();
    here.is_some_and(|here| {
        let mut middles = mesh.polygons().filter_map(|polygon| ghost.middle(polygon));
        !middles.any(|middle| ghost.sees(here, middle) && has_room(middle.position()))
    })
}
