//! Obstacles, areas, radii and weights on a mesh, against naive searches of the plane.

mod indices;
mod questions;

use wendway_formats::{Map, read_wway, write_wway};
use wendway_navmesh::*;

pub use self::indices::mesh_indices;
pub use self::questions::mesh_questions;
use super::Dice;
use crate::oracle::plane::{Flat, Floor, Solid, distance, lerp};

const PITCH: f64 = 4.0;

/// A floor, and the mesh of it.
struct Yard {
    floor: Floor,
    mesh: NavMesh,
    size: [i32; 2],
}

/// A shape, as the mesh and the oracle know it.
type Prop = (Shape, Solid);

impl Yard {
    /// Squares cut in two, with some missing, and of so many `kinds`. Unless they are shaken, their corners are where
    /// shapes' corners often are.
    fn roll(dice: &mut Dice<'_>, kinds: u8) -> Self {
        let (size @ [columns, rows], shake) =
            ([(); 2].map(|()| dice.roll(1..=5)), dice.pick(&[0, 0, 9]));
        let vertex = |number: i32| {
            [number % (columns + 1), number / (columns + 1)]
                .map(|at| f64::from(at) * PITCH + f64::from(dice.roll(-shake..=shake)) / 10.0)
                .map(|at| f64::from(at as f32))
        };
        let vertices: Vec<Flat> = (0..(columns + 1) * (rows + 1)).map(vertex).collect();
        let (odds, mut kind, mut triangles) = (dice.pick(&[200, 8, 5]), 0, Vec::new());
        for square in
            (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column))
        {
            let mut corners =
                [0, 1, columns + 2, columns + 1].map(|step| vertices[(square + step) as usize]);
            corners.rotate_left(dice.roll(0..=1));
            let is_there = triangles.is_empty() || !dice.one_in(odds);
            for half in [[0, 1, 2], [2, 3, 0]].into_iter().filter(|_| is_there) {
                kind = if dice.one_in(2) { dice.roll(0..=kinds - 1) } else { kind };
                triangles.push((half.map(|at| corners[at]), kind));
            }
        }
        let mut faces = Faces::new();
        triangles.iter().for_each(|(corners, kind)| faces.add_polygon(corners.map(point), *kind));
        let import = ImportOptions::default().with_space(Space::Flat).with_merge(!dice.one_in(3));
        Self {
            floor: Floor::new(triangles),
            mesh: NavMesh::from_faces(&faces, import).unwrap(),
            size,
        }
    }

    /// Anywhere on or beside the floor, and often on a coarse grid.
    fn roll_point(&self, dice: &mut Dice<'_>) -> Flat {
        let parts = dice.pick(&[1, 2, 2, 64]);
        self.size
            .map(|side| f64::from(dice.roll(0..=side * PITCH as i32 * parts)) / f64::from(parts))
    }

    fn roll_prop(&self, dice: &mut Dice<'_>, scale: f64) -> Prop {
        let (middle, degrees) =
            (self.roll_point(dice), dice.pick(&[0.0, 0.0, 90.0, 45.0, 0.01, 17.0, 200.0]));
        let [width, depth] = [(); 2].map(|()| scale * dice.pick(&[1.0, 1.0, 2.0, 0.5, 0.05, 4.0]));
        let (shape, ring, radius) = match dice.roll(0..=3) {
            0 => (
                Shape::cylinder(point(middle), (width / 2.0) as f32, 1.0),
                vec![[0.0; 2]],
                width / 2.0,
            ),
            1 => {
                let ring = [[0.0, 0.0], [width, 0.0], [0.0, depth]];
                (Shape::prism(point(middle), ring.map(point), 1.0), ring.to_vec(), 0.0)
            }
            _ => {
                let ring = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                    .map(|[x, y]| [x * width, y * depth]);
                (Shape::cuboid(point(middle), point([width, depth])), ring.to_vec(), 0.0)
            }
        };
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        let place =
            |[x, y]: Flat| [middle[0] + x * cosine - y * sine, middle[1] + x * sine + y * cosine];
        (shape.with_angle(degrees), Solid { ring: ring.into_iter().map(place).collect(), radius })
    }

    /// A place with at least this much room, if one is soon found.
    fn roll_place(&self, dice: &mut Dice<'_>, room: f64) -> Option<Flat> {
        let mut points = (0..20).map(|_| self.roll_point(dice));
        points.find(|&at| self.floor.has(at, 0.0) && self.floor.clearance([at; 2]) > room)
    }
}

