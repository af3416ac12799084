//! The objects of editors' levels, and LDtk's platformer sample.

use wendway::{
    Map, Movement, Navigator, PathOptions, Place, Placement, Platformer, Point, ReadOptions,
};
use wendway_testkit::checks::play_every_step;

const TMX: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer>
 <objectgroup name="Things" offsetx="1">
  <object id="1" name="start" type="Spawn" x="3" y="4"><point/></object>
  <object id="2" name="gate" x="4" y="2" width="6" height="8"><properties>
   <property name="key" value="7"/><property name="locked" type="bool" value="true"/></properties></object>
  <object id="5" name="beat" x="2" y="2"><polyline points="0,0 8,0 8,9"/></object>
 </objectgroup></map>"#;
const TMJ: &str = r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":16,"tileheight":16,"layers":[
 {"type":"tilelayer","name":"Walls","width":2,"height":1,"data":[0,1]},
 {"type":"objectgroup","name":"Things","offsetx":1,"objects":[
  {"id":1,"name":"start","type":"Spawn","x":3,"y":4,"point":true},
  {"id":2,"name":"gate","x":4,"y":2,"width":6,"height":8,"properties":[
   {"name":"key","type":"string","value":"7"},{"name":"locked","type":"bool","value":true}]},
  {"id":5,"name":"beat","x":2,"y":2,"polyline":[{"x":0,"y":0},{"x":8,"y":0},{"x":8,"y":9}]}]}]}"#;

fn read(file: impl AsRef<[u8]>) -> Map {
    Map::read(file.as_ref(), &ReadOptions::default()).unwrap()
}

fn flat(points: &[Point]) -> Vec<[f32; 2]> {
    points.iter().map(|point| [point.x, point.y]).collect()
}

#[test]
fn tiled_objects_are_places_in_both_forms_and_after_storing() {
    let map = read(TMX);
    let [start, gate, beat] = map.places() else { panic!("{:?}", map.places()) };
    assert_eq!([&start.name, &start.class, &beat.id], ["start", "Spawn", "5"]);
    assert_eq!(
        flat(&[start.position, start.editor_position, gate.position]),
        [[4.0, 4.0], [3.0, 4.0], [8.0, 6.0]]
    );
    assert_eq!(
        (gate.outline.len(), flat(&beat.line)),
        (4, vec![[3.0, 2.0], [11.0, 2.0], [11.0, 11.0]])
    );
    let properties: Vec<_> =
        gate.properties.iter().map(|it| (&*it.name, &*it.value, it.is_text)).collect();
    assert_eq!(properties, [("key", "7", true), ("locked", "true", false)]);
    assert_eq!([read(TMJ).places(), read(map.write()).places()], [map.places(); 2]);
}

#[test]
fn places_move_with_their_map() {
    let map = read(TMX).with_placement(Placement::new([10.0, 0.0, 20.0], 2.0)).unwrap();
    assert_eq!(
        (map.places()[0].position, map.places()[0].editor_position),
        ([10.5, 0.0, 20.5].into(), [3.0, 4.0].into())
    );
}

fn sample(level: &str) -> Map {
    let file = std::path::Path::new(&std::env::var_os("WENDWAY_DATA").expect("set WENDWAY_DATA"))
        .join("ldtk/Typical_2D_platformer_example.ldtk");
    let mut options =
        ReadOptions::default().with_walls(&["dirt", "stone"]).with_terrain(&["ladder"]);
    options.level = Some(level.into());
    Map::load(file, &options).unwrap()
}

fn hero() -> Platformer {
    let body = Platformer::default().with_width(12.0).with_height(15.0).with_ladder(1);
    body.with_run_speed(100.0).with_climb_speed(50.0).with_jump_height(56.0).with_gravity(500.0)
}

#[test]
#[ignore = "needs the public data"]
fn every_step_of_ldtks_platformer_can_be_played() {
    let mut movements = Vec::new();
    for level in ["Your_typical_2D_platformer", "Top", "Bottom", "World_Level_3"].map(sample) {
        let letter = |node| {
            if level.is_open(node).unwrap() {
                b".H"[usize::from(level.kind(node).unwrap())]
            } else {
                b'#'
            }
        };
        let (letters, wendway::Node::Cell(last, _)) =
            (level.nodes().map(letter).collect::<Vec<_>>(), level.nodes().last().unwrap())
        else {
            panic!("not a grid");
        };
        let rows: Vec<_> = letters.chunks(last as usize + 1).map(Vec::from).collect();
        for character in [
            hero(),
            hero().with_height(28.0).with_max_fall_speed(150.0),
            hero().with_air_control(false).with_tick(1.0 / 30.0),
        ] {
            movements.extend(play_every_step(&rows, [16.0; 2], character));
        }
    }
    let count = |movement| movements.iter().filter(|&&it| it == movement).count();
    let counts = [Movement::Walk, Movement::Climb, Movement::Jump, Movement::Fall].map(count);
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
#[ignore = "needs the public data"]
fn the_player_of_ldtks_platformer_can_get_to_each_mob() {
    let mut navigator = Navigator::new();
    let stored = sample("Your_typical_2D_platformer").platforms(&hero()).unwrap().write();
    let map = navigator.add_map(read(stored)).unwrap();
    let places = navigator.map(map).unwrap().places().to_vec();
    let named = |name: &'static str| places.iter().filter(move |place: &&Place| place.name == name);
    let player = named("Player").next().unwrap();
    assert_eq!(player.editor_position, [184.0, 208.0].into());
    assert!(
        named("Door").all(|door| door.property("locked").is_some())
            && named("Mob").any(|mob| mob.line.len() > 1)
    );
    for mob in named("Mob") {
        let path = navigator
            .find_path(
                map,
                player.editor_position,
                mob.editor_position,
                &PathOptions::default().with_snap(24.0),
            )
            .unwrap();
        let steps = navigator.map(map).unwrap().platform_steps(&path.nodes).unwrap();
        assert!(
            path.is_found()
                && !steps.is_empty()
                && steps.array_windows().all(|[a, b]| a.to == b.from),
            "{mob:?}"
        );
    }
}
