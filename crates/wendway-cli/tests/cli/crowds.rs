//! `wendway simulate`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use wendway::{AgentOptions, Hex, Map, Motion, Navigator, PathOptions, Placement, Rules};

use crate::{Output, run_in};

/// A room, and a cupboard with no door.
const ROOM: &str = "..........#.\n..........#.\n....r.....#.\n..........#.\n..........#.";
const FLOOR: &str = "v 0 0 0\nv 0 0 5\nv 10 0 5\nv 10 0 0\nf 1 2 3 4";
const WEST: [f32; 3] = [1.5, 0.0, 2.5];
const EAST: [f32; 3] = [8.5, 0.0, 2.5];

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("room"), ROOM.replace('r', ".")).unwrap();
    fs::write(folder.path().join("rough"), ROOM).unwrap();
    fs::write(folder.path().join("floor"), FLOOR).unwrap();
    folder
}

fn simulate(folder: &Path, map: &str, scene: impl ToString, flags: &str) -> Output {
    fs::write(folder.join("scene"), scene.to_string()).unwrap();
    run_in(folder, format!("simulate {map} scene --json {flags}").trim_end())
}

/// Each tick's positions, from the file `trace`.
fn trace(folder: &Path, agents: usize) -> Vec<Vec<[f32; 3]>> {
    let text = fs::read_to_string(folder.join("trace")).unwrap();
    let rows = text.strip_prefix("tick,agent,x,y,z\n").unwrap().lines().enumerate();
    let positions = rows.map(|(index, row)| {
        let numbers = row.strip_prefix(&format!("{},{},", index / agents, index % agents)).unwrap();
        let numbers: Vec<f32> = numbers.split(',').map(|number| number.parse().unwrap()).collect();
        numbers.try_into().unwrap()
    });
    positions.collect::<Vec<_>>().chunks(agents).map(<[_]>::to_vec).collect()
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (a[0] - b[0]).hypot(a[2] - b[2])
}