fn point(at: Flat) -> Point {
    at.map(|part| part as f32).into()
}

fn legs(points: &[Point]) -> impl Iterator<Item = [Flat; 2]> {
    points.array_windows().map(|ends: &[Point; 2]| ends.map(|at| [at.x, at.y].map(f64::from)))
}

fn everything(mesh: &NavMesh, options: Options<'_>) -> Vec<Piece> {
    mesh.pieces([[-9.0, -9.0], [99.0, 99.0]], options).unwrap()
}

/// A search's status, path and work, when it is run in slices.
fn answer(
    mesh: &NavMesh,
    ends: [Flat; 2],
    options: Options<'_>,
    budget: u32,
) -> (Option<MeshPath>, u64) {
    let mut search = MeshSearch::new(mesh).unwrap().growing();
    search.start(mesh, point(ends[0]), point(ends[1]), options).unwrap();
    while search.step(mesh, budget).unwrap().is_pending() {}
    (search.path(mesh).ok(), search.work())
}

/// Adds, moves and removes shapes. Paths must be right, and the same as on a mesh that has had no other edits.
pub fn mesh_carving(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let mut yard = Yard::roll(dice, 1);
    let radius = dice.pick(&[0.0, 0.5, 0.25, 0.33, 0.05, 1.0, 0.71, 1.7]);
    let options = Options::default().with_radius(radius as f32);
    let (file, bare) = (write_wway(&yard.mesh, None), everything(&yard.mesh, options));

    let (count, scale) = dice.pick(&[(3, 1.0), (8, 1.0), (0, 1.0), (40, 0.25)]);
    let mut placed: Vec<(ShapeId, Option<Solid>)> = Vec::new();
    for _ in 0..count {
        let (shape, solid) = yard.roll_prop(dice, scale);
        let other = (!placed.is_empty()).then(|| dice.roll(0..=placed.len() - 1));
        match (dice.roll(0..=7), other) {
            (5, Some(other)) => yard.mesh.remove_shape(placed.remove(other).0).unwrap(),
            (6, Some(other)) => {
                let (id, is_open) = (placed[other].0, placed[other].1.is_none());
                yard.mesh
                    .set_shape(id, &shape)
                    .and(yard.mesh.set_shape_open(id, !is_open))
                    .unwrap();
                placed[other].1 = is_open.then_some(solid);
            }
            (7, _) => placed.push((
                yard.mesh.add_area(&shape, dice.roll(0..=2), dice.roll(0..=1)).unwrap(),
                None,
            )),
            _ => placed.push((yard.mesh.add_obstacle(&shape).unwrap(), Some(solid))),
        }
        // This makes the agent's layer, so that the next edit has to change it.
        _ = yard.mesh.locate([0.0, 0.0], options);
    }
    yard.floor.solids = placed.iter().filter_map(|it| it.1.clone()).collect();

    let Ok(Map::Mesh(fresh)) = read_wway(&write_wway(&yard.mesh, None)) else {
        panic!("the mesh does not load")
    };
    assert_eq!(
        everything(&yard.mesh, options),
        everything(&fresh, options),
        "earlier edits matter"
    );
    for _ in 0..2 {
        let [Some(from), Some(to)] = [(); 2].map(|()| yard.roll_place(dice, 1.1 * radius + 0.03))
        else {
            break;
        };
        for algorithm in [Algorithm::Shortest, Algorithm::Corridor, Algorithm::Weighted] {
            let options = options.with_algorithm(algorithm);
            let own = answer(&yard.mesh, [from, to], options, dice.budget());
            assert_eq!(
                own,
                answer(&fresh, [from, to], options, u32::MAX),
                "earlier edits, or the budget, matter"
            );
            own.0.iter().for_each(|path| check_clear(&yard.floor, path.points(), radius));
            if algorithm == Algorithm::Shortest {
                check_short(&yard.floor, [from, to], own.0.map(|path| path.length()), radius);
            }
        }
    }

    placed.into_iter().for_each(|(id, _)| yard.mesh.remove_shape(id).unwrap());
    assert!(
        write_wway(&yard.mesh, None) == file && everything(&yard.mesh, options) == bare,
        "a shape left a trace"
    );
}

