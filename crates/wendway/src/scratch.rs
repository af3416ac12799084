//! The memory that searches work in. Finished paths are copied out, so the memory can be reused.

use alloc::vec::Vec;

use crate::content::Memory;
use crate::error::{no_memory, require};
use crate::finder::{Finder, Progress, Query};
use crate::ground::Stop;
use crate::path::Summary;
use crate::routes::usual_stops;
use crate::{Error, Map, MapKind, Node, Path, PathOptions, Result};

/// Memory for one search at a time, on any map. Each kind's part is made when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// This and the next two have one entry for each [`MapKind`], so that changing maps reallocates nothing.
    searches: [Memory; MapKind::COUNT],
    ranges: [Memory; MapKind::COUNT],
    /// The most nodes that [`fit`](Self::fit) has made room for.
    fitted_nodes: [usize; MapKind::COUNT],
    /// The path of the latest search to end.
    pub stops: Vec<Stop>,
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

    /// Spends `units` of work on a search, after starting the search if it `is_new`.
    pub fn advance(&mut self, map: &Map, query: &Query<'_>, is_new: bool, units: u32) -> Progress {
        let progress = self.with(map, |finder, stops| {
            if is_new {
                stops.clear();
                finder.start(query)?;
            }
            finder.work(query, units, stops)
        });
        progress.unwrap_or_else(|error| Progress::Ended(Err(error)))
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
        require(!query.to.is_empty(), "there must be at least one goal")?;
        if query.to.len() > 1 && !map.is_grid() {
            return self.solve_each(map, query);
        }
        let mut is_new = true;
        let summary = loop {
            match self.advance(map, query, is_new, u32::MAX) {
                Progress::Ended(outcome) => break outcome?,
                Progress::Pending => is_new = false,
            }
        };
        let follows_ground = query.options.follow_ground;
        Ok(map.with_ground(query.options, |ground| {
            Path::new(summary, &self.stops, ground, follows_ground)
        }))
    }

    /// Every node that can be reached within the cost limit, and at what cost.
    pub fn range(
        &mut self,
        map: &Map,
        from: Node,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        let cells = map
            .content
            .cells()
            .ok_or_else(|| Error::unsupported("movement ranges are for grids"))?;
        cells.range(&mut self.ranges[map.map_kind() as usize], from, options, map.weights())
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
