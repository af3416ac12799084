//! Joining polygons across the borders of cells and tiles, which all run along the lattice's axes.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::geometry::plan::{Plan, is_convex};
use crate::mesh::{NONE, Parts, PolygonParts, SEAM};

/// A polygon's edge, by the polygon's number and that of the corner where the edge starts.
type Edge = (usize, usize);

/// An edge on a border.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seam {
    /// The axis that the border runs along, and its other coordinate.
    line: (usize, i32),
    /// The edge's least and greatest coordinate along the border.
    span: [i32; 2],
    is_rising: bool,
    edge: Edge,
}

impl Seam {
    fn point(&self, along: i32) -> Plan {
        if self.line.0 == 0 {
            Plan { x: along, y: self.line.1 }
        } else {
            Plan { x: self.line.1, y: along }
        }
    }

    fn shared_with(&self, other: &Self) -> [i32; 2] {
        [self.span[0].max(other.span[0]), self.span[1].min(other.span[1])]
    }
}

/// Gives a twin to every part of a [`SEAM`] edge that has one, and leaves the other parts as they are.
pub(super) fn stitch(parts: &mut Parts) {
    let (slack, heights, polygons) =
        (slack(parts), (parts.level, parts.tiling.greatest_rise), &mut parts.polygons[..]);
    let edges: Vec<Edge> = polygons
        .iter()
        .enumerate()
        .flat_map(|(at, it)| (0..it.corners.len()).map(move |corner| (at, corner)))
        .collect();
    // The two sides of a border are baked apart, so a wall may cross it at slightly different places.
    for pair in find_pairs(heights, polygons, &edges) {
        for end in 0..2 {
            let [a, b] = pair.map(|seam| seam.span[end]);
            let [outer, inner] = if (a < b) == (end == 0) { pair } else { [pair[1], pair[0]] };
            if a != b && f64::from(a.abs_diff(b)) <= slack {
                _ = slide_end(polygons, &edges, outer, end, inner.span[end])
                    || slide_end(polygons, &edges, inner, end, outer.span[end]);
            }
        }
    }
    split_seams(polygons, &edges, &find_pairs(heights, polygons, &edges));
}

/// How far apart on the lattice two bakes may have drawn the same wall.
pub(super) fn slack(parts: &Parts) -> f64 {
    f64::from(0.07 * parts.radius + 8.0 * parts.tiling.tolerance) / parts.frame.unit
}

/// The pairs of edges that face each other across a border, within a `step` of height. Polygons with no ground are
/// at the height `level`.
fn find_pairs(
    (level, step): (f32, f32),
    polygons: &[PolygonParts],
    edges: &[Edge],
) -> Vec<[Seam; 2]> {
    let seam = |&edge @ (polygon, corner): &Edge| {
        let corners = &polygons[polygon].corners;
        let (a, b) = (corners[corner].0, corners[(corner + 1) % corners.len()].0);
        let (line, from, to) = if a.y == b.y { ((0, a.y), a.x, b.x) } else { ((1, a.x), a.y, b.y) };
        (corners[corner].1 == SEAM && (a.x == b.x || a.y == b.y)).then_some(Seam {
            line,
            span: [from.min(to), from.max(to)],
            is_rising: from < to,
            edge,
        })
    };
    let mut seams: Vec<Seam> = edges.iter().filter_map(seam).collect();
    seams.sort_unstable();
    let mut pairs = Vec::new();
    for (at, first) in seams.iter().enumerate() {
        let later = seams[at + 1..]
            .iter()
            .take_while(|it| it.line == first.line && it.span[0] < first.span[1]);
        for second in later.filter(|it| it.is_rising != first.is_rising) {
            let [low, high] = first.shared_with(second);
            let middle = first.point(low.midpoint(high)).loose();
            let [a, b] = [first, second]
                .map(|seam| polygons[seam.edge.0].ground.height(middle).unwrap_or(level));
            pairs.extend(((a - b).abs() <= step).then_some(([*first, *second], (a - b).abs())));
        }
    }
    // Each stretch of an edge gets one partner: the other side of a cut, which matches exactly, or else the nearest
    // in height.
    let rank = |([a, b], rise): &([Seam; 2], f32)| (a.span != b.span, rise.to_bits());
    pairs.sort_by_key(rank);
    let mut taken = BTreeMap::<Edge, Vec<[i32; 2]>>::new();
    let mut take = |pair: &[Seam; 2]| {
        let [low, high] = pair[0].shared_with(&pair[1]);
        let mut spans = pair.iter().filter_map(|seam| taken.get(&seam.edge)).flatten();
        let is_free = spans.all(|span| span[1] <= low || high <= span[0]);
        pair.iter()
            .filter(|_| is_free)
            .for_each(|seam| taken.entry(seam.edge).or_default().push([low, high]));
        is_free
    };
    pairs.into_iter().map(|pair| pair.0).filter(&mut take).collect()
}

