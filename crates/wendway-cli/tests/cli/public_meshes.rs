//! Other people's meshes and levels, from the folder that `WENDWAY_DATA` names.

use std::fs;
use std::path::PathBuf;

use wendway_formats::{load_faces, read_mesh_scenario};
use wendway_navmesh::{Algorithm, BakeOptions, Follower, MeshSearch, NavMesh, Options};

use crate::run_in;

fn data() -> PathBuf {
    std::env::var_os("WENDWAY_DATA").expect("set WENDWAY_DATA").into()
}

fn import(name: &str) -> NavMesh {
    let file = load_faces(data().join(name), &Default::default()).unwrap();
    NavMesh::from_faces(&file.faces, file.import).unwrap()
}

/// Its recorded lengths do not cross T-junctions, so shorter paths can be right.
const UNJOINED: &str = "exports/unity_sector1.obj";

#[test]
#[ignore = "needs WENDWAY_DATA"]
fn shortest_and_the_index_answer_every_scenario() {
    let mut pairs = [
        ("meshes/aurora.mesh", "meshes/aurora-merged.mesh.scen"),
        ("exports/three_level.nav.glb", "exports/three_level.nav.obj.queries.tsv"),
    ]
    .map(|(map, queries)| (map.to_owned(), queries.to_owned()))
    .to_vec();
    for (folder, ending, instead) in [
        ("meshes", ".scen", ""),
        ("meshes/edge", ".scen", ".mesh"),
        ("exports", ".queries.tsv", ""),
    ] {
        let names = fs::read_dir(data().join(folder))
            .unwrap()
            .map(|file| format!("{folder}/{}", file.unwrap().file_name().display()));
        pairs.extend(
            names.filter_map(|name| {
                Some((format!("{}{instead}", name.strip_suffix(ending)?), name))
            }),
        );
    }
    assert!(pairs.len() >= 15, "{pairs:?}");
    pairs.retain(|pair| pair.0 != UNJOINED);
    let runs = pairs.iter().flat_map(|pair| [(pair, "shortest"), (pair, "indexed")]);
    // Unmerged, `aurora` has the same corners, and so the same index, which is slow to build.
    for ((map, queries), algorithm) in
        runs.filter(|(pair, it)| (&*pair.0, *it) != ("meshes/aurora.mesh", "indexed"))
    {
        let output = run_in(&data(), &format!("check {map} {queries} --algo {algorithm}"));
        assert!(
            output.status == 0 && output.stdout.contains(" 0 wrong"),
            "{}{}",
            output.stdout,
            output.stderr
        );
    }
    let mesh = import(UNJOINED);
    for query in
        read_mesh_scenario(&fs::read(data().join(format!("{UNJOINED}.queries.tsv"))).unwrap())
            .unwrap()
    {
        assert!(
            mesh.find_path(query.from, query.to).unwrap().unwrap().level_length()
                <= query.length.unwrap() + 0.002
        );
    }
    assert_eq!(
        import("exports/yuka_basic/navmesh.gltf").region_count()
            + import("exports/yuka_embedded.gltf").region_count(),
        2
    );
}

#[test]
#[ignore = "needs WENDWAY_DATA"]
fn the_levels_are_refused_as_navmeshes() {
    let levels: Vec<_> = fs::read_dir(data().join("levels")).unwrap().collect();
    assert!(levels.len() >= 7);
    for level in levels {
        let name = level.unwrap().file_name();
        let output = run_in(&data(), &format!("info levels/{}", name.display()));
        assert!(output.status == 2 && output.stderr.contains("bake it"), "{name:?}");
    }
}

#[test]
#[ignore = "needs WENDWAY_DATA"]
fn the_levels_bake_for_other_agents() {
    for name in ["dungeon", "nav_test", "undulating"] {
        let (level, bake) = (
            load_faces(data().join(format!("levels/{name}.obj")), &Default::default())
                .unwrap()
                .faces,
            BakeOptions::default(),
        );
        for bake in [
            bake.with_radius(0.0),
            bake.with_radius(0.3),
            bake.with_radius(0.5).with_cell_size(0.25).with_max_step(0.4).with_height(1.8),
        ] {
            assert!(
                NavMesh::bake(&level, bake, drop).unwrap().polygons().len() > 50,
                "{name}, {bake:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs WENDWAY_DATA"]
fn random_paths_on_the_baked_levels_stay_on_the_mesh() {
    for name in ["dungeon", "nav_test", "undulating"] {
        let mesh = NavMesh::bake(
            &load_faces(data().join(format!("levels/{name}.obj")), &Default::default())
                .unwrap()
                .faces,
            BakeOptions::default(),
            drop,
        )
        .unwrap();
        let (mut search, options) =
            (MeshSearch::new(&mesh).unwrap(), Options::default().with_follow_ground(true));
        for (polygon, seed) in mesh.polygons().collect::<Vec<_>>().into_iter().cycle().zip(0..1000)
        {
            let near = mesh.nearest(mesh.outline(polygon).next().unwrap().0, 0.01).unwrap();
            let [from, to] = [2 * seed, 2 * seed + 1]
                .map(|seed| search.random_place(&mesh, near, seed, options).unwrap());
            for algorithm in [Algorithm::Shortest, Algorithm::Corridor] {
                search.start_places(&mesh, from, to, options.with_algorithm(algorithm)).unwrap();
                assert!(search.finish(&mesh).unwrap().is_found());
                for &[a, b] in search.path(&mesh).unwrap().points().array_windows() {
                    // A path that crosses a riser at a slant takes a little way to climb it.
                    if (a.x - b.x).hypot(a.z - b.z) < 0.01 + 0.02 * (a.y - b.y).abs() {
                        assert!((a.y - b.y).abs() < 1.0, "{name}: a high riser from {a} to {b}");
                        continue;
                    }
                    let mut follower = Follower::new(vec![a, b]).unwrap();
                    while !follower.has_arrived() {
                        let position = follower.advance(0.25).unwrap();
                        let near = options.with_snap(1e-3).with_snap_height(0.25);
                        assert!(
                            position == b || mesh.locate(position, near).is_ok(),
                            "{name}, seed {seed}: {position}, from {a} to {b}, is off the mesh, whose height there is {:?}",
                            mesh.height_at(position)
                        );
                    }
                }
            }
        }
    }
}