fn check_clear(floor: &Floor, points: &[Point], radius: f64) {
    for leg @ [from, to] in legs(points) {
        let clearance = floor.clearance(leg);
        assert!(
            radius == 0.0 || clearance >= 0.98 * radius,
            "{leg:?} has {clearance} of {radius} clear"
        );
        for at in (0..=32).map(|part| lerp(from, to, f64::from(part) / 32.0)) {
            assert!(floor.has(at, 1e-5) && floor.depth(at) < 1e-5, "{at:?} is in a wall");
        }
    }
}

/// A way that is only just wide enough may be lost, and the path is then as short as a wider agent's.
fn check_short(floor: &Floor, [from, to]: [Flat; 2], length: Option<f64>, radius: f64) {
    let Some(best) = floor.shortest(from, to, radius.max(1e-3)) else { return };
    let length = length.unwrap_or(f64::INFINITY);
    if length > 1.02 * best {
        let wider = floor.shortest(from, to, (1.1 * radius).max(0.02)).unwrap_or(f64::INFINITY);
        assert!(
            wider > 1.02 * best && length <= 1.02 * wider,
            "{from:?} to {to:?}: {length} against {best} or {wider}"
        );
    }
}

/// Compares weighted paths with a fine oracle's.
pub fn mesh_weights(bytes: &[u8]) {
    weighted_excesses(bytes)
        .into_iter()
        .for_each(|excess| assert!(excess < 0.05, "a path costs {excess} too much"));
}

/// The shares by which some weighted paths on a random mesh cost more than a fine oracle's. Each must be legal.
pub fn weighted_excesses(bytes: &[u8]) -> Vec<f64> {
    let dice = &mut Dice::new(bytes);
    let (yard, mut weights, mut excesses) = (Yard::roll(dice, 4), Weights::new(), Vec::new());
    (1..4).for_each(|kind| {
        weights.set(kind, dice.pick(&[1.0, 1.2, 2.0, 3.0, 8.0, 0.5, 30.0])).unwrap()
    });
    let (weight, options) =
        (|kind| f64::from(weights.get(kind)), Options::default().with_weights(&weights));
    for _ in 0..2 {
        let [Some(from), Some(to)] = [(); 2].map(|()| yard.roll_place(dice, 0.01)) else { break };
        let (path, work) = answer(&yard.mesh, [from, to], options, dice.budget());
        assert_eq!(
            (path.clone(), work),
            answer(&yard.mesh, [from, to], options, u32::MAX),
            "the budget matters"
        );
        let best = yard.floor.cheapest(from, to, weight, 32);
        assert_eq!(path.is_some(), best.is_some());
        let Some(path) = path.filter(|_| distance(from, to) > 0.0) else { continue };
        check_clear(&yard.floor, path.points(), 0.0);
        let cost: f64 = legs(path.points()).map(|leg| yard.floor.cost(leg, weight)).sum();
        assert!(
            (cost - path.cost()).abs() < 0.01 * cost + 0.15 * path.length(),
            "{cost} against {}",
            path.cost()
        );
        excesses.push(path.cost() / best.unwrap() - 1.0);
    }
    excesses
}
