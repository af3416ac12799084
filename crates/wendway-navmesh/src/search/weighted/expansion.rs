//! Expanding one label: finding the best way from its anchor to each point of the polygon that it enters.

use super::snell::{Border, crossing};
use super::{EVEN_POINTS, GOAL, Label, POINTS, Weighted, Whereabouts};
use crate::geometry::plan::{Loose, distance, mix, nearest_share, side};
use crate::mesh::{AgentView, NONE};
use crate::search::memory::Marks;
use crate::search::query::Query;

/// An anchor that is nearer than this to an edge, on the lattice, counts as on it.
const ON_EDGE: f64 = 1e-3;
/// A way must be cheaper by this share to replace another, so that ways which differ only by rounding tie.
const TIE: f64 = 1e-9;

pub(super) struct Expansion<'a> {
    pub search: &'a mut Weighted,
    pub view: AgentView<'a>,
    pub query: &'a Query,
    pub goal_polygons: &'a Marks,
    pub number: u32,
    pub label: Label,
}

/// The way into one polygon.
struct Entrance {
    polygon: u32,
    weight: f32,
    /// The half-edge that is crossed, or [`NONE`] if the anchor is in the polygon.
    edge: u32,
    border: Border,
    /// The anchor, as measured from the edge.
    anchor: Loose,
    /// The ends of the window, along the edge.
    window: [f64; 2],
}

