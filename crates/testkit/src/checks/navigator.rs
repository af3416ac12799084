//! Any sequence of calls to a navigator, sensible or not.

mod crowds;
mod questions;
mod saves;
mod shapes;
mod values;

use wendway::{
    AgentId, AgentStatus, DiscId, ErrorKind, FieldId, IndexBuilder, Link, LinkId, MapId, MapKind,
    MapRef, Navigator, Node, Passage, Path, PathOptions, Point, RequestId, Result, SavedMaps,
    Settings, ShapeId, SharedMap, Sight, Weights,
};

pub use self::saves::saved_games;
use self::values::Values;
use super::Dice;

/// Nothing panics, agents stay on the map, answers are legal, a clone or a restored save keeps step,
/// and everyone settles.
pub fn navigator_calls(bytes: &[u8]) {
    let mut values = Values(Dice::new(bytes));
    let mut game = Game::new(&mut values);
    let calls = values.0.roll(1..=120);
    let (fork_at, mut fork) = (values.0.roll(0..=calls), None::<Game>);
    for call in 0..calls {
        if call == fork_at {
            fork = Some(if fork_at % 2 == 0 { game.clone() } else { game.restored() });
        }
        // Each call has bytes of its own, so that the clone can be given the same.
        let choices = values.0.0.bytes(values.0.0.len().min(32)).unwrap();
        let outcome = game.call(&mut Values(Dice::new(choices)));
        if let Some(fork) = &mut fork {
            assert_eq!(fork.call(&mut Values(Dice::new(choices))), outcome);
            assert_eq!(fork.navigator.state_hash(), game.navigator.state_hash());
        }
    }
    game.settle();
}

#[derive(Clone)]
struct Game {
    navigator: Navigator,
    map: MapId,
    /// The map as it once was, to build an index from.
    earlier: SharedMap,
    agents: Vec<AgentId>,
    /// The members of groups that were told to match a speed at which they would never arrive.
    crawlers: Vec<AgentId>,
    /// The agents that may be further from a link's line than their options say.
    off_line: Vec<AgentId>,
    discs: Vec<DiscId>,
    shapes: Vec<ShapeId>,
    /// The latest link that has a handle.
    link: LinkId,
    /// Every link that there has been, since an agent may still be crossing one that is removed.
    links: Vec<Link>,
    requests: Vec<(RequestId, [Node; 2], PathOptions)>,
    field: FieldId,
    /// The goals and options of `field`.
    field_query: ([Node; 2], PathOptions),
}

impl Game {
    fn new(values: &mut Values<'_>) -> Self {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(values.map()).unwrap();
        Self {
            earlier: navigator.share_map(map).unwrap(),
            navigator,
            map,
            agents: vec![AgentId::from_bits(0)],
            crawlers: Vec::new(),
            off_line: Vec::new(),
            discs: vec![DiscId::from_bits(0)],
            shapes: vec![ShapeId::from_bits(0)],
            link: LinkId::from_bits(0),
            links: Vec::new(),
            requests: Vec::new(),
            field: FieldId::from_bits(0),
            field_query: ([Node::Cell(0, 0); 2], PathOptions::default()),
        }
    }

    fn restored(&self) -> Self {
        let mut navigator = Navigator::new();
        navigator.restore(&self.navigator.save(SavedMaps::All).unwrap()).unwrap();
        Self { navigator, ..self.clone() }
    }

    fn call(&mut self, values: &mut Values<'_>) -> Result<()> {
        match values.0.roll(0..=13) {
            0..=2 => self.update(values.seconds()),
            3..=5 => self.order(values),
            6 | 7 => self.edit(values),
            8 => self.ask(values),
            9 => self.request(values),
            12 => self.shape_call(values),
            13 => self.question(values),
            _ => self.crowd_call(values),
        }
    }

