//! The readers, on bytes that may be anything.

use wendway::{
    Algorithm, ErrorKind, Format, Limits, Map, MapKind, MapRef, Navigator, PathOptions, ReadOptions,
};
use wendway_core::Rules;
use wendway_formats::{ReadError, read_mesh_scenario, read_scenario};
use wendway_grid::SquareGrid;

use super::Dice;

/// Comes between a file, the one other that it may name, and options such as `walls=a cost=b`.
const DIVIDER: &[u8] = b"~~~";

/// Every reader gives a usable map, or an error that is safe to print. Text gives the same in UTF-16.
pub fn readers(input: &[u8]) {
    let (bytes, rest) = divide(input);
    let (other, options) = divide(rest);
    let options = options_of(&String::from_utf8_lossy(options));
    let read = |bytes: &[u8]| {
        Map::read_with(bytes, &options, |_| {
            if other.is_empty() { Err("no file") } else { Ok(other.to_vec()) }
        })
    };
    let map = read(bytes);
    let is_text = |text: &&str| {
        text.starts_with(|first: char| first.is_ascii_graphic()) && !text.contains('\0')
    };
    if let Some(text) =
        str::from_utf8(bytes).ok().filter(is_text).filter(|text| !text.starts_with("glTF"))
    {
        let units = [0xFEFF].into_iter().chain(text.encode_utf16());
        let wide = read(&units.flat_map(u16::to_be_bytes).collect::<Vec<u8>>());
        let is_over = |map: &wendway::Result<Map>| {
            map.as_ref().is_err_and(|error| error.kind() == ErrorKind::OverLimit)
        };
        let outcome =
            |map: &wendway::Result<Map>| map.as_ref().map(Map::write).map_err(Clone::clone);
        assert!(is_over(&wide) || outcome(&wide) == outcome(&map));
    }
    check(map, input);
    scenarios(bytes);
}

/// With its checksum made right, damage to a `.wway` file gets through to the checks behind it.
pub fn stored_maps(input: &[u8]) {
    let body = &input[..input.len().saturating_sub(4)];
    let sealed = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    if Format::of(&sealed) == Format::Wway {
        let map = Map::read(&sealed, &options_of(""));
        // Mirroring comes before some of the checks, and so meets damage that they would refuse.
        check(Map::read(&sealed, &options_of("mirror=true")), &sealed[body.len()..]);
        // What a mesh keeps for its tiles is only used when one is cut or added.
        if let Ok(MapRef::Mesh(mesh)) = map.as_ref().map(Map::view) {
            let tile = mesh.tile([[1.3, -7.0, 0.4], [9.0, 7.0, 9.7]]);
            _ = (mesh.with_tile(mesh), tile.and_then(|tile| mesh.with_tile(&tile)));
        }
        check(map, &sealed[body.len()..].repeat(3));
    }
}

fn divide(bytes: &[u8]) -> (&[u8], &[u8]) {
    let at = bytes.windows(DIVIDER.len()).position(|window| window == DIVIDER);
    at.map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + DIVIDER.len()..]))
}

/// The limits keep each run short.
fn options_of(words: &str) -> ReadOptions {
    let limits = Limits::default().with_cells(1 << 12).with_polygons(500).with_bytes(1 << 22);
    let mut options = ReadOptions::default().with_limits(limits);
    for (key, name) in words.split(' ').filter_map(|word| word.split_once('=')) {
        match key {
            "walls" => options.walls.push(name.into()),
            "ignore" => options.ignore.push(name.into()),
            "floor" => options.floor.push(name.into()),
            "level" => options.level = Some(name.into()),
            "project" => options.project = Some(name.into()),
            "rows" => options.skip_rows = name.parse().ok(),
            "totals" => options.skip_totals = name.parse().ok(),
            "mirror" => options.mirror_x = name == "true",
            "columns" => options.skip_columns = name.parse().ok(),
            _ => options.terrain.push(name.into()),
        }
    }
    options
}

fn check_printable(text: &str) {
    assert!(text.len() < 20_000 && !text.contains(char::is_control), "{text:?}");
}

fn check(map: wendway::Result<Map>, choices: &[u8]) {
    let map = match map {
        Ok(map) => map,
        Err(error) => return check_printable(&error.to_string()),
    };
    map.notes().iter().for_each(|note| check_printable(note));
    let stored = map.write();
    let copy = Map::read(&stored, &ReadOptions::default()).unwrap();
    assert!(copy.tiles() == map.tiles() && copy.nodes().len() == map.nodes().len());
    assert_eq!(copy.weights(), map.weights());
    if let Some(image) = super::mirrored(&map) {
        cross(image, &mut Dice::new(choices));
    }
    for cell in map.nodes().filter(|_| map.tiles().is_some()) {
        match map.tile_of_cell(cell) {
            Ok(tile) => assert_eq!(map.cell_of_tile(tile), Ok(cell)),
            Err(_) => assert!(map.format() == Some(Format::Wway) || map.is_open(cell) == Ok(false)),
        }
    }
    cross(map, &mut Dice::new(choices));
}

/// Every search ends, and the one that the map picks agrees with a plain one.
pub(super) fn cross(map: Map, dice: &mut Dice<'_>) {
    let (nodes, is_mesh): (Vec<_>, _) = (map.nodes().collect(), map.map_kind() == MapKind::Mesh);
    let mut navigator = Navigator::new();
    let map = navigator.add_map(map).unwrap();
    for _ in 0..nodes.len().min(3) {
        let (from, to) = (dice.pick(&nodes), dice.pick(&nodes));
        let plain = if is_mesh { Algorithm::Corridor } else { Algorithm::AStar };
        let options =
            PathOptions::default().with_partial(dice.one_in(2)).with_follow_ground(is_mesh);
        let paths = [Algorithm::Auto, plain].map(|algorithm| {
            navigator.find_node_path(map, from, to, &options.clone().with_algorithm(algorithm))
        });
        match paths {
            [Ok(best), Ok(plain)] => {
                assert!(
                    best.is_found() == plain.is_found() && best.cost >= 0.0,
                    "{best:?} against {plain:?}"
                );
                let is_equal = (best.cost - plain.cost).abs() <= 1e-4 * plain.cost;
                assert!(is_mesh || !best.is_found() || is_equal, "{best:?} against {plain:?}");
            }
            paths => assert!(
                paths
                    .iter()
                    .filter_map(|path| path.as_ref().err())
                    .all(|error| error.kind() == ErrorKind::Overflow),
                "{paths:?}"
            ),
        }
    }
}

fn scenarios(bytes: &[u8]) {
    let check_error = |error: ReadError| {
        let line_ends = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        assert!(error.line().is_none_or(|line| (1..=line_ends + 1).contains(&line)), "{error}");
        check_printable(error.cause());
    };
    read_mesh_scenario(bytes).err().into_iter().for_each(check_error);
    let grid = SquareGrid::new(4, 3, Rules::EIGHT_WAY).unwrap();
    for query in read_scenario(bytes, &grid).map_err(check_error).unwrap_or_default() {
        assert!(grid.is_open(query.from) && grid.is_open(query.to));
        assert!(query.length.is_none_or(|length| length.is_finite() && length >= 0.0));
    }
}
