//! Scenes of floors and upright faces, and the many ways in which a file may hold the same scene.

use wendway_navmesh::*;

/// Corners in metres, with Y up.
pub type Shape = Vec<[f64; 3]>;

pub fn floor([west, north, east, south]: [f64; 4], y: f64) -> Shape {
    vec![[west, y, north], [west, y, south], [east, y, south], [east, y, north]]
}

/// An upright rectangle between two points, each an x and a z.
pub fn panel([x, z]: [f64; 2], [far_x, far_z]: [f64; 2], [foot, top]: [f64; 2]) -> Shape {
    vec![[x, foot, z], [far_x, foot, far_z], [far_x, top, far_z], [x, top, z]]
}

/// The lid and four sides of a box.
pub fn block(area: [f64; 4], heights: [f64; 2]) -> Vec<Shape> {
    let lid = floor(area, heights[1]);
    let corner = |number: usize| [lid[number % 4][0], lid[number % 4][2]];
    let sides = (0..4).map(|side| panel(corner(side), corner(side + 1), heights));
    sides.chain([lid.clone()]).collect()
}

/// Imports a scene just as it is, which suits one too large to import in every way.
pub fn import_plainly(scene: &[Shape]) -> Result<NavMesh, MeshError> {
    let mut faces = Faces::new();
    for shape in scene {
        faces.add_polygon(shape.iter().map(|at| at.map(|at| at as f32)), 0);
    }
    NavMesh::from_faces(&faces, ImportOptions::default())
}

/// One way to write a scene down.
#[derive(Clone, Copy, Debug)]
pub struct Export {
    pub scale: f64,
    angle: f64,
    offset: f64,
    space: Space,
    is_triangles: bool,
    is_indexed: bool,
    /// Every face whose number is a multiple of this is wound backwards.
    reverse_every: usize,
}

impl Export {
    /// Every combination of settings.
    pub fn all(scale: f64) -> impl Iterator<Item = Self> {
        (0..6 * 2 * 2 * 2 * 2 * 3).map(move |number: usize| Self {
            scale,
            angle: [0.0, 0.01, 0.5, 45_f64.to_radians(), 2.0, 4.4][number % 6],
            offset: [0.0, 5000.0][number / 6 % 2],
            space: [Space::YUp, Space::ZUp][number / 12 % 2],
            is_triangles: number / 24 % 2 == 1,
            is_indexed: number / 48 % 2 == 1,
            reverse_every: [1, 2, 1000][number / 96],
        })
    }

    pub fn point(self, [x, y, z]: [f64; 3]) -> Point {
        let (sin, cos) = self.angle.sin_cos();
        let [x, z] = [x * cos - z * sin + self.offset, x * sin + z * cos - self.offset];
        let at = if self.space == Space::YUp { [x, y, z] } else { [x, z, y] };
        at.map(|at| (at * self.scale) as f32).into()
    }

    /// A point's height in metres.
    pub fn height(self, point: Point) -> f64 {
        f64::from(if self.space == Space::YUp { point.y } else { point.z }) / self.scale
    }

    pub fn import(self, scene: &[Shape], import: ImportOptions) -> Result<NavMesh, MeshError> {
        let pieces = scene.iter().flat_map(|shape| match self.is_triangles {
            true => shape[1..].windows(2).map(|pair| vec![shape[0], pair[0], pair[1]]).collect(),
            false => vec![shape.clone()],
        });
        let mut faces = Faces::new();
        for (mut piece, number) in pieces.zip(1_usize..) {
            if number.is_multiple_of(self.reverse_every) {
                piece.reverse();
            }
            let ring: Vec<_> = piece.into_iter().map(|at| self.vertex(&mut faces, at)).collect();
            faces.add_face(ring, 0);
        }
        NavMesh::from_faces(&faces, import.with_space(self.space))
    }

    fn vertex(self, faces: &mut Faces, at: [f64; 3]) -> u32 {
        let point = self.point(at);
        match faces.vertices().iter().position(|&known| self.is_indexed && known == point) {
            Some(known) => known as u32,
            None => faces.add_vertex(point),
        }
    }
}
