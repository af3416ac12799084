//! The navmesh's contract, and faults that other pathfinders have had.

mod building;
mod import;
mod paths;
mod risers;
mod scenes;
mod surface;
mod walls;

use wendway_navmesh::*;

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Shortest, Algorithm::Corridor];
const ELL: [[f32; 4]; 3] = [[0.0, 0.0, 4.0, 2.0], [4.0, 0.0, 6.0, 2.0], [4.0, 2.0, 6.0, 6.0]];

fn rectangle([left, top, right, bottom]: [f32; 4]) -> [[f32; 2]; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

fn flat() -> ImportOptions {
    ImportOptions::default().with_space(Space::Flat)
}

/// The rectangles have the kinds 0, 1, 2 and so on if `are_kinds`.
fn mesh(rectangles: &[[f32; 4]], import: ImportOptions, are_kinds: bool) -> NavMesh {
    let mut faces = Faces::new();
    rectangles.iter().zip(0..).for_each(|(&corners, kind)| {
        faces.add_polygon(rectangle(corners), kind * u8::from(are_kinds))
    });
    NavMesh::from_faces(&faces, import).unwrap()
}

fn found(
    mesh: &NavMesh,
    from: impl Into<Point>,
    to: impl Into<Point>,
    options: Options<'_>,
) -> Option<MeshPath> {
    let mut search = MeshSearch::new(mesh).unwrap();
    search.run(mesh, from, to, options).unwrap();
    search.path(mesh).ok()
}

fn with(algorithm: Algorithm) -> Options<'static> {
    Options::default().with_algorithm(algorithm)
}

fn spots(path: &MeshPath) -> Vec<[f32; 2]> {
    path.points().iter().map(|point| [point.x, point.y]).collect()
}
