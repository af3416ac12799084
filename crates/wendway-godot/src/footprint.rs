//! Obstacles and areas: their outlines, and their shapes on a map.

use godot::classes::Geometry2D;
use godot::prelude::*;
use wendway::{DiscId, DiscOptions, Shape, ShapeId, Space};

use crate::fault::{Result, require};
use crate::ground::Ground;
use crate::sketch::Drawing;
use crate::space::{circle, level, on_ground, point};

/// A round obstacle that has stood still for this many seconds is at rest.
const REST_TIME: f32 = 0.5;
/// An obstacle's velocity is averaged over about this many seconds, since a script may move it in `_process`.
const VELOCITY_TIME: f32 = 0.08;

/// An outline on the ground, round a node's origin.
#[derive(Clone, PartialEq)]
pub enum Outline {
    Circle(f32),
    Polygon(Vec<Vector2>),
}

/// When a round obstacle is cut out of the map. At other times agents only steer round it.
#[derive(Clone, Copy, PartialEq)]
pub enum Carving {
    AtRest,
    Always,
    Never,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Obstacle { carving: Carving, avoidance_layers: u32 },
    Area { terrain: u8, priority: u32 },
}

/// The checked properties of an obstacle or an area.
#[derive(Clone, PartialEq)]
pub struct Footprint {
    pub outline: Outline,
    pub height: f32,
    pub role: Role,
}

/// The part of a transform that an upright shape can follow: all but its tilt.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    space: Space,
    origin: Vector3,
    /// Where the outline's x and y point.
    axes: [Vector3; 2],
    height_scale: f32,
}

impl Pose {
    pub fn new(space: Space, Transform3D { basis, origin }: Transform3D) -> Self {
        if space == Space::Flat {
            return Self { space, origin, axes: [basis.col_a(), basis.col_b()], height_scale: 1.0 };
        }
        let x = level(space, basis.col_a()).try_normalized().unwrap_or(Vector3::RIGHT);
        let z = x.cross(Vector3::UP) * basis.determinant().signum();
        let axes = [x * basis.col_a().length(), z * basis.col_c().length()];
        Self { space, origin, axes, height_scale: basis.col_b().length() }
    }

    fn offset(&self, corner: Vector2) -> Vector3 {
        self.axes[0] * corner.x + self.axes[1] * corner.y
    }

    /// What a circle's radius is multiplied by.
    fn scale(&self) -> f32 {
        self.axes[0].length().max(self.axes[1].length())
    }
}

impl Outline {
    /// Checks a polygon of the user's.
    pub fn polygon(corners: Vec<Vector2>) -> Result<Self> {
        require!(
            corners.len() >= 3 && corners.iter().all(|corner| corner.is_finite()),
            "`vertices` needs at least three corners, all finite"
        );
        let mut geometry = Geometry2D::singleton();
        let sides: Vec<_> =
            corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)).collect();
        let crosses = |(a, b): (Vector2, Vector2), (c, d): (Vector2, Vector2)| {
            (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
                && (d - c).cross(a - c) * (d - c).cross(b - c) < 0.0
        };
        require!(
            sides.iter().all(|&side| sides.iter().all(|&other| !crosses(side, other)))
                && sides.iter().map(|&(a, b)| a.cross(b)).sum::<f32>() != 0.0
                && !geometry.triangulate_polygon(&corners[..].into()).is_empty(),
            "`vertices` crosses itself or has no area; give the corners in order round the outline"
        );
        Ok(Self::Polygon(corners))
    }
}

impl Footprint {
    /// The convex shapes that make up the footprint. All have the same [`position`](Self::position), so they move together.
    fn shapes(&self, pose: &Pose) -> Vec<Shape> {
        let (height, position) = (self.height * pose.height_scale, point(self.position(pose)));
        match &self.outline {
            Outline::Circle(radius) => {
                vec![Shape::cylinder(position, radius * pose.scale(), height)]
            }
            Outline::Polygon(corners) => {
                let to_base = up(pose.space) * height / -2.0;
                let pieces =
                    Geometry2D::singleton().decompose_polygon_in_convex(&corners[..].into());
                let prism = |piece: PackedVector2Array| {
                    let corners =
                        piece.as_slice().iter().map(|&corner| point(pose.offset(corner) + to_base));
                    Shape::prism(position, corners, height)
                };
                pieces.iter_shared().map(prism).collect()
            }
        }
    }

    /// The middle of the solid. An obstacle stands on its node, and an area reaches both above and below its node.
    fn position(&self, pose: &Pose) -> Vector3 {
        match self.role {
            Role::Obstacle { .. } => {
                pose.origin + up(pose.space) * self.height * pose.height_scale / 2.0
            }
            Role::Area { .. } => pose.origin,
        }
    }

    pub fn draw(&self, pose: &Pose, drawing: &mut Drawing) {
        let offsets: Vec<_> = match &self.outline {
            Outline::Circle(radius) => {
                circle(radius * pose.scale(), 32).map(|it| on_ground(pose.space, it)).collect()
            }
            Outline::Polygon(corners) => {
                corners.iter().map(|&corner| pose.offset(corner)).collect()
            }
        };
        let colour =
            if matches!(self.role, Role::Area { .. }) { Color::GOLD } else { Color::ORANGE_RED };
        let half = up(pose.space) * self.height * pose.height_scale / 2.0;
        for centre in [self.position(pose) - half, self.position(pose) + half] {
            drawing
                .ring(&offsets.iter().map(|&offset| centre + offset).collect::<Vec<_>>(), colour);
        }
    }
}

