//! The debug drawing of a map and of what is on it.

use godot::prelude::*;
use wendway::{MapKind, PathOptions, Space};

use super::World;
use crate::fault::{Result, is_editor};
use crate::ground::Ground;
use crate::sketch::{CLEARANCE, Drawing};
use crate::space::{circle, on_ground, point, vector};

/// Further from the origin than any map reaches.
const FAR: f32 = 1e9;
/// How many times a triangle is halved to follow the ground.
const MOST_SPLITS: u8 = 8;

impl World {
    /// Brings the drawings up to date.
    pub fn draw(&mut self) {
        // This is the editor's Debug > Visible Navigation.
        let shows_all = self.node.get_tree().is_debugging_navigation_hint();
        let is_enabled =
            shows_all || self.tuning.as_ref().is_some_and(|tuning| tuning.debug_enabled);
        let ground = self.ground.as_ref().ok().filter(|_| self.host.is_visible());

        let (sketch, drawn_edits) = &mut self.ground_sketch;
        let shown = ground.filter(|_| is_enabled);
        if shown.is_none() || shown.map(|ground| ground.edits) != *drawn_edits {
            *drawn_edits = shown.map(|ground| ground.edits);
            sketch.show(
                &self.host,
                shown.and_then(|ground| draw_ground(ground).ok()).unwrap_or_default(),
            );
        }

        // In the editor, each fixture draws itself, since its scene may have no map.
        let mut drawing = Drawing::default();
        if let Some(ground) = ground.filter(|_| !is_editor()) {
            for fixture in self.fixtures.values().filter(|_| is_enabled) {
                fixture.plan.iter().for_each(|plan| plan.draw(&fixture.host, &mut drawing));
            }
            for walker in self.agents.values().map(|agent| agent.walker.borrow()) {
                let Some(placed) = &walker.placed else { continue };
                let colour = placed.settings.debug_colour.or(shows_all.then_some(Color::RED));
                let (Some(colour), Ok(agent)) = (colour, ground.navigator.agent(placed.handle))
                else {
                    continue;
                };
                let centre = vector::<Vector3>(agent.position);
                let rim = circle(placed.settings.options.radius, 16)
                    .map(|it| centre + on_ground(ground.space, it));
                drawing.ring(&rim.collect::<Vec<_>>(), colour);
                drawing.path(&walker.path(ground).unwrap_or_default(), colour);
            }
        }
        self.member_sketch.show(&self.host, drawing);
    }
}

fn colour_of(terrain: u8) -> Color {
    let hue = (0.5 + f64::from(terrain) * 0.618).fract();
    Color::from_hsv(hue, 0.7, 1.0).with_alpha(0.25)
}

fn draw_ground(ground: &Ground) -> Result<Drawing> {
    let (map, mut drawing) = (ground.map()?, Drawing::default());
    if ground.kind == MapKind::Mesh {
        for piece in map.pieces([[-FAR; 3], [FAR; 3]], &PathOptions::default())? {
            let corners: Vec<Vector3> = piece.corners.into_iter().map(vector).collect();
            for &[a, b] in corners.array_windows().skip(1) {
                drape(ground, [corners[0], a, b], colour_of(piece.kind), MOST_SPLITS, &mut drawing);
            }
            for side in (0..corners.len()).filter(|&side| piece.walls[side]) {
                drawing.path(
                    &[corners[side], corners[(side + 1) % corners.len()]],
                    colour_of(0).with_alpha(0.9),
                );
            }
        }
    } else if let Some(outline) = cell_outline(ground) {
        for cell in map.nodes().filter(|&cell| map.is_open(cell) == Ok(true)) {
            let centre = vector::<Vector3>(map.position_of(cell)?);
            // A gap round each cell shows the grid.
            let corners: Vec<_> = outline.iter().map(|&corner| centre + corner * 0.92).collect();
            drawing.fill(&corners, colour_of(map.kind(cell)?));
        }
    }
    for link in map.links() {
        drawing.path(&[link.from, link.to].map(vector), Color::MAGENTA);
    }
    Ok(drawing)
}

/// Fills a triangle, and halves it where it leaves the ground. A mesh's polygon may lie over a hill or some stairs.
fn drape(
    ground: &Ground,
    mut corners: [Vector3; 3],
    colour: Color,
    splits: u8,
    drawing: &mut Drawing,
) {
    let on_floor = |at: Vector3| {
        let below = ground.map().ok()?.nearest(point(at), 0.0, &PathOptions::default()).ok()??;
        Some(Vector3 { y: below.y, ..at })
    };
    let middles = |[a, b, c]: [Vector3; 3]| {
        [a.lerp(b, 0.5), b.lerp(c, 0.5), c.lerp(a, 0.5), (a + b + c) / 3.0]
    };
    let is_off =
        |at: Vector3| on_floor(at).is_some_and(|floor| floor.distance_to(at) > CLEARANCE / 2.0);
    if splits == 0 || ground.space == Space::Flat || !middles(corners).into_iter().any(is_off) {
        return drawing.fill(&corners, colour);
    }
    let length = |side: usize| corners[side].distance_to(corners[(side + 1) % 3]);
    let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
    corners.rotate_left(longest);
    let ([a, b, c], [middle, ..]) = (corners, middles(corners));
    let middle = on_floor(middle).unwrap_or(middle);
    for half in [[a, middle, c], [middle, b, c]] {
        drape(ground, half, colour, splits - 1, drawing);
    }
}

/// The corners of a square or hex cell, from its centre.
fn cell_outline(ground: &Ground) -> Option<Vec<Vector3>> {
    let [a, b] = ground.cell_steps()?;
    if ground.kind == MapKind::Square {
        return Some([a + b, b - a, -a - b, a - b].map(|it| it / 2.0).into());
    }
    // A hex's corners are each midway between three centres. With an acute angle, `b - a` leads to a neighbour too.
    let b = if a.dot(b) > 0.0 { b } else { -b };
    let half = [a + b, b * 2.0 - a, b - a * 2.0].map(|it| it / 3.0);
    Some(half.into_iter().chain(half.map(|it| -it)).collect())
}
