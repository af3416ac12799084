//! The readers, on bytes that may be anything.

use wendway_core::{Cell, Rules};
use wendway_formats::*;
use wendway_grid::SquareGrid;
use wendway_navmesh::{MeshSearch, NavMesh, Options, Status};

/// Every reader gives a usable value, or an error that is safe to print and names a real line.
pub fn readers(bytes: &[u8]) {
    let check_error = |error: ReadError| {
        let line_ends = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        assert!(error.line().is_none_or(|line| (1..=line_ends + 1).contains(&line)), "{error}");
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
    match read_faces(bytes, &["road"], |_| Err("no files")) {
        Ok(file) => NavMesh::from_faces(&file.faces, file.import).iter().for_each(cross),
        Err(error) => check_error(error),
    }
    read_mesh_scenario(bytes).err().into_iter().for_each(check_error);
    // With its checksum made right, damage gets through to the checks behind it.
    let body = &bytes[..bytes.len().saturating_sub(4)];
    match read_wway(&[body, &crc32fast::hash(body).to_le_bytes()].concat()) {
        Ok(Map::Mesh(mesh)) => cross(&mesh),
        Ok(map) => assert!(read_wway(&write_wway(&map)).is_ok()),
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

fn cross(mesh: &NavMesh) {
    let options = Options::default()
        .with_snap(f32::INFINITY)
        .with_snap_height(f32::INFINITY)
        .with_partial(true)
        .with_follow_ground(true);
    let mut search = MeshSearch::new(mesh).unwrap();
    assert!(matches!(
        search.run(mesh, [-99.0; 3], [99.0; 3], options),
        Ok(Status::Found | Status::Unreachable)
    ));
    assert!(search.path(mesh).iter().all(|path| path.cost() >= 0.0));
}
