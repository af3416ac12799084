//! Levels as artists make them.

use wendway_navmesh::{BakeOptions, Faces, NavMesh, Options};
use wendway_testkit::scenery::{judge, walk_random_paths};

use crate::{between, plain, with_levels};

#[test]
fn paths_among_clutter_keep_clear_and_on_the_ground() {
    with_levels(60, |mut level, agent, rng| {
        level.floor([0.0, 11.0], [0.0, 20.0], [0.0; 2], 0);
        level.floor([9.0, 20.0], [0.0, 20.0], [0.0, between(rng, 0.0, 3.0)], 1);
        for _ in 0..40 {
            let low = [between(rng, 0.0, 19.0), between(rng, -1.0, 3.0), between(rng, 0.0, 19.0)];
            level.block(low, low.map(|at| at + 0.02 + 3.0 * rng.f32().powi(2)));
        }
        walk_random_paths(&level.bake(agent), &judge(&level.faces, level.agent(agent)), 20);
    });
}

#[test]
fn a_spiral_stair_is_climbed_to_the_top() {
    with_levels(20, |mut level, agent, rng| {
        let (post, turn, riser) = (between(rng, 0.0, 0.4), 0.3_f32, 0.15);
        let at = |number: u8, out: f32, height| {
            [(f32::from(number) * turn).cos() * out, height, (f32::from(number) * turn).sin() * out]
        };
        for number in 0..60 {
            let corners = [(number, post), (number + 1, post), (number + 1, 3.5), (number, 3.5)];
            level.face(&corners.map(|(side, out)| at(side, out, f32::from(number) * riser)), 0);
        }
        let ends = [4, 55].map(|number| {
            [0, 1, 2].map(|axis| {
                [number, number + 1]
                    .map(|side| at(side, 2.2, f32::from(number) * riser)[axis] / 2.0)
                    .iter()
                    .sum()
            })
        });
        assert!(level.joins(&level.bake(agent), agent, ends[0], ends[1]));
    });
}

#[test]
fn planks_are_crossed_above_the_ground_that_shows_between_them() {
    with_levels(40, |mut level, agent, _| {
        let (deck, gap) = (1.8 * agent.max_step, 0.4 * agent.radius);
        level.floor([-5.0, 15.0], [-5.0, 5.0], [0.0; 2], 0);
        level.block([-2.0, 0.0, -1.5], [0.0, deck / 2.0, 1.5]);
        for start in (0..20).map(|plank| plank as f32 / 2.0) {
            level.block([start, deck - 0.05, -1.5], [start + 0.5 - gap, deck, 1.5]);
        }
        assert!(level.joins(&level.bake(agent), agent, [-4.0, 0.0, 4.0], [8.05, deck, 0.0]));
    });
}

#[test]
fn crates_with_cracks_between_them_are_climbed() {
    with_levels(40, |mut level, agent, rng| {
        let (width, riser) = (2.0 * agent.radius, 0.8 * agent.max_step);
        level.floor([-5.0, 15.0], [-5.0, 5.0], [0.0; 2], 0);
        for (row, side) in (0..5).flat_map(|row| [(row as f32, -1.0), (row as f32, 0.0)]) {
            let [start, near, end, far] = [(); 4].map(|()| 0.1 * agent.radius * rng.f32());
            let top = riser * (row + 1.0).min(3.0);
            level.block(
                [row * width + start, 0.0, side * width + near],
                [(row + 1.0) * width - end, top, (side + 1.0) * width - far],
            );
        }
        assert!(level.joins(
            &level.bake(agent),
            agent,
            [-4.0, 0.0, 4.0],
            [4.25 * width, 3.0 * riser, 0.25 * width]
        ));
    });
}

#[test]
fn no_floor_is_left_inside_a_solid() {
    with_levels(60, |mut level, agent, rng| {
        level.floor([0.0, 20.0], [0.0, 20.0], [0.0; 2], 0);
        // Inside out, a solid that is sunk so deep is just like a cellar.
        let foot = [0.0, -0.5, -3.0][rng.usize(0..3 - usize::from(level.is_inside_out))];
        level.block([6.0, foot, 6.0], [between(rng, 10.0, 15.0), 4.0, 12.0]);
        let mesh = level.bake(agent);
        assert_eq!(
            (mesh.region_count(), mesh.nearest(level.at([8.0, 0.0, 9.0]), 2.0 * level.scale)),
            (2, None)
        );
    });
}

#[test]
fn roofed_rooms_keep_their_floor_however_their_walls_are_wound() {
    with_levels(40, |mut level, agent, rng| {
        level.block([0.0, 0.0, 0.0], [24.0, 3.0, 12.0]);
        for (x, start) in [(4.0, 0.0), (8.0, 3.0), (12.0, 0.0), (16.0, 3.0), (20.0, 0.0)] {
            let [near, far] = if rng.bool() { [start, start + 9.0] } else { [start + 9.0, start] };
            level.face(&[[x, 0.0, near], [x, 0.0, far], [x, 3.0, far], [x, 3.0, near]], 0);
        }
        assert!(level.joins(&level.bake(agent), agent, [2.0, 0.0, 2.0], [22.0, 0.0, 2.0]));
    });
}

#[test]
fn materials_give_kinds_and_water_is_not_stepped_over() {
    let mut level = plain();
    level.floor([0.0, 30.0], [0.0, 20.0], [0.0; 2], 0);
    level.floor([4.0, 8.0], [0.0, 20.0], [0.0; 2], 3);
    level.floor([15.0, 15.2], [0.0, 16.0], [0.01; 2], Faces::UNWALKABLE);
    let mesh = level.bake(BakeOptions::default());
    let kind_at =
        |x: f32| mesh.kind(mesh.locate([x, 0.0, 5.0], Options::default()).ok()?.polygon());
    assert_eq!(
        [3.95, 4.05, 7.95, 8.05, 14.6].map(kind_at),
        [Some(0), Some(3), Some(3), Some(0), None]
    );
    assert!(
        mesh.find_path([12.0, 0.0, 2.0], [18.0, 0.0, 2.0]).unwrap().unwrap().level_length() > 29.0
    );
}

#[test]
fn an_edge_that_is_a_wall_is_not_crossed() {
    let mut level = plain();
    level.floor([0.0, 9.0], [0.0, 9.0], [0.0; 2], 0);
    level.floor([9.0, 18.0], [0.0, 9.0], [0.0; 2], 0);
    level.faces.add_wall(2, 3);
    assert_eq!(level.bake(BakeOptions::default()).region_count(), 2);
}

#[test]
fn a_flat_floor_is_at_its_height() {
    for height in [0.0, 0.07, -13.3, 901.25] {
        let mut level = plain();
        level.floor([0.0, 9.0], [0.0, 9.0], [height; 2], 0);
        let mesh = NavMesh::bake(&level.faces, BakeOptions::default(), drop).unwrap();
        assert_eq!(mesh.height_at([4.0, height, 4.0]), Some(height));
    }
}
