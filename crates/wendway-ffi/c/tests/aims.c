// Paths that flee, hide and shun danger.

#include <stddef.h>

#include "check.h"

static void a_request_flees_from_threats(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".........");
    const WendwayPoint from = ground(3.5f, 0.5f), threat = ground(1.5f, 0.5f);
    OPTIONS(WendwayPathOptions, path_options, options);
    options.aim = WENDWAY_AIM_FLEE;
    options.cost_limit = 3;
    WendwayRequest request;
    WendwayPoint points[8];
    WendwayPath path;
    OK(wendway_request_path_to_any(navigator, map, from, &threat, 1, &options, &request));
    OK(wendway_update(navigator, 0));
    OK(wendway_poll(navigator, request, points, COUNT(points), &path));
    CHECK(costs(path, 3) && is_at(path_point(-1), ground(6.5f, 0.5f)));

    WendwayAgent agent;
    EXPECT(UNSUPPORTED, wendway_add_agent(navigator, map, from, NULL, &options, &agent));
    options.aim = 99;
    EXPECT(BAD_VALUE,
           wendway_request_path_to_any(navigator, map, from, &threat, 1, &options, &request));
}

static void smoke_hides_only_if_the_sight_says_so(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "......");
    const uint8_t smoke = 1;
    OK(wendway_set_kind(navigator, map, cell(3, 0), smoke));
    OPTIONS(WendwayPathOptions, path_options, options);
    options.aim = WENDWAY_AIM_HIDE;
    CHECK(is_unreachable(between_cells(map, cell(2, 0), cell(0, 0), &options)));
    OPTIONS(WendwaySight, sight, sight);
    sight.blocked_by = &smoke;
    sight.blocked_by_count = 1;
    options.sight = &sight;
    CHECK(costs(between_cells(map, cell(2, 0), cell(0, 0), &options), 2));
    CHECK(is_cell(path_node(-1), 4, 0));
}

static void danger_costs_as_much_as_the_caution_says(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "....");
    const float danger[] = {2, 0.5f};
    float stored;
    OK(wendway_set_danger(navigator, map, cell(1, 0), cell(2, 0), danger, 2));
    OK(wendway_danger(navigator, map, cell(2, 0), &stored));
    CHECK(stored == 0.5f);
    EXPECT(BAD_VALUE, wendway_set_danger(navigator, map, cell(1, 0), cell(2, 0), danger, 1));
    OPTIONS(WendwayPathOptions, path_options, options);
    options.caution = 2;
    CHECK(costs(between_cells(map, cell(0, 0), cell(3, 0), &options), 8));
    // A program that was built with the first header has the default caution.
    options.struct_size = offsetof(WendwayPathOptions, priority);
    CHECK(costs(between_cells(map, cell(0, 0), cell(3, 0), &options), 5.5));
}

void test_aims(void) {
    a_request_flees_from_threats();
    smoke_hides_only_if_the_sight_says_so();
    danger_costs_as_much_as_the_caution_says();
}