fn up(space: Space) -> Vector3 {
    if space == Space::Flat { Vector3::ZERO } else { Vector3::UP }
}

/// What a footprint has put on a map.
#[derive(Default)]
pub struct PlacedFootprint {
    shapes: Vec<ShapeId>,
    /// The pose that the shapes have.
    carved_at: Option<Pose>,
    /// Whether the shapes were added or moved in the last frame.
    is_changing: bool,
    disc: Option<(DiscId, DiscOptions)>,
    /// The position in the last physics frame.
    last_origin: Option<Vector3>,
    velocity: Vector3,
    /// For how many more seconds the obstacle must stand still to be at rest. A new obstacle is at rest.
    until_rest: f32,
}

impl PlacedFootprint {
    pub fn remove(&mut self, ground: &mut Ground) -> Result<()> {
        self.remove_disc(ground)?;
        self.remove_shapes(ground)
    }

    /// Brings the map up to date with the node. `seconds` is the length of the physics frame, or 0 between frames.
    pub fn follow(
        &mut self,
        footprint: &Footprint,
        pose: Pose,
        seconds: f32,
        ground: &mut Ground,
    ) -> Result<()> {
        let (&Outline::Circle(radius), Role::Obstacle { carving, avoidance_layers }) =
            (&footprint.outline, footprint.role)
        else {
            return self.carve(footprint, pose, ground);
        };
        let radius = radius * pose.scale();
        self.measure_velocity(pose.origin, radius, seconds);
        if carving == Carving::Always || carving == Carving::AtRest && self.until_rest <= 0.0 {
            self.remove_disc(ground)?;
            return self.carve(footprint, pose, ground);
        }
        self.remove_shapes(ground)?;
        let height =
            if ground.space == Space::Flat { 0.0 } else { footprint.height * pose.height_scale };
        let options = DiscOptions::default()
            .with_radius(radius)
            .with_height(height)
            .with_avoidance_layers(avoidance_layers);
        let disc = match self.disc {
            Some((disc, old)) if old == options => disc,
            _ => {
                self.remove_disc(ground)?;
                ground.navigator.add_disc(ground.map, point(pose.origin), &options)?
            }
        };
        self.disc = Some((disc, options));
        // The update moves the disc on, so it starts a frame back and ends where the node is.
        let start = pose.origin - self.velocity * seconds;
        Ok(ground.navigator.move_disc(disc, point(start), point(self.velocity))?)
    }

    fn measure_velocity(&mut self, origin: Vector3, radius: f32, seconds: f32) {
        if seconds == 0.0 {
            return;
        }
        let step = origin - self.last_origin.replace(origin).unwrap_or(origin);
        // A jump of more than its own width is the game putting the obstacle somewhere else.
        if step.length() > 2.0 * radius {
            self.velocity = Vector3::ZERO;
            return;
        }
        self.velocity = self.velocity.lerp(step / seconds, (seconds / VELOCITY_TIME).min(1.0));
        // A rigid body that has settled still trembles.
        let is_still = step.length() < 0.01 * radius * seconds;
        self.until_rest = if is_still { (self.until_rest - seconds).max(0.0) } else { REST_TIME };
    }

    fn carve(&mut self, footprint: &Footprint, pose: Pose, ground: &mut Ground) -> Result<()> {
        match self.carved_at {
            Some(old) if old == pose => {
                // Agents look for better paths once a shape has stopped, and not all the while that it moves.
                ground.has_opened |= std::mem::take(&mut self.is_changing);
                return Ok(());
            }
            Some(old) if Pose { origin: pose.origin, ..old } == pose => {
                let position = point(footprint.position(&pose));
                self.shapes
                    .iter()
                    .try_for_each(|&shape| ground.navigator.move_shape(shape, position, 0.0))?;
            }
            _ => {
                self.take_shapes_off(ground)?;
                for shape in footprint.shapes(&pose) {
                    self.shapes.push(match footprint.role {
                        Role::Obstacle { .. } => {
                            ground.navigator.add_obstacle(ground.map, &shape)?
                        }
                        Role::Area { terrain, priority } => {
                            ground.navigator.add_area(ground.map, &shape, terrain, priority)?
                        }
                    });
                }
            }
        }
        (self.carved_at, self.is_changing) = (Some(pose), true);
        ground.edits += 1;
        Ok(())
    }

    fn remove_shapes(&mut self, ground: &mut Ground) -> Result<()> {
        ground.has_opened |= !self.shapes.is_empty();
        self.take_shapes_off(ground)
    }

    fn take_shapes_off(&mut self, ground: &mut Ground) -> Result<()> {
        self.carved_at = None;
        ground.edits += self.shapes.len() as u64;
        Ok(self.shapes.drain(..).try_for_each(|shape| ground.navigator.remove_shape(shape))?)
    }

    fn remove_disc(&mut self, ground: &mut Ground) -> Result<()> {
        Ok(self.disc.take().map_or(Ok(()), |(disc, _)| ground.navigator.remove_disc(disc))?)
    }
}
