// Finds a path round a wall, walks a character along it, orders a group, wanders, flees and
// saves.
// This is both C and C++.

#include <stdio.h>
#include <stdlib.h>

#include "wendway.h"

static WendwayNavigator navigator;

static void check(WendwayStatus status) {
    if (status != WENDWAY_STATUS_OK) {
        char message[200] = "";
        uint32_t count;
        wendway_error_message(navigator, message, sizeof message, &count);
        fprintf(stderr, "%s: %s\n", wendway_status_text(status), message);
        exit(1);
    }
}

int main(void) {
    const char *rows[] = {"..#..", "..#..", "....."};
    const WendwayPoint from = {0.5f, 0, 0.5f}, to = {4.5f, 0, 0.5f};
    WendwayMap map;
    check(wendway_create(&navigator));
    check(wendway_add_rows(navigator, rows, 3, NULL, &map));

    WendwayPoint points[16];
    WendwayPath path;
    check(wendway_find_path(navigator, map, from, to, NULL, points, 16, &path));
    for (uint32_t i = 0; i < path.count; i++) {
        printf("By (%g, %g)\n", points[i].x, points[i].z);
    }

    WendwaySharedMap shared;
    WendwaySearcher searcher;
    check(wendway_share_map(navigator, map, &shared)); // Once, for all threads.
    check(wendway_create_searcher(&searcher));         // Once on each thread.
    check(wendway_searcher_find_path(searcher, shared, from, to, NULL, points, 16, &path));
    check(wendway_destroy_searcher(searcher));
    check(wendway_destroy_shared_map(shared));

    WendwayAgentOptions options;
    check(wendway_default_agent_options(&options, sizeof options));
    options.speed = 5;

    WendwayAgent hero;
    WendwayAgentState state;
    check(wendway_add_agent(navigator, map, from, &options, NULL, &hero));
    check(wendway_set_destination(navigator, hero, to));
    do {
        check(wendway_update(navigator, 1.0f / 60));
        check(wendway_agent(navigator, hero, &state));
    } while (state.status == WENDWAY_AGENT_STATUS_MOVING);

    options.avoidance = 1;
    options.radius = 0.3f;
    WendwayAgent squad[2];
    check(wendway_add_agent(navigator, map, from, &options, NULL, &squad[0]));
    check(wendway_add_agent(navigator, map, to, &options, NULL, &squad[1]));
    const WendwayPoint rally = {2.5f, 0, 2.5f};
    check(wendway_move_group(navigator, squad, 2, rally, NULL));

    WendwayPoint spot;
    uint32_t found;
    const uint64_t seed = 7; // Give a new one each time.
    check(wendway_random_position(navigator, map, from, 3, seed, NULL, &spot, &found));
    if (found) {
        check(wendway_set_destination(navigator, hero, spot));
    }

    WendwayPathOptions fleeing;
    check(wendway_default_path_options(&fleeing, sizeof fleeing));
    fleeing.aim = WENDWAY_AIM_FLEE;
    fleeing.cost_limit = 4; // How far to run.
    const WendwayPoint wolf = {3.5f, 0, 0.5f};
    check(wendway_find_path(navigator, map, to, wolf, &fleeing, points, 16, &path));
    check(wendway_set_path(navigator, hero, points, path.count));

    uint32_t size = 0;
    wendway_save(navigator, WENDWAY_SAVED_MAPS_ALL, NULL, 0, &size); // Only asks for the size.
    uint8_t *bytes = (uint8_t *)malloc(size);
    check(wendway_save(navigator, WENDWAY_SAVED_MAPS_ALL, bytes, size, &size));
    check(wendway_destroy(navigator));

    check(wendway_create(&navigator));
    check(wendway_restore(navigator, bytes, size));
    free(bytes);
    check(wendway_agent(navigator, hero, &state)); // The saved handles work again.
    printf("Arrived at (%g, %g)\n", state.position.x, state.position.z);

    check(wendway_destroy(navigator));
    return 0;
}
