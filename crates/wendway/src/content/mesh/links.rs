//! Editing a mesh's links by the positions of their ends.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use wendway_navmesh::internal::lattice_point;
use wendway_navmesh::{LinkId, NavMesh, Place};

use super::{MeshMap, place_at};
use crate::{LinkOptions, Point, Result};

impl MeshMap {
    /// Adds a link, and returns its number.
    pub fn add_link(&mut self, [from, to]: [Point; 2], options: LinkOptions) -> Result<u32> {
        let (from, to) = (place_at(&self.mesh, from)?, place_at(&self.mesh, to)?);
        Ok(self.mesh.add_link_with(from, to, options)?.number())
    }

    /// Adds a link of a map that this one replaces, and returns its number. It waits if there is no ground at an
    /// end. It takes the place of one just like it that the mesh came with, whose number is below `first_added`.
    pub fn carry_link(
        &mut self,
        ends: [Point; 2],
        options: LinkOptions,
        first_added: u32,
    ) -> Result<u32> {
        let [Ok(from), Ok(to)] = ends.map(|end| place_at(&self.mesh, end)) else {
            return Ok(self.mesh.add_waiting_link(ends, options)?.number());
        };
        let copy = links_between(&self.mesh, from, to)
            .into_iter()
            .find(|link| link.0.number() < first_added && link.1 == options);
        copy.into_iter().try_for_each(|(link, _)| self.mesh.remove_link(link))?;
        Ok(self.mesh.add_link_with(from, to, options)?.number())
    }

    /// Whether a link with one of these numbers leads from one position to the other.
    pub fn has_link_among(&self, ends: [Point; 2], numbers: &BTreeSet<u32>) -> bool {
        let [Ok(from), Ok(to)] = ends.map(|end| place_at(&self.mesh, end)) else { return false };
        links_between(&self.mesh, from, to).iter().any(|link| numbers.contains(&link.0.number()))
    }

    /// Replacing or removing one direction of a two-way link leaves the other direction in place.
    pub(super) fn assign_one_way(
        &mut self,
        [from, to]: [Point; 2],
        cost: Option<f32>,
    ) -> Result<()> {
        let mesh = &mut self.mesh;
        let (from, to) = (place_at(mesh, from)?, place_at(mesh, to)?);
        let old = links_between(mesh, from, to);
        if matches!(old[..], [(_, same)] if Some(same.cost) == cost) {
            return Ok(());
        }
        let like = old.first().map_or(LinkOptions::default(), |link| link.1.with_two_way(false));
        cost.map(|cost| mesh.add_link_with(from, to, like.with_cost(cost))).transpose()?;
        for (link, options) in old {
            options
                .two_way
                .then(|| mesh.add_link_with(to, from, options.with_two_way(false)))
                .transpose()?;
            mesh.remove_link(link)?;
        }
        Ok(())
    }
}

/// The links that lead from one place to another, oldest first.
fn links_between(mesh: &NavMesh, from: Place, to: Place) -> Vec<(LinkId, LinkOptions)> {
    let (drift, mut found) = (2.0 * mesh.link_drift(), Vec::new());
    let is_at = |a: Place, b: Place| {
        a.position().distance(b.position()) <= drift.into()
            || a.polygon() == b.polygon() && lattice_point(a) == lattice_point(b)
    };
    mesh.visit_links_near(from, drift, |link, [a, b]| {
        let leads = |options: &LinkOptions| {
            is_at(a, from) && is_at(b, to) || options.two_way && is_at(b, from) && is_at(a, to)
        };
        found.extend(mesh.link_options(link).filter(leads).map(|options| (link, options)));
    });
    found.sort_unstable_by_key(|link| link.0);
    found.dedup();
    found
}
