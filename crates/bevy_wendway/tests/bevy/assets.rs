//! Maps from files.

use std::path::Path;

use bevy_asset::{AssetServer, Assets, Handle};

use crate::game::*;

/// Three tiles of 16 pixels by two, with a wall at the top of the middle column.
const TILED: &str = r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../tiles/stone.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
<objectgroup name="Things"><object id="1" name="hero" x="8" y="24"><point/></object></objectgroup>
</map>"#;
const TILESET: &str = r#"<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<tile id="1" type="Rock"/>
</tileset>"#;
const PROJECT: &str = r#"{"propertyTypes": [{"id": 1, "name": "Rock", "type": "class", "useAs": ["tile"],
"members": [{"name": "solid", "type": "bool", "value": true}]}]}"#;

fn file(game: &Game, path: &'static str) -> Handle<MapAsset> {
    game.app.world().resource::<AssetServer>().load(path)
}

fn load(game: &mut Game, path: &'static str, options: ReadOptions) -> Entity {
    game.spawn(NavMap::from_asset(file(game, path), options))
}

fn walls(name: &str) -> ReadOptions {
    ReadOptions::default().with_walls(&[name])
}

fn with_files(files: &[(&str, &[u8])]) -> Game {
    let game = Game::new();
    files.iter().for_each(|(path, bytes)| game.files.insert_asset(Path::new(path), bytes.to_vec()));
    game
}

#[test]
fn a_tiled_map_finds_its_tileset_and_project_and_is_the_right_way_up() {
    let files = [
        ("maps/yard.tmx", TILED),
        ("tiles/stone.tsx", TILESET),
        ("yard.tiled-project", PROJECT),
        ("other.tiled-project", "{}"),
    ];
    let mut game = with_files(&files.map(|(path, text)| (path, text.as_bytes())));
    let map = load(&mut game, "maps/yard.tmx", walls("solid"));
    game.wait_for::<MapReady>();
    let stored = game.navigation().map(map).unwrap().write();
    game.files.insert_asset(Path::new("yard.wway"), stored);
    let again = load(&mut game, "yard.wway", ReadOptions::default());
    game.wait_for::<MapReady>();
    for map in [map, again] {
        let level = game.navigation().map(map).unwrap();
        let is_open = |at: [f32; 2]| level.is_open(level.node_at(at).unwrap()).unwrap();
        assert!(!is_open([24.0, -8.0]) && is_open([24.0, -24.0]));
        assert_eq!(to_vec3(level.places()[0].position), Vec3::new(8.0, -24.0, 0.0));
    }
}

#[test]
fn an_ldtk_level_is_the_right_way_up_too() {
    let mut game =
        with_files(&[("caves.ldtk", include_bytes!("../../../../fuzz/seeds/editors/caves.ldtk"))]);
    let map = load(&mut game, "caves.ldtk", walls("none"));
    game.wait_for::<MapReady>();
    let level = game.navigation().map(map).unwrap();
    let [top, below] = [(0, 0), (0, 1)].map(|cell| level.position_of(cell).unwrap().y);
    assert!(below < top && top < 0.0, "{top}, {below}");
}

#[test]
fn each_map_reads_one_file_with_its_own_options() {
    let mut game = with_files(&[("hall.csv", b"0,1,2\n0,0,0\n")]);
    let map = game.spawn(());
    for (name, closed) in [("1", (1, 0)), ("2", (2, 0))] {
        let level = NavMap::from_asset(
            file(&game, "hall.csv"),
            walls(name).with_skip_rows(0).with_skip_columns(0),
        );
        game.entity(map).insert(level);
        game.wait_for::<MapReady>();
        let level = game.navigation().map(map).unwrap();
        let walls: Vec<_> =
            level.nodes().filter(|&node| level.is_open(node) == Ok(false)).collect();
        assert_eq!(walls, [closed.into()]);
    }
}

#[test]
fn agents_wait_for_the_next_level_and_follow_changes_to_its_asset() {
    let mut game = with_files(&[("hall.txt", b".....\n.###.\n.....\n")]);
    let map = game.spawn(NavMap::new(flat_grid()));
    let agent = game.send(Vec3::new(1.5, 1.5, 0.0), Vec3::new(9.5, 1.5, 0.0));
    game.wait_for::<MapReady>();

    let handle = file(&game, "hall.txt");
    let next = NavMap::from_asset(handle.clone(), ReadOptions::default());
    game.entity(map).insert(next.with_placement(Placement::flat([100.0, 0.0], 2.0)));
    game.entity(agent)
        .insert((at(Vec3::new(101.0, 3.0, 0.0)), Destination::from(Vec2::new(109.0, 3.0))));
    game.wait_for::<MapReady>();
    assert!(game.walk(agent).iter().any(|at| (at.y - 3.0).abs() > 1.0));

    let cleared = MapAsset::new(*b".....\n.....\n....#\n");
    *game.app.world_mut().resource_mut::<Assets<MapAsset>>().get_mut(&handle).unwrap() = cleared;
    game.wait_for::<MapReady>();
    game.entity(agent).insert(Destination::from(Vec2::new(101.0, 3.0)));
    assert!(game.walk(agent).iter().all(|at| at.y == 3.0));
    game.assert_no_errors();
}

#[test]
fn a_waiting_agent_heeds_the_weights_of_a_map_that_loads() {
    let mut game = with_files(&[("ford.csv", b"0,0,7,0,0\n0,0,7,0,0\n0,0,0,0,0\n")]);
    let options = walls("none").with_terrain(&["7"]).with_skip_rows(0).with_skip_columns(0);
    let map = NavMap::from_asset(file(&game, "ford.csv"), options);
    game.spawn(map.with_weights(Weights::new().with(1, 50.0).unwrap()));
    let agent = game.send(ground(0.5, 0.5), ground(4.5, 0.5));
    game.wait_for::<MapReady>();
    assert!(game.walk(agent).iter().any(|at| at.z > 2.0));
}

#[test]
fn a_model_is_baked_as_it_loads() {
    let mut game = with_files(&[("floor.obj", b"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")]);
    let agent = BakeOptions::default().with_radius(1.0);
    let map =
        game.spawn(NavMap::from_model(file(&game, "floor.obj"), ReadOptions::default(), agent));
    game.wait_for::<MapReady>();
    let nearest =
        game.navigation().map(map).unwrap().nearest([0.0, 0.0, 4.0], 5.0, &PathOptions::default());
    assert_near(to_vec3(nearest.unwrap().unwrap()), ground(1.0, 4.0));
}

#[test]
fn a_file_that_cannot_be_read_is_reported_with_the_cause() {
    for (path, cause) in
        [("absent.wway", "absent.wway"), ("ragged.txt", "2"), ("maps/yard.tmx", "stone.tsx")]
    {
        let mut game =
            with_files(&[("ragged.txt", b"..#\n.\n...\n"), ("maps/yard.tmx", TILED.as_bytes())]);
        let map = load(&mut game, path, ReadOptions::default());
        let NavError { entity, error } = game.wait_for();
        assert!(entity == map && error.to_string().contains(cause), "{error}");
        game.run(5);
        game.assert_no_errors();
    }
}
