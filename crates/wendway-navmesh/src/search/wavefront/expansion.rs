//! Spreading a wavefront by one root or one window.

use wendway_core::math;

use super::{Root, RootKind, Spread, TIE, Task, Wavefront, Window};
use crate::geometry::cone::Cone;
use crate::geometry::plan::{Loose, Plan, distance, mix, nearest_share};
use crate::mesh::{AgentView, Corner, DirectedLink, NONE};
use crate::search::prices;
use crate::search::query::Site;

impl Wavefront {
    /// Opens the windows of the polygons that a root is in. Returns the ticks of work.
    pub(super) fn expand_root(&mut self, view: AgentView<'_>, root: Root) -> u64 {
        if self.known_cost(root.kind).is_some_and(|known| known < root.g) {
            return prices::WAVEFRONT_TASK;
        }
        let sides = match root.kind {
            RootKind::Vertex(edge) if !is_on_border(view, edge) => {
                let Some(corner) = view.corner(edge) else { return prices::WAVEFRONT_TASK };
                let (ahead, is_sight) = (root.site.1 - root.before.1, self.spread == Spread::Sight);
                match shadow(corner, ahead) {
                    Some(Some(sides)) if is_sight => {
                        Some(fringe(sides, ahead, corner.gap(self.wall_gap)))
                    }
                    Some(sides) if !is_sight => sides,
                    _ => return prices::WAVEFRONT_TASK,
                }
            }
            _ => None,
        };
        // Where a border is not along the lattice, its two sides have no point in common.
        let mut beyond = self.beyond_border(view, &root);
        view.touching(root.site.0, root.site.1, |polygon| {
            _ = beyond.take_if(|site| site.0 == polygon)
        });
        for site in [root.site].into_iter().chain(beyond) {
            self.is_out_of_memory |= self.roots.try_reserve(1).is_err();
            if self.is_out_of_memory {
                break;
            }
            let number = self.roots.len() as u32;
            self.roots.push(Root { site, ..root });
            view.touching(site.0, site.1, |polygon| {
                let window = Window { root: number, polygon, entry: NONE, sides, previous: NONE };
                self.push(Task::Window(window), root.g, [site.1.loose(); 2]);
            });
        }
        3 * prices::WAVEFRONT_TASK
    }

    /// Keeps a window, and offers all that it sees in its polygon. Returns the ticks of work.
    pub(super) fn expand_window(&mut self, view: AgentView<'_>, mut window: Window) -> u64 {
        let (mesh, polygon) = (view.mesh, window.polygon);
        // The roots that are offered from here are copies of this.
        let root = Root { parent: window.root, ..self.roots[window.root as usize] };
        let (weight, is_walking) = (f64::from(view.weight(polygon)), self.spread != Spread::Sight);
        self.is_out_of_memory |= self.windows.try_reserve(1).is_err();
        if self.is_out_of_memory || self.is_outrun(view, &window, &root) {
            return prices::WAVEFRONT_TASK;
        }
        let latest =
            core::mem::replace(&mut self.latest[polygon as usize], self.windows.len() as u32);
        window.previous = if self.reached.insert(polygon) { NONE } else { latest };
        self.windows.push(window);

        let bends = self.wall_gap > 0.0 && root.kind == RootKind::Source;
        let mut offers = if is_walking { self.offer_links(view, &window, &root) } else { 0 };
        for edge in mesh.record(polygon).edges.clone() {
            let (start, end) = mesh.ends(edge);
            let ends @ [a, b] = [start - root.site.1, end - root.site.1];
            if is_walking && window.holds(a) {
                self.offer_vertex(view, edge, &root, root.g + weight * a.length());
            } else if bends && window.holds(a) && mesh.edge(edge).corner != NONE {
                let (site, kind) = ((polygon, start), RootKind::Vertex(edge));
                self.push_root(Root { site, g: a.length(), before: root.site, kind, ..root });
            }
            offers += 1;
            let Some(twin) = view.across(edge).filter(|_| edge != window.entry) else { continue };
            let (beyond, sides) = (mesh.edge(twin).polygon, narrowed(window.sides, ends));
            if view.weight(beyond) != view.weight(polygon) {
                let shares = sides.map(|sides| sides.map(|side| share_met(ends, side)));
                if let Some(shares) = shares.or(window.sides.is_none().then_some([0.0, 1.0])) {
                    offers += self.offer_border(view, edge, shares, &root);
                }
            } else if let Some(sides) = sides {
                let [right, left] =
                    sides.map(|side| mix(a.loose(), b.loose(), share_met(ends, side)));
                let gap =
                    distance(mix(right, left, nearest_share(right, left, [0.0; 2])), [0.0; 2]);
                let next = Window { polygon: beyond, entry: twin, sides: Some(sides), ..window };
                let on_lattice =
                    |way: Loose| [0, 1].map(|axis| way[axis] + root.site.1.loose()[axis]);
                self.push(Task::Window(next), root.g + weight * gap, [right, left].map(on_lattice));
            }
        }
        prices::WAVEFRONT_TASK + offers * prices::WAVEFRONT_OFFER
    }

