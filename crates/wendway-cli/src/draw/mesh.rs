//! A navmesh seen from above. Higher floors are drawn over lower ones, and paler.
//!
//! Over the level that it has been baked from, each island has a colour of its own.

use wendway::{Point, Space};
use wendway_navmesh::{NavMesh, Options, Piece};
use wendway_picture::{Colour, Picture};

use super::{Scene, level};
use crate::search::Ends;

/// The picture's units across the mesh's longer side.
const SPAN: f32 = 100.0;
const MARGIN: f32 = 1.0;
/// Nothing is drawn further off the picture than this.
const FAR: f32 = 100.0 * SPAN;

/// The low and high corners of the box round some points.
pub fn bounds(points: impl Iterator<Item = [f32; 3]>) -> [[f32; 3]; 2] {
    let pick = |a: [f32; 3], b: [f32; 3], pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| pick(a[axis], b[axis]))
    };
    let boxes = points.map(|point| [point; 2]);
    boxes
        .reduce(|a, b| [pick(a[0], b[0], f32::min), pick(a[1], b[1], f32::max)])
        .unwrap_or_default()
}

pub fn picture(mesh: &NavMesh, scene: &Scene<'_>) -> Picture {
    // Right, down and up. In a Z-up world, y runs up the page.
    let view = |Point { x, y, z }| match mesh.space() {
        Space::YUp => [x, z, y],
        Space::ZUp => [x, -y, z],
        _ => [x, y, z],
    };
    let top = scene.cutaway.unwrap_or(f32::INFINITY);
    let outline = |corners: &[(Point, bool)]| {
        level::cut_off(
            &corners.iter().map(|&(corner, is_wall)| (view(corner), is_wall)).collect::<Vec<_>>(),
            top,
        )
    };
    // Each polygon is drawn as shut, and then the pieces of it that the agent has room on.
    let body = Options::default().with_radius(scene.body[0]).with_height(scene.body[1]);
    let pieces =
        mesh.pieces([[-1e12; 3], [1e12; 3]], body.with_weights(scene.weights)).unwrap_or_default();
    let pieces_of = |polygon| {
        let own = &pieces[pieces.partition_point(|piece| piece.polygon < polygon)..];
        own.iter().take_while(move |piece| piece.polygon == polygon)
    };
    let whole = |polygon| outline(&mesh.outline(polygon).collect::<Vec<_>>());
    let mut polygons: Vec<_> = mesh.polygons().map(|polygon| (polygon, whole(polygon))).collect();
    polygons.retain(|polygon| !polygon.1.is_empty());
    let faces = scene.level.map(|faces| level::faces_below(faces, top, view)).unwrap_or_default();
    let height = |corners: &[([f32; 3], bool)]| {
        corners.iter().map(|corner| corner.0[2]).sum::<f32>() / corners.len() as f32
    };
    polygons.sort_by(|a, b| height(&a.1).total_cmp(&height(&b.1)));
    let corners = polygons.iter().flat_map(|polygon| &polygon.1).map(|corner| corner.0);
    let [mut low, mut high] = bounds(corners);
    // The level reaches a little beyond the mesh.
    let rim = if faces.is_empty() { 0.0 } else { 3.0 * mesh.agent_radius() };
    (0..2).for_each(|axis| (low[axis], high[axis]) = (low[axis] - rim, high[axis] + rim));
    let scale = SPAN / (high[0] - low[0]).max(high[1] - low[1]).max(1e-20);
    let spot = |at: [f32; 3]| {
        [0, 1].map(|axis| ((at[axis] - low[axis]) * scale + MARGIN).clamp(-FAR, FAR))
    };

    let [width, depth] = spot(high).map(|side| side + MARGIN);
    let mut picture = Picture::new(width, depth);
    picture.polygon([[0.0, 0.0], [width, 0.0], [width, depth], [0.0, depth]], Colour::WALL);
    level::draw(&mut picture, &faces, [low[2], high[2]], spot);
    let thickness = (3.0 / (polygons.len() as f32).sqrt()).clamp(0.02, 0.1);
    for (polygon, corners) in &polygons {
        let lowness =
            if high[2] > low[2] { (high[2] - height(corners)) / (high[2] - low[2]) } else { 0.0 };
        let shut = Colour::WALL.towards(Colour::OPEN, 0.2);
        let ground = |piece: &Piece| match scene.weights.get(piece.kind) {
            _ if !piece.is_passable => shut,
            _ if scene.level.is_some() => {
                Colour::numbered(mesh.region(*polygon).unwrap_or_default() + 1)
                    .towards(Colour::OPEN, 0.5 - 0.4 * lowness)
            }
            ..1.0 => Colour::CHEAP,
            1.0 => Colour::OPEN.towards(Colour::EXPANDED, lowness),
            _ => Colour::DEAR,
        };
        let parts: Vec<_> =
            pieces_of(*polygon).map(|piece| (outline(&piece.outline), ground(piece))).collect();
        if !matches!(&parts[..], [only] if only.0 == *corners) {
            picture.polygon(corners.iter().map(|corner| spot(corner.0)), shut);
        }
        for (corners, ground) in parts.into_iter().filter(|part| !part.0.is_empty()) {
            picture.polygon(corners.iter().map(|corner| spot(corner.0)), ground);
            for (&(from, is_wall), &(to, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let colour = ground.towards(Colour::WALL, if is_wall { 1.0 } else { 0.25 });
                picture.line([spot(from), spot(to)], thickness, colour);
            }
        }
    }
    picture.path(scene.path.iter().flat_map(|path| &path.points).map(|&point| spot(view(point))));
    if let Some(Ends::Positions([from, to])) = scene.ends {
        picture.ends(spot(view(from)), spot(view(to)));
    }
    if let Some(trails) = scene.trails {
        trails.draw(&mut picture, |point| spot(view(point)), scale);
    }
    picture
}
