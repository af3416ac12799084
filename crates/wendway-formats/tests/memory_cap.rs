//! Under any cap on memory, the calls that allocate by a map's size fail with an error and never
//! abort. The cap is on the whole process, so this program has only one test.

use std::alloc::System;
use std::fmt::Debug;

use cap::Cap;
use wendway_formats::{Legend, ReadErrorKind, write_snapshot};
use wendway_graph::{GraphError, Waypoint, WaypointGraph};
use wendway_grid::{
    Area, GridError, IndexOptions, MovementRange, Options, Rules, SquareGrid, Weights,
};
use wendway_navmesh::{Faces, ImportOptions, MeshError, NavMesh};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// Raises the cap by 4% at a time until `call` succeeds. Until then, it must give `expected`.
#[track_caller]
fn sweep<T, E: Debug + PartialEq>(expected: E, mut call: impl FnMut() -> Result<T, E>) {
    const LEAST_ROOM: usize = 4096;
    let mut room = LEAST_ROOM;
    loop {
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
        let result = call();
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        let Err(error) = result else { break };
        assert_eq!(error, expected);
        room += room / 25;
    }
    assert!(room > LEAST_ROOM, "the call should need more memory than the least cap");
}

/// Scenes that lean on each stage of an import: welding and merging, many pieces, T-junctions, concave
/// faces, risers, overlapping slopes, and one huge face.
fn scenes() -> [Faces; 7] {
    let tiles = |add: fn(&mut Faces, f32, f32)| {
        let mut faces = Faces::new();
        (0..1100_u16).for_each(|tile| add(&mut faces, (tile % 33).into(), (tile / 33).into()));
        faces
    };
    fn square(x: f32, z: f32, side: f32, height: impl Fn(f32) -> f32) -> [[f32; 3]; 4] {
        [[x, z], [x + side, z], [x + side, z + side], [x, z + side]].map(|[x, z]| [x, height(x), z])
    }
    let mut disc = Faces::new();
    let angles = (0..2100_u16).map(|corner| f32::from(corner) / 2100.0 * std::f32::consts::TAU);
    disc.add_polygon(angles.map(|angle| [99.0 * angle.cos(), angle.sin(), 99.0 * angle.sin()]), 0);
    [
        tiles(|faces, x, z| {
            let [a, b, c, d] = square(x, z, 1.0, |x| x / 9.0);
            faces.add_polygon([a, b, c], 0);
            faces.add_polygon([a, c, d], (x * z % 3.0) as u8);
        }),
        tiles(|faces, x, z| {
            faces.add_polygon(square(x, z, 0.5, |x| x / 9.0).into_iter().take(3), 0)
        }),
        tiles(|faces, x, z| faces.add_polygon(square(x + z % 2.0 / 2.0, z, 1.0, |_| 0.0), 0)),
        tiles(|faces, x, z| {
            let [a, b, c, d] = square(x, z, 1.0, |_| 0.0);
            faces.add_polygon([a, b, c, [x + 0.5, 0.0, z + 0.5], d], 0);
        }),
        tiles(|faces, x, z| {
            let [a, b, c, d] = square(x, z, 1.0, |_| x / 4.0);
            let below = |[x, y, z]: [f32; 3]| [x, y - 0.25, z];
            faces.add_polygon([a, b, c, d], 0);
            faces.add_polygon([a, d, below(d), below(a)], 0);
        }),
        tiles(|faces, x, z| {
            for level in [0.0, 2.0] {
                faces.add_polygon(square(x, z, 0.9, |at| level + (at - x) * 0.9), 0);
            }
        }),
        disc,
    ]
}

fn snapshot<'a>(map: impl Into<wendway_formats::MapRef<'a>>) -> Result<Vec<u8>, ReadErrorKind> {
    write_snapshot(map.into(), &Legend::default(), None).map_err(|error| error.kind())
}

#[test]
fn a_lack_of_memory_is_an_error() {
    for faces in scenes() {
        sweep(MeshError::OutOfMemory, || NavMesh::from_faces(&faces, ImportOptions::default()));
        let mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
        sweep(MeshError::OutOfMemory, || mesh.try_clone());
        assert_eq!(snapshot(&mesh.try_clone().unwrap()), snapshot(&mesh));
    }

    let build = || {
        let mut graph = WaypointGraph::new();
        for number in 0..600_u32 {
            let node = graph.add_waypoint([(number % 20) as f32, (number / 20) as f32])?;
            for earlier in (1..=number % 12).map(|back| Waypoint(number - back)) {
                graph.set_edge(node, earlier, (number + earlier.0) as f32 / 2000.0)?;
            }
        }
        Ok(graph)
    };
    sweep(GraphError::OutOfMemory, build);
    let mut graph = build().unwrap();
    sweep(GraphError::OutOfMemory, || graph.try_clone());
    graph.build_index(&IndexOptions::default()).unwrap();
    graph.set_open(Waypoint(3), false).unwrap();
    sweep(GraphError::OutOfMemory, || graph.try_clone());
    sweep(ReadErrorKind::OutOfMemory, || snapshot(&graph));
    assert_eq!(snapshot(&graph.try_clone().unwrap()), snapshot(&graph));

    let (mut grid, weights) = (SquareGrid::new(90, 90, Rules::EIGHT_WAY).unwrap(), Weights::new());
    sweep(GridError::OutOfMemory, || {
        let mut range = MovementRange::new(&grid)?;
        range.run(&grid, (0, 0), Options::default().with_weights(&weights))?;
        assert_eq!(range.cells(&grid)?.count(), 90 * 90);
        range.path(&grid, (89, 89))
    });
    let mut large = SquareGrid::new(600, 600, Rules::EIGHT_WAY).unwrap();
    for room in [0, 1 << 10, 1 << 16, 1 << 20] {
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
        let shut = large.fill_open(Area::new((5, 0), (6, 599)), false);
        let opened = large.fill_open(Area::new((5, 0), (6, 599)), true);
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        assert_eq!((shut, opened), (Ok(()), Ok(())), "an edit needs no memory");
        assert!(large.find_path((0, 0), (9, 9)).unwrap().is_some());
    }
    grid.build_index(&IndexOptions::default()).unwrap();
    grid.set_ground_height((1, 1), 1.0).and(grid.set_kind((2, 2), 1)).unwrap();
    sweep(ReadErrorKind::OutOfMemory, || snapshot(&grid));
}
