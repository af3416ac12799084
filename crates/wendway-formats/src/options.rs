//! What a file does not say of its map.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use wendway_grid::{Rules, Space};

use crate::error::{Result, require};
use crate::{Format, Limits};

pub(crate) const ONLY_MESHES_MIRROR: &str =
    "only a mesh can be mirrored, and the file is not one; read it without `mirror_x`";

/// What a file does not say of its map. An option that does not apply to the file is an error.
///
/// A *name* is a letter of a text map, a number in a table, a colour in a picture, a material of a
/// 3D file, or a layer, property, class, terrain or value in an editor's file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rules of a square grid, which are otherwise [`Rules::EIGHT_WAY`]. A `.wway` file has its own.
    pub rules: Option<Rules>,
    /// The names of what blocks a grid, or just `none`. Without them or a floor, the file must
    /// follow a convention. In a level to bake, they are materials that cannot be walked on.
    pub walls: Vec<String>,
    /// If there are any of these names, all that has neither one of them nor a terrain is a wall.
    pub floor: Vec<String>,
    /// The names of what has kinds 1, 2 and so on. There may be 254. Here and above, a name that ends in
    /// `?` need not be in the file.
    pub terrain: Vec<String>,
    /// The materials of a 3D file whose faces are left out, such as those of leaves or of the sky.
    pub ignore: Vec<String>,
    /// The level of an LDtk project, if not the first. A world's name, or `*`, joins its levels.
    pub level: Option<String>,
    /// The Tiled project whose classes give tiles and objects their default properties, named like any
    /// other file that the map needs; or `none`. A map that is loaded by its path has the nearest one.
    pub project: Option<String>,
    /// How many lines at the top of a table's file are not cells. With 0 the first is cells, whatever it
    /// looks like. If it is not given, a first row that may be either labels or cells is an error.
    pub skip_rows: Option<u32>,
    /// How many columns at the left of a table are not cells. It works as `skip_rows` does.
    pub skip_columns: Option<u32>,
    /// Whether a table's last row or column is totals, where it has no label but adds up the others. If
    /// this is not given, such a row or column is an error.
    pub skip_totals: Option<bool>,
    /// Which way is up in a mesh, if not as its format has it.
    pub space: Option<Space>,
    /// How near a mesh's vertices and edges must be to be joined, if not as its format has it.
    pub weld: Option<f32>,
    /// How near in height a mesh's vertices and edges must be to be joined.
    pub weld_height: Option<f32>,
    /// Whether to mirror a mesh, so that every x changes its sign. Unity does that to the glTF and OBJ models that it
    /// imports.
    pub mirror_x: bool,
    /// The most that the file may ask for.
    pub limits: Limits,
    /// The project files that were found near a Tiled map, if it was loaded by its path.
    #[doc(hidden)]
    pub nearby_projects: Option<Vec<String>>,
    /// How errors write the options that they offer as a cure.
    #[doc(hidden)]
    pub spelling: Spelling,
}

/// A way to write an option and its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Spelling {
    /// `skip_rows = 1`
    #[default]
    Plain,
    /// `--skip-rows 1`
    Flags,
    /// `skipRows: 1`
    JavaScript,
}

macro_rules! lists {
    ($($setter:ident($field:ident),)*) => {$(
        #[doc = concat!("A copy with [`", stringify!($field), "`](Self::", stringify!($field), ") set.")]
        #[must_use]
        pub fn $setter(self, names: &[&str]) -> Self {
            Self { $field: names.iter().map(|&name| name.into()).collect(), ..self }
        }
    )*};
}

impl ReadOptions {
    wendway_core::setters! {
        with_rules(rules: Rules),
        with_skip_rows(skip_rows: u32),
        with_skip_columns(skip_columns: u32),
        with_skip_totals(skip_totals: bool),
        with_space(space: Space),
        with_weld(weld: f32),
        with_weld_height(weld_height: f32),
        with_mirror_x(mirror_x: bool),
        with_limits(limits: Limits),
    }

    lists! {
        with_walls(walls),
        with_floor(floor),
        with_terrain(terrain),
        with_ignore(ignore),
    }

