//! The options of an index.

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use wendway::{IndexOptions, Map};

#[derive(Debug, Args)]
pub struct IndexArguments {
    /// The most memory that building an index may take [default: 1, plus 256 bytes for each cell; for a
    /// mesh 64, plus 1 KiB for each edge]
    #[arg(long, value_name = "MIB")]
    index_memory: Option<u32>,
}

impl IndexArguments {
    /// Builds an index if one `is_wanted`, for the agents of `options`, unless the map has one and no costs, size or
    /// memory are given anew.
    pub fn apply(
        &self,
        map: Map,
        is_wanted: bool,
        has_new_costs: bool,
        mut options: IndexOptions,
    ) -> Result<Map> {
        ensure!(is_wanted || self.index_memory.is_none(), "--index-memory is for --algo indexed");
        options.memory_limit = self.index_memory.map(|mebibytes| u64::from(mebibytes) << 20);
        let is_new = has_new_costs || options != IndexOptions::default();
        if !is_wanted || map.index_info().is_some() && !is_new {
            return Ok(map);
        }
        let bar = ProgressBar::new(100);
        let map = map.with_index(&options, |share| bar.set_position((share * 100.0) as u64));
        bar.finish_and_clear();
        Ok(map?)
    }
}
