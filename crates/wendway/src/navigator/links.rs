//! A mesh's links, by handle.

use crate::placed::PlacedLink;
use crate::{LinkId, LinkOptions, MapId, Navigator, Position, Result};

/// # Links by handle
impl Navigator {
    /// Adds a link to a mesh, between two positions after the default [snapping](crate::PathOptions::snap).
    ///
    /// The link stays through every edit, changes of tiles and [`replace_map`](Self::replace_map), and works
    /// whenever the agent has room at both ends. [Events](crate::EventKind::ReachedLink) and
    /// [paths](crate::Path::link_tags) give its tag, and its kind can be [barred](crate::PathOptions::barred_links).
    pub fn add_link(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
        options: &LinkOptions,
    ) -> Result<LinkId> {
        let ends = self.ends(map, from, to)?;
        let number = self.edit(map)?.add_link(ends, *options)?;
        self.world.links.insert(PlacedLink { map, number })
    }

    /// Removes a link that [`add_link`](Self::add_link) made.
    pub fn remove_link_by_id(&mut self, link: LinkId) -> Result<()> {
        let &PlacedLink { map, number } = self.world.links.get(link)?;
        self.edit(map)?.remove_link_by_id(number)?;
        self.world.links.remove(link).map(drop)
    }
}
