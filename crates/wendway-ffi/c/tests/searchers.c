// Searchers and shared maps, on one thread. tests/threads.rs has several.

#include "check.h"

static WendwaySearcher searcher;

static void a_shared_map_stays_as_it_was(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "..#..", "..#..");
    OK(wendway_set_link(navigator, map, ground(1.5f, 0.5f), ground(3.5f, 0.5f), 5));
    WendwaySharedMap shared;
    OK(wendway_share_map(navigator, map, &shared));
    OK(wendway_set_open(navigator, map, cell(1, 0), 0));
    OK(wendway_remove_map(navigator, map));

    WendwayPath path;
    WendwayNode nodes[4];
    WendwayPoint points[4];
    uint32_t count, link;
    EXPECT(BUFFER_TOO_SMALL, wendway_searcher_find_node_path(searcher, shared, cell(0, 0),
                                                             cell(4, 0), NULL, nodes, 1, &path));
    CHECK(costs(path, 7) && path.count == 4);
    OK(wendway_searcher_path_nodes(searcher, nodes, 4, &count));
    OK(wendway_searcher_path_points(searcher, points, 4, &count));
    OK(wendway_searcher_path_links(searcher, &link, 1, &count));
    CHECK(is_cell(nodes[3], 4, 0) && is_at(points[2], ground(3.5f, 0.5f)) && link == 2);
    OK(wendway_searcher_path_link_tags(searcher, &link, 1, &count));
    CHECK(count == 1 && link == 0);

    const WendwayPoint from = ground(0.5f, 0.5f), goals[] = {points[3], ground(0.5f, 1.5f)};
    OK(wendway_searcher_find_path(searcher, shared, from, goals[0], NULL, points, 4, &path));
    CHECK(costs(path, 7));
    OK(wendway_searcher_find_path_to_any(searcher, shared, from, goals, 2, NULL, points, 4, &path));
    CHECK(costs(path, 1) && is_at(points[1], goals[1]));
    const WendwayNode cells[] = {cell(4, 0), cell(1, 1)};
    OK(wendway_searcher_find_node_path_to_any(searcher, shared, cell(0, 0), cells, 2, NULL, nodes,
                                              4, &path));
    CHECK(costs(path, 2) && is_cell(nodes[2], 1, 1));

    OPTIONS(WendwayPathOptions, path_options, options);
    options.cost_limit = 1;
    WendwayReach range[4];
    OK(wendway_searcher_movement_range(searcher, shared, cell(0, 0), &options, range, 4, &count));
    CHECK(count == 3);
    OK(wendway_destroy_shared_map(shared));
}

static void a_searcher_says_what_can_be_reached(void) {
    WendwaySharedMap shared;
    OK(wendway_share_map(navigator, ROWS(FOUR, NEVER, "...#."), &shared));
    const WendwayPoint from = ground(0.5f, 0.5f), wall = ground(3.5f, 0.5f);
    const WendwayPoint goals[] = {ground(2.5f, 0.5f), ground(4.5f, 0.5f)};
    double cost, each[2];
    uint32_t count, yes;
    OK(wendway_searcher_path_cost(searcher, shared, from, goals[0], NULL, &cost));
    OK(wendway_searcher_path_costs(searcher, shared, from, goals, 2, NULL, each, 2, &count));
    CHECK(cost == 2 && count == 2 && each[0] == 2 && each[1] > 1e308);
    for (int goal = 0; goal < 2; goal++) {
        OK(wendway_searcher_is_connected(searcher, shared, from, goals[goal], NULL, &yes));
        CHECK(yes == (goal == 0));
    }
    WendwayPoint position;
    OK(wendway_searcher_random_position(searcher, shared, goals[1], 9, 7, NULL, &position, &yes));
    CHECK(yes && is_at(position, goals[1]));
    OK(wendway_searcher_random_position(searcher, shared, wall, 9, 7, NULL, &position, &yes));
    CHECK(!yes);
    OK(wendway_destroy_shared_map(shared));
}

static WendwayStatus search(WendwaySearcher with, WendwaySharedMap map, int32_t x) {
    WendwayNode nodes[4];
    WendwayPath path;
    return wendway_searcher_find_node_path(with, map, cell(0, 0), cell(x, 0), NULL, nodes, 4,
                                           &path);
}

static void stale_handles_and_those_of_other_types_are_refused(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...");
    WendwaySharedMap shared;
    EXPECT(BAD_POINTER, wendway_share_map(navigator, map, NULL));
    EXPECT(BAD_POINTER, wendway_create_searcher(NULL));
    OK(wendway_share_map(navigator, map, &shared));
    OK(search(searcher, shared, 2));
    EXPECT(OFF_MAP, search(searcher, shared, 3));
    EXPECT(STALE_HANDLE, search(navigator, shared, 2));
    EXPECT(STALE_HANDLE, search(searcher, map, 2));
    EXPECT(STALE_HANDLE, wendway_destroy(searcher));
    EXPECT(STALE_HANDLE, wendway_destroy_searcher(shared));
    EXPECT(STALE_HANDLE, wendway_destroy_shared_map(searcher));

    OK(wendway_destroy_shared_map(shared));
    EXPECT(STALE_HANDLE, wendway_destroy_shared_map(shared));
    EXPECT(STALE_HANDLE, search(searcher, shared, 2));
    char text[200];
    uint32_t count;
    OK(wendway_searcher_error_message(searcher, text, sizeof text, &count));
    CHECK(strstr(text, "shared map") != NULL);
}

void test_searchers(void) {
    OK(wendway_create_searcher(&searcher));
    a_shared_map_stays_as_it_was();
    a_searcher_says_what_can_be_reached();
    stale_handles_and_those_of_other_types_are_refused();
    OK(wendway_destroy_searcher(searcher));
    EXPECT(STALE_HANDLE, wendway_destroy_searcher(searcher));
}
