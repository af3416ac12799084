//! Finding paths, now or within the budget.

use alloc::format;
use alloc::vec::Vec;

use wendway::{MapId, Path, RequestId};

use crate::choices::Choice;
use crate::path_options::read_path_options;
use crate::pointers::{Buffer, List, Out, array, narrow, translate};
use crate::session::{Session, answer, enter};
use crate::status::{Failure, Result};
use crate::{
    WendwayAlgorithm, WendwayExplored, WendwayMap, WendwayNavigator, WendwayNode,
    WendwayPathOptions, WendwayPathStatus, WendwayPoint, WendwayRequest, WendwayStatus,
};

/// The answer to a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct WendwayPath {
    /// Whether the path reaches the goal.
    pub status: WendwayPathStatus,
    /// The algorithm that answered.
    pub algorithm: WendwayAlgorithm,
    /// How many points the path has, and so how many nodes.
    pub count: u32,
    /// How many links the path takes.
    pub link_count: u32,
    /// The path's length in world units. Links add none.
    pub length: f64,
    /// What the path costs, with weights and links: in steps on a grid, and otherwise in world units.
    pub cost: f64,
    /// How many nodes the search expanded. It may change between releases.
    pub expanded: u64,
    /// Zeros, until a later release gives them a meaning.
    pub reserved: [u32; 4],
}

impl WendwayPath {
    fn of(path: &Path) -> Result<Self> {
        Ok(Self {
            status: Choice::of(path.status),
            algorithm: Choice::of(path.algorithm),
            count: narrow(path.points.len())?,
            link_count: narrow(path.links.len())?,
            length: path.length,
            cost: path.cost,
            expanded: path.expanded,
            reserved: [0; 4],
        })
    }
}

/// Where a query's answer goes: its summary, and its points or its nodes.
pub(crate) struct PathOut<U>(Buffer<U>, Out<WendwayPath>);

impl<U> PathOut<U> {
    pub unsafe fn new(
        (start, capacity, name): (*mut U, u32, &str),
        path: *mut WendwayPath,
    ) -> Result<Self> {
        unsafe { Ok(Self(Buffer::new(start, capacity, name)?, Out::new(path, "path")?)) }
    }

    pub fn fill<T: Copy + Into<U>>(self, path: &Path, list: &[T]) -> Result {
        let answer = WendwayPath::of(path)?;
        self.0.fill(list.iter().map(|&value| value.into()), |_| self.1.set(answer))
    }
}

/// Runs a query and keeps its path in the session. Copies the list that `pick` chooses, the path's
/// points or its nodes, to the caller's buffer.
unsafe fn hand_over<T: Copy + Into<U>, U>(
    navigator: WendwayNavigator,
    buffer: (*mut U, u32, &str),
    path: *mut WendwayPath,
    pick: impl FnOnce(&Path) -> &[T],
    query: impl FnOnce(&mut Session) -> Result<Option<Path>>,
) -> WendwayStatus {
    enter(navigator, |session| {
        let out = unsafe { PathOut::new(buffer, path) }?;
        let Some(found) = query(session)? else {
            let status = WendwayPathStatus::Pending;
            return WendwayPath::of(&Path::default())
                .map(|empty| out.1.set(WendwayPath { status, ..empty }));
        };
        session.path = found;
        out.fill(&session.path, pick(&session.path))
    })
}

/// The cheapest path between two positions, as its start, each bend and its end. An end that is off the
/// map is an error. One in a wall, in a hole or too high above a mesh is unreachable, unless it may snap.
///
/// `path` is filled in even if the buffer is too small. Then wendway_path_points gives the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_find_path(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    points: *mut WendwayPoint,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    unsafe {
        hand_over(
            navigator,
            (points, capacity, "points"),
            path,
            |path| &path.points,
            |session| {
                let options = read_path_options(options, session.map(map)?)?;
                Ok(Some(session.navigator.find_path(MapId::from_bits(map), from, to, &options)?))
            },
        )
    }
}

/// The cheapest path between two nodes. On a grid it lists every cell, unless it is smoothed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_find_node_path(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    to: WendwayNode,
    options: *const WendwayPathOptions,
    nodes: *mut WendwayNode,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    unsafe {
        hand_over(
            navigator,
            (nodes, capacity, "nodes"),
            path,
            |path| &path.nodes,
            |session| {
                let options = read_path_options(options, session.map(map)?)?;
                let (from, to) = (session.node(map, from)?, session.node(map, to)?);
                Ok(Some(session.navigator.find_node_path(
                    MapId::from_bits(map),
                    from,
                    to,
                    &options,
                )?))
            },
        )
    }
}

/// The cheapest path to any of some positions. With the options' `aim`, those are what to flee, hide from or see.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_find_path_to_any(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    goals: *const WendwayPoint,
    goal_count: u32,
    options: *const WendwayPathOptions,
    points: *mut WendwayPoint,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    unsafe {
        hand_over(
            navigator,
            (points, capacity, "points"),
            path,
            |path| &path.points,
            |session| {
                let options = read_path_options(options, session.map(map)?)?;
                let goals = translate(array(goals, goal_count, "goals")?, |goal| Ok(goal.into()))?;
                Ok(Some(session.navigator.find_path_to_any(
                    MapId::from_bits(map),
                    from,
                    &goals,
                    &options,
                )?))
            },
        )
    }
}

