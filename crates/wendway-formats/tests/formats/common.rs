//! What the tests of grids share.

use wendway_formats::{Map, MapFile, ReadError, ReadOptions, read_map};
use wendway_grid::{Cell, Grid, Shape};

/// Reads a file that can name only `others`. The options are written as `walls=a floor=b cost=c level=d`,
/// with `+` for a space in a wall's name.
pub fn read_among(
    file: impl AsRef<[u8]>,
    options: &str,
    others: &[(&str, &str)],
) -> Result<MapFile, ReadError> {
    let mut given = ReadOptions::default();
    for (key, name) in options.split(' ').filter_map(|option| option.split_once('=')) {
        match key {
            "walls" => given.walls.push(name.replace('+', " ")),
            "floor" => given.floor.push(name.into()),
            "cost" => given.terrain.push(name.into()),
            "project" => given.project = Some(name.into()),
            "skip_rows" => given.skip_rows = name.parse().ok(),
            "skip_totals" => given.skip_totals = name.parse().ok(),
            "skip_columns" => given.skip_columns = name.parse().ok(),
            _ => given.level = Some(name.into()),
        }
    }
    read_map(file.as_ref(), &given, |name| {
        others
            .iter()
            .find(|other| other.0 == name)
            .map(|other| other.1.into())
            .ok_or("no such file")
    })
}

pub fn read(file: impl AsRef<[u8]>, options: &str) -> Result<MapFile, ReadError> {
    read_among(file, options, &[])
}

/// The cells, with `#` for a wall, `.` or its kind for an open one, and `/` between rows. Or the error.
pub fn drawn(file: Result<MapFile, ReadError>) -> String {
    fn draw<S: Shape<Cell = Cell>>(grid: &Grid<S>) -> String {
        let letter = |cell: Cell| match grid.kind(cell).filter(|_| grid.is_open(cell)) {
            None => '#',
            Some(0) => '.',
            Some(kind) => char::from(b'0' + kind),
        };
        let row = |y| (0..grid.width() as i32).map(|x| letter(Cell::new(x, y))).collect::<String>();
        (0..grid.height() as i32).map(row).collect::<Vec<_>>().join("/")
    }
    match file.map(|file| file.map) {
        Ok(Map::Square(grid)) => draw(&grid),
        Ok(Map::Hex(grid)) => draw(&grid),
        Ok(_) => panic!("not a flat grid"),
        Err(error) => format!("{:?}: {error}", error.kind()),
    }
}

#[track_caller]
pub fn refused(file: Result<MapFile, ReadError>, words: &str) {
    let error = file.map(|file| drawn(Ok(file))).unwrap_err();
    let message = format!("{:?}: {error}", error.kind());
    assert!(message.contains(words), "{message}");
}

/// The ways that people and their editors save the same text.
pub fn variants(text: &str) -> Vec<Vec<u8>> {
    let mut texts =
        ["\n", "\r\n", "\r", "\r\r\n", "\n\n", " \t\n"].map(|end| text.replace('\n', end)).to_vec();
    texts.extend([
        format!("\u{FEFF}{text}"),
        format!("\n{text}"),
        text.trim_end().to_owned(),
        text.replace('\t', "  "),
    ]);
    let mut variants: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    let marked = format!("\u{FEFF}{text}");
    variants.extend(
        [u16::to_le_bytes, u16::to_be_bytes]
            .map(|bytes| marked.encode_utf16().flat_map(bytes).collect()),
    );
    variants
}