/// Moves the low or the high `end` of a seam along its border, unless that would spoil a polygon or another
/// seam. Returns whether it has.
fn slide_end(
    polygons: &mut [PolygonParts],
    edges: &[Edge],
    seam: Seam,
    end: usize,
    along: i32,
) -> bool {
    let (from, to, is_start) =
        (seam.point(seam.span[end]), seam.point(along), seam.is_rising == (end == 0));
    let step = |(polygon, corner): Edge, is_back: bool| {
        let count = polygons[polygon].corners.len();
        (polygon, (corner + if is_back { count - 1 } else { 1 }) % count)
    };
    let corner = |(polygon, corner): Edge| polygons[polygon].corners[corner];
    // The polygons round the vertex, from the seam to the wall.
    let mut fan = alloc::vec![if is_start { seam.edge } else { step(seam.edge, false) }];
    loop {
        let last = fan[fan.len() - 1];
        match corner(if is_start { step(last, true) } else { last }).1 {
            NONE => break,
            SEAM => return false,
            twin if is_start => fan.push(edges[twin as usize]),
            twin => fan.push(step(edges[twin as usize], false)),
        }
    }
    let stays_convex = |&(polygon, moved): &Edge| {
        let ring = polygons[polygon]
            .corners
            .iter()
            .enumerate()
            .map(|(at, it)| if at == moved { to } else { it.0 });
        is_convex(&ring.collect::<Vec<_>>())
    };
    let can_slide = corner(fan[0]).0 == from && fan.iter().all(stays_convex);
    fan.iter()
        .filter(|_| can_slide)
        .for_each(|&(polygon, corner)| polygons[polygon].corners[corner].0 = to);
    can_slide
}

/// Divides each seam where its partners begin and end, and numbers all edges afresh.
fn split_seams(polygons: &mut [PolygonParts], edges: &[Edge], pairs: &[[Seam; 2]]) {
    // Each part of a seam, in the direction of its edge, with the number of its pair and its side in that.
    let mut parts: Vec<_> = (0..2 * pairs.len())
        .map(|side| {
            let (pair, seam) = (&pairs[side / 2], &pairs[side / 2][side % 2]);
            let [low, high] =
                pair[0].shared_with(&pair[1]).map(|it| if seam.is_rising { it } else { -it });
            (seam.edge, [low.min(high), low.max(high)], side)
        })
        .collect();
    parts.sort_unstable();
    let mut parts = parts.into_iter().peekable();
    // The new number of each old edge, and of each side of each pair.
    let (mut numbers, mut sides) =
        (Vec::with_capacity(edges.len()), alloc::vec![NONE; 2 * pairs.len()]);
    let mut count = 0;
    for (number, polygon) in polygons.iter_mut().enumerate() {
        let old = core::mem::take(&mut polygon.corners);
        for (corner, &(start, twin)) in old.iter().enumerate() {
            numbers.push(count + polygon.corners.len() as u32);
            polygon.corners.push((start, twin));
            while let Some((_, span, side)) = parts.next_if(|part| part.0 == (number, corner)) {
                let seam = &pairs[side / 2][side % 2];
                let [from, to] = span.map(|it| seam.point(if seam.is_rising { it } else { -it }));
                polygon.corners.pop_if(|last| last.0 == from);
                sides[side] = count + polygon.corners.len() as u32;
                polygon.corners.push((from, SEAM));
                polygon
                    .corners
                    .extend((to != old[(corner + 1) % old.len()].0).then_some((to, SEAM)));
            }
        }
        count += polygon.corners.len() as u32;
    }
    let mut twins: Vec<&mut u32> =
        polygons.iter_mut().flat_map(|it| &mut it.corners).map(|it| &mut it.1).collect();
    twins
        .iter_mut()
        .for_each(|twin| **twin = numbers.get(**twin as usize).copied().unwrap_or(**twin));
    for &[a, b] in sides.as_chunks().0 {
        (*twins[a as usize], *twins[b as usize]) = (b, a);
    }
}
