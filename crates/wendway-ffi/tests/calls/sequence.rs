//! Any calls with any values, but with pointers as the header asks. The fuzz target shares this.

#[path = "arguments.rs"]
mod arguments;

use std::ffi::{CStr, c_char};
use std::ptr::null;

use wendway_ffi::*;

use self::arguments::{Argument, Caller};

/// A function that takes a navigator, a searcher or an index builder, and then whatever else.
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

impl Call<()> for unsafe extern "C" fn(WendwayNavigator) -> WendwayStatus {
    fn call(self, navigator: WendwayNavigator, _: &mut Caller<'_>) -> WendwayStatus {
        // SAFETY: any handle may be passed.
        unsafe { self(navigator) }
    }
}

type Entry = (&'static str, fn(WendwayNavigator, &mut Caller<'_>) -> WendwayStatus);

macro_rules! calls {
    ($($name:ident($($blank:tt)*))*) => {
        &[$((stringify!($name), |navigator, caller| {
            ($name as unsafe extern "C" fn(_, $($blank),*) -> _).call(navigator, caller)
        })),*]
    };
}

/// Those that make a map come first. Each has a blank for each parameter after its first.
pub const CALLS: &[Entry] = calls! {
    wendway_add_waypoint_graph(_) wendway_read_map(_ _ _ _ _ _) wendway_add_square(_ _ _ _)
    wendway_add_rows(_ _ _ _) wendway_add_hex(_ _ _ _) wendway_add_voxel(_ _ _ _ _)
    wendway_add_mesh(_ _ _) wendway_add_outlines(_ _) wendway_add_baked_tile(_ _ _ _ _)
    wendway_add_agent(_ _ _ _ _)
    wendway_set_agent_options(_ _ _) wendway_remove_agent(_) wendway_set_destination(_ _)
    wendway_chase(_ _) wendway_distance_left(_ _) wendway_set_path(_ _ _) wendway_move_group(_ _ _ _)
    wendway_add_obstacle(_ _ _) wendway_add_area(_ _ _ _ _) wendway_move_shape(_ _ _)
    wendway_set_shape_open(_ _) wendway_remove_shape(_) wendway_add_link(_ _ _ _ _) wendway_remove_link_by_id(_)
    wendway_pieces(_ _ _ _ _ _ _) wendway_next_changed_tile(_ _ _ _) wendway_path_link_tags(_ _ _)
    wendway_searcher_path_link_tags(_ _ _)
    wendway_add_disc(_ _ _ _) wendway_move_disc(_ _ _) wendway_remove_disc(_)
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
    wendway_rebake(_ _ _ _ _) wendway_copy_tile(_ _ _ _)
    wendway_add_tile(_ _) wendway_remove_tile(_ _ _)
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
    wendway_find_paths(_ _ _ _ _ _ _ _ _) wendway_save(_ _ _ _) wendway_restore(_ _)
    wendway_copy_from(_) wendway_share_map(_ _) wendway_searcher_error_message(_ _ _)
    wendway_searcher_find_path(_ _ _ _ _ _ _) wendway_searcher_find_node_path(_ _ _ _ _ _ _)
    wendway_searcher_find_path_to_any(_ _ _ _ _ _ _ _) wendway_searcher_path_points(_ _ _)
    wendway_searcher_find_node_path_to_any(_ _ _ _ _ _ _ _) wendway_searcher_path_nodes(_ _ _)
    wendway_searcher_movement_range(_ _ _ _ _ _) wendway_searcher_path_links(_ _ _)
    wendway_searcher_path_cost(_ _ _ _ _) wendway_searcher_path_costs(_ _ _ _ _ _ _ _)
    wendway_searcher_is_connected(_ _ _ _ _) wendway_searcher_random_position(_ _ _ _ _ _ _)
    wendway_create_index_builder(_ _ _) wendway_index_builder_step(_ _) wendway_index_builder_finish()
    wendway_index_builder_progress(_) wendway_index_builder_error_message(_ _ _) wendway_adopt_index(_ _)
    wendway_path_cost(_ _ _ _ _) wendway_path_costs(_ _ _ _ _ _ _ _) wendway_is_connected(_ _ _ _ _)
    wendway_random_position(_ _ _ _ _ _ _) wendway_movement_area(_ _ _ _ _ _)
    wendway_request_path_to_any(_ _ _ _ _ _) wendway_add_flow_field_at(_ _ _ _ _) wendway_flow_at(_ _ _ _)
    wendway_set_danger(_ _ _ _ _) wendway_danger(_ _ _) wendway_nearest_wall(_ _ _ _ _ _)
    wendway_slide(_ _ _ _ _) wendway_field_of_view(_ _ _ _ _ _ _)
    wendway_add_platforms(_ _ _) wendway_platform_steps(_ _ _ _ _ _)
    wendway_places(_ _ _ _) wendway_place_name(_ _ _ _ _) wendway_place_class(_ _ _ _ _)
    wendway_place_id(_ _ _ _ _) wendway_place_outline(_ _ _ _ _) wendway_place_line(_ _ _ _ _)
    wendway_place_property_name(_ _ _ _ _ _) wendway_place_property_value(_ _ _ _ _ _ _)
};
const MAKERS: usize = 9;
/// Calls that chance alone seldom makes work, each after the one that it needs.
const FOLLOW_UPS: [[&str; 2]; 5] = [
    ["wendway_add_mesh", "wendway_outline"],
    ["wendway_add_baked_tile", "wendway_rebake"],
    ["wendway_create_index_builder", "wendway_index_builder_finish"],
    ["wendway_index_builder_finish", "wendway_adopt_index"],
    ["wendway_add_agent", "wendway_move_group"],
];
/// A follow-up that fails is tried again, until this many turns after the call that it needs.
const FOLLOW_UP_TURNS: u32 = 4;