    /// Whether there is a cheaper way to all of a window, by one end of the edge that it enters by.
    fn is_outrun(&self, view: AgentView<'_>, window: &Window, root: &Root) -> bool {
        let (mesh, entry) = (view.mesh, window.entry);
        let Some([right, left]) = window.sides.filter(|_| entry != NONE) else { return false };
        let (weight, edges) =
            (f64::from(view.weight(window.polygon)), [mesh.edge(entry).next, entry]);
        let ends @ [a, b] = edges.map(|edge| mesh.edge(edge).at - root.site.1);
        [(edges[0], a, left), (edges[1], b, right)].into_iter().any(|(edge, vertex, furthest)| {
            self.known_cost(RootKind::Vertex(edge)).is_some_and(|g| {
                let far = mix(a.loose(), b.loose(), share_met(ends, furthest));
                (g + weight * distance(vertex.loose(), far)) * (1.0 + 1e-9)
                    < root.g + weight * distance([0.0; 2], far)
            })
        })
    }

    fn known_cost(&self, kind: RootKind) -> Option<f64> {
        match kind {
            RootKind::Source => None,
            RootKind::Vertex(edge) => {
                self.costed.contains(edge).then(|| self.vertex_costs[edge as usize])
            }
            _ => self.other_costs.get(&kind).copied(),
        }
    }

    /// Offers the cost `g` to the start of `edge`, which becomes a root if paths may turn there.
    fn offer_vertex(&mut self, view: AgentView<'_>, edge: u32, from: &Root, g: f64) {
        let (kind, start) = (RootKind::Vertex(edge), view.mesh.edge(edge));
        if self.known_cost(kind).is_some_and(|known| g >= known * (1.0 - TIE)) {
            return;
        }
        for other in view.fan(edge) {
            self.costed.insert(other);
            self.vertex_costs[other as usize] = g;
        }
        if start.at != from.site.1 && (start.corner != NONE || view.mesh.mixed[edge as usize]) {
            self.push_root(Root {
                site: (start.polygon, start.at),
                g,
                before: from.site,
                kind,
                ..*from
            });
        }
    }

