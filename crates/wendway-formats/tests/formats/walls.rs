//! Which cells of an editor's map are walls, when the user does not say.

use crate::common::{drawn, read, refused};

/// What tiles 1, 2 and so on are like.
const TILES: [&str; 18] = [
    "",
    "",
    "collides=true",
    "collides=false",
    "shape",
    "walkable=true",
    "walkable=false",
    "collision=top",
    "shape isTrigger=true",
    "shape class=Sensor",
    "collides=true walkable=true",
    "class=Wall",
    "class=Ladder",
    "ge_collide=true",
    "blocks=false",
    "wall=false",
    "light.blocked=true",
    "shape oneWay=true",
];

fn properties(words: &str) -> String {
    let pairs =
        words.split(' ').filter_map(|word| word.split_once('=')).filter(|pair| pair.0 != "class");
    let list: String =
        pairs.map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
    format!("<properties>{list}</properties>")
}

/// A Tiled map. Each layer is its name and any properties, a colon, and rows with a digit of base 36 for
/// each tile. Those from `k` on are of a second tileset.
fn tiled(layers: &[&str]) -> String {
    let mut text =
        String::from("<tileset firstgid='20'/><tileset firstgid='1' tilewidth='8' tileheight='8'>");
    for (id, words) in TILES.iter().enumerate() {
        let class = words.split_once("class=").map_or("", |parts| parts.1);
        let shape = if words.contains("shape") { "<object width='8' height='8'/>" } else { "" };
        text += &format!(
            "<tile id='{id}' type='{class}'>{}<objectgroup>{shape}</objectgroup></tile>",
            properties(words)
        );
    }
    text += "</tileset>";
    let mut size = String::new();
    for layer in layers {
        let Some((head, rows)) = layer.split_once(": ") else {
            text += layer;
            continue;
        };
        let (name, words) = head.split_once(", ").unwrap_or((head, ""));
        let tiles: Vec<_> = rows
            .chars()
            .filter(|&digit| digit != '/')
            .map(|digit| digit.to_digit(36).unwrap_or(0).to_string())
            .collect();
        let height = rows.split('/').count();
        size = format!("width='{}' height='{height}'", tiles.len() / height);
        text += &format!(
            "<layer name='{name}' {size}>{}<data>{}</data></layer>",
            properties(words),
            tiles.join(",")
        );
    }
    format!("<map {size} tilewidth='8' tileheight='8'>{text}</map>")
}

#[test]
fn one_reasonable_reading_is_taken() {
    let object = |name: &str| {
        format!("<objectgroup name='{name}'><object x='24' width='8' height='8'/></objectgroup>")
    };
    for (layers, cells) in [
        // A collision layer beats art, and plain objects are no art.
        (&["Walls: 1111", "Collisions: 1..1"][..], "#..#"),
        (&["Solid: 12..", "Obstacles: ..1."], "##.."),
        (&["Walls: 11..", &object("Collision")], "...#"),
        (&["Collision: 1...", &object("Walls")], "#..#"),
        (&["Walls: 12..", "Obstacles: ..1."], "###."),
        (&["Collision: 11..", "Tree collisions: .1..", "Wall tops: ..11"], "##.."),
        (&["Walls: 11..", "Wall shadows: ..1."], "##.."),
        // A statement beats a layer's name.
        (&["Walls: 141."], "#.#."),
        (&["Walls: 1fg1"], "#..#"),
        (&["Collisions: fg.."], ".#.."),
        (&["Collisions: 1469"], "#..."),
        (&["Walls, collides=false: 11..", "Rocks: ..33"], "..##"),
        (&["Rocks, solid=1: 14.1"], "#..#"),
        (&["Walls: 11..", "Props: ...3"], "##.#"),
        (&["Ground: 59a5"], "#..#"),
        (&["Ground, walkable=true: 1731"], ".##."),
        // What is walkable opens what is under it. What merely does not collide does not.
        (&["Water: 555.", "Bridge, walkable=true: .1.."], "#.#."),
        (&["Water: 777.", "Bridge: .6.."], "#.#."),
        (&["Collision: 111.", "Bridge, walkable=true: .1.."], "#.#."),
        (&["Ground: 6666", "Walls: 11.."], "##.."),
        (&["Walls: 11..", "Posters: 4..."], "##.."),
        (&["Ground: .11.", "Walls: 1..1"], "#..#"),
        (&["Walls: 1..1", "Floor, walkable=true: .11."], "#..#"),
        (&["Walls: 11..", "Floor decor: ..11"], "##.."),
        (&["Walls: 111111111..", "Ground 2: ..........1"], "#########.."),
        (&["Background: 3311"], "##.."),
        // Signs that agree do not compete.
        (&["Walls: 55..", "Trees: ...5"], "##.#"),
        (&["Collision: 11..", "Art: 5c.."], "##.."),
        (&["Ground: 1111", "Collision: ...."], "...."),
    ] {
        assert_eq!(drawn(read(tiled(layers), "project=none")), cells, "{layers:?}");
    }
}

