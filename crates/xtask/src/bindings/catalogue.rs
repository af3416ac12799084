//! The types that the bindings carry, and what a binding needs that Rust's definition does not say.
//!
//! A new field or variant needs no entry here. C puts it after the released ones. At each release,
//! add the new names to `released`, so that they keep their places.

use anyhow::{Context, Result};

use super::source::{Doc, Member, Source};

/// An enum that C and C# have.
#[derive(Debug)]
pub struct Enum {
    pub rust: &'static str,
    /// Its name in C, after `Wendway`.
    pub c: &'static str,
    pub csharp: &'static str,
    /// The variants that C has numbered, in order from `first_number`.
    pub released: &'static str,
    pub first_number: usize,
    /// The name and comment of a variant that C and C# have, but Rust does not.
    pub extra: Option<(&'static str, &'static str)>,
    /// Whether the C library converts the enum by hand, as it must if a Rust variant holds a value.
    pub is_read_by_hand: bool,
}

const fn plain(name: &'static str, csharp: &'static str, released: &'static str) -> Enum {
    Enum {
        rust: name,
        c: name,
        csharp,
        released,
        first_number: 0,
        extra: None,
        is_read_by_hand: false,
    }
}

pub const ENUMS: [Enum; 16] = [
    plain(
        "Algorithm",
        "PathAlgorithm",
        "Auto AStar JumpPoints Shortest Corridor Indexed Landmarks",
    ),
    plain("Moves", "GridMoves", "Eight Four"),
    plain("Corners", "CornerRule", "Never One Always"),
    plain("Diagonal", "DiagonalCost", "Sqrt2 One"),
    plain("Hex", "HexLayout", "PointyOdd PointyEven FlatOdd FlatEven"),
    plain("Passage", "Passage", "Open Forwards Backwards Wall"),
    plain("MapKind", "MapKind", "Square Hex Voxel Waypoints Mesh"),
    plain("SavedMaps", "SavedMaps", ""),
    plain("Aim", "PathAim", ""),
    plain("Movement", "PlatformMovement", ""),
    plain("AgentStatus", "AgentStatus", "Idle Moving AtLink Arrived NoPath"),
    Enum {
        extra: Some(("Pending", "The request has not been answered yet.")),
        ..plain("PathStatus", "PathStatus", "Unreachable Found Partial Pending")
    },
    Enum {
        extra: Some((
            "Unset",
            "Not said: a file's own or the one that a map has already, and otherwise Y.",
        )),
        is_read_by_hand: true,
        ..plain("Space", "WorldSpace", "Unset YUp ZUp Flat")
    },
    Enum { is_read_by_hand: true, ..plain("Motion", "VoxelMotion", "Flying26 Flying6 Walking") },
    Enum {
        c: "OverrideKind",
        is_read_by_hand: true,
        ..plain("Override", "OverrideKind", "Blocked Dearer NoStop")
    },
    Enum {
        first_number: 1,
        is_read_by_hand: true,
        ..plain("EventKind", "AgentEventKind", "Arrived NoPath ReachedLink Displaced Failed")
    },
];

/// A struct of options that C and C# have.
#[derive(Debug)]
pub struct Options {
    /// Its name in Rust, and in C after `Wendway`.
    pub rust: &'static str,
    pub csharp: &'static str,
    /// The C fields of the first release that had it, in order after `struct_size`.
    pub first_release: &'static str,
    /// The C fields that were added after that release, in order.
    pub released: &'static str,
    /// The Rust fields that are not one number in C. Hand-written code fills them in from `extras`.
    pub by_hand: &'static [&'static str],
    /// The C fields that stand for `by_hand`: each a name, a type, a default and a comment.
    pub extras: &'static [[&'static str; 4]],
}

const fn numbers(rust: &'static str, csharp: &'static str, first_release: &'static str) -> Options {
    Options { rust, csharp, first_release, released: "", by_hand: &[], extras: &[] }
}

