//! The drops and jumps that a bake adds, and the ground that its seeds keep.

use wendway_navmesh::{BakeOptions, LinkOptions, NavMesh};
use wendway_testkit::scenery::{Scenery, area};

use crate::{between, plain, with_levels};

fn is_reached(level: &Scenery, mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> bool {
    mesh.find_path(level.at(from), level.at(to)).unwrap().is_some()
}

/// Bakes with a drop, a gap and a jump in metres.
fn bake(level: &Scenery, agent: BakeOptions, limits: [f32; 3]) -> NavMesh {
    let [drop, gap, jump] = limits.map(|limit| limit * level.scale);
    level.bake(agent.with_max_drop(drop).with_max_gap(gap).with_jump_height(jump))
}

#[test]
fn a_ledge_is_dropped_from_and_jumped_onto_within_the_limits() {
    with_levels(20, |mut level, agent, rng| {
        let top = between(rng, 1.3, 4.0);
        level.floor([-8.0, 8.0], [-5.0, 5.0], [0.0; 2], 0);
        level.block([0.0, 0.0, -5.0], [8.0, top, 5.0]);
        let (below, above) = ([-5.0, 0.0, 0.0], [5.0, top, 0.0]);
        for (drop, jump) in [(1.05, 0.95), (0.95, 1.05), (1.05, 1.05), (0.95, 0.95)] {
            let mesh = bake(&level, agent, [drop * top, 0.0, jump * top]);
            assert_eq!(is_reached(&level, &mesh, above, below), drop > 1.0);
            assert_eq!(is_reached(&level, &mesh, below, above), jump > 1.0);
            for (link, [from, to]) in mesh.links() {
                let is_down = to.position().y < from.position().y;
                assert_eq!(
                    mesh.link_options(link).unwrap().kind,
                    if is_down { LinkOptions::DROP } else { LinkOptions::JUMP }
                );
            }
        }
    });
}

#[test]
fn a_gap_is_jumped_unless_it_is_too_wide_or_something_is_in_the_way() {
    with_levels(20, |mut level, agent, rng| {
        let gap = between(rng, 1.5, 4.0);
        level.floor([-8.0, 0.0], [-5.0, 5.0], [0.0; 2], 0);
        level.floor([gap, 12.0], [-5.0, 5.0], [0.0; 2], 0);
        let is_jumped = |level: &Scenery, most: f32| {
            let (mesh, ends) =
                (bake(level, agent, [0.0, most, 0.0]), [[-5.0, 0.0, 0.0], [9.0, 0.0, 0.0]]);
            assert_eq!(
                is_reached(level, &mesh, ends[0], ends[1]),
                is_reached(level, &mesh, ends[1], ends[0])
            );
            is_reached(level, &mesh, ends[0], ends[1])
        };
        assert!(is_jumped(&level, 1.1 * gap) && !is_jumped(&level, 0.9 * gap));
        let height = between(rng, 0.6, 0.9) * agent.height;
        level.block([0.5 * gap, height, -6.0], [0.5 * gap + 0.05, height + 0.05, 6.0]);
        assert!(!is_jumped(&level, 1.1 * gap), "there is a rail");
    });
}

/// The body is tried at short intervals against the boxes that the level is made of.
#[test]
fn every_link_among_random_boxes_is_clear_and_within_the_limits() {
    let count = std::cell::Cell::new(0);
    with_levels(25, |_, agent, rng| {
        let (mut level, limits @ [drop, gap, jump]) = (plain(), [4.0, 2.5, 1.5]);
        level.floor([-12.0, 12.0], [-12.0, 12.0], [0.0; 2], 0);
        let boxes = [(); 14].map(|()| {
            let low = [
                between(rng, -10.0, 6.0),
                [0.0, 0.0, 2.5][rng.usize(..3)],
                between(rng, -10.0, 6.0),
            ];
            [
                low,
                [0, 1, 2]
                    .map(|axis| low[axis] + between(rng, 0.1, if axis == 1 { 4.0 } else { 6.0 })),
            ]
        });
        boxes.iter().for_each(|&[low, high]| level.block(low, high));
        let is_clear = |[x, y, z]: [f32; 3]| {
            boxes.iter().all(|[low, high]| {
                let away = (x - x.clamp(low[0], high[0])).hypot(z - z.clamp(low[2], high[2]));
                away > 0.85 * agent.radius
                    || high[1] < y + 0.51 * agent.height
                    || low[1] > y + 0.95 * agent.height
            })
        };
        for (_, ends) in bake(&level, agent, limits).links() {
            let [from, to] = ends.map(|end| end.position());
            assert!(
                (-drop..=jump).contains(&(to.y - from.y))
                    && (to.x - from.x).hypot(to.z - from.z) <= gap + 2.01 * agent.radius
            );
            let top = from.y.max(to.y);
            let way = [from.into(), [from.x, top, from.z], [to.x, top, to.z], <[f32; 3]>::from(to)];
            for (&[a, b], share) in way
                .array_windows()
                .flat_map(|leg| (0..=40_u8).map(move |at| (leg, f32::from(at) / 40.0)))
            {
                assert!(
                    is_clear([0, 1, 2].map(|axis| a[axis] + share * (b[axis] - a[axis]))),
                    "{from} to {to}"
                );
            }
            count.set(count.get() + 1);
        }
    });
    assert!(count.get() > 500, "{count:?}");
}

#[test]
fn an_agent_can_be_given_a_path_over_any_baked_link() {
    with_levels(20, |mut level, agent, _| {
        level.floor([-9.0, 9.0], [-9.0, 9.0], [0.0; 2], 0);
        level.block([-3.0, 0.0, -3.0], [3.0, 2.0, 3.0]);
        let mut navigator = wendway::Navigator::new();
        let map = navigator.add_map(bake(&level, agent, [3.0, 0.0, 3.0]).into()).unwrap();
        let links = navigator.map(map).unwrap().links();
        assert!(links.len() >= 8);
        for link in links {
            let walker = navigator.add_agent(map, link.from, &Default::default()).unwrap();
            navigator.set_path(walker, &[link.from, link.to]).unwrap();
            (0..100).for_each(|_| navigator.update(level.scale / 4.0).unwrap());
            assert!(
                navigator.agent(walker).unwrap().position.distance(link.to)
                    < f64::from(level.scale) / 100.0
            );
            navigator.remove_agent(walker).unwrap();
        }
    });
}

#[test]
fn baking_a_part_again_finds_its_links_again() {
    let (mut level, agent) = (plain(), BakeOptions::default().with_max_drop(3.0));
    level.floor([-8.0, 8.0], [-20.0, 20.0], [0.0; 2], 0);
    level.block([0.0, 0.0, -20.0], [8.0, 2.5, 20.0]);
    let (before, fence) = (level.bake(agent), [[0.0, 2.5, -5.0], [0.1, 4.0, 5.0]]);
    level.block(fence[0], fence[1]);
    let after = before.rebaked(&level.faces, agent, fence).unwrap();
    let drops = |mesh: &NavMesh, near: f32| {
        mesh.links().filter(|link| (link.1[0].position().z - near).abs() < 4.9).count()
    };
    assert!(drops(&before, 0.0) >= 3 && drops(&after, 0.0) == 0);
    assert!([-10.0, 10.0].iter().all(|&z| drops(&after, z).abs_diff(drops(&before, z)) <= 1));
}

#[test]
fn seeds_keep_only_what_can_be_reached_from_them() {
    let (mut level, agent) = (plain(), BakeOptions::default().with_max_drop(3.0));
    level.floor([-20.0, 20.0], [-10.0, 10.0], [0.0; 2], 0);
    let tops = [[-10.0, 2.5, 0.0], [10.0, 2.5, 0.0]];
    tops.iter().for_each(|&[x, y, _]| level.block([x - 3.0, 0.0, -3.0], [x + 3.0, y, 3.0]));
    let whole = level.bake(agent);
    level.faces.add_seed(tops[0]);
    let kept = level.bake(agent);
    assert!(is_reached(&level, &kept, tops[0], [19.0, 0.0, 9.0]));
    assert!(
        (area(&whole) - area(&kept) - 4.8 * 4.8).abs() < 1.0
            && 2 * kept.links().count() == whole.links().count()
    );
    level.faces.add_seed([50.0, 0.0, 0.0]);
    assert!(NavMesh::bake(&level.faces, agent, drop).is_err());
}
