//! Arguments for the C functions, made from bytes.

use std::any::{Any, TypeId};
use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use wendway_ffi::*;

pub struct Caller<'a> {
    bytes: &'a [u8],
    /// What the pointers of this call point to. Each is of its exact size, so a sanitizer sees an overrun.
    kept: Vec<Box<dyn Any>>,
    /// The length of the last array, which is the next count.
    length: Option<u32>,
    answer: Option<*mut u64>,
    handles: Vec<u64>,
}

impl<'a> Caller<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, kept: Vec::new(), length: None, answer: None, handles: vec![u64::MAX] }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Every handle that a call has given.
    pub fn handles(&self) -> &[u64] {
        &self.handles
    }

    pub fn add_handle(&mut self, handle: u64) {
        self.handles.push(handle);
    }

    fn below(&mut self, end: usize) -> usize {
        self.bytes.split_off_first().map_or(0, |&byte| usize::from(byte) % end)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Keeps any handle that the call gave, and frees its arguments.
    pub fn finish(&mut self, has_worked: bool) {
        let answer = self.answer.take().filter(|answer| has_worked && !answer.is_null());
        // SAFETY: a call that works has written its answer.
        self.handles.extend(answer.map(|answer| unsafe { answer.read() }));
        (self.kept, self.length) = (Vec::new(), None);
    }

    /// A pointer to `values`, or now and then null.
    fn keep<T: 'static>(&mut self, mut values: Vec<T>) -> *mut T {
        let start = values.as_mut_ptr();
        self.length = Some(values.len() as u32);
        self.kept.push(Box::new(values));
        if self.one_in(60) { null_mut() } else { start }
    }
}

pub trait Argument: Sized + 'static {
    fn make(caller: &mut Caller<'_>) -> Self;

    fn pointer(caller: &mut Caller<'_>) -> *const Self {
        let values = (0..caller.pick(&[1, 2, 3, 4, 6, 9])).map(|_| Self::make(caller)).collect();
        caller.keep(values)
    }
}

impl<T: Argument> Argument for *const T {
    fn make(caller: &mut Caller<'_>) -> Self {
        T::pointer(caller)
    }
}

impl<T: 'static> Argument for *mut T {
    fn make(caller: &mut Caller<'_>) -> Self {
        let room = (0..caller.pick(&[1, 3, 50])).map(|_| MaybeUninit::<T>::uninit()).collect();
        let start: Self = caller.keep(room).cast();
        // Options that a call fills in are followed by their size in bytes, not by a count.
        let options = [
            TypeId::of::<WendwayAgentOptions>(),
            TypeId::of::<WendwayPathOptions>(),
            TypeId::of::<WendwaySettings>(),
        ];
        if options.contains(&TypeId::of::<T>()) {
            caller.length = Some(size_of::<T>() as u32);
        }
        caller.answer = caller.answer.or((&start as &dyn Any).downcast_ref().copied());
        start
    }
}

macro_rules! values {
    ($($type:ty: |$caller:ident| $value:expr;)*) => {$(
        impl Argument for $type {
            fn make($caller: &mut Caller<'_>) -> Self {
                $value
            }
        }
    )*};
}

const TEXTS: [&CStr; 8] = [c"....", c"..#.", c"#...", c"none", c"1", c"r", c"", c"\xFF"];
const FILES: [&[u8]; 4] =
    [b"S.r.\n.#..\n...G", b"0,1,0\n0,0,0", b"v 0 0 0\nv 0 0 5\nv 5 0 0\nf 1 2 3", b"<map>"];

values! {
    u32: |caller| caller.length.take().unwrap_or_else(|| match caller.one_in(40) {
        true => caller.pick(&[u32::MAX, 1 << 31]),
        false => caller.pick(&[1, 0, 2, 3, 4, 5]),
    });
    u64: |caller| {
        let back = caller.pick(&[1, 1, 2, 2, 3, 4, 6]);
        caller.handles[caller.handles.len().saturating_sub(back)]
    };
    i32: |caller| if caller.one_in(40) { caller.pick(&[-1, i32::MIN, i32::MAX]) } else { caller.pick(&[0, 0, 1, 2]) };
    f32: |caller| match caller.one_in(30) {
        true => caller.pick(&[-1.0, f32::NAN, f32::INFINITY, 1e30, 1e-30]),
        false => caller.pick(&[0.5, 0.0, 1.0, 1.5, 2.5, 4.0]),
    };
    WendwayPoint: |caller| Self { x: f32::make(caller), y: caller.pick(&[0.0, 0.0, 0.5, 1.5]), z: f32::make(caller) };
    WendwayNode: |caller| Self { x: i32::make(caller), y: i32::make(caller), z: caller.one_in(8).into() };
    WendwayOverride: |caller| Self { node: Argument::make(caller), kind: caller.pick(&[0, 1, 2, 3]), cost: f32::make(caller) };
    WendwayFlowGoal: |caller| Self { position: Argument::make(caller), cost: f32::make(caller) };
    WendwayQuery: |caller| Self { from: Argument::make(caller), to: Argument::make(caller) };
    WendwayFile: |caller| {
        let (name, bytes) = (Argument::make(caller), Argument::make(caller));
        Self { name, bytes, byte_count: u32::make(caller), reserved: 0 }
    };
}

impl Argument for u8 {
    fn make(caller: &mut Caller<'_>) -> Self {
        caller.pick(&[1, 0, 2, 255])
    }

