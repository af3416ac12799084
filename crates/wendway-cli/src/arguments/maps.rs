//! The options that say how to read a map.

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use wendway::{Corners, Diagonal, Format, Map, ReadOptions, Rules, Space, Weights};

use super::LimitArguments;

#[derive(Debug, Args)]
pub struct MapArguments {
    /// How many ways a step on a grid may go [default: 8]
    #[arg(long)]
    moves: Option<MovesName>,
    /// How many of a diagonal's two side cells may be walls: none, one, both [default: never]
    #[arg(long)]
    corners: Option<CornersName>,
    /// What a diagonal step costs [default: sqrt2]
    #[arg(long)]
    diagonal: Option<DiagonalName>,
    /// What blocks: a layer, property, class, terrain, value, colour, letter or material, or none; repeatable
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    walls: Vec<String>,
    /// Only this can be walked on, besides what has a cost; repeatable
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    floor: Vec<String>,
    /// Leave out the faces of a 3D file that have this material; repeatable
    #[arg(long, value_name = "MATERIAL", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// The level of an LDtk project, or * to join them all [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The Tiled project that defines the map's classes, relative to the map; or none [default: the nearest]
    #[arg(long, value_name = "FILE")]
    project: Option<String>,
    /// A table's first N lines are not cells; with 0, the first is cells whatever it looks like
    #[arg(long, value_name = "N")]
    skip_rows: Option<u32>,
    /// A table's first N columns are not cells; with 0, the first is cells whatever it looks like
    #[arg(long, value_name = "N")]
    skip_columns: Option<u32>,
    /// Whether a table's last row or column, which adds up the others, is totals and not cells
    #[arg(long, value_name = "BOOL")]
    skip_totals: Option<bool>,
    /// What is named C, as for --walls or by a material, has weight W (r=0.25); repeatable
    #[arg(long = "cost", value_name = "C=W", value_parser = parse_cost, allow_hyphen_values = true)]
    costs: Vec<(String, f32)>,
    /// Which way is up in an OBJ or glTF file [default: y]
    #[arg(long)]
    up: Option<UpName>,
    /// Join a mesh's vertices and edges that are this near; 0 joins none [default: up to 0.01]
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    weld: Option<f32>,
    /// And that differ in height by at most this [default: ten times --weld]
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    weld_height: Option<f32>,
    #[command(flatten)]
    pub limits: LimitArguments,
}

impl MapArguments {
    /// How to read a file of this format. The library refuses the same things, but cannot name the flags.
    pub fn options(&self, format: Format) -> Result<ReadOptions> {
        let mut options = ReadOptions::default().with_limits(self.limits.limits());
        (options.walls, options.floor) = (self.walls.clone(), self.floor.clone());
        options.ignore.clone_from(&self.ignore);
        options.level.clone_from(&self.level);
        options.project.clone_from(&self.project);
        (options.skip_rows, options.skip_columns) = (self.skip_rows, self.skip_columns);
        options.skip_totals = self.skip_totals;
        options.spelling = wendway_formats::Spelling::Flags;
        if !has_numbered_kinds(format) {
            options = options.with_terrain(&self.terrain()?);
        }
        if format.is_mesh() {
            self.refuse_rules()?;
            let up = self.up.filter(|_| format != Format::Polyanya);
            options.space = up.map(|name| [Space::YUp, Space::ZUp][name as usize]);
            (options.weld, options.weld_height) = (self.weld, self.weld_height);
            return Ok(options);
        }
        ensure!(
            self.up.is_none() && self.weld.is_none() && self.weld_height.is_none(),
            "--up, --weld and --weld-height are for importing a mesh"
        );
        let has_letters = matches!(format, Format::Text | Format::MovingAi);
        let is_letter =
            |name: &str| matches!(name.chars().skip(1).collect::<String>().as_str(), "" | "?");
        if let Some(name) = options.terrain.iter().find(|name| has_letters && !is_letter(name)) {
            bail!("--cost {name:?}: on this map a cost is one letter, '=' and a weight");
        }
        options.rules =
            (format != Format::Wway && self.has_rules()).then(|| self.rules(Rules::default()));
        Ok(options)
    }