pub const OPTIONS: [Options; 11] = [
    numbers("Rules", "GridRules", "moves corners diagonal"),
    numbers("Settings", "NavigatorSettings", "budget searches"),
    numbers("GroupOptions", "GroupOptions", "keep_formation match_speed"),
    numbers("DiscOptions", "DiscOptions", "radius height avoidance_layers"),
    numbers("LinkOptions", "LinkOptions", "cost two_way kind tag"),
    numbers("ImportOptions", "ImportOptions", "space weld weld_height merge"),
    numbers(
        "Platformer",
        "PlatformerOptions",
        "width height run_speed jump_height least_jump_height gravity max_fall_speed max_drop \
         climb_speed air_control ladder one_way drops_through tick",
    ),
    Options {
        extras: &[[
            "progress",
            "*mut crate::WendwayProgress",
            "core::ptr::null_mut()",
            "Where to report progress and look for a cancellation, or NULL.",
        ]],
        ..numbers(
            "BakeOptions",
            "BakeOptions",
            "space radius height max_step max_slope cell_size cell_height least_island",
        )
    },
    Options {
        by_hand: &["path"],
        ..numbers(
            "AgentOptions",
            "AgentOptions",
            "speed acceleration radius stopping_distance turn_rate manual wait_at_links",
        )
    },
    Options {
        by_hand: &["band", "weights", "overrides", "sight"],
        extras: &PATH_EXTRAS,
        ..numbers(
            "PathOptions",
            "PathOptions",
            "algorithm partial smooth follow_ground size snap snap_height cost_limit band_least \
             band_most reserved weight_count override_count weights overrides",
        )
    },
    Options {
        released: "project skip_rows skip_columns max_files",
        by_hand: &["rules", "walls", "floor", "terrain", "ignore", "level", "project", "limits"],
        extras: &READ_EXTRAS,
        ..numbers(
            "ReadOptions",
            "ReadOptions",
            "space weld weld_height max_cells max_polygons max_kib max_nesting reserved wall_count \
             floor_count terrain_count walls floor terrain level rules",
        )
    },
];

#[rustfmt::skip]
const PATH_EXTRAS: [[&str; 4]; 8] = [
    ["band_least", "f32", "WENDWAY_UNSET",
        "The least distance from the goal at which the path may end, as if nothing were in the way: in steps on a\n\
         grid, and otherwise in world units. The default is WENDWAY_UNSET."],
    ["band_most", "f32", "WENDWAY_UNSET",
        "The greatest distance from the goal at which the path may end. Set this and `band_least`, or neither."],
    ["reserved", "u32", "0", "Must be 0."],
    ["weight_count", "u32", "0",
        "How many weights there are, up to 256. Later kinds weigh 1. With 0, they are the map's own."],
    ["override_count", "u32", "0", "How many overrides there are."],
    ["weights", "*const f32", "null()",
        "On grids and meshes, what each kind costs, from kind 0: 0.01 to 1000, or infinite for impassable."],
    ["overrides", "*const WendwayOverride", "null()", "On grids, this query's own changes to cells."],
    ["sight", "*const crate::WendwaySight", "null()",
        "On grids, what blocks the lines of sight of a path that is to hide or to see. With NULL, walls do."],
];

#[rustfmt::skip]
const READ_EXTRAS: [[&str; 4]; 17] = [
    ["max_cells", "u32", "options.limits.cells as u32", "The most cells that a grid may have."],
    ["max_polygons", "u32", "options.limits.polygons as u32", "The most faces that a mesh may have."],
    ["max_kib", "u32", "(options.limits.bytes >> 10) as u32", "The most KiB in the file and those that it names, unpacked."],
    ["max_nesting", "u32", "options.limits.nesting", "How deeply XML or JSON may nest, up to 127."],
    ["max_files", "u32", "options.limits.files", "The most other files that the file may name."],
    ["reserved", "u32", "0", "Must be 0."],
    ["wall_count", "u32", "0", "How many names are in `walls`."],
    ["floor_count", "u32", "0", "How many names are in `floor`."],
    ["terrain_count", "u32", "0", "How many names are in `terrain`."],
    ["walls", "*const *const c_char", "null()",
        "The names of what blocks a grid, or just \"none\". Without these or a floor, the file must follow a\nconvention. In a level to bake, they are materials that cannot be walked on."],
    ["floor", "*const *const c_char", "null()",
        "The names of what is floor. If there are any, all that is neither floor nor terrain is a wall."],
    ["terrain", "*const *const c_char", "null()", "The names of what has kinds 1, 2 and so on."],
    ["ignore", "*const *const c_char", "null()", "The materials of a 3D file whose faces are left out."],
    ["ignore_count", "u32", "0", "How many names are in `ignore`."],
    ["level", "*const c_char", "null()",
        "The level of an LDtk project, or NULL for the first. A world's name, or \"*\", joins its levels."],
    ["rules", "*const WendwayRules", "null()", "The rules of a square grid, or NULL. A .wway file has its own."],
    ["project", "*const c_char", "null()",
        "The Tiled project that defines the map's classes, named like any other file that the map needs; or\n\
         \"none\". With NULL, wendway_load_map takes the nearest."],
];

/// The `u32` options that are sets of bits or a game's own numbers, not counts, so that each language must carry the top bit too.
pub const BIT_SETS: [&str; 5] =
    ["avoidance_layers", "avoidance_mask", "barred_links", "tag", "link_tag"];

