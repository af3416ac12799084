//! A 2D navmesh from a rectangle of floor and the collision shapes that stand on it.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConcavePolygonShape2D, ConvexPolygonShape2D, ProjectSettings,
    RectangleShape2D, SegmentShape2D, Shape2D, StaticBody2D, TileMapLayer, TileSetAtlasSource,
    WorldBoundaryShape2D,
};
use godot::prelude::*;
use wendway::{Map, Outlines, Space};

use super::scene::Scene;
use super::tiles::physics_layers;
use crate::fault::Result;
use crate::space::{circle, corners_of, point};

/// How many sides stand for a circle. They stray outside it by at most 2% of its radius.
const CIRCLE_SIDES: u8 = 16;
/// Half the thickness that a wall of line segments is given, in pixels.
const HALF_LINE: f32 = 0.5;

/// Walls in global coordinates.
#[derive(Default)]
struct Walls {
    polygons: Vec<Vec<Vector2>>,
    /// Each `WorldBoundaryShape2D`, as a position on its line and the direction of its open side.
    half_planes: Vec<(Vector2, Vector2)>,
}

/// `bounds` is in the coordinates of the map node, whose global transform is `transform`.
pub fn build(scene: &Scene, bounds: Rect2, transform: Transform2D) -> Result<Map> {
    let mut walls = Walls::default();
    for part in scene.parts()? {
        match_class! { part.node,
            body @ StaticBody2D => walls.add_body(body, scene.collision_mask),
            layer @ TileMapLayer => walls.add_tiles(&layer, scene.collision_mask),
            _ => {}
        }
    }
    let bounds = if bounds.has_area() {
        bounds
    } else {
        let to_local = transform.affine_inverse();
        walls.polygons.iter().flatten().fold(window(), |all, &corner| all.expand(to_local * corner))
    };
    let floor = corners_of(bounds).map(|corner| transform * corner);
    for (on_line, normal) in walls.half_planes {
        let reach =
            floor.iter().map(|corner| corner.distance_to(on_line)).fold(1.0, f32::max) * 2.0;
        let (along, behind) = (normal.orthogonal() * reach, -normal * reach);
        walls
            .polygons
            .push([along, -along, behind - along, behind + along].map(|it| on_line + it).into());
    }
    let mut outlines = Outlines::new();
    outlines.add_floor(floor.map(point));
    walls.polygons.into_iter().for_each(|wall| outlines.add_obstacle(wall.into_iter().map(point)));
    // Built for no radius, the mesh serves agents of any.
    Ok(Map::from_outlines(&outlines, 0.0, Space::Flat)?)
}

/// The game's window, as the project's settings have it.
fn window() -> Rect2 {
    let setting =
        |name| ProjectSettings::singleton().get_setting(name).try_to_relaxed().unwrap_or(0.0);
    let size = ["display/window/size/viewport_width", "display/window/size/viewport_height"];
    Rect2::new(Vector2::ZERO, Vector2::from_array(size.map(setting)))
}

impl Walls {
    fn add(&mut self, transform: Transform2D, corners: impl IntoIterator<Item = Vector2>) {
        self.polygons.push(corners.into_iter().map(|corner| transform * corner).collect());
    }

    fn add_body(&mut self, body: Gd<StaticBody2D>, mask: u32) {
        if body.get_collision_layer() & mask == 0 {
            return;
        }
        let owners = body.get_shape_owners();
        for owner in owners.as_slice().iter().map(|&owner| owner as u32) {
            let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
            let count = if body.is_shape_owner_disabled(owner) {
                0
            } else {
                body.shape_owner_get_shape_count(owner)
            };
            for shape in (0..count).filter_map(|index| body.shape_owner_get_shape(owner, index)) {
                self.add_shape(shape, transform);
            }
        }
    }

    fn add_shape(&mut self, shape: Gd<Shape2D>, transform: Transform2D) {
        match_class! { shape,
            it @ RectangleShape2D => self.add(transform, corners_of(it.get_rect())),
            it @ CircleShape2D => self.add(transform, circle(it.get_radius(), CIRCLE_SIDES)),
            it @ CapsuleShape2D => {
                let to_end = Vector2::DOWN * (it.get_height() / 2.0 - it.get_radius());
                let ends = circle(it.get_radius(), CIRCLE_SIDES);
                self.add(transform, ends.map(|corner| corner + to_end * corner.y.signum()));
            },
            it @ ConvexPolygonShape2D => self.add(transform, it.get_points().to_vec()),
            it @ SegmentShape2D => self.add_line(transform, [it.get_a(), it.get_b()]),
            it @ ConcavePolygonShape2D => {
                let segments = it.get_segments();
                segments.as_slice().as_chunks().0.iter().for_each(|&ends| self.add_line(transform, ends));
            },
            it @ WorldBoundaryShape2D => {
                let normal = it.get_normal().normalized_or_zero();
                let along = transform.basis_xform(normal.orthogonal()).normalized_or_zero();
                let open_side = along.orthogonal() * -transform.determinant().signum();
                self.half_planes.push((transform * (normal * it.get_distance()), open_side));
            },
            // A separation ray has no area.
            _ => {}
        }
    }

    fn add_line(&mut self, transform: Transform2D, ends: [Vector2; 2]) {
        let [a, b] = ends.map(|end| transform * end);
        let along = (b - a).try_normalized().unwrap_or(Vector2::RIGHT) * HALF_LINE;
        let (a, b, side) = (a - along, b + along, along.orthogonal());
        self.polygons.push(vec![a + side, b + side, b - side, a - side]);
    }

    fn add_tiles(&mut self, layer: &Gd<TileMapLayer>, mask: u32) {
        let collides = layer.is_enabled() && layer.is_collision_enabled();
        let Some(tile_set) = layer.get_tile_set().filter(|_| collides) else { return };
        let physics_layers: Vec<_> = physics_layers(&tile_set, mask).collect();
        for cell in layer.get_used_cells().iter_shared() {
            let Some(data) = layer.get_cell_tile_data(cell) else { continue };
            let flips = flips(layer.get_cell_alternative_tile(cell));
            let transform =
                layer.get_global_transform() * flips.translated(layer.map_to_local(cell));
            for &physics in &physics_layers {
                for index in 0..data.get_collision_polygons_count(physics) {
                    self.add(transform, data.get_collision_polygon_points(physics, index).to_vec());
                }
            }
        }
    }
}

/// How a tile has been flipped or turned, which Godot keeps in the high bits of its alternative's number.
fn flips(alternative: i32) -> Transform2D {
    let sign = |flag| if alternative & flag == 0 { 1.0 } else { -1.0 };
    let x = Vector2::RIGHT * sign(TileSetAtlasSource::TRANSFORM_FLIP_H);
    let y = Vector2::DOWN * sign(TileSetAtlasSource::TRANSFORM_FLIP_V);
    let (a, b) =
        if alternative & TileSetAtlasSource::TRANSFORM_TRANSPOSE == 0 { (x, y) } else { (y, x) };
    Transform2D { a, b, origin: Vector2::ZERO }
}