#[test]
fn any_other_is_refused_with_an_option_that_picks_it() {
    let (unclear, disagree, stray) = ("may or may not block", "disagree", "too little");
    let backdrop = "or a backdrop";
    let field = |start: &str| format!("{start}{}", ".".repeat(400 - start.len()));
    let (few, many) = (format!("Collision: {}", field("11")), format!("Town: {}", field("111")));
    for (layers, cause, cure, cells) in [
        (&["Platforms: 11..", "Loot: ...5"][..], stray, "Platforms", "##.."),
        (&["Platforms: 111.....", "Loot: ......55"], stray, "Platforms", "###....."),
        (&["Level: 11..3..."], stray, "Level", "##..#..."),
        (&["Platforms: 11..", "Blocks: ...1"], stray, "Platforms", "##.."),
        (&[&*few, &many], stray, "Town", &field("###")),
        (&["Town: 11..", "Collision: ...."], stray, "Town", "##.."),
        (&["Walls: 11..", "Loot: ...5"], disagree, "Walls", "##.."),
        (&["Walls: 511."], disagree, "shapes", "#..."),
        (&["Walls: 111.", "Meta: 3.3."], disagree, "collides", "#.#."),
        (&["Collision: 11..", "Art: ..5."], disagree, "Collision", "##.."),
        (&["Walls: 11111111111.", "Collision: ...........1"], disagree, "Walls", "###########."),
        (&["Collision: 11..", "Ground, walkable=true: 1111"], disagree, "Collision", "##.."),
        (&["Collision: 11..", "Paths: .66."], unclear, "Collision", "##.."),
        // Seen from the side, a wall may be the backdrop of the solid ground.
        (&["Sky: 1111", "Wall: 111.", "Ground: ...2"], backdrop, "Ground", "...#"),
        (&["Platforms: ...2", "Walls: 111."], backdrop, "Platforms", "...#"),
        (&["Wall: 11..", "Ground: ...3"], backdrop, "Ground", "...#"),
        (&["Walls: 111.", "Main: ...2"], backdrop, "Main", "...#"),
        // A game may give only some of its layers collisions.
        (&["World: 33..", "Above player: ..3."], unclear, "collides", "###."),
        (&["Collision: 11..", "Above/Trees: ..3."], unclear, "Collision", "##.."),
        (&["Backdrop: ..5.", "World: 55.."], unclear, "shapes", "###."),
        (&["Ground: 111.....", "Blocks: ......11"], stray, "Ground", "###....."),
        (&["Platforms: 555.", "Coins: ...5"], unclear, "Coins", "...#"),
        (&["Level: 55i."], unclear, "oneWay", "..#."),
        (&["Ground: 33h1"], unclear, "light.blocked", "..#."),
        (&["Ground: 6661", "Walls: 11.."], unclear, "Ground:1", "...#"),
        (&["Walls/Stone: 11..", "Walls/Shadows: ..1."], unclear, "Walls/Shadows", "..#."),
        (&["Up/Collision: 1...", "Down/Collision: ..1."], unclear, "Up/Collision", "#..."),
        (&["Collision: 31.."], unclear, "collides", "#..."),
        (&["Walls: 11..", "Collision: ...."], unclear, "Walls", "##.."),
        (&["Walls: 11..", "Inner walls: ..1."], unclear, "Inner walls", "..#."),
        (&["Collision: 1...", "TreeCollision: ..1."], unclear, "TreeCollision", "..#."),
        (&["Collision: 1...", "Art: ..c."], unclear, "Wall", "..#."),
        (&["Art: 1111", "Collision: kl.."], unclear, "Collision", "##.."),
        (&["Walls: 1d1."], unclear, "Ladder", ".#.."),
        (&["Ground: 3381"], unclear, "collision=top", "..#."),
        (&["Ground: 33b1"], unclear, "collides", "###."),
        (&["Ground: 1ee1"], unclear, "ge_collide", ".##."),
        (&["Ground, walkable=true: 1551"], unclear, "shapes", ".##."),
        (&["Rocks: 33..", "Roofs, collides=false: ..3."], unclear, "collides", "###."),
        (&["Collision: 1212"], "covers the whole map", "Collision", "####"),
    ] {
        let map = tiled(layers);
        refused(read(&map, ""), cause);
        refused(read(&map, ""), &format!("walls = {cure:?}"));
        assert_eq!(
            drawn(read(&map, &format!("walls={}", cure.replace(' ', "+")))),
            cells,
            "{layers:?}"
        );
    }
}

