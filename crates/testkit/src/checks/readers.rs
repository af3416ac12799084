//! The readers, on bytes that may be anything.

use wendway_core::{Cell, Rules};
use wendway_formats::{ReadError, read_scenario, read_terrain};
use wendway_grid::SquareGrid;

/// Every reader gives a usable value, or an error that is safe to print and names a real line.
pub fn readers(bytes: &[u8]) {
    let check_error = |error: ReadError| {
        let line_ends = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        assert!((1..=line_ends + 1).contains(&error.line()), "{error}");
        assert!(
            error.cause().len() < 1000 && !error.cause().contains(char::is_control),
            "{error:?}"
        );
    };
    match read_terrain(bytes, Rules::EIGHT_WAY, &['9', 'é'][..bytes.len() % 3]) {
        Ok(file) => {
            assert!(file.grid.width() * file.grid.height() <= bytes.len());
            assert!(file.start.iter().chain(&file.goal).all(|&cell| file.grid.is_open(cell)));
            let (from, to) = (file.start.unwrap_or_default(), file.goal.unwrap_or(Cell::new(0, 0)));
            assert_eq!(
                file.grid.find_path(from, to).unwrap().is_some(),
                file.grid.may_connect(from, to)
            );
        }
        Err(error) => check_error(error),
    }
    let grid = SquareGrid::new(Rules::EIGHT_WAY, 4, 3).unwrap();
    match read_scenario(bytes, &grid) {
        Ok(queries) => {
            for query in queries {
                assert!(grid.is_open(query.from) && grid.is_open(query.to));
                assert!(query.length.is_none_or(|length| length.is_finite() && length >= 0.0));
            }
        }
        Err(error) => check_error(error),
    }
}
