//! Hiding on baked levels, judged by straight lines through the level's own triangles.

use fastrand::Rng;
use wendway::{Aim, MapId, Navigator, PathOptions, Point, Settings, Shape};
use wendway_formats::{Map, read_wway, write_wway};
use wendway_navmesh::{BakeOptions, Faces, NavMesh};
use wendway_testkit::scenery::{Scenery, hill_height, hills};

use crate::{between, plain, with_levels};

/// The low and high corners of a box.
type Block = [[f32; 3]; 2];
type Vector = [f64; 3];

/// The heights of a watcher's eyes and of a hider's waist, as shares of the agent's.
const EYES: f32 = 0.9;
const WAIST: f32 = 0.5;
const FLOOR: Block = [[0.0, -1.0, 0.0], [40.0, 0.0, 20.0]];
const PILLAR: Block = [[6.0, 0.0, 9.5], [7.0, 3.0, 10.5]];
const WATCHER: [f32; 3] = [3.0, 0.0, 10.0];

/// A baked level in a navigator, with all that is opaque in it.
struct Stage {
    navigator: Navigator,
    map: MapId,
    /// The level's faces, and those of its obstacles.
    opaque: Scenery,
    /// In the world's unit.
    agent: BakeOptions,
}

fn usual_agent() -> BakeOptions {
    BakeOptions::default().with_radius(0.4).with_height(1.8).with_max_step(0.4)
}

fn with_blocks(mut level: Scenery, blocks: &[Block]) -> Scenery {
    blocks.iter().for_each(|&[low, high]| level.block(low, high));
    level
}

fn hiding() -> PathOptions {
    PathOptions::default().with_aim(Aim::Hide)
}

