//! What lets 2D and 3D share their logic: a 2D position is a 3D one whose z is 0.

use godot::prelude::*;
use wendway::{Point, Space};

use crate::fault::{Result, require};

/// A `Vector2` or a `Vector3`, as scripts give and take them.
pub trait Vector: Copy {
    fn to_3d(self) -> Vector3;
    fn from_3d(vector: Vector3) -> Self;
}

impl Vector for Vector2 {
    fn to_3d(self) -> Vector3 {
        Vector3::new(self.x, self.y, 0.0)
    }

    fn from_3d(vector: Vector3) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl Vector for Vector3 {
    fn to_3d(self) -> Vector3 {
        self
    }

    fn from_3d(vector: Vector3) -> Self {
        vector
    }
}

pub fn point(vector: impl Vector) -> Point {
    vector.to_3d().to_array().into()
}

pub fn vector<V: Vector>(point: Point) -> V {
    V::from_3d(Vector3::new(point.x, point.y, point.z))
}

/// Checks a position that a script has given.
pub fn finite(name: &str, position: impl Vector) -> Result<Vector3> {
    let position = position.to_3d();
    require!(position.is_finite(), "`{name}` has a NaN or an infinity; give a finite position");
    Ok(position)
}

/// A vector in the plane of the ground, from its two coordinates there.
pub fn on_ground(space: Space, along: Vector2) -> Vector3 {
    if space == Space::Flat { along.to_3d() } else { Vector3::new(along.x, 0.0, along.y) }
}

/// A vector without its height.
pub fn level(space: Space, vector: Vector3) -> Vector3 {
    if space == Space::Flat { vector } else { Vector3 { y: 0.0, ..vector } }
}

/// A 2D transform as the 3D one that leaves z alone.
pub fn lift(transform: Transform2D) -> Transform3D {
    let Transform2D { a, b, origin } = transform;
    Transform3D::from_cols(a.to_3d(), b.to_3d(), Vector3::BACK, origin.to_3d())
}

/// Undoes [`lift`].
pub fn flatten(transform: Transform3D) -> Transform2D {
    let [a, b, origin] =
        [transform.basis.col_a(), transform.basis.col_b(), transform.origin].map(Vector2::from_3d);
    Transform2D { a, b, origin }
}

/// A node that has a place in a 2D or a 3D world. It must be in the tree when it is used.
#[derive(Clone)]
pub enum Spatial {
    TwoD(Gd<Node2D>),
    ThreeD(Gd<Node3D>),
}

impl Spatial {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::TwoD).or_else(|node| node.try_cast().map(Self::ThreeD)).ok()
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::TwoD(node) => node.clone().upcast(),
            Self::ThreeD(node) => node.clone().upcast(),
        }
    }

    pub fn space(&self) -> Space {
        match self {
            Self::TwoD(_) => Space::Flat,
            Self::ThreeD(_) => Space::YUp,
        }
    }

    /// Whether the node has been neither freed nor taken out of the tree.
    pub fn is_present(&self) -> bool {
        match self {
            Self::TwoD(node) => node.is_instance_valid() && node.is_inside_tree(),
            Self::ThreeD(node) => node.is_instance_valid() && node.is_inside_tree(),
        }
    }

    pub fn is_visible(&self) -> bool {
        match self {
            Self::TwoD(node) => node.is_visible_in_tree(),
            Self::ThreeD(node) => node.is_visible_in_tree(),
        }
    }

    /// The global transform. It is an error if it is not finite.
    pub fn transform(&self) -> Result<Transform3D> {
        let transform = match self {
            Self::TwoD(node) => lift(node.get_global_transform()),
            Self::ThreeD(node) => node.get_global_transform(),
        };
        require!(
            transform.is_finite(),
            "its transform has a NaN or an infinity; give it a finite one"
        );
        Ok(transform)
    }

    pub fn position(&self) -> Vector3 {
        match self {
            Self::TwoD(node) => node.get_global_position().to_3d(),
            Self::ThreeD(node) => node.get_global_position(),
        }
    }

    pub fn set_position(&mut self, position: Vector3) {
        match self {
            Self::TwoD(node) => node.set_global_position(Vector2::from_3d(position)),
            Self::ThreeD(node) => node.set_global_position(position),
        }
    }

    /// The way that the node faces, by Godot's convention: +x in 2D, and -z in 3D.
    pub fn heading(&self) -> Vector3 {
        match self {
            Self::TwoD(node) => node.get_global_transform().a.to_3d(),
            Self::ThreeD(node) => -node.get_global_basis().col_c(),
        }
    }

    pub fn set_heading(&mut self, heading: Vector3) {
        match self {
            Self::TwoD(node) => node.set_global_rotation(heading.y.atan2(heading.x)),
            Self::ThreeD(node) => {
                let (y, rotation) = ((-heading.x).atan2(-heading.z), node.get_global_rotation());
                node.set_global_rotation(Vector3 { y, ..rotation });
            }
        }
    }

    /// A vector as the `Vector2` or `Vector3` that goes with this node, for a signal.
    pub fn variant(&self, vector: Vector3) -> Variant {
        match self {
            Self::TwoD(_) => Vector2::from_3d(vector).to_variant(),
            Self::ThreeD(_) => vector.to_variant(),
        }
    }
}

/// The node that an id stands for, unless it has been freed. Nodes refer to each other by id, which cannot dangle.
pub fn node_of<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}

/// The corners of a regular polygon whose sides touch a circle round the origin from outside.
pub fn circle(radius: f32, sides: u8) -> impl Iterator<Item = Vector2> {
    let turn = std::f32::consts::TAU / f32::from(sides);
    let reach = radius / (turn / 2.0).cos();
    (0..sides).map(move |side| Vector2::from_angle(turn * (f32::from(side) + 0.5)) * reach)
}

/// The corners of a rectangle, in order.
pub fn corners_of(rect: Rect2) -> [Vector2; 4] {
    let (low, high) = (rect.position, rect.end());
    [low, Vector2::new(high.x, low.y), high, Vector2::new(low.x, high.y)]
}