/// The cheapest path to any of some nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_find_node_path_to_any(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    goals: *const WendwayNode,
    goal_count: u32,
    options: *const WendwayPathOptions,
    nodes: *mut WendwayNode,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    unsafe {
        hand_over(
            navigator,
            (nodes, capacity, "nodes"),
            path,
            |path| &path.nodes,
            |session| {
                let options = read_path_options(options, session.map(map)?)?;
                let from = session.node(map, from)?;
                let goals =
                    translate(array(goals, goal_count, "goals")?, |goal| session.node(map, goal))?;
                Ok(Some(session.navigator.find_node_path_to_any(
                    MapId::from_bits(map),
                    from,
                    &goals,
                    &options,
                )?))
            },
        )
    }
}

/// The two ends of one path in a batch.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayQuery {
    /// Where the path starts.
    pub from: WendwayPoint,
    /// Where the path should end.
    pub to: WendwayPoint,
}

/// Like wendway_find_path, for each query in turn. `paths` must have room for an answer to each. The points
/// of all the paths follow one another in `points`, and `count` is their total.
///
/// `paths` is filled in even if `points` is too small, but the navigator keeps only the last path.
/// If a query is refused then so is the call, and the error message gives the query's index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_find_paths(
    navigator: WendwayNavigator,
    map: WendwayMap,
    queries: *const WendwayQuery,
    query_count: u32,
    options: *const WendwayPathOptions,
    paths: *mut WendwayPath,
    path_capacity: u32,
    points: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let queries = unsafe { array(queries, query_count, "queries") }?;
        let options = unsafe { read_path_options(options, session.map(map)?) }?;
        let paths = unsafe { Buffer::new(paths, path_capacity, "paths") }?;
        let points = unsafe { List::new(points, capacity, count, "points") }?;
        if path_capacity < query_count {
            return Err(Failure::bad_value(format!(
                "`paths` has room for {path_capacity} answers, but there are {query_count} queries"
            )));
        }
        let (mut answers, mut all_points) = (Vec::new(), Vec::new());
        answers.try_reserve_exact(queries.len())?;
        // `Navigator::find_paths` starts threads if any crate in the build turns on `rayon`, and the
        // header promises that this library starts none.
        for (index, &WendwayQuery { from, to }) in queries.iter().enumerate() {
            let found = session.navigator.find_path(MapId::from_bits(map), from, to, &options);
            session.path = found.map_err(|error| {
                Failure::new(error.kind().into(), format!("queries[{index}]: {error}"))
            })?;
            answers.push(WendwayPath::of(&session.path)?);
            all_points.try_reserve(session.path.points.len())?;
            all_points.extend_from_slice(&session.path.points);
        }
        paths.fill(answers.into_iter(), drop)?;
        points.fill(all_points)
    })
}

/// The points of the navigator's last path: the last answer of a wendway_find_* or a wendway_poll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_path_points(
    navigator: WendwayNavigator,
    points: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(points, capacity, count, "points") }?;
        list.fill(session.path.points.iter().copied())
    })
}

/// The node at each point of the navigator's last path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_path_nodes(
    navigator: WendwayNavigator,
    nodes: *mut WendwayNode,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(nodes, capacity, count, "nodes") }?;
        list.fill(session.path.nodes.iter().copied())
    })
}

/// The indices of the last path's points that are reached by a link from the point before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_path_links(
    navigator: WendwayNavigator,
    indices: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(indices, capacity, count, "indices") }?;
        list.fill(session.path.links.iter().map(|&index| index as u32))
    })
}

/// The tag of each link that the last path takes, or 0 if it was given none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_path_link_tags(
    navigator: WendwayNavigator,
    tags: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        unsafe { List::new(tags, capacity, count, "tags") }?
            .fill(session.path.link_tags.iter().copied())
    })
}

/// Like wendway_find_path, but wendway_update does the work. Bad ends or options are refused here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_request_path(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    request: *mut WendwayRequest,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (request, "request"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            Ok(session.navigator.request_path(MapId::from_bits(map), from, to, &options)?.to_bits())
        })
    }
}

/// Like wendway_find_node_path, but wendway_update does the work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_request_node_path(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    to: WendwayNode,
    options: *const WendwayPathOptions,
    request: *mut WendwayRequest,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (request, "request"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            let (from, to) = (session.node(map, from)?, session.node(map, to)?);
            Ok(session
                .navigator
                .request_node_path(MapId::from_bits(map), from, to, &options)?
                .to_bits())
        })
    }
}

/// Like wendway_find_path_to_any, but wendway_update does the work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_request_path_to_any(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    goals: *const WendwayPoint,
    goal_count: u32,
    options: *const WendwayPathOptions,
    request: *mut WendwayRequest,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (request, "request"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            let goals = translate(array(goals, goal_count, "goals")?, |goal| Ok(goal.into()))?;
            let map = MapId::from_bits(map);
            Ok(session.navigator.request_path_to_any(map, from, &goals, &options)?.to_bits())
        })
    }
}

/// A request's answer, which is legal on the map as it is now. An answer, or a search that failed,
/// ends the request, even if the buffer is too small: wendway_path_points then gives the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_poll(
    navigator: WendwayNavigator,
    request: WendwayRequest,
    points: *mut WendwayPoint,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    unsafe {
        hand_over(
            navigator,
            (points, capacity, "points"),
            path,
            |path| &path.points,
            |session| Ok(session.navigator.poll(RequestId::from_bits(request))?),
        )
    }
}

/// Ends a request, answered or not.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_cancel(
    navigator: WendwayNavigator,
    request: WendwayRequest,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.cancel(RequestId::from_bits(request))?))
}

/// The nodes that the last wendway_find_* reached on a grid or on waypoints, to draw. Ask before
/// editing the map, adding an agent, or making or polling a request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_explored(
    navigator: WendwayNavigator,
    map: WendwayMap,
    nodes: *mut WendwayExplored,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(nodes, capacity, count, "nodes") }?;
        list.fill(session.navigator.explored(MapId::from_bits(map))?)
    })
}
