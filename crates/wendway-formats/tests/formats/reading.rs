//! What the readers accept, and what they say when they do not.

use crate::common::{drawn, read, refused};
use wendway_formats::{Format, read_scenario};
use wendway_grid::{Cell, Rules, SquareGrid};

const OCTILE: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const PLAIN: &str = "S.G#\n###.\n";
const SCENARIO: &str =
    "version 1\n0\tmaps/my cave.map\t4\t2\t0\t0\t2\t0\t2.00\n0\tc\t4\t2\t0\t0\t3\t1\t0\n";

fn variants(text: &str) -> Vec<Vec<u8>> {
    let shouted = text
        .replace("type octile", "TYPE\tOctile")
        .replace("map\n", "Map\n")
        .replace("version 1", "Version 1.0");
    [crate::common::variants(text), vec![shouted.into()]].concat()
}

#[test]
fn maps_read_the_same_however_they_are_saved() {
    let marks = Some((Cell::new(0, 0), Cell::new(2, 0)));
    for (text, format, marks) in [(OCTILE, Format::MovingAi, None), (PLAIN, Format::Text, marks)] {
        for bytes in variants(text) {
            let file = read(&bytes, "").unwrap();
            assert_eq!((file.info.format, file.info.start.zip(file.info.goal)), (format, marks));
            assert_eq!(drawn(Ok(file)), "...#/###.");
        }
    }
}

#[test]
fn letters_can_be_named_as_walls_or_as_the_floor() {
    assert_eq!(drawn(read("X.r#", "walls=X cost=r")), "#.1#");
    assert_eq!(drawn(read("X.r_", "floor=_ cost=r")), "##1.");
    refused(read("X.", "walls=XX"), "one letter");
    assert_eq!(drawn(read("X?r", "walls=X? walls=? cost=w? cost=r?")), "##2");
    for options in ["walls=X cost=X", "walls=X? cost=X", "walls=X floor=X?"] {
        refused(read("X.", options), "both a wall and");
    }
    refused(read("X.", "cost=X? cost=X"), "two kinds of terrain");
    refused(read("..", "level=Cave"), "only an LDtk project");
}

#[test]
fn another_encoding_or_a_table_of_letters_makes_no_walls_beside_a_floor() {
    let unmarked: Vec<u8> = ".#\n..".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&unmarked[..], b".\xDB\n.."] {
        refused(read(bytes, "floor=."), "save the file as plain UTF-8");
    }
    refused(read("W,.,W\n.,.,W", "floor=."), "unknown letter ','");
}

#[test]
fn scenarios_read_the_same_however_they_are_saved() {
    let grid = SquareGrid::new(4, 2, Rules::EIGHT_WAY).unwrap();
    for bytes in variants(SCENARIO) {
        let queries = read_scenario(&bytes, &grid).unwrap();
        let read: Vec<_> =
            queries.iter().map(|query| (query.from, query.to, query.length)).collect();
        assert_eq!(
            read,
            [
                (Cell::new(0, 0), Cell::new(2, 0), Some(2.0)),
                (Cell::new(0, 0), Cell::new(3, 1), None)
            ]
        );
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        (" \n", "f:1: the file is empty"),
        ("..\r\n\r\n...", "f:3: row has 3 cells, but the first row has 2"),
        ("..\n.é", "f:2: unknown letter 'é' in column 2"),
        ("..\n\x1B.", "f:2: unknown letter '\\u{1b}' in column 1"),
        ("S.\n.S", "f:2: a second 'S', after the one on line 1"),
        ("type hex", "f:1: the type is \"hex\""),
        ("type octile\nheight 2", "f:2: the file ends before"),
        ("type octile\nheight 2\nmap", "f:3: the header has no width"),
        ("height 1\nheight 1", "f:2: the height is given twice"),
        ("height 1\nwidth 2\n..", "f:3: expected type, height, width or map"),
        ("height -1", "f:1: the height is \"-1\", but must be a whole number from 1"),
        ("width 0", "f:1: the width is \"0\""),
        ("width 99999999999999999999", "f:1: the width is \"99999999999999999999\""),
        ("width 20000\nheight 20000", "f:2: a grid of 20000 by 20000 is over the limit"),
        ("width 8000\nheight 8000\nmap", "f:3: the file ends after 0 rows"),
        ("width 1\nheight 1\nmap\n.\n.", "f:5: one row too many"),
        ("width 1\nheight 1\nmap\n#", "f:4: unknown letter '#'"),
    ] {
        let error = read(text, "").unwrap_err().in_file("f");
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_cause() {
    let grid = SquareGrid::new(4, 2, Rules::EIGHT_WAY).unwrap();
    for (text, message) in [
        ("version 2", "f:1: a scenario file starts with \"version 1\""),
        ("version 1\n", "f:1: no queries"),
        ("version 1\n0 m 4 2 0 0 1 1", "f:2: row has 8 fields"),
        ("version 1\n0 m 2 4 0 0 1 1 1", "f:2: the query is for a map of 2 by 4"),
        ("version 1\n0 m 4 2 0 x 1 1 1", "f:2: the start y is \"x\""),
        ("version 1\n0 m 4 2 -1 0 1 1 1", "f:2: the start (-1, 0) is off the map"),
        ("version 1\n0 m 4 2 0 0 1 1 NaN", "f:2: the length is \"NaN\""),
        ("version 1\n0 m 4 2 0 0 1 1 -1", "f:2: the length is \"-1\""),
    ] {
        let error = read_scenario(text.as_bytes(), &grid).unwrap_err().in_file("f");
        assert!(error.starts_with(message), "{error}");
    }
}
