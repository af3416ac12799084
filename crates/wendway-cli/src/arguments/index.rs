//! The options of an index.

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use wendway::{IndexOptions, Map};

#[derive(Debug, Args)]
pub struct IndexArguments {
    /// The most memory that building an index may take [default: 160 bytes for each cell]
    #[arg(long, value_name = "MIB")]
    index_memory: Option<u32>,
}

impl IndexArguments {
    /// Builds an index if one `is_wanted`, unless the map has one and neither its costs nor its memory are
    /// given anew.
    pub fn apply(&self, map: Map, is_wanted: bool, has_new_costs: bool) -> Result<Map> {
        ensure!(is_wanted || self.index_memory.is_none(), "--index-memory is for --algo indexed");
        let mut options = IndexOptions::default();
        options.memory_limit = self.index_memory.map(|mebibytes| u64::from(mebibytes) << 20);
        if !is_wanted || map.index_info().is_some() && self.index_memory.is_none() && !has_new_costs
        {
            return Ok(map);
        }
        let bar = ProgressBar::new(100);
        let map = map.with_index(&options, |share| bar.set_position((share * 100.0) as u64));
        bar.finish_and_clear();
        Ok(map?)
    }
}
