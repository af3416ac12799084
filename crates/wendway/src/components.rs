//! Which places an agent can get between, as labels that are kept until the map changes.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use crate::error::no_memory;
use crate::flood::Flood;
use crate::ground::Spot;
use crate::{PathOptions, Result, Weights};

/// Labelling a map with more nodes than this would stall a frame.
const MOST_NODES: usize = 1 << 16;
/// A map is labelled once it has been asked about this often with no edit between, so that one which changes all the time
/// is searched instead.
const LEAST_QUESTIONS: u32 = 4;
/// Labels are kept for this many maps and types of agent, the latest that were asked about.
const KEPT: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Components(Vec<Labels>);

#[derive(Debug)]
struct Labels {
    /// The hash of the map, and the agent's body and barred links.
    key: (u64, (u32, f32, f32), u32),
    weights: Option<Weights>,
    questions: u32,
    /// For each node, another that it is joined to one way or the other. The lowest of a component is its own.
    parents: Vec<u32>,
    /// Whether every join can be taken both ways, so that two nodes of a component are connected.
    is_symmetric: bool,
}

impl Components {
    /// Whether a path leads from one spot to another, if labels settle that. The flood must be prepared for the agent of
    /// `options`, whose `weights` these are.
    pub fn connects(
        &mut self,
        flood: &dyn Flood,
        (options, weights): (&PathOptions, Option<&Weights>),
        ends: [Spot; 2],
    ) -> Result<Option<bool>> {
        let (count, hash) = flood.numbering()?;
        if count > MOST_NODES || !options.overrides.is_empty() {
            return Ok(None);
        }
        let key = (hash, options.body(), options.barred_links);
        let known = self
            .0
            .iter()
            .position(|labels| labels.key == key && labels.weights.as_ref() == weights);
        let mut labels = known.map(|at| self.0.remove(at)).unwrap_or_else(|| Labels {
            key,
            weights: weights.cloned(),
            questions: 0,
            parents: Vec::new(),
            is_symmetric: false,
        });
        labels.questions = labels.questions.saturating_add(1);
        if labels.questions == LEAST_QUESTIONS {
            labels.fill(flood, count)?;
        }
        let nodes = flood.number_of(ends[0])?.zip(flood.number_of(ends[1])?);
        let answer =
            nodes.filter(|_| labels.questions >= LEAST_QUESTIONS).and_then(|(from, to)| {
                let is_joined = labels.root(from) == labels.root(to);
                (!is_joined || labels.is_symmetric).then_some(is_joined)
            });
        self.0.truncate(KEPT - 1);
        self.0.insert(0, labels);
        Ok(answer)
    }
}

impl Labels {
    fn fill(&mut self, flood: &dyn Flood, count: usize) -> Result<()> {
        self.parents.try_reserve_exact(count).map_err(no_memory)?;
        self.parents.extend(0..count as u32);
        // The hash of each join is added and that of its reverse taken away, so the sum is 0 if all have reverses.
        let mut balance = 0_u64;
        let hash = |from: u32, to: u32| {
            let mut hash = Fingerprint::default();
            hash.toggle(&[from.into(), to.into()]);
            hash.0
        };
        flood.visit_joins(&mut |from, to| {
            balance = balance.wrapping_add(hash(from, to)).wrapping_sub(hash(to, from));
            let (a, b) = (self.root(from), self.root(to));
            self.parents[a.max(b) as usize] = a.min(b);
        })?;
        self.is_symmetric = balance == 0;
        Ok(())
    }

    /// The lowest node of a node's component. The way there is halved for the next call.
    fn root(&mut self, mut node: u32) -> u32 {
        while self.parents[node as usize] != node {
            self.parents[node as usize] = self.parents[self.parents[node as usize] as usize];
            node = self.parents[node as usize];
        }
        node
    }
}
