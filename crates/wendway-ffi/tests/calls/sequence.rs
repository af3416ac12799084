//! Any calls with any values, but with pointers as the header asks. The fuzz target shares this.

#[path = "arguments.rs"]
mod arguments;

use wendway_ffi::*;

use self::arguments::{Argument, Caller};

/// A function that takes a navigator, and then whatever else.
trait Call<Arguments> {
    fn call(self, navigator: WendwayNavigator, caller: &mut Caller<'_>) -> WendwayStatus;
}

macro_rules! arities {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Argument, $($rest: Argument),*> Call<($first, $($rest),*)>
            for unsafe extern "C" fn(WendwayNavigator, $first, $($rest),*) -> WendwayStatus
        {
            fn call(self, navigator: WendwayNavigator, caller: &mut Caller<'_>) -> WendwayStatus {
                // SAFETY: each pointer is null, or has room for the count that follows it.
                unsafe { self(navigator, $first::make(caller), $($rest::make(caller)),*) }
            }
        }
        arities!($($rest)*);
    };
}
arities!(A B C D E F G H I);

type Entry = (&'static str, fn(WendwayNavigator, &mut Caller<'_>) -> WendwayStatus);

macro_rules! calls {
    ($($name:ident($($blank:tt)*))*) => {
        &[$((stringify!($name), |navigator, caller| {
            ($name as unsafe extern "C" fn(_, $($blank),*) -> _).call(navigator, caller)
        })),*]
    };
}

/// Those that make a map come first. Each has a blank for each parameter after the navigator.
pub const CALLS: &[Entry] = calls! {
    wendway_add_waypoint_graph(_) wendway_read_map(_ _ _ _ _ _) wendway_add_square(_ _ _ _)
    wendway_add_rows(_ _ _ _) wendway_add_hex(_ _ _ _) wendway_add_voxel(_ _ _ _ _)
    wendway_add_mesh(_ _ _) wendway_add_outlines(_ _) wendway_add_agent(_ _ _ _ _)
    wendway_set_agent_options(_ _ _) wendway_remove_agent(_) wendway_set_destination(_ _)
    wendway_chase(_ _) wendway_distance_left(_ _)
    wendway_replan(_) wendway_stop(_) wendway_teleport(_ _) wendway_set_position(_ _)
    wendway_push(_ _) wendway_set_heading(_ _) wendway_finish_link(_) wendway_agent(_ _)
    wendway_agents(_ _ _) wendway_remaining_path(_ _ _ _) wendway_next_event(_ _)
    wendway_set_open(_ _ _) wendway_fill_open(_ _ _ _) wendway_set_open_cells(_ _ _ _ _)
    wendway_set_kind(_ _ _) wendway_fill_kind(_ _ _ _) wendway_set_kinds(_ _ _ _ _)
    wendway_set_ground_height(_ _ _) wendway_set_ground_heights(_ _ _ _ _)
    wendway_set_passage(_ _ _ _) wendway_set_link(_ _ _ _) wendway_remove_link(_ _ _ _)
    wendway_refresh_regions(_) wendway_add_waypoint(_ _ _) wendway_connect(_ _ _)
    wendway_disconnect(_ _ _) wendway_movement_range(_ _ _ _ _ _)
    wendway_add_flow_field(_ _ _ _ _) wendway_remove_flow_field(_) wendway_flow_cost(_ _ _)
    wendway_flow_next(_ _ _ _) wendway_copy_flow_costs(_ _ _ _) wendway_write_map(_ _ _ _)
    wendway_set_placement(_ _) wendway_set_climb(_ _ _) wendway_build_index(_ _)
    wendway_remove_index(_) wendway_index_info(_ _ _) wendway_add_baked_mesh(_ _ _)
    wendway_error_message(_ _ _) wendway_set_settings(_) wendway_update(_) wendway_workload(_)
    wendway_state_hash(_) wendway_remove_map(_) wendway_replace_map(_ _)
    wendway_find_path(_ _ _ _ _ _ _) wendway_find_node_path(_ _ _ _ _ _ _)
    wendway_find_path_to_any(_ _ _ _ _ _ _ _) wendway_find_node_path_to_any(_ _ _ _ _ _ _ _)
    wendway_path_points(_ _ _) wendway_path_nodes(_ _ _) wendway_path_links(_ _ _)
    wendway_request_path(_ _ _ _ _) wendway_request_node_path(_ _ _ _ _) wendway_poll(_ _ _ _)
    wendway_cancel(_) wendway_explored(_ _ _ _) wendway_map_info(_ _) wendway_nodes(_ _ _ _)
    wendway_map_start(_ _ _) wendway_map_goal(_ _ _) wendway_node_at(_ _ _)
    wendway_position_of(_ _ _) wendway_nearest(_ _ _ _ _ _) wendway_is_open(_ _ _)
    wendway_kind(_ _ _) wendway_ground_height(_ _ _) wendway_passage(_ _ _ _)
    wendway_outline(_ _ _ _ _) wendway_links(_ _ _ _) wendway_raycast(_ _ _ _ _ _)
    wendway_map_notes(_ _ _ _) wendway_cell_of_tile(_ _ _) wendway_tile_of_cell(_ _ _)
    wendway_set_weights(_ _ _) wendway_map_weights(_ _ _ _) wendway_settings(_ _)
    wendway_agent_options(_ _ _) wendway_agent_path_options(_ _ _ _ _) wendway_flow_map(_ _)
    wendway_find_paths(_ _ _ _ _ _ _ _ _)
};
const MAKERS: usize = 8;

/// No call may find a bug. Tells `report` how each ended.
pub fn c_calls(bytes: &[u8], mut report: impl FnMut(&'static str, WendwayStatus)) {
    let (caller, mut navigator) = (&mut Caller::new(bytes), 0);
    assert_eq!(unsafe { wendway_create(&mut navigator) }, WendwayStatus::Ok);
    for turn in 0..200 {
        let (name, call) = caller.pick(if turn < 2 { &CALLS[..MAKERS] } else { CALLS });
        let status = call(navigator, caller);
        caller.finish(status == WendwayStatus::Ok);
        let (mut message, mut count) = ([0_u8; 300], 0);
        unsafe { wendway_error_message(navigator, message.as_mut_ptr().cast(), 300, &mut count) };
        let message = std::ffi::CStr::from_bytes_until_nul(&message).unwrap().to_str().unwrap();
        assert!(
            !matches!(status, WendwayStatus::Internal | WendwayStatus::Busy),
            "{name}: {message}"
        );
        report(name, status);
        if caller.is_spent() {
            break;
        }
        if caller.one_in(50) {
            let old = navigator;
            assert_eq!(unsafe { wendway_clone(old, &mut navigator) }, WendwayStatus::Ok);
            assert_eq!(
                [(); 2].map(|()| wendway_destroy(old)),
                [WendwayStatus::Ok, WendwayStatus::StaleHandle]
            );
        }
    }
    assert_eq!(wendway_destroy(navigator), WendwayStatus::Ok);
}