    fn update(&mut self, seconds: f32) -> Result<()> {
        self.navigator.update(seconds)?;
        let (work, budget) = (self.navigator.workload().work, self.navigator.settings().budget);
        assert!(work + u64::from(self.navigator.workload().mending) <= budget.into());
        // An agent that is walled in stands still until the budget has room to move it out.
        let is_all_checked = 2 * work + 1 < budget.into();
        let map = self.navigator.map(self.map)?;
        for agent in self.navigator.agents().filter(|agent| agent.status != AgentStatus::AtLink) {
            let vectors = [agent.position, agent.velocity, agent.desired_velocity, agent.heading];
            assert!(vectors.iter().all(|vector| vector.is_finite()), "{agent:?}");
            assert!((agent.heading.distance(Point::default()) - 1.0).abs() < 1e-4, "{agent:?}");
            let wendway::AgentOptions { path, radius, avoidance, link_speed, .. } =
                self.navigator.agent_options(agent.id)?;
            // On a grid, `nearest` takes no radius.
            let standing = if map.dimensions().is_some() {
                path.clone().with_radius(0.0)
            } else {
                path.clone()
            };
            let near = |distance| map.nearest(agent.position, distance, &standing).unwrap();
            let slack = if map.map_kind() == MapKind::Mesh { 1e-3 } else { 0.0 };
            let is_placed = map.map_kind() == MapKind::Waypoints || near(slack).is_some();
            // A radius may make it too large for anywhere, and then it cannot be under way.
            let is_too_wide = radius > 0.15 && agent.velocity == Point::default();
            let is_waiting =
                !is_all_checked && (seconds == 0.0 || agent.velocity == Point::default());
            // A wide body crosses beside the link's own line. No cell is as wide as 3.
            // One with avoidance may also be heading for a place beside a body on the exit.
            let aside = if avoidance && link_speed.is_finite() { 2.0 } else { 1e-3 };
            let size = if self.off_line.contains(&agent.id) { 3 } else { path.size };
            let beside = aside + radius + 3.0 * (size - 1) as f32;
            // On a new map or at a new size, it may land as far as half the link's length from the exit.
            let share = if self.off_line.contains(&agent.id) { 0.5 } else { 0.0 };
            let is_crossing = |link: &Link| {
                distance_from(link, agent.position)
                    <= f64::from(beside) + share * link.from.distance(link.to)
            };
            let is_still = seconds == 0.0 || agent.velocity == Point::default();
            assert!(
                is_placed
                    || is_too_wide
                    || is_waiting
                    || is_still
                        && shapes::is_shut_in(
                            map,
                            agent.position,
                            &path.clone().with_radius(radius.max(path.radius))
                        )
                    || self.links.iter().any(is_crossing)
                    || near(f32::INFINITY).is_none(),
                "{agent:?} is in a wall"
            );
        }
        Ok(())
    }

    fn order(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (navigator, agent) = (
            &mut self.navigator,
            self.agents[self.agents.len() - 1 - values.0.roll(0..=2).min(self.agents.len() - 1)],
        );
        let position = values.position(navigator.map(self.map)?);
        match if self.agents.len() == 1 { 0 } else { values.0.roll(0..=15) } {
            0 | 1 => navigator
                .add_agent(self.map, position, &values.agent_options())
                .map(|agent| self.agents.push(agent)),
            2 => {
                // An agent in the middle of a link keeps the line that its old size and avoidance gave it.
                if navigator.agent_options(agent)?.link_speed.is_finite() {
                    self.off_line.push(agent);
                }
                navigator.set_agent_options(agent, &values.agent_options())
            }
            3 => navigator.teleport(agent, position),
            4 => {
                // An agent that is moved in the middle of a link crosses the rest from there.
                if navigator.agent_options(agent)?.link_speed.is_finite() {
                    let mut links = navigator.map(self.map)?.links();
                    links.iter_mut().for_each(|link| link.from = position);
                    self.links.extend(links);
                }
                navigator.set_position(agent, position)
            }
            5 => navigator.push(agent, [(); 3].map(|()| values.number() - 1.0)),
            6 => navigator.set_heading(agent, position),
            7 => navigator.finish_link(agent),
            8 => match values.0.roll(0..=2) {
                0 => navigator.stop(agent),
                1 => navigator.replan(agent),
                _ => navigator.remove_agent(agent),
            },
            _ if values.0.roll(0..=1) == 0 => navigator.set_destination(agent, position),
            _ => navigator.chase(agent, position),
        }
    }