/// A level with places, and a floor to stand on when it is seen from the side. Chance alone seldom makes either.
const TILED_LEVEL: &str = "<map width='4' height='3' tilewidth='1' tileheight='1'>
    <layer name='Walls' width='4' height='3'><data encoding='csv'>0,0,0,0, 0,0,0,0, 1,1,0,1</data></layer>
    <objectgroup name='Things'>
      <object id='1' name='Door' x='1' y='0' width='1' height='2'><properties>
        <property name='key' value='red'/><property name='uses' type='int' value='3'/>
      </properties></object>
      <object id='2' x='0' y='1'><polyline points='0,0 3,0'/><properties>
        <property name='loop' type='bool' value='true'/><property name='who' value='guard'/>
      </properties></object>
    </objectgroup></map>";

fn add_tiled_level(navigator: WendwayNavigator) -> WendwayMap {
    let (bytes, count, mut map) = (TILED_LEVEL.as_ptr(), TILED_LEVEL.len() as u32, 0);
    let status = unsafe { wendway_read_map(navigator, bytes, count, null(), 0, null(), &mut map) };
    assert_eq!(status, WendwayStatus::Ok, "{}", message(wendway_error_message, navigator));
    map
}

/// A navigator at one moment, as a clone and as a saved game.
struct Checkpoint {
    clone: WendwayNavigator,
    bytes: Vec<u8>,
}

impl Checkpoint {
    fn of(navigator: WendwayNavigator) -> Self {
        let (mut clone, mut count, all) = (0, 0, WendwaySavedMaps::All as u32);
        assert_eq!(unsafe { wendway_clone(navigator, &mut clone) }, WendwayStatus::Ok);
        unsafe { wendway_save(navigator, all, std::ptr::null_mut(), 0, &mut count) };
        let mut bytes = vec![0; count as usize];
        let status = unsafe { wendway_save(navigator, all, bytes.as_mut_ptr(), count, &mut count) };
        assert_eq!(status, WendwayStatus::Ok, "{}", message(wendway_error_message, navigator));
        Self { clone, bytes }
    }

