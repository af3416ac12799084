//! 3D levels to bake, and an agent's body walked along their paths.

use fastrand::Rng;
use wendway_navmesh::{BakeOptions, Faces, MeshSearch, NavMesh, Options, Point};

use crate::oracle::body::{Body, Judge, Vertex};

/// A Y-up level that is built in metres, and may lie in the world at any angle, place and scale.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// The level as it lies in the world.
    pub faces: Faces,
    /// The world's units to a metre.
    pub scale: f32,
    /// Whether faces are added with their fronts and backs swapped.
    pub is_inside_out: bool,
    angle: f64,
    offset: Vertex,
}

impl Scenery {
    /// An empty level, turned by `angle` radians about the origin and then moved.
    pub fn placed(angle: f64, offset: Vertex) -> Self {
        Self { faces: Faces::new(), scale: 1.0, angle, offset, is_inside_out: false }
    }

    /// An empty level at a random angle and place, in metres or centimetres, and now and then inside out.
    pub fn random(rng: &mut Rng) -> Self {
        let (angle, reach) = (
            if rng.u8(0..8) == 0 { 0.0 } else { 7.0 * rng.f64() },
            [20.0, 200.0, 2000.0][rng.usize(0..3)],
        );
        let level = Self::placed(angle, [reach, 20.0, reach].map(|most| most * (rng.f64() - 0.5)));
        Self { scale: [1.0, 100.0][rng.usize(0..2)], is_inside_out: rng.u8(0..6) == 0, ..level }
    }

    /// Where a point of the level is in the world.
    pub fn at(&self, point: [f32; 3]) -> Point {
        let ([x, y, z], (sine, cosine)) = (point.map(f64::from), libm::sincos(self.angle));
        let turned = [x * cosine - z * sine, y, x * sine + z * cosine];
        [0, 1, 2]
            .map(|axis| ((turned[axis] + self.offset[axis]) * f64::from(self.scale)) as f32)
            .into()
    }

    /// An agent in metres, in the world's units.
    pub fn agent(&self, agent: BakeOptions) -> BakeOptions {
        let [radius, height, step] =
            [agent.radius, agent.height, agent.max_step].map(|it| it * self.scale);
        agent.with_radius(radius).with_height(height).with_max_step(step)
    }

    /// Adds a face.
    pub fn face(&mut self, corners: &[[f32; 3]], kind: u8) {
        let mut corners: Vec<Point> = corners.iter().map(|&corner| self.at(corner)).collect();
        if self.is_inside_out {
            corners.reverse();
        }
        self.faces.add_polygon(corners, kind);
    }

    /// Adds a floor between two x and two z, whose height goes from one value to another along x.
    pub fn floor(
        &mut self,
        [left, right]: [f32; 2],
        [near, far]: [f32; 2],
        [start, end]: [f32; 2],
        kind: u8,
    ) {
        self.face(
            &[[left, start, near], [left, start, far], [right, end, far], [right, end, near]],
            kind,
        );
    }

    /// Adds a solid box between its low and high corners.
    pub fn block(&mut self, low: [f32; 3], high: [f32; 3]) {
        for side in
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
        {
            let corner = |bits: u8| {
                [0, 1, 2].map(|axis| if bits & (4 >> axis) == 0 { low[axis] } else { high[axis] })
            };
            self.face(&side.map(corner), 0);
        }
    }

    /// Bakes the level for an agent in metres.
    pub fn bake(&self, agent: BakeOptions) -> NavMesh {
        NavMesh::bake(&self.faces, self.agent(agent), drop).unwrap()
    }

    /// Whether a mesh joins two points of the level. If so, the agent's body must be able to walk the path.
    pub fn joins(&self, mesh: &NavMesh, agent: BakeOptions, from: [f32; 3], to: [f32; 3]) -> bool {
        let options =
            Options::default().with_follow_ground(true).with_snap_height(0.15 * self.scale);
        let [from, to] =
            [from, to].map(|end| mesh.locate(self.at(end), options).unwrap().position());
        let mut search = MeshSearch::new(mesh).unwrap();
        let is_found = search.run(mesh, from, to, options).unwrap().is_found();
        if is_found {
            walk(&judge(&self.faces, self.agent(agent)), search.path(mesh).unwrap().points());
        }
        is_found
    }
}

/// A judge for a Y-up level whose faces are convex.
pub fn judge(level: &Faces, agent: BakeOptions) -> Judge {
    let corner = |vertex: u32| <[f32; 3]>::from(level.vertices()[vertex as usize]).map(f64::from);
    let fans = level
        .faces()
        .flat_map(|(ring, _)| (2..ring.len()).map(|last| [ring[0], ring[last - 1], ring[last]]));
    let body = Body {
        radius: agent.radius.into(),
        height: agent.height.into(),
        step: agent.max_step.into(),
    };
    Judge::new(fans.map(|triangle| triangle.map(corner)).collect(), body)
}