/// Whether a segment passes through a triangle.
fn crosses([from, to]: [Vector; 2], [a, b, c]: [Vector; 3]) -> bool {
    let volume = |tip: Vector, base: [Vector; 3]| {
        let [u, v, w] = base.map(|corner| [0, 1, 2].map(|axis| corner[axis] - tip[axis]));
        (0..3)
            .map(|at| {
                u[at] * (v[(at + 1) % 3] * w[(at + 2) % 3] - v[(at + 2) % 3] * w[(at + 1) % 3])
            })
            .sum::<f64>()
    };
    let turns = [[a, b], [b, c], [c, a]].map(|[start, end]| volume(from, [to, start, end]));
    volume(from, [a, b, c]) * volume(to, [a, b, c]) < 0.0
        && (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
}

impl Stage {
    fn of(blocks: &[Block]) -> Self {
        Self::baked(with_blocks(plain(), blocks), usual_agent())
    }

    fn baked(level: Scenery, agent: BakeOptions) -> Self {
        Self::holding(level.bake(agent), level, agent)
    }

    fn holding(mesh: NavMesh, level: Scenery, agent: BakeOptions) -> Self {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(mesh.into()).unwrap();
        Self { navigator, map, agent: level.agent(agent), opaque: level }
    }

    fn with_obstacle(
        mut self,
        [low @ [left, bottom, near], high @ [right, top, far]]: Block,
    ) -> Self {
        let corners = [[left, near], [right, near], [right, far], [left, far]];
        let corners = corners.map(|[x, z]| self.opaque.at([x, bottom, z]));
        let shape = Shape::prism([0.0; 3], corners, (top - bottom) * self.opaque.scale);
        self.navigator.add_obstacle(self.map, &shape).unwrap();
        self.opaque.block(low, high);
        self
    }

    /// Whether a face is between a watcher's eyes and the point that is this `share` of the agent's height above `feet`.
    fn blocks(&self, watcher: Point, feet: Point, share: f32) -> bool {
        let raised =
            |at: Point, share: f32| [at.x, at.y + share * self.agent.height, at.z].map(f64::from);
        let (line, faces) = ([raised(watcher, EYES), raised(feet, share)], &self.opaque.faces);
        let corner = |vertex: u32| raised(faces.vertices()[vertex as usize], 0.0);
        faces.faces().any(|(ring, _)| {
            (2..ring.len())
                .any(|last| crosses(line, [0, last - 1, last].map(|at| corner(ring[at]))))
        })
    }

    /// Whether a level disc at the waist, this many of the agent's `radii` in radius, is out of a watcher's sight.
    fn hides(&self, watcher: Point, feet: Point, radii: f32) -> bool {
        let rim = (0..16).map(|step| (step as f32 * std::f32::consts::TAU / 16.0).sin_cos());
        let reach = radii * self.agent.radius;
        rim.chain([(0.0, 0.0)]).all(|(x, z)| {
            self.blocks(watcher, Point::new(feet.x + x * reach, feet.y, feet.z + z * reach), WAIST)
        })
    }

    /// Where the agent goes to hide, unchecked.
    fn end(&mut self, from: Point, watchers: &[Point], options: &PathOptions) -> Option<Point> {
        self.navigator
            .find_path_to_any(self.map, from, watchers, options)
            .unwrap()
            .points
            .last()
            .copied()
    }

    /// Where the agent goes to hide. Panics unless that is out of sight.
    #[track_caller]
    fn hide(&mut self, from: [f32; 3], watcher: [f32; 3]) -> Option<Point> {
        let end = self.end(from.into(), &[watcher.into()], &hiding());
        assert!(end.is_none_or(|end| self.hides(watcher.into(), end, 0.95)), "{end:?} is in view");
        end
    }

    /// Whether the agent is hidden where it stands.
    #[track_caller]
    fn stays(&mut self, from: [f32; 3], watcher: [f32; 3]) -> bool {
        self.hide(from, watcher).is_some_and(|end| end.distance(from.into()) < 0.01)
    }

    /// A random position on the mesh, over the first 30 by 20 metres of the level's floor.
    fn position(&self, rng: &mut Rng) -> Point {
        loop {
            let near = self.opaque.at([30.0, 3.0, 20.0].map(|most| between(rng, 0.0, most)));
            let map = self.navigator.map(self.map).unwrap();
            if let Some(at) = map.nearest(near, self.opaque.scale, &PathOptions::default()).unwrap()
            {
                return at;
            }
        }
    }
}

#[test]
fn a_distant_pillar_hides_only_what_is_in_its_true_shadow() {
    for mut stage in [Stage::of(&[FLOOR, PILLAR]), Stage::of(&[FLOOR]).with_obstacle(PILLAR)] {
        // The edge of the shadow is the line from the watcher through the pillar's corner.
        let end = stage.hide([30.0, 0.0, 19.0], WATCHER).unwrap();
        let depth = 10.0 + (end.x - 3.0) / 6.0 - end.z;
        assert!((0.39..0.45).contains(&depth), "{end}");
    }
}

#[test]
fn a_slit_that_is_too_narrow_to_walk_through_is_seen_through() {
    for half in [0.003, 0.05, 0.35] {
        let walls = [[0.0, 10.0 - half], [10.0 + half, 20.0]]
            .map(|[near, far]| [[10.0, 0.0, near], [10.3, 3.0, far]]);
        let mut stage = Stage::of(&[FLOOR, walls[0], walls[1]]);
        let end = stage.hide([14.0, 0.0, 10.0], [8.0, 0.0, 10.0]).unwrap();
        assert!((0.4..1.6).contains(&(end.z - 10.0).abs()), "{end}");
    }
}

#[test]
fn a_gap_that_the_mesh_steps_over_is_seen_through() {
    // The mesh spans the gap between the two crates, with level ground or with a ramp.
    for top in [1.2, 1.5] {
        let crates = [[[6.0, 0.0, 6.0], [9.0, 1.2, 9.85]], [[6.0, 0.0, 10.15], [9.0, top, 14.0]]];
        let mut stage = Stage::of(&[FLOOR, crates[0], crates[1]]);
        assert!(!stage.stays([11.0, 0.0, 10.0], WATCHER), "{top}");
        assert!(stage.stays([10.0, 0.0, 8.0], WATCHER), "{top}");
    }
}

#[test]
fn faces_that_meet_at_no_shared_corner_let_no_light_through() {
    for angle in [0.0, 0.3, 0.7, 2.0] {
        let mut level = with_blocks(Scenery::placed(angle, [0.0; 3]), &[FLOOR]);
        // One tall panel has two low ones beside it, and those differ in length.
        for [near, far, bottom, top] in
            [[4.0, 10.0, 0.0, 3.0], [10.0, 16.0, -0.5, 1.3], [10.0, 17.0, 1.3, 3.5]]
        {
            let corners = [[bottom, near], [bottom, far], [top, far], [top, near]];
            level.face(&corners.map(|[y, z]| [10.0, y, z]), 0);
        }
        let mut stage = Stage::baked(level.clone(), usual_agent());
        for from in (0..20).map(|step| level.at([11.0 + step as f32, 0.0, 10.2])) {
            let end = stage.end(from, &[level.at(WATCHER)], &hiding());
            assert!(end.is_some_and(|end| end.distance(from) < 0.01), "{angle}: {from} to {end:?}");
        }
    }
}

#[test]
fn a_window_is_seen_through_but_the_wall_round_it_is_not() {
    let wall = [
        [0.0, 0.0, 3.0, 9.0],
        [0.0, 11.0, 3.0, 20.0],
        [0.0, 9.0, 1.0, 11.0],
        [2.0, 9.0, 3.0, 11.0],
    ];
    let wall = wall.map(|[bottom, near, top, far]| [[10.0, bottom, near], [10.3, top, far]]);
    let mut stage = Stage::of(&[&[FLOOR], &wall[..]].concat());
    assert!(!stage.stays([16.0, 0.0, 10.0], WATCHER));
    assert!(stage.stays([16.0, 0.0, 14.0], WATCHER));
}

#[test]
fn a_crate_or_an_obstacle_is_cover_only_if_it_is_above_the_waist() {
    for (top, width) in [(0.1, 1.0), (0.5, 1.0), (0.5, 3.0), (0.85, 3.0), (1.2, 3.0)] {
        let block = [[10.0, 0.0, 10.0 - width / 2.0], [10.0 + width, top, 10.0 + width / 2.0]];
        for mut stage in [Stage::of(&[FLOOR, block]), Stage::of(&[FLOOR]).with_obstacle(block)] {
            assert_eq!(stage.hide([30.0, 0.0, 10.0], WATCHER).is_some(), top > 0.9, "{top}");
        }
    }
}

#[test]
fn a_larger_agent_needs_larger_cover() {
    let mut stage = Stage::of(&[FLOOR, [[20.0, 0.0, 9.0], [21.0, 1.2, 11.0]]]);
    let mut can_hide =
        |options| stage.end([25.0, 0.0, 10.0].into(), &[WATCHER.into()], &options).is_some();
    assert!(can_hide(hiding()));
    assert!(!can_hide(hiding().with_height(3.0)) && !can_hide(hiding().with_radius(2.0)));
}

#[test]
fn a_ridge_hides_its_far_side() {
    // The higher ridge is too steep to walk on.
    for top in [3.0, 15.0] {
        let mut level = plain();
        for (span, heights) in [
            ([0.0, 10.0], [0.0; 2]),
            ([10.0, 20.0], [0.0, top]),
            ([20.0, 30.0], [top, 0.0]),
            ([30.0, 40.0], [0.0; 2]),
        ] {
            level.floor(span, [0.0, 20.0], heights, 0);
        }
        let mut stage = Stage::baked(level, usual_agent());
        assert!(stage.stays([35.0, 0.0, 10.0], WATCHER));
        assert_eq!(stage.hide([8.0, 0.0, 10.0], WATCHER).is_some(), top < 10.0);
    }
}

#[test]
fn rolling_hills_give_true_cover() {
    let (mut level, rng, mut found) = (plain(), &mut Rng::with_seed(1), 0);
    level.faces = hills(140.0);
    let mut stage = Stage::baked(level, usual_agent());
    for _ in 0..20 {
        let [from, watcher] = [(); 2].map(|()| {
            let [x, z] = [(); 2].map(|()| between(rng, 5.0, 135.0));
            let map = stage.navigator.map(stage.map).unwrap();
            map.nearest([x, hill_height(x, z), z], 5.0, &PathOptions::default()).unwrap().unwrap()
        });
        let end = stage.end(from, &[watcher], &hiding().with_cost_limit(15.0));
        assert!(end.is_none_or(|end| stage.blocks(watcher, end, WAIST)), "{end:?} from {watcher}");
        found += usize::from(end.is_some());
    }
    assert!(found > 5, "{found}");
}

#[test]
fn a_watcher_on_a_crate_or_a_balcony_sees_the_floor_below() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut between = |least, most| between(&mut rng, least, most);
        let (top, [x, z]) = (between(0.7, 3.5), [between(18.0, 26.0), between(3.0, 15.0)]);
        let stand = [[2.0, if top > 3.0 { top - 0.3 } else { 0.0 }, 7.0], [6.0, top, 13.0]];
        let pillar = [[x, 0.0, z], [x + 1.0, 5.0, z + 3.0]];
        let mut stage = match seed % 2 {
            0 => Stage::of(&[FLOOR, stand]).with_obstacle(pillar),
            _ => Stage::of(&[FLOOR, stand, pillar]),
        };
        // The watcher is sometimes on the very brink.
        let watcher = [between(3.0, 6.5).min(5.9), top, between(8.0, 12.0)];
        assert!(stage.hide([between(9.0, 17.0), 0.0, 10.0], watcher).is_some(), "{seed}");
    }
}

