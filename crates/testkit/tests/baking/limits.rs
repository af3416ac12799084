//! Doors, ramps and stairs just within the agent's limits, and just beyond them.

use crate::{between, with_levels};

#[test]
fn a_door_is_open_if_it_is_a_little_wider_and_higher_than_the_agent() {
    with_levels(150, |level, agent, rng| {
        let (thickness, middle) = (between(rng, 0.02, 1.5), between(rng, -2.0, 2.0));
        for (width, height, is_open) in [(1.15, 1.06, true), (0.9, 1.5, false), (2.0, 0.94, false)]
        {
            let (mut level, half) = (level.clone(), width * agent.radius);
            level.floor([-6.0, 6.0], [-5.0, 5.0], [0.0; 2], 0);
            level.block([0.0, 0.0, -5.0], [thickness, 5.0, middle - half]);
            level.block([0.0, 0.0, middle + half], [thickness, 5.0, 5.0]);
            level.block(
                [0.0, height * agent.height, middle - half],
                [thickness, 5.0, middle + half],
            );
            let is_joined =
                level.joins(&level.bake(agent), agent, [-3.0, 0.0, -4.0], [4.0, 0.0, 4.0]);
            assert_eq!(is_joined, is_open, "{width} by {height}");
        }
    });
}

#[test]
fn a_ramp_is_walked_up_to_the_slope_whatever_the_step() {
    with_levels(200, |level, agent, rng| {
        let step = [0.0, 0.05, agent.max_step][rng.usize(0..3)];
        let (agent, rise, strips) = (
            agent.with_max_slope(between(rng, 10.0, 60.0)).with_max_step(step),
            between(rng, 1.5, 5.0),
            rng.u8(1..20),
        );
        for (excess, is_walked) in [(-2.0, true), (4.0, false)] {
            let (mut level, run) =
                (level.clone(), rise / (agent.max_slope + excess).to_radians().tan());
            level.floor([-5.0, 0.0], [-3.0, 3.0], [0.0; 2], 0);
            level.floor([run, run + 5.0], [-3.0, 3.0], [rise; 2], 0);
            for strip in 0..strips {
                let shares = [strip, strip + 1].map(|at| f32::from(at) / f32::from(strips));
                level.floor(shares.map(|it| it * run), [-1.5, 1.5], shares.map(|it| it * rise), 0);
            }
            let is_joined =
                level.joins(&level.bake(agent), agent, [-2.0, 0.0, -2.0], [run + 2.0, rise, 2.0]);
            assert_eq!(is_joined, is_walked, "{excess}° over");
        }
    });
}

#[test]
fn stairs_are_joined_if_their_risers_are_within_the_step_whatever_the_slope() {
    with_levels(200, |level, agent, rng| {
        let (agent, tread, count, style) = (
            agent.with_max_slope(between(rng, 5.0, 50.0)).with_least_island(0.0),
            between(rng, 0.2, 0.6),
            rng.u8(3..12),
            rng.u8(0..4),
        );
        let half = between(rng, 1.2 * agent.radius, 2.0);
        for (share, is_walked) in [(between(rng, 0.3, 1.0), true), (1.0, true), (1.1, false)] {
            let (mut level, riser) = (level.clone(), share * agent.max_step);
            level.floor([-5.0, 15.0], [-4.0, 4.0], [0.0; 2], 0);
            for number in 0..count {
                let (start, top) = (f32::from(number) * tread, f32::from(number + 1) * riser);
                let end = start + if number + 1 == count { 4.0 } else { tread };
                match style {
                    0 => level.block([start, 0.0, -half], [end, top, half]),
                    1 => level.block([start - 0.03, top - 0.04, -half], [end, top, half]),
                    2 => level.block([start + 0.02, top - 0.04, -half], [end, top, half]),
                    _ => level.floor([start, end], [-half, half], [top; 2], 0),
                }
            }
            let top = [f32::from(count) * tread + 1.5, f32::from(count) * riser, 0.0];
            assert_eq!(
                level.joins(&level.bake(agent), agent, [-2.0, 0.0, -3.0], top),
                is_walked,
                "{share}, style {style}"
            );
        }
    });
}

#[test]
fn a_steep_bank_is_walked_only_if_it_is_no_higher_than_the_step() {
    with_levels(100, |level, agent, rng| {
        let (agent, slope) = (agent.with_max_slope(20.0), between(rng, 25.0, 89.0).to_radians());
        for (share, is_walked) in [(0.95, true), (1.1, false)] {
            let (mut level, rise) = (level.clone(), share * agent.max_step);
            let run = rise / slope.tan();
            for (ends, heights) in
                [([-5.0, 0.0], [0.0; 2]), ([0.0, run], [0.0, rise]), ([run, 8.0], [rise; 2])]
            {
                level.floor(ends, [-3.0, 3.0], heights, 0);
            }
            assert_eq!(
                level.joins(&level.bake(agent), agent, [-2.0, 0.0, -2.0], [6.0, rise, 2.0]),
                is_walked,
                "{share}"
            );
        }
    });
}

#[test]
fn the_ground_climbs_a_narrow_bank_evenly() {
    with_levels(50, |mut level, agent, rng| {
        let (agent, rise) = (agent.with_max_slope(10.0), 0.95 * agent.max_step);
        let run = between(rng, 0.3, 0.9) * agent.radius;
        // The bank goes on downwards, behind the lower floor, so it is no floor itself.
        level.floor([-5.0, 0.0], [-3.0, 3.0], [0.0; 2], 0);
        level.floor([-2.0 * run, run], [-3.0, 3.0], [-2.0 * rise, rise], 0);
        level.floor([run, 8.0], [-3.0, 3.0], [rise; 2], 0);
        let mesh = level.bake(agent);
        for share in [0.25, 0.45, 0.55, 0.75] {
            let on_bank = level.at([share * run, share * rise, 0.0]);
            assert!(mesh.nearest(on_bank, 0.05 * level.scale).is_some(), "{share}");
        }
    });
}

#[test]
fn a_moulding_is_no_step_up_a_wall() {
    with_levels(30, |mut level, agent, _| {
        let step = 0.9 * agent.max_step;
        level.floor([-5.0, 5.0], [-3.0, 3.0], [0.0; 2], 0);
        level.block([-0.03, 0.0, -3.0], [0.0, step, 3.0]);
        level.block([0.0, 0.0, -3.0], [5.0, 2.0 * step, 3.0]);
        assert!(!level.joins(&level.bake(agent), agent, [-2.0, 0.0, 0.0], [2.0, 2.0 * step, 0.0]));
    });
}

#[test]
fn a_step_just_past_a_lintel_needs_headroom_too() {
    with_levels(50, |level, agent, _| {
        for (start, is_open) in [(0.5 * agent.radius, false), (1.3 * agent.radius, true)] {
            let (mut level, step) = (level.clone(), agent.max_step);
            level.floor([-5.0, 6.0], [-3.0, 3.0], [0.0; 2], 0);
            level.block([-0.3, agent.height + step / 2.0, -3.0], [0.0, 6.0, 3.0]);
            level.block([start, 0.0, -3.0], [6.0, step, 3.0]);
            assert_eq!(
                level.joins(&level.bake(agent), agent, [-3.0, 0.0, 0.0], [4.0, step, 1.0]),
                is_open
            );
        }
    });
}
