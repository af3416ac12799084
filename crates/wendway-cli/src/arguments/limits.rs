//! The options that say how much a file may ask for.

use clap::Args;
use wendway::Limits;

#[derive(Debug, Args)]
pub struct LimitArguments {
    /// The most cells that a grid may have
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().cells)]
    max_cells: u64,
    /// The most faces that a mesh may have
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().polygons)]
    max_polygons: u64,
    /// The most bytes in a file and those that it names, unpacked
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().bytes)]
    max_bytes: u64,
    /// The most other files that it may name
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().files)]
    max_files: u32,
    /// How deeply XML or JSON may nest
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().nesting)]
    max_nesting: u32,
}

impl LimitArguments {
    pub const HINT: &str =
        "--max-cells, --max-polygons, --max-bytes, --max-files and --max-nesting set the limits";

    pub fn limits(&self) -> Limits {
        let sizes = Limits::default().with_cells(self.max_cells).with_polygons(self.max_polygons);
        sizes.with_bytes(self.max_bytes).with_files(self.max_files).with_nesting(self.max_nesting)
    }
}
