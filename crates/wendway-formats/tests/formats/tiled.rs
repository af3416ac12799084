//! Tiled's maps. The property tests cover orientations, encodings and the geometry of shapes.

use crate::common::{drawn, read, read_among, refused, variants};

const XML: &str = include_str!("../../../../fuzz/seeds/editors/yard.tmx");
const JSON: &str = include_str!("../../../../fuzz/seeds/editors/yard.tmj");
const OLD_JSON: &str = include_str!("../../../../fuzz/seeds/editors/old-yard.json");

/// A map of 3 by 3 tiles of 10 pixels.
fn map(contents: &str) -> String {
    format!("<map width='3' height='3' tilewidth='10' tileheight='10'>{contents}</map>")
}

fn layer(name: &str, tiles: &str) -> String {
    format!("<layer name='{name}' width='3' height='3'><data encoding='csv'>{tiles}</data></layer>")
}

#[test]
fn every_sort_of_name_picks_the_same_cells_in_every_form() {
    for (options, cells) in [
        ("", ".#../...#/...."),
        ("walls=none", "..../..../...."),
        ("walls=collides", ".#../..../...."),
        ("walls=shapes", "..../...#/...."),
        ("walls=above", ".#../...#/#..."),
        ("walls=props", ".#../...#/#..."),
        ("walls=Above/Props", ".#../...#/#..."),
        ("walls=Fences", "..../..../.##."),
        ("walls=Props:3..4", ".#../...#/...."),
        ("walls=door", "..../..../#..."),
        ("walls=lock=red", "..../..../#..."),
        ("floor=Ground", "..../..../...#"),
        ("cost=Water cost=Ground", "2#11/222#/222."),
        ("walls=Ground cost=Water", "##11/####/###."),
    ] {
        for form in [XML, JSON, OLD_JSON] {
            assert_eq!(drawn(read(form, options)), cells, "{options} in {}", &form[..40]);
        }
    }
}

#[test]
fn a_map_reads_the_same_however_it_is_saved() {
    let shouted =
        XML.replace("<layer ", "<Layer ").replace("</layer", "</Layer").replace("width=", "WIDTH=");
    for bytes in [XML, JSON, &shouted].into_iter().flat_map(variants) {
        assert_eq!(drawn(read(bytes, "")), ".#../...#/....");
    }
}

#[test]
fn a_convention_is_told_and_its_lack_is_asked_about() {
    assert_eq!(
        read(XML, "").unwrap().info.notes,
        [
            "By convention, walls are marked by the property \"collides\" and the collision \"shapes\"."
        ]
    );
    let tiles = "0,1,0,0,0,0,0,0,0";
    for name in ["Walls", "collision_layer", "Obstacles 2"] {
        assert_eq!(drawn(read(map(&layer(name, tiles)), "")), ".#./.../...", "{name}");
    }
    assert_eq!(drawn(read(map(&layer("Walls", tiles)), "cost=walls")), ".1./.../...");
    let unwalkable = "<tileset firstgid='1'><tile id='0'><properties><property name='walkable' value='false'/></properties></tile></tileset>";
    assert_eq!(drawn(read(map(&(layer("A", tiles) + unwalkable)), "")), ".#./.../...");
    refused(
        read(map(&layer("Wallpaper", tiles)), ""),
        "Ambiguous: the file does not say what is a wall; it has layers \"Wallpaper\"",
    );
    refused(
        read(XML, "walls=rocks"),
        "BadValue: nothing in the file is named \"rocks\"; it has layers \"Ground\"",
    );
}

