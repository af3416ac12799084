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

fn load(
    game: &mut Game,
    path: &'static str,
    change: fn(&mut MapSettings),
) -> (Entity, Handle<MapAsset>) {
    let server = game.app.world().resource::<AssetServer>();
    let handle = server.load_builder().with_settings(change).load(path);
    (game.spawn(NavMap::from_asset(handle.clone())), handle)
}

fn with_files(files: &[(&str, &[u8])]) -> Game {
    let game = Game::new();
    files.iter().for_each(|(path, bytes)| game.files.insert_asset(Path::new(path), bytes.to_vec()));
    game
}

#[test]
fn a_tiled_map_finds_its_tileset_and_project_and_is_the_right_way_up() {
    let files =
        [("maps/yard.tmx", TILED), ("tiles/stone.tsx", TILESET), ("game.tiled-project", PROJECT)];
    let mut game = with_files(&files.map(|(path, text)| (path, text.as_bytes())));
    let (map, _) =
        load(&mut game, "maps/yard.tmx", |settings| settings.read.walls = vec!["solid".into()]);
    game.wait_for::<MapReady>();
    let stored = game.navigation().map(map).unwrap().write();
    game.files.insert_asset(Path::new("yard.wway"), stored);
    let (again, _) = load(&mut game, "yard.wway", |_| {});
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
    let (map, _) =
        load(&mut game, "caves.ldtk", |settings| settings.read.walls = vec!["none".into()]);
    game.wait_for::<MapReady>();
    let level = game.navigation().map(map).unwrap();
    let [top, below] = [(0, 0), (0, 1)].map(|cell| level.position_of(cell).unwrap().y);
    assert!(below < top && top < 0.0, "{top}, {below}");
}

#[test]
fn agents_wait_for_an_asset_and_follow_its_changes() {
    let mut game = with_files(&[("hall.txt", b".....\n.###.\n.....\n")]);
    let (_, handle) = load(&mut game, "hall.txt", |settings| {
        settings.placement = Some(Placement::flat([0.0, 0.0], 2.0))
    });
    let agent = game.send(Vec3::new(1.0, 3.0, 0.0), Vec3::new(9.0, 3.0, 0.0));
    game.wait_for::<MapReady>();
    assert!(game.walk(agent).iter().any(|at| (at.y - 3.0).abs() > 1.0));

    game.app.world_mut().resource_mut::<Assets<MapAsset>>().get_mut(&handle).unwrap().0 =
        flat_grid();
    game.wait_for::<MapReady>();
    game.entity(agent).insert(Destination::from(Vec2::new(17.5, 17.5)));
    game.walk(agent);
    game.assert_no_errors();
}

#[test]
fn a_model_is_baked_as_it_loads() {
    let mut game = with_files(&[("floor.obj", b"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")]);
    let (map, _) = load(&mut game, "floor.obj", |settings| {
        settings.bake = Some(BakeOptions::default().with_radius(1.0))
    });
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
        let (map, _) = load(&mut game, path, |_| {});
        let NavError { entity, error } = game.wait_for();
        assert!(entity == map && error.to_string().contains(cause), "{error}");
        game.run(5);
        game.assert_no_errors();
    }
}
