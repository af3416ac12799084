//! Prints the mesh searches and the index beside the `polyanya` crate, and the time to import:
//! `cargo bench --bench meshes [FILTER]`. The first tables need `WENDWAY_DATA`.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use wendway::{IndexOptions, Navigator, PathOptions};
use wendway_benches::{Contender, print_slices, race};
use wendway_formats::{Query, load_faces, read_mesh_scenario};
use wendway_navmesh::{Algorithm, Faces, ImportOptions, MeshSearch, NavMesh, Options, Point};

const MESHES: [&str; 4] = ["AR0011SR-merged", "brc202d-merged", "aurora-merged", "scene_mp_2p_01"];

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    match std::env::var_os("WENDWAY_DATA") {
        Some(data) => {
            let folder = Path::new(&data).join("meshes");
            let levels = || MESHES.map(|name| Level::load(&folder, name));
            if "searches".contains(&filter) {
                print_searches(levels());
            }
            if "index".contains(&filter) {
                print_indices(levels());
                print_growth();
            }
            if "slices".contains(&filter) {
                print_slices(levels().map(|level| (level.name, level.mesh.into())));
            }
        }
        None => println!("Set WENDWAY_DATA for the table of searches."),
    }
    if "import".contains(&filter) {
        print_imports();
    }
}

/// A public mesh, as each side has it, and its queries.
struct Level {
    name: &'static str,
    mesh: NavMesh,
    import_ms: f64,
    peer: polyanya::Mesh,
    queries: Vec<Query<Point>>,
}

impl Level {
    fn load(folder: &Path, name: &'static str) -> Self {
        let path = folder.join(format!("{name}.mesh"));
        let (file, began) = (load_faces(&path, &Default::default()).unwrap(), Instant::now());
        let mesh = NavMesh::from_faces(&file.faces, file.import).unwrap();
        let import_ms = began.elapsed().as_secs_f64() * 1e3;
        let mut queries =
            read_mesh_scenario(&std::fs::read(path.with_extension("mesh.scen")).unwrap()).unwrap();
        Rng::with_seed(3).shuffle(&mut queries);
        let mut peer: polyanya::Mesh =
            polyanya::PolyanyaFile::from_bytes(&std::fs::read(&path).unwrap()).try_into().unwrap();
        peer.bake();
        Self { name, mesh, import_ms, peer, queries }
    }

    fn yardstick(&self) -> Contender<'_, (Point, Point)> {
        let flat = |point: Point| polyanya::Coords::on_mesh([point.x, point.y].into());
        Box::new(move |(from, to)| {
            black_box(self.peer.path(flat(from), flat(to))).map(|path| path.length.into())
        })
    }

    fn ends(&self) -> Vec<(Point, Point)> {
        self.queries.iter().map(|query| (query.from, query.to)).collect()
    }
}

fn print_searches(levels: [Level; 4]) {
    println!(
        "\n| mesh | import ms | KiB | `polyanya` µs | shortest | corridor | corridor too long by |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let rows = levels.each_ref().map(|level| {
        let Level { name, mesh, import_ms, queries, .. } = level;
        let mut searches =
            [level.yardstick(), ours(mesh, Algorithm::Shortest), ours(mesh, Algorithm::Corridor)];
        let excess = queries.iter().filter_map(|query| {
            Some(
                searches[2]((query.from, query.to))?
                    / query.length.filter(|&length| length > 0.0)?
                    - 1.0,
            )
        });
        let excess = excess.sum::<f64>() * 100.0 / queries.len() as f64;
        // `wendway check` compares the lengths. Here they may differ, since one search is approximate.
        let times = race(&mut searches, &level.ends(), f64::MAX);
        let ratios = [times[0] / times[1], times[0] / times[2]];
        println!(
            "| {name} | {import_ms:.0} | {} | {:.0} | {:.1}× | {:.1}× | {excess:.2}% |",
            mesh.memory_bytes() / 1024,
            times[0],
            ratios[0],
            ratios[1]
        );
        ratios
    });
    let [shortest, corridor] = [0, 1].map(|column| {
        rows.iter().map(|row| row[column]).product::<f64>().powf(1.0 / rows.len() as f64)
    });
    println!("| **geometric mean** | | | | {shortest:.1}× | {corridor:.1}× | |");
}