    fn pointer(caller: &mut Caller<'_>) -> *const Self {
        let bytes = match caller.one_in(2) {
            true => (0..caller.pick(&[1, 2, 4])).map(|_| Self::make(caller)).collect(),
            false => caller.pick(&FILES).to_vec(),
        };
        // Where `c_char` has no sign this is also a text, so it has an end.
        let start = caller.keep([bytes, vec![0]].concat());
        caller.length = caller.length.map(|length| length - 1);
        start
    }
}

impl Argument for i8 {
    fn make(caller: &mut Caller<'_>) -> Self {
        u8::make(caller).cast_signed()
    }

    fn pointer(caller: &mut Caller<'_>) -> *const Self {
        if caller.one_in(60) { null() } else { caller.pick(&TEXTS).as_ptr().cast() }
    }
}

/// Options start as the defaults. Each group of fields is changed with the odds before it.
macro_rules! options {
    ($($type:ident = $default:ident { $($odds:literal: $($field:ident)+),* })*) => {$(
        impl Argument for $type {
            fn make(caller: &mut Caller<'_>) -> Self {
                let mut options = MaybeUninit::<Self>::uninit();
                // SAFETY: the function fills in as many bytes as it is told.
                let mut options = unsafe {
                    assert_eq!($default(options.as_mut_ptr(), size_of::<Self>() as u32), WendwayStatus::Ok);
                    options.assume_init()
                };
                $(if caller.one_in($odds) {
                    caller.length = None;
                    $(options.$field = Argument::make(caller);)+
                })*
                if caller.one_in(100) {
                    options.struct_size = caller.pick(&[0, 4, 1000]);
                }
                options
            }

            fn pointer(caller: &mut Caller<'_>) -> *const Self {
                let options = vec![Self::make(caller)];
                caller.keep(options)
            }
        }
    )*};
}

options! {
    WendwayAgentOptions = wendway_default_agent_options {
        4: speed, 4: acceleration, 4: radius, 4: stopping_distance, 4: turn_rate, 4: manual, 4: wait_at_links,
        6: stopping_radius, 6: link_speed, 2: avoidance radius, 6: avoidance_priority, 6: avoidance_layers,
        6: avoidance_mask, 6: holds_ground, 6: height
    }
    WendwayBakeOptions = wendway_default_bake_options { 9: space, 2: radius, 5: height, 5: max_step, 5: max_slope, 5: cell_size, 5: cell_height, 5: least_island, 5: threads, 5: max_drop, 5: max_gap, 5: jump_height }
    WendwayDiscOptions = wendway_default_disc_options { 3: radius, 3: height, 3: avoidance_layers }
    WendwayFaces = wendway_default_faces {
        1: vertices vertex_count, 1: indices index_count, 5: face_sizes face_size_count, 5: kinds kind_count,
        5: wall_indices wall_index_count, 5: heights height_count height_columns, 9: height_origin column_spacing row_spacing,
        5: file_bytes file_byte_count, 9: read_options, 9: seeds seed_count
    }
    WendwayGroupOptions = wendway_default_group_options { 2: keep_formation, 2: match_speed }
    WendwayImportOptions = wendway_default_import_options { 5: space, 5: weld, 5: weld_height, 5: merge, 5: radius }
    WendwayLinkOptions = wendway_default_link_options { 2: cost, 2: two_way, 3: kind, 3: tag }
    WendwayIndexOptions = wendway_default_index_options { 3: memory_limit_kib, 3: weights weight_count, 6: size, 3: keeps_others, 6: radius, 9: height }
    WendwayOutlines = wendway_default_outlines { 3: space, 2: radius, 1: corners corner_count, 1: outline_sizes floor_count }
    WendwayPathOptions = wendway_default_path_options {
        6: algorithm, 6: partial, 6: smooth, 9: follow_ground, 9: size, 6: snap, 9: snap_height, 9: cost_limit, 6: priority,
        9: band_least band_most, 6: weights weight_count, 9: overrides override_count, 99: reserved,
        9: radius, 9: height, 9: barred_links, 9: aim, 9: caution, 9: sight
    }
    WendwayPlacement = wendway_default_placement { 3: space, 3: origin, 3: cell_size, 3: step_count step_x step_y step_z }
    WendwayPlatformer = wendway_default_platformer {
        9: width, 9: height, 9: run_speed, 9: jump_height, 9: least_jump_height, 9: gravity, 9: max_fall_speed,
        9: max_drop, 9: climb_speed, 4: air_control, 4: ladder, 4: one_way, 4: drops_through, 9: tick
    }
    WendwayReadOptions = wendway_default_read_options {
        9: space, 9: weld, 9: max_cells, 9: max_polygons, 9: max_kib, 9: max_nesting, 9: walls wall_count,
        9: floor floor_count, 4: terrain terrain_count, 9: level, 9: rules,
        9: ignore ignore_count, 9: project, 9: skip_rows, 9: skip_columns, 9: max_files, 4: mirror_x
    }
    WendwayRules = wendway_default_rules { 4: moves, 4: corners, 4: diagonal }
    WendwaySettings = wendway_default_settings { 2: budget, 2: searches }
    WendwayShape = wendway_default_shape { 1: position, 2: angle, 2: size, 3: radius height, 4: corners corner_count height }
    WendwaySight = wendway_default_sight { 2: blocked_by blocked_by_count, 2: through through_count }
    WendwayView = wendway_default_view { 2: range, 2: facing angle }
    WendwayVoxelRules = wendway_default_voxel_rules { 2: motion, 4: moves, 4: headroom, 4: step_up, 4: drop }
}
