//! Links that drop off ledges, and jump across gaps and up onto ledges.
//!
//! From points spaced along the mesh's walls, a ray looks straight out for ground that is level or lower. The way there is
//! taken to go level and then straight down, and must be [clear](clearance) of the level. It gets a link in each direction that
//! is within the agent's limits, unless walking round is nearly as short.

mod clearance;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use wendway_core::internal::Meter;
use wendway_core::{Point, math};

use self::clearance::Obstacles;
use super::measures::Measures;
use crate::geometry::convex::{Bounds, Linear, Vertex, edges, flat};
use crate::geometry::frame::split;
use crate::geometry::plan::{Loose, Plan, distance, mix};
use crate::mesh::NONE;
use crate::search::{Spread, Survey};
use crate::{BakeOptions, Faces, LinkId, LinkOptions, MeshError, NavMesh, Options, Place};

/// A link is of no use if walking costs at most this many times as much.
const WORTHWHILE: f64 = 2.0;
/// Both ends of a drop are this many radii from the ledge: one, and a little for the outline's error.
const FROM_LEDGE: f64 = 1.1;

/// The agent, in world units.
#[derive(Clone, Copy)]
struct Limits {
    radius: f64,
    height: f64,
    step: f64,
    /// How far the ground within a radius of the agent may rise.
    slope_rise: f64,
    down: f64,
    up: f64,
    gap: f64,
}

impl Limits {
    /// The least and the greatest distance from above between the ends of a link that crosses no gap.
    fn beside(&self) -> [f64; 2] {
        [2.0 * FROM_LEDGE * self.radius, 3.0 * self.radius]
    }

    /// The greatest distance from above between the ends of any link.
    fn reach(&self) -> f64 {
        (self.gap + 2.0 * self.radius).max(self.beside()[1])
    }

    /// How far apart the links along one ledge are.
    fn spacing(&self) -> f64 {
        self.height.max(4.0 * self.radius)
    }
}

/// Adds the links that `bake` asks for. With an `area`, only those near it are found, in place of any that were there.
/// `proceeds` is asked now and then whether to go on.
pub(super) fn add(
    mesh: &mut NavMesh,
    level: &Faces,
    bake: BakeOptions,
    area: Option<[Loose; 2]>,
    proceeds: &mut dyn FnMut() -> bool,
) -> Result<(), MeshError> {
    if [bake.max_drop, bake.max_gap, bake.jump_height] == [0.0; 3] {
        return Ok(());
    }
    let Measures { unit, radius, height, step, least_upright, .. } = Measures::new(bake)?;
    let [radius, height, step] = [radius, height, step].map(|length| length * unit);
    let slope_rise = (radius * math::sqrt(1.0 - least_upright * least_upright) / least_upright)
        .min(height / 2.0);
    let [down, up] = [bake.max_drop, bake.jump_height].map(|length| step.max(length.into()));
    let limits = Limits { radius, height, step, slope_rise, down, up, gap: bake.max_gap.into() };
    let area =
        area.map_or(Bounds::ALL, |area| Bounds::of(&area.map(|[x, y]| [x, y, 0.0])).column(0.0));
    remove_old(mesh, area)?;
    let near = area.column(limits.reach());
    let obstacles = Obstacles::new(level, bake.space, near.column(radius), limits);
    let mut finder =
        Finder { mesh, limits, area, obstacles, survey: Survey::default(), found: BTreeMap::new() };
    finder.survey.set(mesh, &Options::default().with_barred_links(u32::MAX))?;
    // Long walls come first, so that a link is put in the middle of a ledge rather than at its rounded corner.
    let mut walls: Vec<_> =
        (0..mesh.edges.len() as u32).filter(|&edge| mesh.edge(edge).twin == NONE).collect();
    walls.retain(|&edge| {
        near.meets(&Bounds::of(
            &<[_; 2]>::from(mesh.ends(edge)).map(|end| in_world(mesh, end.loose())),
        ))
    });
    walls.sort_by_key(|&edge| {
        -(mesh.ends(edge).1 - mesh.ends(edge).0).dot(mesh.ends(edge).1 - mesh.ends(edge).0)
    });
    for (number, edge) in walls.into_iter().enumerate() {
        if number % 1024 == 0 && !proceeds() {
            return Err(MeshError::Cancelled);
        }
        finder.look_from(edge)?;
    }
    for ends in finder.found.into_values().flatten() {
        add_links(mesh, limits, ends)?;
    }
    Ok(())
}

