//! A mesh's index, built and handed over at any moment among edits, and saved in any state.

use wendway::*;

use super::{Yard, check_clear, check_short, point};
use crate::checks::Dice;
use crate::oracle::plane::Solid;

/// Paths must be as short as a search's, and clear by the oracle. A restored game must answer as the saved one does.
pub fn mesh_indices(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let (mut yard, mut navigator) = (Yard::roll(dice, 3), Navigator::new());
    let map = navigator.add_map(yard.mesh.clone().into()).unwrap();
    // Without doors, links and impassable kinds, the oracle knows the shortest path too.
    let (radius, is_plain) = (dice.pick(&[0.0, 0.0, 0.5, 0.33]), dice.one_in(3));
    if !is_plain && dice.one_in(2) {
        navigator.set_weights(map, Weights::new().with(2, Weights::IMPASSABLE).unwrap()).unwrap();
    }
    let wanted = IndexOptions::default().with_radius(radius as f32);
    let agent = PathOptions::default().with_radius(radius as f32).with_snap(0.0);
    let mut game = Game { navigator, map, shapes: Vec::new(), links: Vec::new() };
    let mut builder: Option<IndexBuilder> = None;
    for _ in 0..dice.roll(2..=12) {
        let mut is_fresh = false;
        match (dice.roll(0..=4), builder.take()) {
            (0, _) => is_fresh = game.navigator.build_index(map, &wanted).unwrap().has_labels,
            (1, None) => {
                builder = Some(IndexBuilder::new(game.navigator.share_map(map).unwrap(), &wanted))
            }
            (1 | 2, Some(mut finished)) => {
                while !finished.step(700).unwrap() {}
                game.navigator.adopt_index(map, &finished).unwrap();
            }
            (_, waiting) => {
                builder = waiting;
                game.edit(dice, &yard, is_plain);
            }
        }
        yard.floor.solids =
            game.shapes.iter().filter(|it| it.blocks()).map(|it| it.solid.clone()).collect();
        let mut restored = Navigator::new();
        restored.restore(&game.navigator.save(SavedMaps::All).unwrap()).unwrap();
        assert_eq!(restored.state_hash(), game.navigator.state_hash());
        for turn in 0..4 {
            let [Some(from), Some(to)] =
                [(); 2].map(|()| yard.roll_place(dice, 1.1 * radius + 0.03))
            else {
                break;
            };
            let ask = |navigator: &mut Navigator, algorithm| {
                navigator
                    .find_path(
                        map,
                        point(from),
                        point(to),
                        &agent.clone().with_algorithm(algorithm),
                    )
                    .unwrap()
            };
            let [path, best] =
                [Algorithm::Auto, Algorithm::Shortest].map(|it| ask(&mut game.navigator, it));
            assert_eq!(path, ask(&mut restored, Algorithm::Auto));
            assert_eq!(path.status, best.status, "{path:?} against {best:?}");
            if is_plain && turn == 0 {
                check_short(
                    &yard.floor,
                    [from, to],
                    path.is_found().then_some(path.length),
                    radius,
                );
            }
            if path.is_found() {
                assert!((path.cost - best.cost).abs() < 1e-4, "{path:?} against {best:?}");
                assert!(!is_fresh || path.algorithm == Algorithm::Indexed, "{path:?}");
                for end in (1..path.points.len()).filter(|end| !path.links.contains(end)) {
                    // A link may end where the agent has no room.
                    check_clear(
                        &yard.floor,
                        &path.points[end - 1..=end],
                        if path.links.is_empty() { radius } else { 0.0 },
                    );
                }
            }
        }
    }
}

struct Game {
    navigator: Navigator,
    map: MapId,
    shapes: Vec<Placed>,
    links: Vec<LinkId>,
}

struct Placed {
    id: ShapeId,
    solid: Solid,
    is_obstacle: bool,
    is_open: bool,
}

impl Placed {
    fn blocks(&self) -> bool {
        self.is_obstacle && !self.is_open
    }
}

impl Game {
    fn edit(&mut self, dice: &mut Dice<'_>, yard: &Yard, is_plain: bool) {
        let (navigator, map) = (&mut self.navigator, self.map);
        let ((shape, solid), at) = (yard.roll_prop(dice, 1.0), point(yard.roll_point(dice)));
        let other = (!self.shapes.is_empty()).then(|| dice.roll(0..=self.shapes.len() - 1));
        match (dice.roll(0..=if is_plain { 3 } else { 8 }), other) {
            (2, Some(other)) => navigator.remove_shape(self.shapes.remove(other).id).unwrap(),
            (3, Some(other)) => {
                let placed = &mut self.shapes[other];
                placed.is_open = !placed.is_open;
                navigator.set_shape_open(placed.id, placed.is_open).unwrap();
            }
            (4, _) => {
                let id =
                    navigator.add_area(map, &shape, dice.roll(0..=2), dice.roll(0..=1)).unwrap();
                self.shapes.push(Placed { id, solid, is_obstacle: false, is_open: true });
            }
            (5 | 6, _) => {
                let door = Node::Polygon(dice.roll(0..=yard.mesh.polygons().count() as u32 - 1));
                navigator.set_open(map, door, dice.one_in(2)).unwrap();
            }
            (7, _) => {
                let options = LinkOptions::default()
                    .with_cost(dice.pick(&[0.0, 2.0, 9.0]))
                    .with_two_way(dice.one_in(2));
                // An end that is off the mesh is refused.
                self.links.extend(navigator.add_link(
                    map,
                    at,
                    point(yard.roll_point(dice)),
                    &options,
                ));
            }
            (8, _) => self
                .links
                .pop()
                .into_iter()
                .for_each(|link| navigator.remove_link_by_id(link).unwrap()),
            _ => {
                let id = navigator.add_obstacle(map, &shape).unwrap();
                self.shapes.push(Placed { id, solid, is_obstacle: true, is_open: false });
            }
        }
    }
}