    /// A copy with [`level`](Self::level) set.
    #[must_use]
    pub fn with_level(self, level: &str) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// A copy with [`project`](Self::project) set.
    #[must_use]
    pub fn with_project(self, project: &str) -> Self {
        Self { project: Some(project.into()), ..self }
    }

    /// An option with a value, for an error to offer as its cure.
    pub(crate) fn spell(&self, option: &str, value: impl Display) -> String {
        match self.spelling {
            Spelling::Plain => format!("{option} = {value}"),
            Spelling::Flags => format!("--{} {value}", option.replace('_', "-")),
            Spelling::JavaScript => {
                let value = format!("{value}");
                let text =
                    if value.starts_with('"') { value.clone() } else { format!("{value:?}") };
                match option.split_once('_') {
                    // `skip_rows` and its like take a number or a flag, `project` a name, and the rest a list of names.
                    Some((first, second)) => {
                        format!("{first}{}{}: {value}", second[..1].to_uppercase(), &second[1..])
                    }
                    None if option == "project" => format!("project: {text}"),
                    None => format!("{option}: [{text}]"),
                }
            }
        }
    }

    /// Refuses what does not apply to a file of this format.
    pub(crate) fn check(&self, format: Format) -> Result<()> {
        let names_walls = !(self.walls.is_empty() && self.floor.is_empty());
        require(self.terrain.len() < u8::MAX.into(), "there can be at most 254 kinds of terrain")?;
        require(self.level.is_none() || format == Format::Ldtk, "only an LDtk project has levels")?;
        require(
            self.project.is_none() || format == Format::Tiled,
            "only a Tiled map has a project file",
        )?;
        require(
            self.skip_rows.or(self.skip_columns).is_none() && self.skip_totals.is_none()
                || format == Format::Table,
            "only a table has rows and columns to skip",
        )?;
        let is_among =
            |name: &String, others: &[String]| others.iter().any(|other| bare(other) == bare(name));
        require_distinct(&self.walls, &self.floor, &self.terrain, is_among)?;
        if format.is_mesh() {
            require(
                self.rules.is_none(),
                "rules are for square grids, and this file holds a mesh",
            )?;
            require(
                !self
                    .ignore
                    .iter()
                    .any(|name| is_among(name, &self.walls) || is_among(name, &self.terrain)),
                "one material cannot be both ignored and a wall or terrain",
            )?;
            return require(
                self.floor.is_empty(),
                "floors are for grids, and this file holds a mesh",
            );
        }
        require(self.ignore.is_empty(), "only the materials of a 3D file can be ignored")?;
        require(self.weld.or(self.weld_height).is_none(), "welding is for importing a mesh")?;
        if format == Format::Wway {
            return require(
                !names_walls && self.terrain.is_empty() && self.space.is_none(),
                "the file keeps the walls, kinds and axes that it was baked with; bake it again to change them",
            );
        }
        require(!self.mirror_x, ONLY_MESHES_MIRROR)?;
        require(self.space.is_none(), "which way is up is for meshes; give a grid a placement")
    }

    /// The names of walls, without a lone `none`.
    pub(crate) fn wall_names(&self) -> &[String] {
        match &self.walls[..] {
            [only] if only.eq_ignore_ascii_case("none") => &[],
            names => names,
        }
    }
}

/// Refuses a name that is given two meanings.
pub(crate) fn require_distinct<T>(
    walls: &[T],
    floor: &[T],
    terrain: &[T],
    is_among: impl Fn(&T, &[T]) -> bool,
) -> Result<()> {
    require(
        !terrain.iter().chain(floor).any(|name| is_among(name, walls)),
        "one name cannot be both a wall and a floor or terrain",
    )?;
    require(
        terrain.iter().enumerate().all(|(at, name)| !is_among(name, &terrain[..at])),
        "one name cannot be two kinds of terrain",
    )
}

/// A name without the `?` that lets it be missing. A lone `?` is a letter.
pub(crate) fn bare(name: &str) -> &str {
    name.strip_suffix('?').filter(|rest| !rest.is_empty()).unwrap_or(name)
}