#[test]
fn agents_with_avoidance_pass_each_other_and_are_drawn_to_scale() {
    let folder = folder();
    let agent =
        |at, to| json!({ "at": at, "to": to, "radius": 0.4, "speed": 3, "avoidance": true });
    let idle = json!({ "at": [0.5, 0, 0.5], "radius": 0.4, "avoidance": true });
    let scene = json!({ "tick": 0.05, "agents": [agent(WEST, EAST), agent(EAST, WEST), idle] });
    for (map, body) in
        [("room", r#"cx="0.5" cy="0.5" r="0.4""#), ("floor", r#"cx="6" cy="6" r="4""#)]
    {
        let output = simulate(folder.path(), map, &scene, "--trace trace --picture p.svg");
        let (json, ticks) = (output.json(), trace(folder.path(), 3));
        assert_eq!(output.status, 0, "{json}");
        assert_eq!([&json["agents"], &json["sent"], &json["arrived"]], [3, 2, 2]);
        assert!(json["mean_update_us"].as_f64().unwrap() > 0.0);
        assert_eq!(json["ticks"], ticks.len() - 1);
        assert_eq!(ticks[0][..2], [WEST, EAST]);
        assert!(distance(ticks[ticks.len() - 1][0], EAST) < 0.5);
        assert!(ticks.iter().all(|tick| distance(tick[0], tick[1]) > 0.75));
        let picture = fs::read_to_string(folder.path().join("p.svg")).unwrap();
        assert_eq!(picture.matches("<circle").count(), 6);
        assert!(picture.contains(body), "{picture}");
    }
}

#[test]
fn the_trace_has_exactly_the_library_s_positions() {
    let (folder, to) = (folder(), [8.3, 0.0, 4.1]);
    let agent = json!({ "at": WEST, "to": to, "acceleration": 7, "path": { "smooth": true } });
    simulate(folder.path(), "room", json!({ "tick": 0.0333, "agents": [agent] }), "--trace trace");

    let mut navigator = Navigator::new();
    let map = Map::load(folder.path().join("room"), &Default::default()).unwrap();
    let map = navigator.add_map(map).unwrap();
    let path = PathOptions::default().with_smooth(true);
    let options = AgentOptions::default().with_acceleration(7.0).with_path(path);
    let agent = navigator.add_agent(map, WEST, &options).unwrap();
    navigator.set_destination(agent, to).unwrap();
    let ticks = trace(folder.path(), 1);
    assert!(ticks.len() > 200);
    for tick in ticks {
        assert_eq!(tick, [<[f32; 3]>::from(navigator.agent(agent).unwrap().position)]);
        navigator.update(0.0333).unwrap();
    }
}

#[test]
fn a_run_ends_on_time_or_after_five_quiet_seconds() {
    let folder = folder();
    for (agent, seconds, expected) in [
        (json!({ "at": WEST, "to": EAST, "speed": 3 }), 60.0, (0, 2.5, 30)),
        (json!({ "at": WEST, "to": EAST, "speed": 3 }), 1.0, (1, 1.0, 4)),
        (json!({ "at": WEST, "to": EAST, "speed": 0 }), 20.0, (1, 20.0, 80)),
        (json!({ "at": WEST, "to": [11.5, 0, 2.5] }), 60.0, (1, 5.0, 20)),
        (json!({ "at": WEST, "to": null }), 60.0, (0, 0.0, 20)),
    ] {
        let scene = json!({ "tick": 0.25, "seconds": seconds, "agents": [agent] });
        let output = simulate(folder.path(), "room", format!("\u{feff}{scene}"), "");
        let json = output.json();
        let (seconds, ticks) = (json["seconds"].as_f64().unwrap(), json["ticks"].as_u64().unwrap());
        assert_eq!((output.status, seconds, ticks), expected, "{scene}");
        assert_eq!(json["not_arrived"], if output.status == 0 { json!([]) } else { json!([0]) });
    }
}

#[test]
fn path_options_and_map_flags_reach_the_agents() {
    let folder = folder();
    for (path, flags, goes_round) in [
        (json!({}), "--cost r=1", false),
        (json!({}), "--cost r=9", true),
        (
            json!({ "weights": { "1": "inf" }, "algorithm": "astar", "size": 1.0 }),
            "--cost r=1",
            true,
        ),
        (json!({ "weights": { "default": 2 }, "cost_limit": "inf" }), "--cost r=9", false),
    ] {
        let scene = json!({ "agents": [{ "at": WEST, "to": EAST, "path": path }] });
        let output = simulate(folder.path(), "rough", &scene, &format!("--trace trace {flags}"));
        assert_eq!(output.status, 0, "{scene}: {}", output.stderr);
        let has_left_the_row = trace(folder.path(), 1).iter().any(|tick| tick[0][2] != 2.5);
        assert_eq!(has_left_the_row, goes_round, "{scene} {flags}");
    }
}

#[test]
fn every_kind_of_agent_arrives_on_every_kind_of_map() {
    let (folder, mut navigator) = (folder(), Navigator::new());
    let linked = Map::from_rows(&["...#..."], Rules::EIGHT_WAY).unwrap();
    let flat = Map::square(7, 1, Rules::EIGHT_WAY).unwrap();
    let flat = flat.with_placement(Placement::flat([0.0, 0.0], 2.0)).unwrap();
    let (hexes, voxels) = (Map::hex(7, 1, Hex::FlatOdd), Map::voxel(2, 2, 2, Motion::Flying6));
    let maps = [linked, flat, hexes.unwrap(), voxels.unwrap(), Map::waypoints()];
    let maps @ [linked, .., graph] = maps.map(|map| navigator.add_map(map).unwrap());
    navigator.set_link(linked, [2.5, 0.0, 0.5], [4.5, 0.0, 0.5], 3.0).unwrap();
    let [a, b] = [WEST, EAST].map(|at| navigator.add_waypoint(graph, at).unwrap());
    navigator.connect(graph, a, b).unwrap();

    for id in maps {
        let map = navigator.map(id).unwrap();
        map.save(folder.path().join("map")).unwrap();
        let [at, to] = [map.nodes().next(), map.nodes().last()]
            .map(|node| <[f32; 3]>::from(map.position_of(node.unwrap()).unwrap()));
        let axes = if id == maps[1] { 2 } else { 3 };
        for option in ["manual", "wait_at_links", "avoidance"] {
            let agent = json!({ "at": at[..axes], "to": to[..axes], "radius": 0.3, option: true });
            let output =
                simulate(folder.path(), "map", json!({ "agents": [agent] }), "--trace trace");
            assert_eq!(output.status, 0, "{map:?} {option}: {}{}", output.stdout, output.stderr);
            assert!(
                distance(trace(folder.path(), 1).pop().unwrap()[0], to) < 0.1,
                "{map:?} {option}"
            );
        }
    }
}

#[test]
fn a_bad_scene_is_refused_with_the_place_and_the_cause() {
    let folder = folder();
    let second = |key: &str, value: Value| {
        let mut scene = json!({ "agents": [{ "at": WEST }, { "at": EAST }] });
        scene["agents"][1][key] = value;
        scene.to_string()
    };
    let crowd = json!({ "seconds": 30_000, "agents": vec![json!({ "at": WEST }); 2000] });
    for (scene, message) in [
        (String::new(), "this is not valid JSON: EOF while parsing a value at line 1"),
        ("[".repeat(1000), "recursion limit exceeded"),
        ("[]".into(), "expected an object in braces, but found a list of 0"),
        ("{}".into(), r#""agents" is missing"#),
        (r#"{"agent": []}"#.into(), r#"unknown key "agent"; the keys are tick, seconds, agents"#),
        (r#"{"agents": [{"at": 1, "at": 2}]}"#.into(), r#"the key "at" is given twice at line 1"#),
        (r#"{"agents": [], "tick": 0}"#.into(), r#""tick" is 0.0, but must be from"#),
        (r#"{"agents": [], "tick": "1/30"}"#.into(), r#""tick": expected a number"#),
        (
            r#"{"agents": [], "seconds": -1}"#.into(),
            r#""seconds" is -1.0, but must not be negative"#,
        ),
        (r#"{"agents": [], "seconds": 1e300}"#.into(), "over the limit of 1000000 ticks"),
        (crowd.to_string(), "2000 agents for 900000 ticks are over the limit"),
        (r#"{"agents": [{}]}"#.into(), r#"agent 0: "at" is missing"#),
        (second("speed", Value::Null), r#"agent 1: "speed": invalid type: null"#),
        (second("at", json!([10.5, 0, 0.5])), "agent 1: the agent cannot stand at (10.5, 0, 0.5)"),
        (second("at", json!([1, 2])), r#"agent 1: "at": a position on this map is [x, y, z]"#),
        (second("to", json!([99, 0, 0])), r#"agent 1: "to": "#),
        (second("to", json!([1e39, 0, 0])), r#"agent 1: "to": "#),
        (second("sped", json!(3)), r#"agent 1: unknown key "sped"; the keys are at, to, "#),
        (
            second("speed", json!("3")),
            r#"agent 1: "speed": invalid type: string "3", expected a number"#,
        ),
        (second("speed", json!(-3)), "agent 1: speed, "),
        (second("avoidance", json!(true)), "agent 1: an agent with avoidance needs a radius"),
        (second("avoidance_mask", json!(1.5)), "expected a whole number"),
        (second("path", json!({ "smoth": true })), r#"agent 1: "path": unknown key "smoth""#),
        (second("path", json!({ "band": [1, 2] })), r#""path": "band": this is for one query"#),
        (
            second("path", json!({ "algorithm": "AStar" })),
            "one of auto, astar, jps, shortest, corridor, indexed, landmarks,",
        ),
        (second("path", json!({ "weights": { "1": 0 } })), r#""weights": "1": a weight must be"#),
        (second("path", json!({ "weights": { "256": 2 } })), r#""weights": unknown key "256""#),
    ] {
        let output = simulate(folder.path(), "room", scene, "--trace trace");
        assert!(output.stderr.starts_with("wendway: scene: "), "{message}: {}", output.stderr);
        assert!(output.stderr.contains(message), "{message}: {}", output.stderr);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{message}");
    }
    assert!(!folder.path().join("trace").exists());
}

#[test]
fn a_run_that_fails_leaves_every_file_as_it_was() {
    let (folder, scene) = (folder(), json!({ "agents": [{ "at": WEST, "to": EAST }] }));
    fs::write(folder.path().join("trace"), "old").unwrap();
    for (flags, message) in [
        ("--trace trace --picture nowhere/p.png", "nowhere/p.png: cannot write the picture"),
        ("--trace nowhere/trace", "nowhere/trace: cannot write the trace"),
        ("--trace .", ".: cannot write the trace: it is not an ordinary file"),
        ("--trace ./scene", "./scene: the command already uses this file"),
        ("--trace p.svg --picture ./p.svg", "./p.svg: the command already uses this file"),
    ] {
        let output = simulate(folder.path(), "room", &scene, flags);
        assert!(output.stderr.contains(message), "{flags}: {}", output.stderr);
        assert_eq!(output.status, 2, "{flags}");
        assert_eq!(fs::read_to_string(folder.path().join("trace")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5, "{flags}");
    }
}