#[test]
fn neither_a_pit_nor_the_top_of_a_low_platform_is_cover() {
    let round_a_pit = [
        [0.0, 0.0, 10.0, 20.0],
        [14.0, 0.0, 30.0, 20.0],
        [10.0, 0.0, 14.0, 6.0],
        [10.0, 14.0, 14.0, 20.0],
    ];
    let mut blocks = round_a_pit.map(|[a, b, c, d]| [[a, -1.0, b], [c, 0.0, d]]).to_vec();
    assert_eq!(Stage::of(&blocks).hide([16.0, 0.0, 10.0], WATCHER), None);
    blocks.push([[24.0, 0.0, 2.0], [25.0, 4.0, 5.0]]);
    assert!(Stage::of(&blocks).hide([16.0, 0.0, 10.0], WATCHER).is_some());

    let platform = [[12.0, 0.0, 4.0], [20.0, 1.0, 16.0]];
    assert_eq!(Stage::of(&[FLOOR, platform]).hide([16.0, 1.0, 10.0], WATCHER), None);
}

#[test]
fn the_floor_between_two_storeys_hides_each_from_the_other() {
    let mut stage = Stage::of(&[FLOOR, [[0.0, 3.0, 0.0], [16.0, 3.3, 20.0]]]);
    let upstairs = [2.0, 3.3, 10.0];
    assert!(stage.stays([8.0, 0.0, 10.0], upstairs) && stage.stays([18.0, 0.0, 10.0], upstairs));
    assert!(stage.stays(upstairs, [8.0, 0.0, 10.0]));
    // From the brink, all the open floor is in view.
    let end = stage.hide([25.0, 0.0, 10.0], [15.5, 3.3, 10.0]).unwrap();
    assert!((16.0..17.0).contains(&end.x), "{end}");
}

