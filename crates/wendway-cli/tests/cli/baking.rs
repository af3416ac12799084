//! Small levels that voxels get wrong, baked and searched by the command.

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::run_in;

/// A folder in which a level has been baked to `m.wway`.
fn bake(name: &str, flags: &str) -> TempDir {
    let (folder, file) = (tempfile::tempdir().unwrap(), format!("{name}.obj"));
    std::fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(&file),
        folder.path().join(&file),
    )
    .unwrap();
    let output = run_in(folder.path(), format!("bake {file} -o m.wway {flags}").trim_end());
    assert_eq!(output.status, 0, "{}", output.stderr);
    folder
}

/// The points of a path that must be found.
fn path(folder: &TempDir, query: &str) -> Vec<[f64; 3]> {
    let output = run_in(folder.path(), &format!("path m.wway {query} --json"));
    assert_eq!(output.status, 0, "{query}: {}{}", output.stdout, output.stderr);
    serde_json::from_value(output.json()["points"].clone()).unwrap()
}

/// Points a hundredth of each leg apart.
fn along(points: &[[f64; 3]]) -> impl Iterator<Item = [f64; 3]> {
    let leg = |&[a, b]: &[[f64; 3]; 2]| {
        (0..=100).map(move |at| {
            [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * f64::from(at) / 100.0)
        })
    };
    points.array_windows().flat_map(leg)
}

fn info(folder: &TempDir) -> Value {
    run_in(folder.path(), "info m.wway --json").json()
}

#[test]
fn a_bake_adds_jumps_and_keeps_what_its_seeds_reach() {
    let floors =
        "v 0 0 0/v 0 0 6/v 6 0 6/v 6 0 0/v 8 0 0/v 8 0 6/v 14 0 6/v 14 0 0/f 1 2 3 4/f 5 6 7 8";
    let polygons = |flags| {
        crate::run(
            &[("m.obj", floors)],
            &format!("bake m.obj -o m.wway --json --seed 3,0,3 {flags}"),
        )
        .json()["polygons"]
            .clone()
    };
    assert_eq!([polygons("--gap 1.5"), polygons("--gap 2.5")], [1, 2]);
}

#[test]
fn ramps_stairs_and_doors_that_suit_the_agent_are_walked() {
    for (name, flags, query, top) in [
        ("ramp", "--step 0.3", "--from 3,0,3 --to 15,2.18,3", 2.18),
        ("stairs", "--step 0.3", "--from 2.5,0,2 --to 10.8,2.16,2", 2.16),
        ("door", "--radius 0.4", "--from 2,0,4 --to 10,0,4", 0.0),
        (
            "centimetres",
            "--radius 60 --height 200 --step 90",
            "--from 200,0,200 --to 1300,25,200",
            25.0,
        ),
        (
            "centimetres",
            "--radius 60 --height 200 --step 90",
            "--from 200,90,20 --to 1300,0,200",
            25.0,
        ),
    ] {
        let points = path(&bake(name, flags), query);
        assert!(
            points[0][1] == 0.0 && (points[points.len() - 1][1] - top).abs() < 0.01,
            "{name}: {points:?}"
        );
    }
    assert_eq!(info(&bake("stairwell", ""))["regions"], 1);
}

#[test]
fn a_path_keeps_its_radius_from_a_post() {
    let points = path(&bake("post", "--radius 0.3"), "--from 8,0,1 --to 2,0,9");
    let gap = |[x, _, z]: [f64; 3]| (x - x.clamp(5.1, 5.5)).hypot(z - z.clamp(4.2, 4.6));
    let nearest = along(&points).map(gap).fold(f64::INFINITY, f64::min);
    assert!((0.29..0.33).contains(&nearest), "{nearest}");
}

#[test]
fn a_path_up_a_tower_rises_steadily() {
    let points = path(&bake("ramp-tower", ""), "--from 0,1,-4 --to 0,7,4 --follow-ground");
    assert!(
        points.array_windows().all(|[a, b]| b[1] > a[1] - 0.01)
            && points[points.len() - 1][1] > 6.5,
        "{points:?}"
    );
}

#[test]
fn a_goal_beside_a_wall_stays_on_its_own_side() {
    let block = bake("block", "");
    let end = *path(&block, "--from 2,0,2 --to 12.1,0,10").last().unwrap();
    assert!((12.5..12.7).contains(&end[0]) && info(&block)["regions"] == 2, "{end:?}");
    let points = path(&bake("thinwall", ""), "--from 8,0,2 --to 5.26,0,2");
    assert!(points.len() == 2 && points[1][0] > 5.26, "{points:?}");
}

#[test]
fn a_path_goes_round_the_void_in_a_concave_floor() {
    let points = path(&bake("concave-floor", ""), "--from 2.5,0,18 --to 17.5,0,18");
    assert!(points.iter().any(|point| point[2] < 5.0), "{points:?}");
}

#[test]
fn a_tile_can_be_baked_or_cut_from_a_mesh() {
    let (baked, cut) = (bake("block", "--tile -1,0,-1,6,0,30 --threads 2"), bake("block", ""));
    assert_eq!(run_in(cut.path(), "bake m.wway -o m.wway --tile -1,0,-1,6,0,30").status, 0);
    for folder in [baked, cut] {
        assert_eq!(path(&folder, "--from 2,0,2 --to 6,0,18").len(), 2);
        assert_ne!(run_in(folder.path(), "path m.wway --from 2,0,2 --to 16,0,2").status, 0);
    }
}

#[test]
fn a_picture_shows_the_level_and_its_islands_up_to_a_height() {
    let colours = |flags: &str| {
        let picture = std::fs::read_to_string(
            bake("block", &format!("--picture p.svg{flags}")).path().join("p.svg"),
        )
        .unwrap();
        picture
            .split("fill=\"#")
            .skip(1)
            .map(|rest| rest[..6].to_owned())
            .collect::<std::collections::BTreeSet<_>>()
    };
    let (whole, cutaway) = (colours(""), colours(" --cutaway 1"));
    assert!(whole.len() >= 5 && cutaway.len() < whole.len(), "{whole:?} and {cutaway:?}");
}