impl Expansion<'_> {
    /// Returns how many points were weighed.
    pub fn run(mut self) -> u64 {
        let (view, mesh) = (self.view, self.view.mesh);
        let (polygon, at) = match self.label.site {
            Whereabouts::Edge(edge) if self.repeats_another(edge) => return 0,
            Whereabouts::Edge(edge) => {
                return self.cross(self.entrance(mesh.edge(edge).polygon, edge));
            }
            Whereabouts::Link(way) => mesh.links.ways[way as usize].to,
            Whereabouts::End => self.query.from,
        };
        let mut points = 0;
        view.touching(polygon, at, |polygon| points += self.cross(self.entrance(polygon, NONE)));
        points
    }

    /// Whether another point of the edge has been expanded from the same anchor, with all of this one's window.
    fn repeats_another(&self, edge: u32) -> bool {
        let (own, first) = (&self.label, self.search.blocks[edge as usize].first);
        (first..first + POINTS as u32).filter(|&other| other != self.number).any(|other| {
            let other = &self.search.labels[other as usize];
            other.is_closed
                && other.anchor == own.anchor
                && other.anchor_g <= own.anchor_g * (1.0 + TIE)
                && other.window[0] <= own.window[0]
                && other.window[1] >= own.window[1]
        })
    }

    fn entrance(&self, polygon: u32, edge: u32) -> Entrance {
        let (mesh, weight) = (self.view.mesh, self.view.weight(polygon));
        let (start, end) =
            mesh.ends(if edge == NONE { mesh.record(polygon).edges.start } else { edge });
        let border = Border::new(start.loose(), end.loose());
        let window = self.label.window.map(|share| f64::from(share) * border.length);
        Entrance {
            polygon,
            weight,
            edge,
            border,
            anchor: border.measure(self.label.anchor),
            window,
        }
    }

    /// Weighs the ways to the goal, the links and the exits of a polygon, and returns how many there were.
    fn cross(&mut self, entrance: Entrance) -> u64 {
        let (view, mesh, query, mut points) = (self.view, self.view.mesh, self.query, 1);
        if self.goal_polygons.contains(entrance.polygon) {
            let label = self.way_to(&entrance, query.to.1.loose()).0;
            self.offer(GOAL, query.to.1.loose(), Label { site: Whereabouts::End, ..label });
        }
        for (number, way) in mesh.links.out_of(entrance.polygon) {
            let block = view
                .can_take(entrance.polygon, way)
                .then(|| self.search.block(mesh.edges.len() + number as usize, 1));
            if let Some(end) = block.flatten() {
                let label = self.way_to(&entrance, way.from.1.loose()).0;
                let g = label.g + f64::from(way.cost) / mesh.frame.unit;
                self.offer(
                    end,
                    way.to.1.loose(),
                    Label { g, site: Whereabouts::Link(number), ..label },
                );
            }
            points += 1;
        }
        for edge in mesh.record(entrance.polygon).edges.clone() {
            // A path may step onto cheaper ground, go along the border, and step back.
            let is_ahead = edge != entrance.edge || entrance.weight < self.label.weight;
            if let Some(twin) = view.across(edge).filter(|_| is_ahead) {
                points += self.leave_by(&entrance, edge, twin);
            }
        }
        points
    }

    /// Weighs the ways to the points of one edge, and returns how many there were.
    fn leave_by(&mut self, entrance: &Entrance, edge: u32, twin: u32) -> u64 {
        let (mesh, query) = (self.view.mesh, self.query);
        let Some(first) = self.search.block(twin as usize, POINTS) else { return 0 };
        let ends @ [start, end] = [mesh.ends(twin).0.loose(), mesh.ends(twin).1.loose()];
        // Where the weight does not change, a point that is reached sooner from beyond is no way on.
        let is_even = self.view.weight(mesh.edge(twin).polygon) == entrance.weight;
        let from_beyond = self.search.find_block(edge as usize).filter(|_| is_even);
        let (mut points, mut straight_window, (origin, origin_g)) = (0, None, self.origin());
        // A walk sets out from the end of a link, as it does from the start.
        let is_link = matches!(self.label.site, Whereabouts::Link(_));
        let setting_out = if is_link && !is_even { origin } else { query.from.1.loose() };
        for point in 0..POINTS {
            let (number, known) =
                (first + point as u32, &self.search.labels[first as usize + point]);
            if known.is_closed {
                continue;
            }
            let (share, mirrored) = match point.checked_sub(EVEN_POINTS) {
                None if is_even && point % 2 == 1 => continue,
                None => (point as f64 / (EVEN_POINTS - 1) as f64, EVEN_POINTS - 1 - point),
                Some(which) => match foot_of([setting_out, query.to.1.loose()][which], ends) {
                    Some(share) => (share, point),
                    None => continue,
                },
            };
            let at = mix(start, end, share);
            let lightest = f64::from(entrance.weight.min(self.label.weight));
            if origin_g + lightest * distance(origin, at) >= known.g * (1.0 - TIE) {
                continue;
            }
            points += 1;
            let (label, is_straight) = self.way_to(entrance, at);
            let beyond = from_beyond.map(|first| self.search.labels[first as usize + mirrored].g);
            if beyond.is_some_and(|g| g < label.g * (1.0 - TIE)) {
                continue;
            }
            let window = match is_straight {
                true => *straight_window.get_or_insert_with(|| self.project(entrance, ends)),
                false => [0.0, 1.0],
            };
            let window = [window[0].min(share as f32), window[1].max(share as f32)];
            self.offer(number, at, Label { window, site: Whereabouts::Edge(twin), ..label });
        }
        points
    }

    /// The point that the path goes on from, and the cost there. A link's label has the anchor from before the link.
    #[inline]
    fn origin(&self) -> (Loose, f64) {
        match self.label.site {
            Whereabouts::Link(way) => {
                (self.view.mesh.links.ways[way as usize].to.1.loose(), self.label.g)
            }
            _ => (self.label.anchor, self.label.anchor_g),
        }
    }

    /// The cheapest way to a point of the polygon, and whether it goes straight through the window.
    #[inline]
    fn way_to(&self, entrance: &Entrance, at: Loose) -> (Label, bool) {
        let (own, weight) = (&self.label, f64::from(entrance.weight));
        let (origin, origin_g) = self.origin();
        let (anchor, anchor_g, is_straight) = match own.site {
            Whereabouts::Edge(_) => {
                let best = crossing(
                    (entrance.anchor, own.weight.into()),
                    (entrance.border.measure(at), weight),
                );
                let along = best.clamp(entrance.window[0], entrance.window[1]);
                if own.weight == entrance.weight && along == best && entrance.anchor[1] < -ON_EDGE {
                    (own.anchor, own.anchor_g, true)
                } else {
                    let bend = entrance.border.point(along);
                    let bend = if distance(bend, own.anchor) < ON_EDGE { own.anchor } else { bend };
                    (bend, own.anchor_g + f64::from(own.weight) * distance(own.anchor, bend), false)
                }
            }
            _ => (origin, origin_g, false),
        };
        let g = anchor_g + weight * distance(anchor, at);
        (
            Label {
                g,
                anchor,
                anchor_g,
                weight: entrance.weight,
                parent: self.number,
                ..Label::UNREACHED
            },
            is_straight,
        )
    }

    /// The shares of an edge between which the anchor can be seen through the window.
    fn project(&self, entrance: &Entrance, ends: [Loose; 2]) -> [f32; 2] {
        let mut window = [0.0_f64, 1.0];
        // From behind an edge of an anticlockwise polygon, the edge's start is on the left.
        for (along, outwards) in entrance.window.into_iter().zip([1.0, -1.0]) {
            let [first, last] = ends
                .map(|end| outwards * side(self.label.anchor, entrance.border.point(along), end));
            match (first > 0.0, last > 0.0) {
                (true, true) => return [1.0, 0.0],
                (true, false) => window[0] = window[0].max(first / (first - last)),
                (false, true) => window[1] = window[1].min(first / (first - last)),
                (false, false) => {}
            }
        }
        window.map(|share| share as f32)
    }

    #[inline]
    fn offer(&mut self, number: u32, at: Loose, label: Label) {
        let known = &self.search.labels[number as usize];
        if !known.is_closed && label.g < known.g * (1.0 - TIE) {
            self.search.open(self.query, number, at, label);
        }
    }
}

/// The share of an edge at which it is nearest to an end of the query, if that end is so near that the edge's other
/// points are too coarse.
fn foot_of(at: Loose, [start, end]: [Loose; 2]) -> Option<f64> {
    let share = nearest_share(start, end, at);
    (0.0 < share
        && share < 1.0
        && distance(mix(start, end, share), at) < 2.0 * distance(start, end))
    .then_some(share)
}