#[test]
fn only_what_is_on_the_map_and_solid_makes_a_convention() {
    let with_tile = |tile: &str| {
        map(&format!(
            "<tileset firstgid='1' tilewidth='10' tileheight='10'>{tile}</tileset>{}",
            layer("A", "1,0,0,0,0,0,0,0,0")
        ))
    };
    for tile in [
        "<tile id='1'><objectgroup><object width='9' height='9'/></objectgroup></tile>",
        "<tile id='0'><objectgroup><object type='trigger' width='9' height='9'/></objectgroup></tile>",
        "<tile id='0'><properties><property name='collides' value='false'/></properties></tile>",
    ] {
        refused(read(with_tile(tile), ""), "Ambiguous");
    }
    for (tile, options) in [
        ("<properties><property name='solid' value='true'/></properties>", ""),
        ("<tile id='0' class='Стена'/>", "walls=стена"),
        (
            "<wangsets><wangset><wangcornercolor name='Sand'/><wangcornercolor name='Sea'/><wangtile tileid='0' wangid='0x20201020'/></wangset></wangsets>",
            "walls=sea",
        ),
    ] {
        assert_eq!(drawn(read(with_tile(tile), options)), "#../.../...", "{tile}");
    }
    let objects = "<objectgroup><object gid='1' y='10' type='door' name='Gate'/><object gid='1' y='20'/></objectgroup></map>";
    let file =
        with_tile("<tile id='0' type='wall'/>").replace("1,0,", "0,0,").replace("</map>", objects);
    assert_eq!(drawn(read(&file, "cost=gate")), "1../#../...");
}

#[test]
fn a_large_tiles_shapes_follow_its_flips() {
    // The picture covers the four cells at the top left, and its shape is at its own top right.
    let set = "<tileset firstgid='1' tilewidth='20' tileheight='20'><tile id='0'><objectgroup>
        <object x='11' y='1' width='8' height='8'/></objectgroup></tile></tileset>";
    for (flips, cells) in [
        (0, ".#./.../..."),
        (4, "#../.../..."),
        (2, ".../.#./..."),
        (1, ".../#../..."),
        (5, ".../.#./..."),
        (7, ".#./.../..."),
    ] {
        let tiles = format!("0,0,0,{},0,0,0,0,0", (flips << 29 | 1_u32));
        assert_eq!(drawn(read(map(&(layer("A", &tiles) + set)), "")), cells, "{flips}");
    }
}

#[test]
fn objects_take_the_cells_that_they_are_drawn_on() {
    for (object, cells) in [
        ("<object x='9' y='9' width='12' height='12'/>", ".../.#./..."),
        ("<object x='1' y='1' width='2' height='2'/>", "#../.../..."),
        ("<object x='0' y='11' width='30' height='1'/>", ".../###/..."),
        ("<object x='30' y='0' width='20' height='10' rotation='90'/>", "..#/..#/..."),
        ("<object x='2' y='2' width='26' height='26'><ellipse/></object>", ".#./###/.#."),
        ("<object x='2' y='2' width='26' height='26'><capsule/></object>", ".#./###/.#."),
        ("<object x='-40' y='2' width='68' height='26'><capsule/></object>", "##./###/##."),
        ("<object x='0' y='0'><polyline points='2,2 28,2 28,28'/></object>", "###/..#/..#"),
        ("<object x='0' y='0'><polygon points='0,0 31,0 0,31'/></object>", "###/##./#.."),
        ("<object x='10' y='30' width='20' height='10' gid='1'/>", ".../.../.##"),
        ("<object x='0' y='0' width='30' height='30'><text>Hello</text></object>", ".../.../..."),
        ("<object x='-900' y='20' width='2000' height='900'/>", ".../.../###"),
    ] {
        assert_eq!(
            drawn(read(map(&format!("<objectgroup name='Walls'>{object}</objectgroup>")), "")),
            cells,
            "{object}"
        );
    }
    let moved = "<group offsetx='10'><objectgroup name='Walls' offsety='20'><object width='10' height='10'/></objectgroup></group>";
    assert_eq!(drawn(read(map(moved), "")), ".../.../.#.");
}