    fn edit(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (navigator, map) = (&mut self.navigator, self.map);
        let (kind, [a, b]) = (values.0.roll(0..=15), values.nodes(navigator.map(map)?));
        let [from, to] =
            [a, b].map(|node| navigator.map(map).unwrap().position_of(node).unwrap_or_default());
        match kind {
            0 => navigator.fill_open(map, a, b, !values.0.one_in(3)),
            1 if values.0.one_in(4) => {
                let weight = values.0.pick(&[1.0, 3.0, Weights::IMPASSABLE]);
                navigator.set_weights(map, Weights::new().with(values.0.roll(0..=2), weight)?)
            }
            1 => navigator.fill_kind(map, a, b, values.0.roll(0..=2)),
            2 => navigator.set_ground_height(map, a, values.number()),
            3 => {
                let Node::Cell(x, y) = a else { return navigator.disconnect(map, a, b) };
                let passage = values.0.pick(&[Passage::Wall, Passage::Forwards, Passage::Open]);
                navigator.set_passage(
                    map,
                    a,
                    values.0.pick(&[(x.wrapping_add(1), y), (x, y.wrapping_add(1))]),
                    passage,
                )
            }
            4 | 5 => {
                navigator.set_link(map, from, to, values.number())?;
                self.links.extend(navigator.map(map)?.links());
                Ok(())
            }
            6 => {
                let links = navigator.map(map)?.links();
                let Some(link) = links.get(values.0.roll(0..=links.len())) else {
                    return match values.0.roll(0..=3) {
                        0 => navigator.refresh_regions(map),
                        1 => navigator.remove_index(map),
                        _ => {
                            let weights = values.0.one_in(2).then(wendway::Weights::new);
                            let options = super::indices::roll_options(&mut values.0, weights);
                            let options = options.with_size(values.0.pick(&[1, 1, 2, 0]));
                            let options =
                                options.with_radius(values.0.pick(&[0.0, 0.0, 0.0, 0.3, -1.0]));
                            let options = options.with_keeps_others(values.0.one_in(2));
                            if values.0.one_in(2) {
                                return navigator.build_index(map, &options).map(drop);
                            }
                            // The builder's map may be long out of date, or another map altogether.
                            let earlier =
                                core::mem::replace(&mut self.earlier, navigator.share_map(map)?);
                            let mut builder = IndexBuilder::new(earlier, &options);
                            builder.finish().and(navigator.adopt_index(map, &builder).map(drop))
                        }
                    };
                };
                navigator.remove_link(map, link.from, link.to).map(drop)
            }
            7 => {
                let node = navigator
                    .add_waypoint(map, [(); 3].map(|()| values.number().clamp(-9.0, 99.0)))?;
                navigator.connect(map, a, node)
            }
            8 => navigator.set_settings(
                Settings::default()
                    .with_budget(values.0.budget())
                    .with_searches(values.0.roll(0..=3)),
            ),
            9 if values.0.one_in(3) => {
                self.off_line.extend(navigator.agents().map(|agent| agent.id));
                navigator.replace_map(map, values.map()).map(drop)
            }
            _ => navigator.set_open(map, a, values.0.one_in(3)),
        }
    }

    fn ask(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (navigator, map) = (&mut self.navigator, self.map);
        let (kind, options, [a, b]) =
            (values.0.roll(0..=6), values.path_options(), values.nodes(navigator.map(map)?));
        let [from, to] = [(); 2].map(|()| values.position(navigator.map(map).unwrap()));
        match kind {
            0 => {
                let path = navigator.find_path(map, from, to, &options);
                assert_eq!(navigator.find_paths(map, &[(from, to)], &options)?[0], path);
                path.map(drop)
            }
            1 => navigator
                .find_node_path_to_any(map, a, &[b, a], &options)
                .and(navigator.explored(map))
                .map(drop),
            2 => navigator.find_path_to_any(map, from, &[to, from], &options).map(drop),
            3 => navigator.movement_range(map, a, &options).map(drop),
            4 => {
                self.field = navigator.add_flow_field(map, &[a, b], &options)?;
                self.field_query = ([a, b], options);
                Ok(())
            }
            5 => self.read_field(a),
            _ => navigator.map(map)?.raycast(from, to, &Sight::new()).map(drop),
        }
    }