/// Removes the links that an earlier bake made across an area.
fn remove_old(mesh: &mut NavMesh, area: Bounds) -> Result<(), MeshError> {
    let is_baked = |kind| matches!(kind, LinkOptions::DROP | LinkOptions::JUMP);
    let old = mesh.links_by_position().filter(|link| {
        is_baked(link.options.kind)
            && area.meets(&Bounds::of(&link.ends.map(|end| vertex(mesh, end))))
    });
    let old: Vec<_> = old.map(|link| LinkId(link.id)).collect();
    old.into_iter().try_for_each(|link| mesh.remove_link(link))
}

/// Adds a link in each direction that the agent can manage between two places.
fn add_links(
    mesh: &mut NavMesh,
    limits: Limits,
    [first, second]: [Place; 2],
) -> Result<(), MeshError> {
    for [from, to] in [[first, second], [second, first]] {
        let [start, end] = [from, to].map(|place| vertex(mesh, place.position));
        let (run, rise) = (distance(flat(start), flat(end)), end[2] - start[2]);
        if (-limits.down..=limits.up).contains(&rise) {
            let is_drop = rise < -limits.step && run <= limits.beside()[1];
            let kind = if is_drop { LinkOptions::DROP } else { LinkOptions::JUMP };
            mesh.add_link_with(
                from,
                to,
                LinkOptions::default().with_cost((run + rise.abs()) as f32).with_kind(kind),
            )?;
        }
    }
    Ok(())
}

/// A position's level coordinates and its height.
fn vertex(mesh: &NavMesh, position: Point) -> Vertex {
    let ([x, y], height) = split(mesh.frame.space, position);
    [x, y, height.into()]
}

/// The level coordinates in the world of a point of the lattice.
fn in_world(mesh: &NavMesh, at: Loose) -> Vertex {
    let [x, y] = mesh.frame.global(at);
    [x, y, 0.0]
}

struct Finder<'a> {
    mesh: &'a NavMesh,
    limits: Limits,
    area: Bounds,
    obstacles: Obstacles,
    survey: Survey,
    /// The ends of each way so far, by the square that its middle is in. Squares are as wide as the spacing.
    found: BTreeMap<[i64; 2], Vec<[Place; 2]>>,
}