#[test]
fn a_door_blocks_sight_from_frame_to_frame_while_it_is_shut() {
    for angle in [0.0, 0.7] {
        let walls =
            [[0.0, 9.0], [11.0, 20.0]].map(|[near, far]| [[10.0, 0.0, near], [10.4, 3.0, far]]);
        let mut level = with_blocks(Scenery::placed(angle, [0.0; 3]), &walls);
        for (span, kind) in [([0.0, 10.0], 0), ([10.0, 10.4], 1), ([10.4, 20.0], 0)] {
            level.floor(span, [0.0, 20.0], [0.0; 2], kind);
        }
        let mut stage = Stage::baked(level.clone(), usual_agent());
        let door =
            stage.navigator.map(stage.map).unwrap().node_at(level.at([10.2, 0.0, 10.0])).unwrap();
        for is_open in [false, true] {
            stage.navigator.set_open(stage.map, door, is_open).unwrap();
            for (x, z) in [(3.0, 10.0), (9.0, 9.2), (9.0, 10.8), (9.9, 10.0)] {
                let [from, watcher] = [[14.0, 0.0, z], [x, 0.0, z]].map(|at| level.at(at));
                let end = stage.end(from, &[watcher], &hiding());
                assert_eq!(end.is_some_and(|end| end.distance(from) < 0.01), !is_open, "{x}, {z}");
            }
        }
    }
}