    /// A field that has been mended must agree with a new one.
    fn read_field(&mut self, node: Node) -> Result<()> {
        let read = |navigator: &mut Navigator, field| {
            Ok((navigator.flow_next(field, node)?, navigator.flow_cost(field, node)?))
        };
        let answer: Result<_> = read(&mut self.navigator, self.field);
        let (mut judge, (goals, options)) = (Navigator::new(), &self.field_query);
        let map = judge.add_map(self.navigator.map(self.map)?.clone())?;
        if let (Ok(fresh), Ok(_)) =
            (judge.add_flow_field(map, goals, options), self.navigator.flow_map(self.field))
        {
            assert_eq!(answer, read(&mut judge, fresh));
        }
        answer.map(drop)
    }

    fn request(&mut self, values: &mut Values<'_>) -> Result<()> {
        let (navigator, map) = (&mut self.navigator, self.map);
        if self.requests.is_empty() || values.0.one_in(3) {
            let ([from, to], options) = (values.nodes(navigator.map(map)?), values.path_options());
            self.requests.push((
                navigator.request_node_path(map, from, to, &options)?,
                [from, to],
                options,
            ));
            return Ok(());
        }
        let number = values.0.roll(0..=self.requests.len() - 1);
        if values.0.one_in(8) {
            navigator.cancel(self.requests[number].0)
        } else {
            self.poll(number).map(drop)
        }
    }

    /// Says whether the request was answered.
    fn poll(&mut self, number: usize) -> Result<bool> {
        let (request, [from, to], options) = &self.requests[number];
        let Some(path) = self.navigator.poll(*request)? else { return Ok(false) };
        // A snap or a limit may give another answer on the map as it is now, with no fault.
        if options.snap.is_none()
            && options.cost_limit.is_infinite()
            && options.algorithm == Default::default()
        {
            let fresh = self.navigator.find_node_path(self.map, *from, *to, options).unwrap();
            assert_eq!(path.status, fresh.status, "{path:?}");
        }
        assert!(
            options.smooth || is_legal(self.navigator.map(self.map)?.view(), &path),
            "{path:?}"
        );
        Ok(true)
    }

    /// With the map left alone, every request is answered, and every agent arrives or has no path.
    /// An agent with avoidance may instead say that it is stuck, and must then settle without avoidance.
    fn settle(&mut self) {
        self.navigator.set_settings(Settings::default()).unwrap();
        self.crawlers.iter().for_each(|&agent| _ = self.navigator.stop(agent));
        let agents: Vec<_> = self.navigator.agents().map(|agent| agent.id).collect();
        for &agent in &agents {
            let options = self
                .navigator
                .agent_options(agent)
                .unwrap()
                .with_speed(3.0)
                .with_acceleration(f32::INFINITY);
            let options = options.clone().with_link_speed(options.link_speed.max(3.0));
            self.navigator.set_agent_options(agent, &options).unwrap();
        }
        self.run_until_still(&agents);
        if self.navigator.agents().any(|agent| agent.is_stuck) {
            for &agent in &agents {
                let options = self.navigator.agent_options(agent).unwrap().with_avoidance(false);
                self.navigator.set_agent_options(agent, &options).unwrap();
            }
            self.run_until_still(&agents);
            let still_stuck = self.navigator.agents().find(|agent| agent.is_stuck);
            assert!(still_stuck.is_none(), "{still_stuck:?} is stuck without avoidance");
        }
        agents.into_iter().for_each(|agent| self.check_no_path(agent));
        self.navigator.remove_map(self.map).unwrap();
        assert_eq!((self.navigator.agent_count(), self.navigator.workload().pending), (0, 0));
        let stale = |error: wendway::Error| error.kind() == ErrorKind::StaleHandle;
        assert!(self.navigator.flow_cost(self.field, (0, 0)).is_err_and(stale));
        assert!(self.discs.iter().all(|&disc| self.navigator.remove_disc(disc).is_err_and(stale)));
    }

