// The full library without `std`, on a board with no C library: an agent on a grid, and a path on a
// mesh. With GRID_ONLY defined it only walks, and the linker drops the meshes and the readers.

#include <stddef.h>

#include "board.h"
#include "wendway.h"

// The heap is a bit for each block, and the first run of free blocks that is long enough.
enum { BLOCK = 16, BLOCKS = 3072 };
static uint8_t heap[BLOCKS][BLOCK] __attribute__((aligned(BLOCK)));
static uint8_t taken[BLOCKS / 8];
static uint32_t blocks_taken, most_taken;

static void toggle(uint32_t first, uint32_t count) {
    for (uint32_t block = first; block < first + count; block++) {
        taken[block / 8] ^= (uint8_t)(1 << block % 8);
    }
}

void *wendway_host_allocate(uint64_t size, uint32_t alignment) {
    const uint64_t needed = (size + BLOCK - 1) / BLOCK;
    uint32_t run = 0;
    for (uint32_t block = 0; block < BLOCKS; block++) {
        const int can_start = (uintptr_t)heap[block] % alignment == 0;
        const int is_free = (taken[block / 8] >> block % 8 & 1) == 0;
        run = is_free && (run > 0 || can_start) ? run + 1 : 0;
        if (run == needed) {
            toggle(block + 1 - run, run);
            blocks_taken += run;
            most_taken = blocks_taken > most_taken ? blocks_taken : most_taken;
            return heap[block + 1 - run];
        }
    }
    return NULL;
}

void wendway_host_free(void *memory, uint64_t size, uint32_t alignment) {
    (void)alignment;
    const uint32_t count = (uint32_t)((size + BLOCK - 1) / BLOCK);
    toggle((uint32_t)((uint8_t *)memory - heap[0]) / BLOCK, count);
    blocks_taken -= count;
}

void wendway_host_abort(const char *message) {
    board_print(message);
    board_exit(1);
}

static void expect(WendwayStatus expected, WendwayStatus status) {
    if (status != expected) {
        wendway_host_abort(wendway_status_text(status));
    }
}

static void check(WendwayStatus status) { expect(WENDWAY_STATUS_OK, status); }

static const WendwayPoint FROM = {0.5f, 0, 0.5f}, TO = {4.5f, 0, 0.5f};

static void report(const char *what, uint32_t number) {
    board_print(what);
    board_print_number(number);
    board_print("\n");
}

static void walk_on_a_grid(WendwayNavigator navigator) {
    static const char *const ROWS[] = {"..#..", "..#..", "....."};
    WendwaySettings settings;
    check(wendway_default_settings(&settings, sizeof settings));
    settings.searches = 1;
    check(wendway_set_settings(navigator, &settings));

    WendwayMap map;
    WendwayAgent agent;
    WendwayAgentState state;
    uint32_t frames = 0;
    check(wendway_add_rows(navigator, ROWS, 3, NULL, &map));
    check(wendway_add_agent(navigator, map, FROM, NULL, NULL, &agent));
    check(wendway_set_destination(navigator, agent, TO));
    do {
        check(wendway_update(navigator, 1.0f / 60));
        check(wendway_agent(navigator, agent, &state));
        frames++;
    } while (state.status == WENDWAY_AGENT_STATUS_MOVING);
    report(state.position.x == TO.x ? "Arrived in frame " : "Lost in frame ", frames);
}

#ifndef GRID_ONLY
static void search_a_mesh(WendwayNavigator navigator) {
    static const char OBJ[] = "v 0 0 0\nv 2 0 0\nv 2 0 2\nv 3 0 2\nv 3 0 0\nv 5 0 0\nv 5 0 3\n"
                              "v 0 0 3\nf 1 2 3 4 5 6 7 8\n";
    WendwayMap map;
    WendwayPoint points[8];
    WendwayPath path;
    check(wendway_read_map(navigator, (const uint8_t *)OBJ, sizeof OBJ - 1, NULL, 0, NULL, &map));
    check(wendway_find_path(navigator, map, FROM, TO, NULL, points, 8, &path));
    report("Thousandths in the mesh's path: ", (uint32_t)(1000 * path.length));
}

static void ask_too_much(WendwayNavigator navigator) {
    WendwayMap map;
    expect(WENDWAY_STATUS_OUT_OF_MEMORY, wendway_add_square(navigator, 1000, 1000, NULL, &map));
    expect(WENDWAY_STATUS_UNSUPPORTED, wendway_load_map(navigator, "level.wway", NULL, &map));
}
#endif

// Unused stack is filled with a pattern, to see afterwards how much of it was written over.
#define STACK_WORDS 10000
#define UNUSED 0xA5A5A5A5u

static __attribute__((noinline)) uint32_t sweep_stack(int is_filling) {
    volatile uint32_t *const lowest = (uint32_t *)__builtin_frame_address(0) - 64 - STACK_WORDS;
    uint32_t word = 0;
    while (word < STACK_WORDS && (is_filling || lowest[word] == UNUSED)) {
        lowest[word++] = UNUSED;
    }
    return 4 * (64 + STACK_WORDS - word);
}

static void play(void (*scene)(WendwayNavigator)) {
    WendwayNavigator navigator;
    check(wendway_create(&navigator));
    scene(navigator);
    check(wendway_destroy(navigator));
}

int main(void) {
    sweep_stack(1);
    play(walk_on_a_grid);
#ifndef GRID_ONLY
    play(ask_too_much);
    play(search_a_mesh);
#endif
    report("Most heap, in bytes: ", most_taken * BLOCK);
    report("Most stack, in bytes: ", sweep_stack(0));
    return blocks_taken != 0;
}
