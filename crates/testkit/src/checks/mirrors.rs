//! Meshes that are mirrored as they are read.

use wendway::{Map, MapRef, Point, ReadOptions};
use wendway_navmesh::internal::{Parts, Plan, PolygonParts, Spot};

/// Reads a map's file mirrored. Only a mesh can be. All of it must be on the other side of x = 0, facing the way
/// that it did, and mirroring again must give it back.
pub fn mirrored(map: &Map) -> Option<Map> {
    let options = ReadOptions::default().with_mirror_x(true);
    let image = Map::read(&map.write(), &options);
    let MapRef::Mesh(_) = map.view() else {
        assert!(image.unwrap_err().to_string().contains("only a mesh can be mirrored"));
        return None;
    };
    let image = image.unwrap();
    assert_eq!(describe(&parts_of(&image), -1), describe(&parts_of(map), 1));
    let negated = |at: Point| Point::new(-at.x, at.y, at.z);
    let positions = map.places().iter().map(|place| negated(place.position));
    assert!(positions.eq(image.places().iter().map(|place| place.position)));
    let back = Map::read(&image.write(), &options).unwrap();
    assert_eq!((parts_of(&back), back.places()), (parts_of(map), map.places()));
    assert_eq!(image.weights(), map.weights());
    Some(image)
}

fn parts_of(map: &Map) -> Parts {
    let MapRef::Mesh(mesh) = map.view() else { panic!("the map is not a mesh") };
    mesh.to_parts()
}

/// A line for each thing in a mesh that has an x, which is multiplied by `sign`. No line depends on the order of a
/// ring's corners, except to give the ring's own winding.
fn describe(parts: &Parts, sign: i8) -> Vec<String> {
    let plan = |at: Plan| (i64::from(at.x) * i64::from(sign), at.y);
    let real = |x: f64| x * f64::from(sign) + 0.0;
    let point = |at: Point| (real(at.x.into()), at.y, at.z);
    let span = |[a, b]: [f64; 2]| (real(a).min(real(b)), real(a).max(real(b)));
    let face = |ring: &[Spot]| {
        let mut corners: Vec<_> =
            ring.iter().map(|it| (plan(it.at), it.height.to_bits())).collect();
        let turn = |[a, b]: [Plan; 2]| {
            i128::from(a.x) * i128::from(b.y) - i128::from(a.y) * i128::from(b.x)
        };
        let area: i128 =
            (0..ring.len()).map(|at| turn([ring[at].at, ring[(at + 1) % ring.len()].at])).sum();
        corners.sort_unstable();
        corners.dedup();
        format!("{corners:?} {area}")
    };
    let polygons = |all: Vec<&PolygonParts>, open_edges: &[u32]| {
        let owners: Vec<_> = all
            .iter()
            .zip(0_u32..)
            .flat_map(|(it, number)| it.corners.iter().map(move |_| number))
            .collect();
        let mut numbers = 0..;
        let describe = |PolygonParts { corners, kind, open, ground }: &PolygonParts| {
            let edge = |(at, number): (usize, u32)| {
                let [from, to] = [at, (at + 1) % corners.len()].map(|at| plan(corners[at].0));
                let beyond = *owners.get(corners[at].1 as usize).unwrap_or(&corners[at].1);
                (from.min(to), from.max(to), beyond, open_edges.contains(&number))
            };
            let mut edges: Vec<_> = (0..corners.len()).zip(&mut numbers).map(edge).collect();
            edges.sort_unstable();
            let ground: Vec<_> = ground.triangles().iter().map(|it| face(it)).collect();
            format!("{edges:?} {kind} {open} {ground:?}")
        };
        all.into_iter().map(describe).collect::<Vec<_>>()
    };
    let tiling = &parts.tiling;
    let mut lines = vec![format!("{} {:?}", real(parts.frame.middle[0]), tiling.evidence)];
    lines.extend(polygons(parts.polygons.iter().collect(), &tiling.open_edges));
    lines.extend(polygons(tiling.dormant.iter().map(|it| &it.0).collect(), &[]));
    lines.extend(parts.walls.iter().map(|it| face(it)));
    lines.extend(parts.ceilings.iter().map(|it| face(it)));
    lines.extend(parts.screens.iter().map(|it| face(it)));
    for link in &parts.links {
        lines.push(format!("{:?}", link.ends.map(|(polygon, at)| (polygon, plan(at)))));
    }
    for overlay in parts.overlays.all.values() {
        let mut ring: Vec<_> =
            overlay.prism.ring.iter().map(|&[x, y]| format!("{} {y}", real(x))).collect();
        ring.sort_unstable();
        lines.extend(ring);
    }
    for [low, high] in tiling.area.iter().chain(&tiling.absent) {
        lines.push(format!("{:?}", span([low[0], high[0]])));
    }
    lines.extend(tiling.waiting_links.iter().map(|it| format!("{:?}", it.ends.map(point))));
    for door in &tiling.shut_doors {
        lines.push(format!("{:?}", span(door.corners.map(|corner| corner.x.into()))));
    }
    lines
}