    /// Offers the far end of each link that a window holds, and returns how many links there were.
    fn offer_links(&mut self, view: AgentView<'_>, window: &Window, root: &Root) -> u64 {
        let (polygon, links_in, mut count) =
            (window.polygon, core::mem::take(&mut self.links_in), 0);
        let is_inwards = self.spread == Spread::Inwards;
        let mut offer = |number: u32, way: &DirectedLink, [near, far]: [Site; 2]| {
            count += 1;
            if let Some(cost) = self.cost_through(view, window, near.1) {
                let g = cost + f64::from(way.cost) / view.mesh.frame.unit;
                self.offer(Root {
                    site: far,
                    g,
                    before: near,
                    kind: RootKind::Link(number),
                    ..*root
                });
            }
        };
        if is_inwards {
            let rest = &links_in[links_in.partition_point(|(_, way)| way.to.0 < polygon)..];
            let ending_here = rest.iter().take_while(|(_, way)| way.to.0 == polygon);
            ending_here.for_each(|(number, way)| offer(*number, way, [way.to, way.from]));
        } else {
            let ways =
                view.mesh.links.out_of(polygon).filter(|(_, way)| view.can_take(polygon, way));
            ways.for_each(|(number, way)| offer(number, way, [way.from, way.to]));
        }
        self.links_in = links_in;
        count
    }

    /// Whether no way that is as cheap as `g` is known to a root at a link or on a border.
    pub(super) fn is_improved(&self, kind: RootKind, g: f64) -> bool {
        g <= self.limit && self.known_cost(kind).is_none_or(|known| g < known * (1.0 - TIE))
    }

    /// Queues a root at a link or on a border, unless a way there is known that is as cheap.
    pub(super) fn offer(&mut self, root: Root) {
        self.is_out_of_memory |= self.other_costs.try_reserve(1).is_err();
        if !self.is_out_of_memory && self.is_improved(root.kind, root.g) {
            self.other_costs.insert(root.kind, root.g);
            self.push_root(root);
        }
    }
}

/// Whether the polygons round the start of `edge` differ in weight.
fn is_on_border(view: AgentView<'_>, edge: u32) -> bool {
    let weight = |edge: u32| view.weight(view.mesh.edge(edge).polygon);
    view.mesh.mixed[edge as usize] && view.fan(edge).any(|other| weight(other) != weight(edge))
}

/// The [sides](Window::sides) of what a corner hides from a path that comes in the direction `ahead`, if it hides anything.
fn shadow(Corner { walls, .. }: Corner, ahead: Plan) -> Option<Option<[Plan; 2]>> {
    let lean = walls.map(|wall| ahead.cross(wall).signum());
    match lean {
        [0, 0] => Some(None),
        [0 | 1, 1] => Some(Some([ahead, walls[1]])),
        [-1, -1 | 0] => Some(Some([walls[0], ahead])),
        _ => None,
    }
}

/// The part of a corner's [`shadow`] that light from the direction `ahead` would reach, if the corner were `gap` further in. The light's
/// source is as far away as `ahead` is long.
fn fringe(shadow @ [right, _]: [Plan; 2], ahead: Plan, gap: f64) -> [Plan; 2] {
    let ([x, y], sine) = (ahead.loose(), (gap / ahead.length()).min(1.0));
    let cosine = math::sqrt(1.0 - sine * sine);
    // Halving keeps the direction within the lattice.
    let bent =
        |sine: f64| Plan::nearest([(cosine * x - sine * y) / 2.0, (cosine * y + sine * x) / 2.0]);
    let cone = if right == ahead { [ahead, bent(sine)] } else { [bent(-sine), ahead] };
    narrowed(Some(shadow), cone).unwrap_or([ahead; 2])
}

/// The part of a sector that looks out through the edge with these ends, if that has any width.
fn narrowed(sides: Option<[Plan; 2]>, [a, b]: [Plan; 2]) -> Option<[Plan; 2]> {
    let [right, left] = sides.unwrap_or([a, b]);
    let shared = Cone { right, left }.overlap(Cone { right: a, left: b })?;
    (a.cross(b) > 0).then_some([shared.right, shared.left])
}

/// How far along the edge with these ends a line from the root in the direction `side` meets it, from 0 to 1.
fn share_met([a, b]: [Plan; 2], side: Plan) -> f64 {
    let [before, after] = [a.cross(side) as f64, side.cross(b) as f64];
    before / (before + after)
}
