// Saved games and rollback.

#include "check.h"

static uint64_t hash_of(WendwayNavigator which) {
    uint64_t hash;
    OK(wendway_state_hash(which, &hash));
    return hash;
}

// The caller frees the bytes.
static uint8_t *save(uint32_t maps, uint32_t *count) {
    EXPECT(BUFFER_TOO_SMALL, wendway_save(navigator, maps, NULL, 0, count));
    uint8_t *bytes = malloc(*count);
    OK(wendway_save(navigator, maps, bytes, *count, count));
    return bytes;
}

static void a_restored_game_takes_the_saved_handles_and_goes_on(void) {
    const WendwayMap map = ROWS(EIGHT, NEVER, "..#..", ".....");
    WendwayAgent agent;
    OK(wendway_add_agent(navigator, map, ground(0.5f, 0.5f), NULL, NULL, &agent));
    OK(wendway_set_destination(navigator, agent, ground(4.5f, 0.5f)));
    OK(wendway_update(navigator, 0.5f));
    uint32_t count, found;
    uint8_t *bytes = save(WENDWAY_SAVED_MAPS_ALL, &count);

    WendwayNavigator loaded;
    OK(wendway_create(&loaded));
    const uint64_t empty = hash_of(loaded);
    EXPECT(BAD_FILE, wendway_restore(loaded, bytes, count - 1));
    EXPECT(BAD_FILE, wendway_restore(loaded, NULL, 0));
    EXPECT(BAD_POINTER, wendway_restore(loaded, NULL, count));
    CHECK(hash_of(loaded) == empty);
    OK(wendway_restore(loaded, bytes, count));
    free(bytes);

    OK(wendway_update(navigator, 5));
    OK(wendway_update(loaded, 5));
    CHECK(hash_of(loaded) == hash_of(navigator));
    WendwayEvent event;
    OK(wendway_next_event(loaded, &event, &found));
    CHECK(found && event.agent == agent && event.kind == WENDWAY_EVENT_KIND_ARRIVED);
    OK(wendway_destroy(loaded));
    OK(wendway_remove_map(navigator, map));
}

static void a_map_that_is_left_out_must_be_added_first(void) {
    WendwayMap map, again;
    OK(wendway_add_square(navigator, 40, 40, NULL, &map));
    uint32_t count;
    EXPECT(BAD_VALUE, wendway_save(navigator, 2, NULL, 0, &count));
    uint8_t *bytes = save(WENDWAY_SAVED_MAPS_EDITED, &count);
    OK(wendway_remove_map(navigator, map));
    EXPECT(BAD_VALUE, wendway_restore(navigator, bytes, count));
    CHECK(strstr(message(), "leaves out a map") != NULL);
    OK(wendway_add_square(navigator, 40, 40, NULL, &again));
    OK(wendway_restore(navigator, bytes, count));
    free(bytes);
    CHECK(costs(between_cells(map, cell(0, 0), cell(39, 0), NULL), 39));
    EXPECT(STALE_HANDLE, wendway_remove_map(navigator, again));
}

static void copying_from_a_snapshot_rolls_back(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...");
    WendwayNavigator snapshot;
    OK(wendway_clone(navigator, &snapshot));
    OK(wendway_set_open(navigator, map, cell(1, 0), 0));
    OK(wendway_copy_from(navigator, navigator));
    CHECK(is_unreachable(between_cells(map, cell(0, 0), cell(2, 0), NULL)));
    OK(wendway_copy_from(navigator, snapshot));
    CHECK(hash_of(navigator) == hash_of(snapshot));
    OK(wendway_destroy(snapshot));
    EXPECT(STALE_HANDLE, wendway_copy_from(navigator, snapshot));
    CHECK(strstr(message(), "`source`") != NULL);
    CHECK(costs(between_cells(map, cell(0, 0), cell(2, 0), NULL), 2));
}

void test_saves(void) {
    a_restored_game_takes_the_saved_handles_and_goes_on();
    a_map_that_is_left_out_must_be_added_first();
    copying_from_a_snapshot_rolls_back();
}