    /// Takes a navigator back to this moment, and returns the name of the call that did it.
    fn go_back(&self, navigator: WendwayNavigator, by_bytes: bool) -> &'static str {
        let (bytes, count) = (self.bytes.as_ptr(), self.bytes.len() as u32);
        let (name, status) = match by_bytes {
            true => ("wendway_restore", unsafe { wendway_restore(navigator, bytes, count) }),
            false => ("wendway_copy_from", wendway_copy_from(navigator, self.clone)),
        };
        assert_eq!(
            status,
            WendwayStatus::Ok,
            "{name}: {}",
            message(wendway_error_message, navigator)
        );
        let [now, then] = [navigator, self.clone].map(|navigator| {
            let mut hash = 0;
            assert_eq!(unsafe { wendway_state_hash(navigator, &mut hash) }, WendwayStatus::Ok);
            hash
        });
        assert_eq!(now, then, "{name}");
        name
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        wendway_destroy(self.clone);
    }
}

type ReadMessage = unsafe extern "C" fn(u64, *mut c_char, u32, *mut u32) -> WendwayStatus;

fn message(read: ReadMessage, owner: u64) -> String {
    let (mut message, mut count) = ([0_u8; 300], 0);
    unsafe { read(owner, message.as_mut_ptr().cast(), 300, &mut count) };
    CStr::from_bytes_until_nul(&message).unwrap().to_str().unwrap().into()
}

/// No call may find a bug. Tells `report` how each ended.
pub fn c_calls(bytes: &[u8], mut report: impl FnMut(&'static str, WendwayStatus)) {
    let (caller, mut navigator) = (&mut Caller::new(bytes), 0);
    assert_eq!(unsafe { wendway_create(&mut navigator) }, WendwayStatus::Ok);
    let (mut searcher, mut checkpoint) = (0, None::<Checkpoint>);
    assert_eq!(unsafe { wendway_create_searcher(&mut searcher) }, WendwayStatus::Ok);
    if caller.one_in(4) {
        caller.add_handle(add_tiled_level(navigator));
    }
    let (mut follow_up, mut last_turn) = (None, 0);
    for turn in 0..200 {
        let any = caller.pick(if turn < 2 { &CALLS[..MAKERS] } else { CALLS });
        let (name, call) = follow_up.unwrap_or(any);
        let (owner, read): (_, ReadMessage) = if name.starts_with("wendway_searcher_") {
            (searcher, wendway_searcher_error_message)
        } else if name.starts_with("wendway_index_builder_") {
            (u64::make(caller), wendway_index_builder_error_message)
        } else {
            (navigator, wendway_error_message)
        };
        let status = call(owner, caller);
        caller.finish(status == WendwayStatus::Ok);
        let message = message(read, owner);
        assert!(
            !matches!(status, WendwayStatus::Internal | WendwayStatus::Busy),
            "{name}: {message}"
        );
        report(name, status);
        if status == WendwayStatus::Ok {
            let next = FOLLOW_UPS.iter().find(|pair| pair[0] == name);
            follow_up = next.and_then(|pair| CALLS.iter().copied().find(|call| call.0 == pair[1]));
            last_turn = turn + FOLLOW_UP_TURNS;
        }
        follow_up = follow_up.filter(|_| turn < last_turn);
        if caller.is_spent() {
            break;
        }
        if caller.one_in(40) {
            match checkpoint.take() {
                Some(old) => report(old.go_back(navigator, caller.one_in(2)), WendwayStatus::Ok),
                None => checkpoint = Some(Checkpoint::of(navigator)),
            }
        }
        if caller.one_in(50) {
            wendway_destroy_shared_map(u64::make(caller));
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
    assert_eq!(wendway_destroy_searcher(searcher), WendwayStatus::Ok);
    // Handles of other kinds are refused.
    for &handle in caller.handles() {
        wendway_destroy_shared_map(handle);
        wendway_destroy_index_builder(handle);
    }
}
