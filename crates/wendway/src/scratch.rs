//! The memory that searches work in. Finished paths are copied out, so the memory can be reused.

use alloc::vec::Vec;

use crate::choice::Choice;
use crate::content::Memory;
use crate::error::{no_memory, require};
use crate::finder::{End, Finder, Progress, Query};
use crate::ground::Stop;
use crate::path::Summary;
use crate::routes::usual_stops;
use crate::{Aim, Error, Explored, Map, MapKind, Node, Path, PathOptions, PathStatus, Result};

/// Up to this many goals are searched for one by one, which is quicker than a flood that has little to guide it.
pub(crate) const FEW_GOALS: usize = 8;
const NO_GOAL: &str = "there must be at least one goal";

/// Memory for one search at a time, on any map. Each kind's part is made when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// This and the next two have one entry for each [`MapKind`], so that changing maps reallocates nothing.
    searches: [Memory; MapKind::COUNT],
    ranges: [Memory; MapKind::COUNT],
    /// The most nodes that [`fit`](Self::fit) has made room for.
    fitted_nodes: [usize; MapKind::COUNT],
    pub choice: Choice,
    /// The path of the latest search to end.
    pub stops: Vec<Stop>,
    /// Whether the latest query came to a search. One that must first choose its end may find none.
    has_searched: bool,
}

impl Scratch {
    /// Lets the searches that are yet to be made take memory for every cell of a grid up to this large.
    #[inline]
    pub fn allow_dense(&mut self, cells: usize) {
        self.searches.iter_mut().for_each(|memory| memory.dense_cells = cells);
    }