    /// Plays the part of the game for manual agents and at links, until no agent or request is busy.
    fn run_until_still(&mut self, agents: &[AgentId]) {
        for tick in 0.. {
            self.update(0.25).unwrap();
            // An agent that is stuck keeps trying, and so keeps nudging those beside it.
            let is_any_stuck = self.navigator.agents().any(|agent| agent.is_stuck);
            let is_busy = |agent: wendway::Agent| {
                let is_under_way =
                    matches!(agent.status, AgentStatus::Moving | AgentStatus::AtLink)
                        || agent.is_planning
                        || agent.desired_velocity != Point::default() && !is_any_stuck;
                is_under_way && !agent.is_stuck
            };
            for &id in agents {
                let agent = self.navigator.agent(id).unwrap();
                assert!(
                    tick < 3000 || !is_busy(agent),
                    "{agent:?} never settles, with {:?}",
                    self.navigator.agent_options(id)
                );
                if self.navigator.finish_link(id).is_err()
                    && self.navigator.agent_options(id).unwrap().manual
                {
                    let [at, by] = [agent.position, agent.desired_velocity].map(<[f32; 3]>::from);
                    self.navigator
                        .set_position(id, [0, 1, 2].map(|axis| at[axis] + by[axis] / 4.0))
                        .unwrap();
                }
            }
            let is_waiting = |game: &mut Self, number| game.poll(number) == Ok(false);
            let waiting =
                (0..self.requests.len()).filter(|&number| is_waiting(self, number)).count();
            assert!(tick < 20 || waiting == 0, "a request is never answered");
            if tick >= 20 && !self.navigator.agents().any(is_busy) {
                break;
            }
        }
    }

    fn check_no_path(&mut self, id: AgentId) {
        let (agent, options) =
            (self.navigator.agent(id).unwrap(), self.navigator.agent_options(id).unwrap());
        // Between waypoints, or on the border of a mesh, a position does not say where the agent is.
        let is_plain =
            self.navigator.map(self.map).unwrap().dimensions().is_some() && options.radius == 0.0;
        if agent.status == AgentStatus::NoPath
            && is_plain
            && options.path.snap.is_none()
            && options.path.cost_limit.is_infinite()
        {
            let path = self.navigator.find_path(
                self.map,
                agent.position,
                agent.destination.unwrap(),
                &options.path,
            );
            assert!(!path.is_ok_and(|path| path.is_found()), "{agent:?} has a way to go");
        }
    }
}

/// How far a point is from the line between a link's ends.
fn distance_from(link: &Link, point: Point) -> f64 {
    let [from, to, at] = [link.from, link.to, point].map(<[f32; 3]>::from);
    let along = |end: [f32; 3]| -> f32 {
        (0..3).map(|axis| (end[axis] - from[axis]) * (to[axis] - from[axis])).sum()
    };
    let fraction = (along(at) / along(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    point.distance([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * fraction).into())
}

/// Whether each step of a path between nodes is one that its map allows.
fn is_legal(map: MapRef<'_>, path: &Path) -> bool {
    path.nodes.windows(2).all(|step| match (map, step[0], step[1]) {
        (MapRef::Square(grid), Node::Cell(x, y), Node::Cell(u, v)) => grid.can_step((x, y), (u, v)),
        (MapRef::Hex(grid), Node::Cell(x, y), Node::Cell(u, v)) => grid.can_step((x, y), (u, v)),
        (MapRef::Voxel(grid), Node::Voxel(x, y, z), Node::Voxel(u, v, w)) => {
            grid.can_step((x, y, z), (u, v, w))
        }
        (MapRef::Waypoints(graph), Node::Waypoint(from), Node::Waypoint(to)) => {
            let from = wendway_graph::Waypoint(from);
            graph.is_open(from)
                && graph.edges(from).any(|(next, _)| next.0 == to && graph.is_open(next))
        }
        (MapRef::Mesh(mesh), ..) => {
            path.points.iter().all(|&point| mesh.nearest(point, 1e-3).is_some())
        }
        _ => false,
    })
}
