use std::f64::consts::SQRT_2;
use std::fs;

use serde_json::json;
use wendway_picture::Colour;

use crate::{run, run_in};

#[test]
fn the_demo_needs_no_files() {
    let output = run(&[], "demo");
    assert_eq!(output.status, 0);
    assert!(output.stdout.contains("Path from (2, 5) to (29, 3)"), "{}", output.stdout);
}

#[test]
fn a_path_lists_every_cell() {
    for algorithm in ["astar", "jps"] {
        let output = run(
            &[("m", "S..#/##../...G")],
            &format!("path m --json --moves 4 --to 0,2 --algo {algorithm}"),
        );
        let json = output.json();
        assert_eq!(json["points"], json!([[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2]]));
        assert_eq!(
            (&json["status"], &json["length"], &json["cost"]),
            (&json!("found"), &json!(6.0), &json!(6.0))
        );
        assert_eq!((output.status, &json["algorithm"]), (0, &json!(algorithm)));
        assert!(json["expanded"].as_u64().unwrap() > 0);
    }
}

#[test]
fn rules_change_the_cost_and_the_length() {
    for (options, length, cost) in [
        ("--corners never", 2.0, 2.0),
        ("--corners one", SQRT_2, SQRT_2),
        ("--corners always --diagonal 1", SQRT_2, 1.0),
        ("--corners always --moves 4", 2.0, 2.0),
    ] {
        let json = run(&[("m", "S#/.G")], &format!("path m --json {options}")).json();
        assert!((json["length"].as_f64().unwrap() - length).abs() < 1e-12, "{options}");
        assert!((json["cost"].as_f64().unwrap() - cost).abs() < 1e-12, "{options}");
    }
}

#[test]
fn a_small_map_is_drawn() {
    let output = run(&[("m", "S.#/#.G")], "path m");
    assert!(output.stdout.starts_with("S * ##\n##* G \n"), "{}", output.stdout);
}

#[test]
fn the_text_says_why_there_is_no_path() {
    for (ends, why) in [
        ("--from 2,0", "the start is blocked"),
        ("--from 2,0 --partial", "the start is blocked"),
        ("--to 2,0", "the goal is blocked"),
        ("--from 0,0", "separate regions"),
    ] {
        let output = run(&[("m", "S.#G")], &format!("path m {ends}"));
        assert!(output.status == 1 && output.stdout.contains(why), "{}", output.stdout);
        let json = run(&[("m", "S.#G")], &format!("path m --json {ends}")).json();
        assert_eq!(
            (&json["status"], &json["points"], &json["cost"]),
            (&json!("unreachable"), &json!([]), &json!(null))
        );
    }
}

#[test]
fn a_partial_path_is_not_a_success() {
    for algorithm in ["auto", "astar", "jps"] {
        let output =
            run(&[("m", "S..#.")], &format!("path m --to 3,0 --partial --json --algo {algorithm}"));
        assert_eq!((output.status, &output.json()["status"]), (1, &json!("partial")));
        assert_eq!(output.json()["points"], json!([[0, 0], [1, 0], [2, 0]]));
    }
}

#[test]
fn cheap_roads_are_taken() {
    for road in ["r", "é", "-", "=", "#"] {
        let map = "rrrrrrr/......./S.....G".replace('r', road);
        let json =
            run(&[("m", &map)], &format!("path m --json --moves 4 --cost {road}=0.25")).json();
        assert_eq!((&json["cost"], &json["length"]), (&json!(4.75), &json!(10.0)));
    }
}

#[test]
fn big_units_do_not_squeeze_through_gaps() {
    let map = [("m", "S..#G../......./...#.../...#.../......./.......")];
    for (size, cost) in [(1, json!(6.0)), (2, json!(12.0)), (3, json!(null))] {
        assert_eq!(
            run(&map, &format!("path m --json --moves 4 --size {size}")).json()["cost"],
            cost
        );
    }
    assert!(run(&map, "path m --size 3").stdout.contains("this agent cannot get through"));
    assert!(run(&map, "path m --size 2 --to 2,0").stdout.contains("the goal is blocked"));
}

#[test]
fn a_smooth_path_lists_its_bends() {
    let json = run(&[("m", "S..../...../...../....G")], "path m --json --smooth").json();
    assert_eq!((&json["points"], &json["length"]), (&json!([[0, 0], [4, 3]]), &json!(5.0)));
    assert!((json["cost"].as_f64().unwrap() - 5.0).abs() < 1e-12);
}

#[test]
fn check_counts_every_kind_of_wrong_query() {
    let scenario = "version 1/0 m 5 1 0 0 2 0 2.005/0 m 5 1 0 0 4 0 0/0 m 5 1 1 0 1 0 0\
                    /0 m 5 1 0 0 2 0 2.007/0 m 5 1 0 0 4 0 4/0 m 5 1 0 0 1 0 0";
    let files = [("m", "...#."), ("q", scenario)];
    let output = run(&files, "check m q --json");
    assert_eq!(
        (output.status, &output.json()["queries"], &output.json()["wrong"]),
        (1, &json!(6), &json!(3))
    );
    assert!(
        run(&files, "check m q")
            .stdout
            .starts_with("q:5: (0, 0) to (2, 0): found length 2.00000, but the file says 2.007")
    );
}

#[test]
fn info_counts_regions_under_the_rules() {
    for (corners, regions) in [("never", 2), ("always", 1)] {
        let json = run(&[("m", "..#/##.")], &format!("info m --json --corners {corners}")).json();
        assert_eq!(
            [&json["width"], &json["height"], &json["open_cells"], &json["regions"]],
            [3, 2, 3, regions]
        );
    }
}

#[test]
fn pictures_show_the_walls_the_path_and_its_ends() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m"), "S.G\n#..").unwrap();
    for name in ["p.PNG", "p.svg"] {
        assert_eq!(run_in(folder.path(), &format!("path m --picture {name}")).status, 0);
    }
    let svg = fs::read_to_string(folder.path().join("p.svg")).unwrap();
    assert!(
        svg.contains("M0 1h1v1h-1z") && svg.contains(r#"points="0.5,0.5 1.5,0.5 2.5,0.5""#),
        "{svg}"
    );

    let bytes = std::io::Cursor::new(fs::read(folder.path().join("p.PNG")).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (72, 48));
    let pixel = |x: usize, y: usize| pixels.as_chunks::<4>().0[(y * 24 + 12) * 72 + x * 24 + 12];
    let centres = [(0, 0), (1, 0), (2, 0), (0, 1)]
        .map(|(x, y)| pixel(x, y))
        .map(|[r, g, b, _]| Colour(r, g, b));
    assert_eq!(centres, [Colour::START, Colour::PATH, Colour::GOAL, Colour::WALL]);
}