impl Finder<'_> {
    fn look_from(&mut self, wall: u32) -> Result<(), MeshError> {
        let (mesh, limits) = (self.mesh, self.limits);
        let ((start, end), polygon) = (mesh.ends(wall), mesh.edge(wall).polygon);
        let Some(outwards) = Linear::right_of(start.vertex(), end.vertex()) else { return Ok(()) };
        let count = math::ceil((end - start).length() * mesh.frame.unit / limits.spacing());
        for number in 0..count as u32 {
            let at = mix(start.loose(), end.loose(), (f64::from(number) + 0.5) / count);
            let from = mesh.place(polygon, mesh.round_to_lattice(polygon, at));
            let landings = self.landings(from, outwards.gradient);
            // The nearest way down and the nearest way across are both of use.
            let is_beside = |landing: &&(f64, Place)| {
                landing.0 <= limits.beside()[1] && self.depth([from, landing.1]) > limits.step
            };
            let (beside, across): (Vec<&(f64, Place)>, _) = landings.iter().partition(is_beside);
            for landings in [beside, across].into_iter().take(1 + usize::from(limits.gap > 0.0)) {
                let ways = landings.into_iter().map(|landing| [from, landing.1]);
                let mut ways = ways.filter(|&ends| {
                    self.obstacles.is_clear(ends.map(|end| vertex(mesh, end.position)))
                });
                if let Some(ends) = ways.find(|&ends| !self.is_beyond_drop(ends)) {
                    self.consider(ends)?;
                }
            }
        }
        Ok(())
    }

    /// How far the second place is below the first.
    fn depth(&self, ends: [Place; 2]) -> f64 {
        let [from, to] = ends.map(|end| vertex(self.mesh, end.position)[2]);
        from - to
    }

    /// Whether the ground at a way's end goes on straight back to the foot of the ledge that it starts from, so that a drop leads there.
    fn is_beyond_drop(&self, [from, to]: [Place; 2]) -> bool {
        let run = (to.at - from.at).length() * self.mesh.frame.unit;
        let foot = mix(from.at.loose(), to.at.loose(), self.limits.beside()[1] / run);
        let foot = Plan::nearest(foot);
        run > self.limits.beside()[1]
            && self.mesh.unrestricted().walk(to.polygon, to.at, foot, |_, _, _| {}).is_none()
    }

    /// The first place of each polygon on a level ray, of those that are in reach and no higher, each after its distance.
    fn landings(&self, from: Place, way: Loose) -> Vec<(f64, Place)> {
        let (mesh, limits) = (self.mesh, self.limits);
        let along = |length: f64| {
            [0, 1].map(|axis| from.at.loose()[axis] + way[axis] * length / mesh.frame.unit)
        };
        let range = [limits.beside()[0], limits.reach()];
        let ray = range.map(along).map(|[x, y]| [x, y, 0.0]);
        let mut landings = Vec::new();
        mesh.visit_polygons(Bounds::of(&ray).column(0.0), |polygon| {
            let mut shares = [0.0_f64, 1.0];
            for side in edges(&mesh.ring(polygon)).filter_map(|(a, b)| Linear::right_of(a, b)) {
                match ray.map(|end| side.at(end)) {
                    [near, far] if near > 0.0 && far > 0.0 => return,
                    [near, far] if near > 0.0 => shares[0] = shares[0].max(near / (near - far)),
                    [near, far] if far > 0.0 => shares[1] = shares[1].min(near / (near - far)),
                    _ => {}
                }
            }
            let run = range[0] + (range[1] - range[0]) * shares[0];
            let to = (shares[0] <= shares[1])
                .then(|| mesh.place(polygon, mesh.round_to_lattice(polygon, along(run))));
            let is_in_reach = |&to: &Place| {
                (-limits.step..=limits.down.max(limits.up)).contains(&self.depth([from, to]))
            };
            landings.extend(to.filter(is_in_reach).map(|to| (run, to)));
        });
        landings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.polygon.cmp(&b.1.polygon)));
        landings
    }

    /// Keeps a way that is clear, if it is in the area, and neither walking nor a way that has been kept serves as well.
    fn consider(&mut self, ends: [Place; 2]) -> Result<(), MeshError> {
        let (mesh, spacing) = (self.mesh, self.limits.spacing());
        let points @ [start, end] = ends.map(|end| vertex(mesh, end.position));
        let square =
            [0, 1].map(|axis| math::floor(start[axis].midpoint(end[axis]) / spacing) as i64);
        let is_near = |a: Place, b: Place| {
            a.position.distance(b.position) < 0.75 * spacing
                && mesh.record(a.polygon).region == mesh.record(b.polygon).region
        };
        let squares = (0..9).map(|at| [square[0] + at % 3 - 1, square[1] + at / 3 - 1]);
        let mut kept = squares.filter_map(|square| self.found.get(&square)).flatten();
        let is_repeat = |&[a, b]: &[Place; 2]| {
            is_near(a, ends[0]) && is_near(b, ends[1]) || is_near(b, ends[0]) && is_near(a, ends[1])
        };
        if !self.area.meets(&Bounds::of(&points)) || kept.any(is_repeat) {
            return Ok(());
        }
        let (cost, mut meter) =
            (distance(flat(start), flat(end)) + (start[2] - end[2]).abs(), Meter::default());
        self.survey.start(mesh, Spread::Outwards, WORTHWHILE * cost)?;
        self.survey.add_source(mesh, ends[0], 0.0)?;
        meter.overdraw(|meter| self.survey.run(mesh, meter))?;
        if self.survey.read(mesh, ends[1])?.flatten().is_none() {
            self.found.entry(square).or_default().push(ends);
        }
        Ok(())
    }
}