#[test]
fn a_round_area_is_cover_only_while_it_is_shut() {
    let (mut stage, from) = (Stage::of(&[FLOOR]), Point::new(17.0, 0.0, 15.0));
    let shape = Shape::cylinder([10.0, 1.0, 10.0], 1.0, 2.0);
    let area = stage.navigator.add_area(stage.map, &shape, 1, 0).unwrap();
    assert_eq!(stage.end(from, &[WATCHER.into()], &hiding()), None);
    stage.navigator.set_shape_open(area, false).unwrap();
    let end = stage.end(from, &[WATCHER.into()], &hiding()).unwrap();
    // The edge of the shadow is the tangent from the watcher.
    let depth = 10.0 + (end.x - 3.0) / 48_f32.sqrt() - end.z;
    assert!((0.39..0.5).contains(&depth), "{end}");
}

#[test]
fn cover_comes_through_files_tiles_and_baking_again() {
    // One face of the wall is exactly on a tile's border, and the other border cuts across it.
    let mut level = with_blocks(plain(), &[FLOOR]);
    level.face(&[[10.0, 0.0, 5.0], [10.0, 0.0, 15.0], [10.0, 3.0, 15.0], [10.0, 3.0, 5.0]], 0);
    let (mesh, agent) = (level.bake(usual_agent()), usual_agent());
    let tiles = [[0.0, 0.0, 10.0, 20.0], [10.0, 0.0, 40.0, 10.0], [10.0, 10.0, 40.0, 20.0]];
    let tiles = tiles.map(|[a, b, c, d]| [[a, 0.0, b], [c, 0.0, d]]);
    let joined = |tiles: [NavMesh; 3]| {
        tiles.into_iter().reduce(|all, tile| all.with_tile(&tile).unwrap()).unwrap()
    };
    let Map::Mesh(loaded) = read_wway(&write_wway(&mesh, None)).unwrap() else {
        panic!("not a mesh")
    };
    assert_eq!(loaded.revision(), mesh.revision());
    for copy in [
        loaded,
        joined(tiles.map(|tile| mesh.tile(tile).unwrap())),
        joined(tiles.map(|tile| NavMesh::bake_tile(&level.faces, agent, tile, drop).unwrap())),
        mesh.rebaked(&level.faces, agent, [[9.0, 0.0, 9.0], [11.0, 0.0, 10.0]]).unwrap(),
    ] {
        let mut stage = Stage::holding(copy, level.clone(), agent);
        assert!([6.0, 10.0, 14.0].into_iter().all(|z| stage.stays([14.0, 0.0, z], WATCHER)));
    }

    let bare = with_blocks(plain(), &[FLOOR]);
    let cleared = mesh.rebaked(&bare.faces, agent, [[10.0, 0.0, 5.0], [10.0, 3.0, 15.0]]).unwrap();
    assert_eq!(Stage::holding(cleared, bare, agent).hide([14.0, 0.0, 10.0], WATCHER), None);
}

