//! What a mesh keeps that its parts do not say, for exact snapshots.

use wendway_core::internal::Fingerprint;

use super::{NavMesh, Repairs, Tiling};
use crate::error::{MeshError, require};

impl NavMesh {
    /// The ids of the next link and the next shape, and the counts of the repairs.
    #[doc(hidden)]
    #[inline]
    pub fn history(&self) -> ([u32; 2], [u64; 7]) {
        let Repairs { welded, flipped, dropped, junctions, split, forks, merged } = self.repairs;
        let counts = [welded, flipped, dropped, junctions, split, forks, merged];
        ([self.links.next_id, self.overlays.next_id], counts.map(|count| count as u64))
    }

    /// Gives a mesh that was made from its parts the [`history`](Self::history) of the original.
    #[doc(hidden)]
    pub fn restore_history(
        &mut self,
        ([next_id, next_shape], counts): ([u32; 2], [u64; 7]),
    ) -> Result<(), MeshError> {
        let is_in_order = next_id >= self.links.next_id && next_shape >= self.overlays.next_id;
        require(is_in_order, "links and shapes must be numbered in order")?;
        let [welded, flipped, dropped, junctions, split, forks, merged] =
            counts.map(|count| usize::try_from(count).unwrap_or(usize::MAX));
        self.repairs = Repairs { welded, flipped, dropped, junctions, split, forks, merged };
        (self.links.next_id, self.overlays.next_id) = (next_id, next_shape);
        Ok(())
    }

    /// A hash of the history, the agent's radius and the tiling, which the revision leaves out.
    #[doc(hidden)]
    pub fn history_hash(&self) -> u64 {
        let (([next_id, next_shape], counts), mut all) = (self.history(), Fingerprint::default());
        all.toggle(&[
            u64::from(next_shape) << 32 | u64::from(next_id),
            self.radius.to_bits().into(),
        ]);
        all.toggle(&counts);
        for (index, number) in self.indices.iter().zip(0..) {
            all.toggle(&[number, index.options.memory_limit.map_or(0, |limit| !limit), 0]);
        }
        let Tiling { absent, open_edges, dormant, waiting_links, shut_doors, .. } = &self.tiling;
        all.toggle(
            &[absent.len(), open_edges.len(), dormant.len(), waiting_links.len(), shut_doors.len()]
                .map(|count| count as u64),
        );
        all.0
    }
}
