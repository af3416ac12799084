//! Queries that are answered over several frames.

use crate::finder::{End, Query};
use crate::queue::Job;
use crate::request::{Polled, Request};
use crate::searcher::goals_at;
use crate::{MapId, Navigator, Node, Path, PathOptions, Point, Position, RequestId, Result};

/// # Paths, within a budget
///
/// A search reads the map as it was when the search began, so edits do not keep it from ending.
impl Navigator {
    /// Queues a search like that of [`find_path`](Self::find_path), for [`update`](Self::update) to
    /// run. A bad start, goal or option is refused at once.
    pub fn request_path(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<RequestId> {
        let [from, to] = self.ends(map, from, to)?.map(End::Position);
        self.request(map, Query::new(from, &[to], options))
    }

    /// Queues a search like that of [`find_node_path`](Self::find_node_path), for
    /// [`update`](Self::update) to run. A bad start, goal or option is refused at once.
    pub fn request_node_path(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        to: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<RequestId> {
        self.request(map, Query::new(End::Node(from.into()), &[End::Node(to.into())], options))
    }

    /// Queues a search like that of [`find_path_to_any`](Self::find_path_to_any), for [`update`](Self::update) to run. A bad
    /// start, goal or option is refused at once.
    pub fn request_path_to_any(
        &mut self,
        map: MapId,
        from: impl Position,
        to: &[Point],
        options: &PathOptions,
    ) -> Result<RequestId> {
        let from = End::Position(self.map(map)?.point(from)?);
        self.request(map, Query::new(from, &goals_at(to)?, options))
    }

    /// A request's path, or `None` while the request is pending. A path or an error ends the
    /// request.
    ///
    /// The path is legal on the map as it is now, though its cost is as it was when found. If an
    /// edit has invalidated the path, the request is queued again. From the fourth time on, this
    /// call first tries to find a path itself. All polls between two updates share one more budget for
    /// checking and searching; once that is spent, a path from before an edit stays pending.
    pub fn poll(&mut self, request: RequestId) -> Result<Option<Path>> {
        let (requests, routes) = (&mut self.world.requests, &mut self.world.shared.routes);
        let polled = requests.get_mut(request)?;
        self.last_searched_map = None;
        let map = self.world.maps.get(polled.map)?;
        match polled.poll(map, routes, &mut self.searcher.scratch, &mut self.poll_allowance) {
            Polled::Pending => {}
            Polled::Invalidated => self.queue.push(Job::Request(request), polled.priority()),
            Polled::Done(path) => {
                self.cancel(request)?;
                return path.map(Some);
            }
        }
        Ok(None)
    }

    /// Ends a request, answered or not.
    pub fn cancel(&mut self, request: RequestId) -> Result<()> {
        let mut removed = self.world.requests.remove(request)?;
        removed.forget_paths(&mut self.world.shared.routes);
        if removed.is_pending() {
            self.queue.withdraw(Job::Request(request), &self.world);
        }
        Ok(())
    }

    fn request(&mut self, map: MapId, query: Query<'_>) -> Result<RequestId> {
        self.last_searched_map = None;
        self.searcher.scratch.check(&self.world.maps.get(map)?.map, &query)?;
        self.prepare(map)?;
        let id = self.world.requests.insert(Request::new(map, query))?;
        self.queue.push(Job::Request(id), query.options.priority);
        Ok(id)
    }
}
