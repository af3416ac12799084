//! Walking along paths.

use wendway_core::{Cell, CellFollower, Direction, FollowError, Follower, Point};

fn follower(points: &[(f32, f32)]) -> Result<Follower<Vec<Point>>, FollowError> {
    Follower::new(points.iter().map(|&point| point.into()).collect())
}

fn cells(cells: &[(i32, i32)]) -> Vec<Cell> {
    cells.iter().map(|&cell| cell.into()).collect()
}

#[test]
fn a_fast_walker_neither_overshoots_nor_shuttles() {
    let mut walker = follower(&[(0.0, 0.0), (10.0, 0.0), (10.0, 10.0)]).unwrap();
    for (position, heading, left) in [
        ((7.0, 0.0), (1.0, 0.0), 13.0),
        ((10.0, 4.0), (0.0, 1.0), 6.0),
        ((10.0, 10.0), (0.0, 1.0), 0.0),
        ((10.0, 10.0), (0.0, 1.0), 0.0),
    ] {
        assert_eq!(walker.advance(7.0), Ok(position.into()));
        assert_eq!((walker.heading(), walker.distance_left()), (Some(heading.into()), left));
        assert_eq!(walker.has_arrived(), left == 0.0);
    }
}

#[test]
fn the_frame_time_does_not_change_the_walk() {
    let path = [(0.0, 0.0), (3.0, 4.0), (3.0, 4.0), (3.0, -8.0), (-1000.0, -8.0)];
    for frames in [1, 2, 64, 1 << 20] {
        let mut walker = follower(&path).unwrap();
        for _ in 0..frames {
            walker.advance(1000.0 / frames as f32).unwrap();
        }
        assert_eq!((walker.position(), walker.distance_left()), ((-980.0, -8.0).into(), 20.0));
    }
}

#[test]
fn odd_paths_and_distances_are_handled() {
    assert_eq!(follower(&[]).err(), Some(FollowError::EmptyPath));
    assert_eq!(
        follower(&[(0.0, 0.0), (f32::NAN, 0.0)]).err(),
        Some(FollowError::NotFinite { index: 1 })
    );

    let still = follower(&[(2.0, 3.0); 3]).unwrap();
    assert_eq!(
        (still.position(), still.heading(), still.has_arrived()),
        ((2.0, 3.0).into(), None, true)
    );

    let mut walker = follower(&[(f32::MIN, 0.0), (f32::MAX, 0.0)]).unwrap();
    for bad in [-1.0, f32::NAN] {
        assert_eq!(walker.advance(bad), Err(FollowError::BadDistance));
    }
    assert_eq!(walker.advance(f32::MAX), Ok(Point::default()));
    assert_eq!(walker.advance(f32::INFINITY), Ok((f32::MAX, 0.0).into()));
}

#[test]
fn a_cell_walker_carries_distance_round_corners_and_stops() {
    let mut walker = CellFollower::new(cells(&[(0, 0), (1, 0), (2, 1), (2, 2)])).unwrap();
    assert_eq!(walker.distance_left(), 256 + 362 + 256);
    for (cell, heading, fraction, left) in [
        ((1, 0), Direction::SouthEast, 31, 574),
        ((1, 0), Direction::SouthEast, 243, 274),
        ((2, 2), Direction::South, 0, 0),
        ((2, 2), Direction::South, 0, 0),
    ] {
        assert_eq!(walker.advance(300), cell.into());
        assert_eq!(
            (walker.heading(), walker.fraction(), walker.distance_left()),
            (Some(heading), fraction, left)
        );
        assert_eq!(walker.has_arrived(), walker.remaining().is_empty());
    }
}

#[test]
fn a_cell_walker_crosses_only_the_edges_that_wrap() {
    let tunnel = cells(&[(0, 4), (27, 4)]);
    assert_eq!(CellFollower::wrapping(&tunnel, 28, 0).unwrap().heading(), Some(Direction::West));
    for path in [tunnel, cells(&[(0, 0), (0, 0)]), cells(&[(i32::MIN, 0), (i32::MAX, 0)])] {
        assert_eq!(CellFollower::new(path).err(), Some(FollowError::NotAdjacent { index: 1 }));
    }
    assert_eq!(CellFollower::new([]).err(), Some(FollowError::EmptyPath));
}

#[test]
fn moving_the_distance_left_arrives() {
    for step in 1..500_u16 {
        let step = f32::from(step) * 0.013;
        let mut walker = follower(&[(0.0, 0.0), (step, 0.7), (3.1, step), (-step, 9.3)]).unwrap();
        walker.advance(step).unwrap();
        assert_eq!(walker.advance(walker.distance_left()), Ok((-step, 9.3).into()));
        assert!(walker.has_arrived());
    }
}

#[test]
fn a_cell_walker_rerouted_every_tick_loses_no_ground() {
    let path = cells(&[(0, 0), (1, 1), (2, 2), (3, 2)]);
    let (mut steady, mut rerouted) =
        (CellFollower::new(&path[..]).unwrap(), CellFollower::new(&path[..]).unwrap());
    while !steady.has_arrived() {
        rerouted.reroute(&path[rerouted.cell().x as usize..]).unwrap();
        assert_eq!(
            (rerouted.advance(7), rerouted.distance_left()),
            (steady.advance(7), steady.distance_left())
        );
    }

    let (mut walker, aside) = (CellFollower::new(&path[..]).unwrap(), cells(&[(0, 0), (1, 0)]));
    walker.advance(1);
    for detached in [&path[1..], &path[..1], &aside] {
        assert_eq!(walker.reroute(detached), Err(FollowError::Detached));
    }
}