#[test]
fn other_files_are_fetched_and_missed_only_if_they_matter() {
    let others = [
        (
            "sets/a.tsj",
            r#"{"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 1, "class": "solid"}]}"#,
        ),
        ("parts/../sets/a.tsx", "<tileset><tile id='0' type='solid'/></tileset>"),
        (
            "parts/box.tx",
            "<template><tileset firstgid='1' source='../sets/a.tsx'/><object gid='1' width='10' height='20'/></template>",
        ),
    ];
    let boxes = "<tileset firstgid='5' source='sets/a.tsj'/><objectgroup name='Boxes'><object template='parts/box.tx' x='20' y='30'/></objectgroup>";
    let file = map(&(layer("A", "6,5,0,0,0,0,0,0,0") + boxes));
    assert_eq!(drawn(read_among(&file, "", &others)), "#../..#/..#");
    assert_eq!(drawn(read(&file, "walls=A")), "##./.../...");
    refused(read(&file, ""), "cannot read \"sets/a.tsj\", which holds a tileset: no such file");
    refused(read(&file, "walls=solid"), "cannot read \"sets/a.tsj\"");
    refused(read(&file, "walls=Boxes"), "cannot read \"parts/box.tx\"");
    refused(
        read_among(&file, "", &[("sets/a.tsj", "<map/>")]),
        "\"sets/a.tsj\": this file holds a \"map\"",
    );
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    let packed = |settings: &str, data: &str| {
        map(&format!("<layer name='A' width='1' height='1'><data {settings}>{data}</data></layer>"))
    };
    for (file, words) in [
        (map(&layer("A", "1,2")), "layer \"A\": its size is 3 by 3, but it has only 2 tiles"),
        (map(&layer("A", &"1,".repeat(10))), "more than 9 tiles"),
        (map(&layer("A", "1,-2")), "\"-2\" is not the number of a tile"),
        (packed("encoding='base64'", "AAA"), "ends within a tile"),
        (packed("encoding='base64'", "!!"), "damaged"),
        (packed("encoding='base64' compression='zlib'", "AAAA"), "damaged"),
        (packed("encoding='base64' compression='lzma'", "AAAA"), "only zlib, gzip and zstd"),
        (map("").replace("<map", "<map orientation='oblique'"), "only orthogonal"),
        (map("<tiles name='A'><data>1</data></tiles>"), "\"A\": \"tiles\" is no type of layer"),
        (map("<things><object/></things>"), "\"things\" is no type of layer"),
        (map("<folder><objectgroup/></folder>"), "\"folder\" is no type of layer"),
        (JSON.replace("tilelayer", "tiles"), "\"tiles\" is no type of layer"),
        (map("").replace("tilewidth='10'", ""), "the tilewidth is missing"),
        (map("\n<layer>\n"), "line 3: the XML is damaged"),
        (XML[..400].into(), "the XML is damaged"),
        (JSON[..400].into(), "the JSON is damaged"),
        ("<tileset name='a'/>".into(), "a Tiled map is needed"),
    ] {
        refused(read(file, "walls=none"), words);
    }
}

#[test]
fn a_name_with_a_question_mark_may_be_missing_and_keeps_its_kind() {
    let file = map(&(layer("Rocks", "1,0,0,0,0,0,0,0,0") + &layer("Mud", "0,0,1,0,0,0,0,0,0")));
    let options = "walls=rocks? walls=fence? cost=lava? cost=mud?";
    assert_eq!(drawn(read(&file, options)), "#.2/.../...");
    let notes = read(&file, options).unwrap().info.notes;
    assert!(notes.contains(&"Nothing on the map has the name \"lava?\".".into()), "{notes:?}");
    refused(read(&file, "walls=rocks cost=lava"), "nothing in the file is named \"lava\"");
}

#[test]
fn a_question_mark_is_no_part_of_a_value() {
    let property = r#"<properties><property name="stuff" value="rock"/></properties><data"#;
    let file = map(&layer("Ground", "1,0,0,0,0,0,0,0,0").replace("<data", property));
    assert_eq!(drawn(read(&file, "walls=stuff=rock?")), "#../.../...");
}