#[test]
fn what_is_given_a_cost_is_not_asked_about() {
    for (layers, options, cells) in [
        (&["Walls: 1d1."][..], "cost=ladder", "#1#."),
        (&["Ground: 3381"], "cost=collision=top", "##1."),
        (&["Platforms: 555.", "Coins: ...5"], "cost=Coins", "###1"),
        (&["Level: 55i."], "cost=oneway", "##1."),
        (&["Mud: 11..", "Rocks: ...5"], "cost=mud", "11.#"),
        (&["Walls: 1..1", "Floor: .11."], "cost=Floor", "#11#"),
        (&["World: 33..", "Roofs: ..3."], "cost=Roofs", "##1."),
        (&["Ground: 3311"], "cost=Ground", "##11"),
        (&["Ground: 3311"], "cost=collides", "11.."),
    ] {
        assert_eq!(drawn(read(tiled(layers), options)), cells, "{layers:?}");
    }
}

#[test]
fn a_doubtful_layer_is_named_in_the_option_that_opens_it() {
    refused(read(tiled(&["Walls: 11..", "Roofs: ..3."]), ""), "terrain = \"Roofs\"");
}

#[test]
fn a_trigger_has_no_shapes_even_for_one_who_names_them() {
    let objects = "<objectgroup><object gid='5' x='16' y='8' type='trigger'/><object gid='5' x='24' y='8'/></objectgroup>";
    assert_eq!(drawn(read(tiled(&["A: 9a..", objects]), "walls=shapes")), "...#");
}

#[test]
fn a_spawn_point_among_the_obstacles_is_open_and_a_trigger_is_asked_about() {
    let map = |object: &str| {
        let objects = format!(
            "<objectgroup name='Obstacles'><object width='16' height='8'/>{object}</objectgroup>"
        );
        tiled(&["Ground: 1111", &objects])
    };
    assert_eq!(drawn(read(map("<object name='Hero' x='28' y='4'/>"), "")), "##..");
    let exit = map("<object name='exit_trigger' x='24' width='8' height='8'/>");
    refused(read(&exit, ""), "walls = \"exit_trigger\" (1)");
    assert_eq!(drawn(read(&exit, "cost=exit_trigger")), "##.1");
}

/// An LDtk project of one row. Each layer is its name, the names of values 1, 2 and so on, and its cells.
fn ldtk(layers: &[(&str, &str, &str)]) -> String {
    let (mut definitions, mut instances) = (Vec::new(), Vec::new());
    for (name, values, cells) in layers {
        let values = values.split(',').map(|value| format!(r#"{{"identifier": "{value}"}}"#));
        let (values, width) = (values.collect::<Vec<_>>().join(","), cells.split(',').count());
        definitions.push(format!(r#"{{"identifier": "{name}", "intGridValues": [{values}]}}"#));
        instances.push(format!(
            r#"{{"__identifier": "{name}", "__type": "IntGrid", "__cWid": {width}, "__cHei": 1, "__gridSize": 8, "intGridCsv": [{cells}]}}"#
        ));
    }
    let [definitions, instances] = [definitions, instances].map(|list| list.join(","));
    format!(
        r#"{{"defs": {{"layers": [{definitions}]}}, "levels": [{{"layerInstances": [{instances}]}}]}}"#
    )
}

#[test]
fn ldtk_is_judged_in_the_same_way() {
    for (layers, cells) in [
        (&[("Walls", "", "1,1,1,0"), ("Collisions", "", "1,0,1,0")][..], "#.#."),
        (&[("Collisions", "rock,ladder", "1,2,1,0")], "#.#."),
        (&[("Collisions", "wall,floor", "1,1,2,0")], "##.."),
        (&[("Land", "wall,grass", "1,1,2,0")], "##.."),
        (&[("Land", "wall", "0,0,0,0")], "...."),
    ] {
        assert_eq!(drawn(read(ldtk(layers), "")), cells, "{layers:?}");
    }
    for layers in [
        &[("Collisions", "walls,water", "1,2,1,0")][..],
        &[("Collisions", ",", "2,2,0,0")],
        &[("Collisions", "walkable", "1,1,0,0")],
        &[("Land", "wall,water", "1,1,2,0")],
        &[("Ground", "dirt", "1,0,0,0"), ("Background", "wall", "0,1,1,0")],
        &[("Land", "wall,", "1,1,2,0")],
        &[("Land", "wall,invisible_wall", "1,1,2,0")],
        &[("Land", "dirt,block", "1,1,2,0")],
        &[("Back", "wall", "1,1,1,0"), ("Collisions", "", "1,0,0,0")],
        &[("Floor", "", "1,1,0,0")],
    ] {
        refused(read(ldtk(layers), ""), "Ambiguous");
    }
    assert_eq!(
        drawn(read(ldtk(&[("Collisions", "walls,water", "1,2,1,0")]), "cost=water")),
        "#1#."
    );
}
