//! The calls that ask about places, walls and sight.

use wendway::{Aim, PathOptions, Platformer, Point, Result, Sight, View};

use super::{Game, Values};

impl Game {
    pub(super) fn question(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (navigator, id) = (&mut self.navigator, self.map);
        let (kind, options, map) =
            (values.0.roll(0..=11), values.path_options(), navigator.map(id)?);
        let ([from, to], [a, b], number) =
            ([(); 2].map(|()| values.position(map)), values.nodes(map), values.number());
        match kind {
            0 => map
                .nearest_wall(from, number, &options)
                .map(|wall| assert!(wall.is_none_or(|it| it.normal.is_finite()))),
            1 => map.slide(from, to, &options).map(|end| assert!(end.is_finite())),
            2 => map
                .field_of_view(
                    a,
                    &View::new(number).with_cone(to, 100.0 * values.number()),
                    &Sight::new(),
                )
                .map(drop),
            3 => {
                let character = Platformer::default()
                    .with_width(number / 8.0)
                    .with_height(0.2)
                    .with_ladder(1)
                    .with_one_way(2);
                let platforms = map.platforms(
                    &character
                        .with_gravity(values.number() - 1.0)
                        .with_jump_height(values.number()),
                )?;
                platforms.platform_steps(&platforms.nodes().take(2).collect::<Vec<_>>()).map(drop)
            }
            4 => navigator.set_danger(id, a, if values.0.one_in(4) { b } else { a }, &[number]),
            5 => navigator.movement_area(id, from, &options).map(drop),
            6 => {
                let found = navigator.random_position(
                    id,
                    from,
                    2.0 * number,
                    values.0.roll(0..=255),
                    &options,
                )?;
                assert!(found.is_none_or(Point::is_finite));
                Ok(())
            }
            7 => {
                // The same question is asked often enough for the map to be labelled.
                let cost = navigator.path_cost(id, from, to, &options)?;
                (0..6).for_each(|_| {
                    assert!(
                        navigator
                            .is_connected(id, from, to, &options)
                            .is_ok_and(|it| it == cost.is_some())
                            || options.partial
                    )
                });
                navigator.path_costs(id, from, &[to; 9], &options).map(drop)
            }
            8 => {
                let field = navigator.add_flow_field_at(
                    id,
                    &[(to, number), (from, values.number())],
                    &options,
                )?;
                navigator.flow_at(field, values.position(navigator.map(id)?)).map(drop)
            }
            9 => navigator
                .request_path_to_any(id, from, &[to, from], &aimed(values, options))
                .map(drop),
            10 => navigator.find_node_path(id, a, b, &aimed(values, options)).map(drop),
            _ => navigator.find_path(id, from, to, &aimed(values, options)).map(drop),
        }
    }
}

fn aimed(values: &mut Values<'_>, mut options: PathOptions) -> PathOptions {
    options.band = values.0.one_in(3).then(|| (values.number() / 4.0, values.number()));
    options.with_aim(values.0.pick(&[Aim::Reach, Aim::Flee, Aim::Hide, Aim::See]))
}