#[test]
fn stored_screens_must_be_in_range() {
    let parts = with_blocks(plain(), &[FLOOR, PILLAR]).bake(usual_agent()).to_parts();
    // The two triangles of each upright side are stored as one screen.
    assert_eq!(parts.screens.len(), 8);
    let (mut too_high, mut too_far) = (parts.clone(), parts);
    (too_high.screens[0][3].height, too_far.screens[7][0].at.x) = (f32::NAN, i32::MAX);
    assert!(NavMesh::from_parts(too_high).is_err() && NavMesh::from_parts(too_far).is_err());
}

#[test]
fn a_face_that_is_marked_unwalkable_is_cover_however_gentle_its_slope() {
    let mut level = with_blocks(plain(), &[FLOOR]);
    level.floor([10.0, 15.0], [5.0, 15.0], [0.0, 1.7], Faces::UNWALKABLE);
    assert!(Stage::baked(level, usual_agent()).stays([20.0, 0.0, 10.0], WATCHER));
}

#[test]
fn a_request_is_spread_over_updates_and_ends_at_the_same_place() {
    let (mut stage, from) = (Stage::of(&[FLOOR, PILLAR]), [30.0, 0.0, 19.0]);
    let (end, navigator) = (stage.hide(from, WATCHER), &mut stage.navigator);
    navigator.set_settings(Settings::default().with_budget(50)).unwrap();
    let request = navigator.request_path(stage.map, from, WATCHER, &hiding()).unwrap();
    let answer = (0..10_000).find_map(|updates| {
        navigator.update(0.1).unwrap();
        Some((updates, navigator.poll(request).unwrap()?.points.last().copied()))
    });
    assert!(answer.is_some_and(|answer| answer.0 > 10 && answer.1 == end), "{answer:?}");
}

#[test]
fn hiding_places_are_out_of_sight_and_no_deep_cover_is_nearer() {
    with_levels(40, |level, agent, rng| {
        let mut blocks = [(); 12].map(|()| {
            let [x, z] = [26.0, 16.0].map(|most| between(rng, 0.0, most));
            let bottom = if rng.u8(0..4) == 0 { between(rng, 0.3, 2.8) } else { 0.0 };
            let [width, height, depth] = [4.0, 2.5, 4.0].map(|most| between(rng, 0.2, most));
            [[x, bottom, z], [x + width, bottom + height, z + depth]]
        });
        blocks[0] = FLOOR;
        let (baked, obstacles) = blocks.split_at(8);
        let stage = Stage::baked(with_blocks(level, baked), agent);
        let mut stage = obstacles.iter().fold(stage, |stage, &block| stage.with_obstacle(block));
        for _ in 0..10 {
            let watchers: Vec<_> = (0..rng.usize(1..=2)).map(|_| stage.position(rng)).collect();
            let from = stage.position(rng);
            let path =
                stage.navigator.find_path_to_any(stage.map, from, &watchers, &hiding()).unwrap();
            let is_hidden =
                |stage: &Stage, at, radii| watchers.iter().all(|&it| stage.hides(it, at, radii));
            let end = path.points.last();
            assert!(
                end.is_none_or(|&end| is_hidden(&stage, end, 0.9)),
                "{end:?} from {watchers:?}"
            );

            for _ in 0..20 {
                let other = stage.position(rng);
                // Samples miss thin beams of light, so there are many.
                if (1..=16).all(|tenths| is_hidden(&stage, other, tenths as f32 / 10.0)) {
                    let cost =
                        stage.navigator.path_cost(stage.map, from, other, &PathOptions::default());
                    let is_no_better = |cost| end.is_some() && cost >= 0.999 * path.cost;
                    assert!(cost.unwrap().is_none_or(is_no_better), "{other} from {watchers:?}");
                }
            }
        }
    });
}