/// A struct that C and C# calls answer with. C#'s is always derived from C's.
#[derive(Debug)]
pub struct Answer {
    /// Its name in Rust, unless only the bindings have it.
    pub rust: Option<&'static str>,
    /// Its name in C, after `Wendway`.
    pub c: &'static str,
    pub csharp: &'static str,
    /// If C's struct is derived: its size in bytes, and its released fields in order. The size never
    /// changes, so a new field takes its room from `reserved`.
    pub layout: Option<(usize, &'static str)>,
}

const fn derived(
    rust: &'static str,
    csharp: &'static str,
    bytes: usize,
    released: &'static str,
) -> Answer {
    Answer { rust: Some(rust), c: rust, csharp, layout: Some((bytes, released)) }
}

pub const RESULTS: [Answer; 14] = [
    Answer {
        c: "AgentState",
        ..derived(
            "Agent",
            "AgentState",
            120,
            "agent map status is_planning has_destination destination position velocity \
             desired_velocity heading",
        )
    },
    derived("Explored", "ExploredNode", 48, "node closed cost estimate"),
    derived("Hit", "NavHit", 40, "node position"),
    derived(
        "IndexInfo",
        "IndexInfo",
        32,
        "memory_bytes has_labels has_landmarks is_stale has_hierarchy needs_mending",
    ),
    derived("Link", "NavLink", 44, "from to cost"),
    derived("FlowStep", "FlowStep", 56, ""),
    derived("PlatformStep", "PlatformStep", 68, ""),
    derived("Wall", "NavWall", 44, ""),
    Answer { rust: Some("Event"), c: "Event", csharp: "AgentEvent", layout: None },
    Answer { rust: Some("Path"), c: "Path", csharp: "PathInfo", layout: None },
    Answer { rust: Some("Workload"), c: "Workload", csharp: "Workload", layout: None },
    Answer { rust: None, c: "MapInfo", csharp: "MapInfo", layout: None },
    Answer { rust: None, c: "PieceCorner", csharp: "PieceCorner", layout: None },
    Answer { rust: None, c: "Reach", csharp: "ReachedCell", layout: None },
];

/// The enums that are strings in Lua and JavaScript.
pub const SCRIPT_ENUMS: &str = "AgentStatus Aim Algorithm Corners Diagonal ErrorKind Format Hex MapKind Movement \
                             Moves Passage PathStatus SavedMaps Space";
/// The options that the calls of those two languages take.
pub const SCRIPT_OPTIONS: &str = "AgentOptions BakeOptions Climb DiscOptions GroupOptions ImportOptions \
                               IndexOptions Limits LinkOptions PathOptions Platformer ReadOptions Rules Settings Walking";
/// The options that a call also returns.
pub const OPTIONS_GIVEN_BACK: &str = "AgentOptions ImportOptions PathOptions Settings";
/// What the calls of those two languages answer with.
pub const SCRIPT_RESULTS: &str =
    "Agent Explored FlowStep Hit IndexInfo Link Path Piece PlatformStep Wall Workload";
/// The enums and results that only JavaScript has, for a page that lets its user choose a file's walls.
pub const JS_ENUMS: &str = "NameKind";
pub const JS_RESULTS: &str = "Name";
/// Fields whose Lua annotation allows only some of their enum's strings.
pub const LUA_NARROWED: [(&str, &str, &str); 2] =
    [("BakeOptions", "space", r#""y_up"|"z_up""#), ("Path", "status", r#""found"|"partial""#)];

impl Enum {
    /// The variants, in the order of their numbers.
    pub fn variants(&self, source: &Source) -> Result<Vec<Member>> {
        let mut variants = source.get(self.rust)?.members.clone();
        variants.extend(self.extra.map(|(name, doc)| Member {
            name: name.into(),
            doc: Doc(doc.into()),
            rust_type: String::new(),
        }));
        released_first(variants, self.released, |variant| &variant.name)
    }
}

impl Options {
    /// The Rust fields that are one number in C.
    pub fn plain_fields<'a>(&self, source: &'a Source) -> Result<Vec<&'a Member>> {
        let fields = source.get(self.rust)?.members.iter();
        Ok(fields.filter(|field| !self.by_hand.contains(&&*field.name)).collect())
    }
}

/// Puts the released items in their released order, and the others after them.
pub fn released_first<T>(
    mut items: Vec<T>,
    released: &str,
    name: fn(&T) -> &String,
) -> Result<Vec<T>> {
    let mut ordered = Vec::new();
    for wanted in released.split_whitespace() {
        let at = items.iter().position(|item| name(item) == wanted);
        ordered.push(
            items.remove(at.with_context(|| format!("`{wanted}` is released, so C must keep it"))?),
        );
    }
    ordered.append(&mut items);
    Ok(ordered)
}

/// The enum that a field holds, if it holds one.
pub fn enum_of(field: &Member) -> Option<&'static Enum> {
    ENUMS.iter().find(|choice| choice.rust == field.rust_type)
}

/// Whether a field of a result, or of options that a call returns, reaches the script. Only an agent's path options
/// are returned, and an agent has no use for three of them.
pub fn is_given_back(owner: &str, field: &str) -> bool {
    owner != "PathOptions" || !["overrides", "band", "sight"].contains(&field)
}