fn print_indices(levels: [Level; 4]) {
    println!(
        "\n| mesh | `polyanya` µs | indexed µs | speed-up | build ms | in yardstick queries | MiB |\n|---|{}",
        "--:|".repeat(6)
    );
    let ratios = levels.map(|level| {
        let (ours, build_ms, mebibytes) = indexed(level.mesh.clone());
        // `wendway check` compares the lengths with the recorded ones.
        let times = race(&mut [level.yardstick(), ours], &level.ends(), f64::MAX);
        let (name, ratio, queries) = (level.name, times[0] / times[1], build_ms * 1e3 / times[0]);
        println!("| {name} | {:.0} | {:.1} | {ratio:.0}× | {build_ms:.0} | {queries:.0} | {mebibytes:.1} |", times[0], times[1]);
        ratio
    });
    println!(
        "| **geometric mean** | | | {:.0}× | | | |",
        ratios.iter().product::<f64>().powf(0.25)
    );
}

fn print_growth() {
    println!("\n| country | polygons | indexed µs | build ms | MiB |\n|---|{}", "--:|".repeat(4));
    for side in [162, 512] {
        let rng = &mut Rng::with_seed(1);
        let walls = wendway_testkit::maps::landscape(side, side, rng);
        let mut place = || {
            let cell = walls.random_open_cell(rng);
            Point::new(cell.x as f32 + 0.5, 0.0, cell.y as f32 + 0.5)
        };
        let (queries, mesh): (Vec<_>, _) =
            ((0..2000).map(|_| (place(), place())).collect(), walls.to_mesh());
        let (count, (ours, build_ms, mebibytes)) = (mesh.polygons().count(), indexed(mesh));
        let time = race(&mut [ours], &queries, 0.0)[0];
        println!("| {side}×{side} | {count} | {time:.1} | {build_ms:.0} | {mebibytes:.1} |");
    }
}

/// Queries through a navigator that has indexed the mesh, with the build's milliseconds and the index's mebibytes.
fn indexed(mesh: NavMesh) -> (Contender<'static, (Point, Point)>, f64, f64) {
    let (mut navigator, options) = (Navigator::new(), PathOptions::default());
    let (map, began) = (navigator.add_map(mesh.into()).unwrap(), Instant::now());
    let bytes = navigator.build_index(map, &IndexOptions::default()).unwrap().memory_bytes;
    let build_ms = began.elapsed().as_secs_f64() * 1e3;
    let ask = move |(from, to)| {
        let path = black_box(navigator.find_path(map, from, to, &options).unwrap());
        path.is_found().then_some(path.length)
    };
    (Box::new(ask), build_ms, bytes as f64 / f64::from(1 << 20))
}

fn ours(mesh: &NavMesh, algorithm: Algorithm) -> Contender<'_, (Point, Point)> {
    let (mut search, mut buffer) = (MeshSearch::new(mesh).unwrap(), vec![Point::default(); 4096]);
    Box::new(move |(from, to)| {
        search.run(mesh, from, to, Options::default().with_algorithm(algorithm)).unwrap();
        Some(
            search
                .write_points(mesh, &mut buffer)
                .ok()?
                .array_windows()
                .map(|[a, b]| a.distance(*b))
                .sum(),
        )
    })
}

/// Unwelded triangles over hills, with a tenth of the squares missing and a tenth making T-junctions.
fn print_imports() {
    println!("\n| triangles | import ms | µs each |\n|--:|--:|--:|");
    for side in [71, 224, 708] {
        let (mut faces, rng) = (Faces::new(), &mut Rng::with_seed(1));
        for square in 0..side * side {
            let at = |[x, z]: [f32; 2]| {
                let (x, z) = ((square % side) as f32 + x, (square / side) as f32 + z);
                [x, (x * 0.1).sin() + (z * 0.1).cos(), z]
            };
            let (a, b, c, d, middle) = ([0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.5, 0.0]);
            let triangles = match rng.u8(0..10) {
                0 => vec![],
                1 => vec![[a, middle, c], [middle, b, c], [a, c, [0.0, 0.5]], [[0.0, 0.5], c, d]],
                _ => vec![[a, b, c], [a, c, d]],
            };
            triangles.into_iter().for_each(|triangle| faces.add_polygon(triangle.map(at), 0));
        }
        let (count, began) = (faces.faces().len(), Instant::now());
        black_box(NavMesh::from_faces(&faces, ImportOptions::default()).unwrap());
        let seconds = began.elapsed().as_secs_f64();
        println!("| {count} | {:.0} | {:.2} |", seconds * 1e3, seconds * 1e6 / count as f64);
    }
}