/// Panics unless the body can walk `count` random paths, which are shared among all the mesh's polygons.
pub fn walk_random_paths(mesh: &NavMesh, judge: &Judge, count: u64) {
    let (mut search, options) =
        (MeshSearch::new(mesh).unwrap(), Options::default().with_follow_ground(true));
    let (polygons, mut rng) = (mesh.polygons().collect::<Vec<_>>(), Rng::with_seed(count));
    for _ in 0..count {
        let near = wendway_navmesh::internal::Walker::ghost(mesh)
            .middle(polygons[rng.usize(..polygons.len())])
            .unwrap();
        let far = search.random_place(mesh, near, rng.u64(..), options).unwrap();
        assert!(
            search.run(mesh, near.position(), far.position(), options).unwrap().is_found(),
            "{near:?} to {far:?}"
        );
        walk(judge, search.path(mesh).unwrap().points());
    }
}

/// Panics unless the body can stand all along the mesh's walls, where it comes nearest to the level's.
pub fn stand_along_walls(mesh: &NavMesh, judge: &Judge) {
    let walker = wendway_navmesh::internal::Walker::ghost(mesh);
    for polygon in mesh.polygons() {
        let (middle, outline) =
            (walker.middle(polygon).unwrap(), mesh.outline(polygon).collect::<Vec<_>>());
        for (at, &(from, _)) in outline.iter().enumerate().filter(|(_, corner)| corner.1) {
            let to = outline[(at + 1) % outline.len()].0;
            let count = (from.distance(to) as f32 / (0.4 * mesh.agent_radius())).ceil();
            for share in (0..count as u32).map(|step| (step as f32 + 0.5) / count) {
                let along = Point::new(
                    from.x + (to.x - from.x) * share,
                    0.0,
                    from.z + (to.z - from.z) * share,
                );
                let feet = <[f32; 3]>::from(walker.slide(middle, along).position()).map(f64::from);
                assert_eq!(judge.stand(feet), Ok(()), "at {feet:?}");
            }
        }
    }
}

fn walk(judge: &Judge, points: &[Point]) {
    let line: Vec<Vertex> =
        points.iter().map(|&point| <[f32; 3]>::from(point).map(f64::from)).collect();
    assert_eq!(judge.walk(&line), Ok(()));
}

/// A mesh's area, seen from above.
pub fn area(mesh: &NavMesh) -> f64 {
    let of_polygon = |polygon| {
        let ring: Vec<_> =
            mesh.outline(polygon).map(|(corner, _)| [corner.x, corner.z].map(f64::from)).collect();
        let from_first: Vec<_> =
            ring.iter().map(|[x, z]| [x - ring[0][0], z - ring[0][1]]).collect();
        from_first
            .array_windows()
            .map(|[a, b]| (a[0] * b[1] - a[1] * b[0]) / 2.0)
            .sum::<f64>()
            .abs()
    };
    mesh.polygons().map(of_polygon).sum()
}

/// The height of rolling hills that are 20 high.
pub fn hill_height(x: f32, z: f32) -> f32 {
    10.0 * (x / 40.0).sin() * (z / 55.0).cos() + 0.5 * (x / 7.0 + z / 9.0).sin()
}

/// Rolling hills from the origin, with a height every 4, and a rock in about every 2,000 of area.
pub fn hills(width: f32) -> Faces {
    let (side, mut level, mut rng) =
        ((width / 4.0) as usize + 1, Scenery::placed(0.0, [0.0; 3]), Rng::with_seed(1));
    let heights: Vec<f32> = (0..side * side)
        .map(|at| hill_height((at % side * 4) as f32, (at / side * 4) as f32))
        .collect();
    level
        .faces
        .add_height_map(&heights, side, [0.0; 3], [4.0; 2], wendway_core::Space::YUp)
        .unwrap();
    for _ in 0..(width * width / 2000.0) as usize {
        let [x, z] = [(); 2].map(|()| (width - 8.0) * rng.f32());
        level.block(
            [x, hill_height(x, z) - 3.0, z],
            [x + 1.0 + 4.0 * rng.f32(), hill_height(x, z) + 4.0, z + 3.0],
        );
    }
    level.faces
}

/// The files in the public data's `levels`, each with an agent of its scale.
pub fn public_levels() -> impl Iterator<Item = (&'static str, BakeOptions)> {
    let usual = BakeOptions::default();
    let small = usual.with_radius(0.2).with_height(1.0).with_max_step(0.4);
    let large_levels = ["dungeon.obj", "nav_test.obj", "undulating.obj", "proto-level.glb"]
        .map(|name| (name, usual));
    large_levels
        .into_iter()
        .chain(["office.glb", "tower-big.glb", "bridges.glb"].map(|name| (name, small)))
}
