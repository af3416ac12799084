//! Prints the time and memory to bake, and to change tiles: `cargo bench --bench baking [FILTER]`. The first table needs
//! `WENDWAY_DATA`.

use std::path::Path;
use std::time::Instant;

use wendway::{BakeOptions, Map, MapRef, Navigator, ReadOptions};
use wendway_testkit::scenery::{hills, public_levels};

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    match std::env::var_os("WENDWAY_DATA") {
        Some(data) if "levels".contains(&filter) => print_levels(&Path::new(&data).join("levels")),
        Some(_) => {}
        None => println!("Set WENDWAY_DATA for the table of levels."),
    }
    if "terrain".contains(&filter) {
        print_terrain();
    }
}

/// The milliseconds that the quickest of some runs takes.
fn time(runs: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(once).fold(f64::INFINITY, f64::min)
}

fn print_levels(folder: &Path) {
    println!("\n| level | faces | polygons | ms | on two threads |\n|---|--:|--:|--:|--:|");
    for (name, agent) in public_levels() {
        let (level, _) = Map::load_faces(folder.join(name), &ReadOptions::default()).unwrap();
        let bake = |threads| Map::bake(&level, agent.with_threads(threads), drop).unwrap();
        let [one, two] = [1, 2].map(|threads| time(3, || drop(bake(threads))));
        println!(
            "| `{name}` | {} | {} | {one:.0} | {two:.0} |",
            level.faces().len(),
            bake(1).nodes().len()
        );
    }
}

/// The part that is baked again is 10 by 10, and the tile that is added is 64 by 64.
fn print_terrain() {
    println!(
        "\n| terrain | polygons | bake, ms | mesh, MB | more while baking | `bake_tile`, ms | `rebake` | `add_tile` |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for width in [250.0, 500.0, 1000.0, 2000.0, 4000.0] {
        let (level, agent, mut navigator) =
            (hills(width), BakeOptions::default(), Navigator::new());
        let (mut baked, mut bake_ms) = (None, 0.0);
        let memory = allocation_counter::measure(|| {
            bake_ms = time(1, || baked = Map::bake(&level, agent, drop).ok())
        });
        let whole = baked.unwrap();
        let MapRef::Mesh(mesh) = whole.view() else { unreachable!("a bake gives a mesh") };
        let [kept, more] =
            [memory.bytes_current as f64, memory.bytes_max as f64 - memory.bytes_current as f64]
                .map(|it| it / 1e6);
        let (polygons, room) = (mesh.polygons().len(), [[100.0, 0.0, 100.0], [110.0, 0.0, 110.0]]);
        let tile = whole.tile([[70.0, 0.0, 70.0], [134.0, 0.0, 134.0]]).unwrap();
        let map = navigator.add_map(whole).unwrap();
        let part = time(3, || drop(Map::bake_tile(&level, agent, room, drop).unwrap()));
        let rebake = time(3, || navigator.rebake(map, &level, agent, room).unwrap());
        let add = time(3, || navigator.add_tile(map, &tile).unwrap());
        println!(
            "| {width} | {polygons} | {bake_ms:.0} | {kept:.1} | {more:.1} | {part:.1} | {rebake:.1} | {add:.1} |"
        );
    }
}