    /// Gives `work` a finder for a map, and the list to put a path in.
    #[inline]
    pub fn with<T>(
        &mut self,
        map: &Map,
        work: impl FnOnce(&mut dyn Finder, &mut Vec<Stop>) -> Result<T>,
    ) -> Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        let memory = &mut self.searches[map.map_kind() as usize];
        map.content.with_finder(map.weights(), memory, &mut |finder| {
            outcome = work.take().map(|work| work(finder, &mut self.stops));
        })?;
        outcome.expect("`with_finder` calls back once")
    }

    /// Whether [`fit`](Self::fit) has made room for a map as large as this.
    pub fn fits(&self, map: &Map) -> bool {
        self.fitted_nodes[map.map_kind() as usize] >= map.content.node_count()
    }

    /// Sets up the memory whose size depends on the map, which may wipe the search under way.
    pub fn fit(&mut self, map: &Map) -> Result<()> {
        self.with(map, |finder, stops| {
            stops
                .try_reserve(usual_stops(map.content.node_count()).saturating_sub(stops.len()))
                .map_err(no_memory)
                .and(finder.fit())
        })?;
        let fitted = &mut self.fitted_nodes[map.map_kind() as usize];
        *fitted = map.content.node_count().max(*fitted);
        Ok(())
    }

    /// Refuses a query that cannot be started, and forgets any search under way.
    pub fn check(&mut self, map: &Map, query: &Query<'_>) -> Result<()> {
        require(!query.to.is_empty(), NO_GOAL)?;
        match Choice::is_needed(map, query) {
            true => self.choice.start(map, query),
            false => self.with(map, |finder, _| finder.start(query)),
        }
    }

    /// Spends `units` of work on a query, after starting it if it `is_new`.
    pub fn advance(&mut self, map: &Map, query: &Query<'_>, is_new: bool, units: u32) -> Progress {
        let progress = match Choice::is_needed(map, query) {
            true => self.choose_and_search(map, query, is_new, units),
            false => self.search(map, query, is_new, units),
        };
        progress.unwrap_or_else(|error| Progress::Ended(Err(error)))
    }

    #[inline]
    fn search(
        &mut self,
        map: &Map,
        query: &Query<'_>,
        is_new: bool,
        units: u32,
    ) -> Result<Progress> {
        self.has_searched = true;
        self.with(map, |finder, stops| {
            if is_new {
                stops.clear();
                finder.start(query)?;
            }
            finder.work(query, units, stops)
        })
    }

    #[inline(never)]
    fn choose_and_search(
        &mut self,
        map: &Map,
        query: &Query<'_>,
        is_new: bool,
        mut units: u32,
    ) -> Result<Progress> {
        if is_new {
            self.stops.clear();
            self.has_searched = false;
            self.choice.start(map, query)?;
        }
        let is_choosing = !self.choice.is_made();
        if is_choosing {
            let Some(left) = self.choice.step(map, query, units)? else {
                return Ok(Progress::Pending);
            };
            units = left;
        }
        let progress = match self.choice.ends(map, query) {
            Some([from, to]) => self.search(
                map,
                &Query { from, to: &[to], is_chosen: true, ..*query },
                is_choosing,
                units,
            )?,
            None => Progress::Ended(Ok(Summary::default())),
        };
        let Progress::Ended(outcome) = progress else { return Ok(progress) };
        let summary = self.choice.summary(map, query, outcome?);
        if summary.status == PathStatus::Unreachable {
            self.stops.clear();
        }
        Ok(Progress::Ended(Ok(summary)))
    }

    /// Starts a search and spends `units` of work on it. Returns `None` if that is not enough.
    pub fn search_within(
        &mut self,
        map: &Map,
        query: &Query<'_>,
        units: u32,
    ) -> Option<Result<Summary>> {
        match self.advance(map, query, true, units) {
            Progress::Pending => None,
            Progress::Ended(outcome) => Some(outcome),
        }
    }

    /// Answers a query now.
    pub fn solve(&mut self, map: &Map, query: &Query<'_>) -> Result<Path> {
        require(!query.to.is_empty(), NO_GOAL)?;
        if (2..=FEW_GOALS).contains(&query.to.len())
            && !map.is_grid()
            && query.options.aim == Aim::Reach
        {
            return self.solve_each(map, query);
        }
        let summary = self.finish(map, query)?;
        let follows_ground = query.options.follow_ground;
        Ok(map.with_ground(query.options, |ground| {
            Path::new(summary, &self.stops, ground, follows_ground)
        }))
    }

    /// Runs a query to its end, and leaves its path in [`stops`](Self::stops).
    #[inline]
    pub fn finish(&mut self, map: &Map, query: &Query<'_>) -> Result<Summary> {
        let mut is_new = true;
        loop {
            match self.advance(map, query, is_new, u32::MAX) {
                Progress::Ended(outcome) => return outcome,
                Progress::Pending => is_new = false,
            }
        }
    }

    /// The nodes that the latest query's search reached.
    pub fn explored(&mut self, map: &Map) -> Result<Vec<Explored>> {
        if self.has_searched {
            self.with(map, |finder, _| finder.explored())
        } else {
            Ok(Vec::new())
        }
    }

    /// Every node that can be reached within the cost limit, and at what cost.
    pub fn range(
        &mut self,
        map: &Map,
        from: Node,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        options.check_without_goal()?;
        if let Some(cells) = map.content.cells() {
            return cells.range(
                &mut self.ranges[map.map_kind() as usize],
                from,
                options,
                map.weights(),
            );
        } else if map.map_kind() == MapKind::Mesh {
            return Err(Error::unsupported(
                "a range on a mesh is not made of whole polygons; ask for its movement area",
            ));
        }
        let mut spots = Vec::new();
        map.with_flood(options, self.choice.memory(map), |flood| {
            let count = if flood.fill_from(End::Node(from), options.cost_limit)? {
                flood.part_count()
            } else {
                0
            };
            (0..count).try_for_each(|part| flood.list_part(part, &mut spots))
        })?;
        spots.sort_unstable_by_key(|reached| reached.spot.node);
        Ok(spots.into_iter().map(|it| (Node::Waypoint(it.spot.node), it.cost)).collect())
    }

    /// Searches for each goal in turn. Returns the cheapest complete path, or else the partial path
    /// that ends nearest to its goal.
    fn solve_each(&mut self, map: &Map, query: &Query<'_>) -> Result<Path> {
        let (mut best, mut expanded) = (None, 0);
        let mut answer = Path::default();
        for to in query.to.chunks(1) {
            let path = self.solve(map, &Query { to, ..*query })?;
            let goal = to[0].position(|node| map.position_of(node))?;
            let gap = path.points.last().map_or(f64::INFINITY, |end| end.distance(goal));
            let rank = (if path.is_found() { -1.0 } else { gap }, path.cost);
            expanded += path.expanded;
            if best.is_none_or(|best| rank < best) {
                (best, answer) = (Some(rank), path);
            }
        }
        Ok(Path { expanded, ..answer })
    }
}