    /// The names that have costs. A reader gives the first kind 1, and so on.
    pub fn terrain(&self) -> Result<Vec<&str>> {
        let names: Vec<&str> = self.costs.iter().map(|cost| cost.0.as_str()).collect();
        ensure!(names.len() < usize::from(u8::MAX), "--cost may be given at most 254 times");
        for (at, name) in names.iter().enumerate() {
            ensure!(!names[..at].contains(name), "--cost gives {name:?} twice; keep one");
        }
        Ok(names)
    }

    /// The map, with the costs that were given in place of any that it has for the same kinds.
    pub fn weighted(&self, map: Map) -> Result<Map> {
        if self.costs.is_empty() {
            return Ok(map);
        }
        let mut weights = map.weights().cloned().unwrap_or_default();
        for ((name, weight), kind) in self.costs.iter().zip(1..=u8::MAX) {
            let is_stored = map.format().is_some_and(has_numbered_kinds);
            let kind = if is_stored { stored_kind(map.terrain_names(), name)? } else { Some(kind) };
            kind.map_or(Ok(()), |kind| weights.set(kind, *weight))?;
        }
        Ok(map.with_weights(weights)?)
    }

    /// `rules`, with those that were given in their place.
    pub fn rules(&self, mut rules: Rules) -> Rules {
        rules.moves = self
            .moves
            .map_or(rules.moves, |name| [Rules::FOUR_WAY, Rules::EIGHT_WAY][name as usize].moves);
        rules.corners = self.corners.map_or(rules.corners, |name| {
            [Corners::Never, Corners::One, Corners::Always][name as usize]
        });
        rules.diagonal = self
            .diagonal
            .map_or(rules.diagonal, |name| [Diagonal::Sqrt2, Diagonal::One][name as usize]);
        rules
    }

    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    fn has_rules(&self) -> bool {
        self.moves.is_some() || self.corners.is_some() || self.diagonal.is_some()
    }

    pub fn refuse_rules(&self) -> Result<()> {
        ensure!(!self.has_rules(), "--moves, --corners and --diagonal are for square grids");
        Ok(())
    }
}

/// A stored map's kind, by its number or by the name that it was baked from. `kind:` or `name:` in front says
/// which. A name that ends in `?` may be missing.
fn stored_kind(names: &[String], given: &str) -> Result<Option<u8>> {
    fn bare(name: &str) -> &str {
        name.strip_suffix('?').filter(|rest| !rest.is_empty()).unwrap_or(name)
    }
    let name = bare(given.strip_prefix("name:").unwrap_or(given));
    // Only the letters of a text map differ by their case.
    let is_it =
        |known: &str| known == name || name.chars().count() > 1 && known.eq_ignore_ascii_case(name);
    let named =
        (1..=u8::MAX).zip(names).find(|(_, known)| is_it(bare(known))).map(|(kind, _)| kind);
    match (given.strip_prefix("kind:").unwrap_or(given).parse::<u8>().ok(), named) {
        (Some(number), Some(kind)) if number != kind && usize::from(number) <= names.len() => {
            bail!(
                "--cost {given:?} may be a kind's number or a baked name; write kind:{given} or name:{given}"
            )
        }
        (None, None) if bare(given) == given => {
            let names: String = names.iter().map(|name| format!(", or {name:?}")).collect();
            bail!("--cost {given:?}: this file's kinds are numbers from 0 to 255{names}")
        }
        (number, kind) => Ok(kind.or(number)),
    }
}

fn has_numbered_kinds(format: Format) -> bool {
    matches!(format, Format::Wway | Format::Polyanya)
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MovesName {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum CornersName {
    Never,
    One,
    Always,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum DiagonalName {
    Sqrt2,
    #[value(name = "1")]
    One,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum UpName {
    Y,
    Z,
}

fn parse_cost(text: &str) -> Result<(String, f32), String> {
    let cost = text
        .rsplit_once('=')
        .filter(|(name, _)| !name.is_empty())
        .and_then(|(name, weight)| Some((name.to_owned(), weight.trim().parse().ok()?)));
    let cost = cost.ok_or("a cost is a letter or a name, '=' and a weight, such as r=0.25")?;
    Weights::uniform(cost.1).map(|_| cost).map_err(|error| error.to_string())
}
