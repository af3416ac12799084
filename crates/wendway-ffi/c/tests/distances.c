// Costs without paths, random positions, movement areas, and flow fields off the grid.

#include "check.h"

static void costs_are_infinite_where_there_is_no_way(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "....#.");
    const WendwayPoint from = ground(0.5f, 0.5f),
                       goals[] = {ground(3.5f, 0.5f), ground(5.5f, 0.5f)};
    double cost, each[2];
    uint32_t count, connected;
    OK(wendway_path_costs(navigator, map, from, goals, 2, NULL, each, 2, &count));
    CHECK(count == 2 && each[0] == 3 && isinf(each[1]));
    for (uint32_t i = 0; i < 2; i++) {
        OK(wendway_path_cost(navigator, map, from, goals[i], NULL, &cost));
        OK(wendway_is_connected(navigator, map, from, goals[i], NULL, &connected));
        CHECK(cost == each[i] && connected == (i == 0));
    }
    EXPECT(BUFFER_TOO_SMALL,
           wendway_path_costs(navigator, map, from, goals, 2, NULL, each, 1, &count));
}

static void random_positions_can_be_reached(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...#.");
    WendwayPoint at;
    uint32_t found, columns = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        OK(wendway_random_position(navigator, map, ground(0.5f, 0.5f), INFINITY, seed << 40, NULL,
                                   &at, &found));
        CHECK(found);
        columns |= 1u << (uint32_t)at.x;
    }
    CHECK(columns == 7);
    OK(wendway_random_position(navigator, map, ground(3.5f, 0.5f), 9, 1, NULL, &at, &found));
    CHECK(!found);
    EXPECT(BAD_VALUE,
           wendway_random_position(navigator, map, ground(0.5f, 0.5f), NAN, 1, NULL, &at, &found));
}

static void a_movement_area_ends_at_the_cost_limit(void) {
    const WendwayMap map = RECTANGLES(0, 0, 10, 10);
    OPTIONS(WendwayPathOptions, path_options, options);
    options.cost_limit = 2;
    WendwayPieceCorner corners[400];
    uint32_t count;
    OK(wendway_movement_area(navigator, map, ground(5, 5), &options, corners, COUNT(corners),
                             &count));
    double furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        furthest = fmax(furthest, hypot(corners[i].position.x - 5, corners[i].position.z - 5));
    }
    CHECK(count >= 64 && near(furthest, 2));
}

static void a_field_on_a_mesh_weighs_its_goals(void) {
    const WendwayMap map = RECTANGLES(0, 0, 10, 2, 20, 0, 22, 2);
    WendwayFlowGoal goals[] = {{ground(1, 1), 0}, {ground(9, 1), 4}};
    WendwayField field;
    WendwayFlowStep step;
    uint32_t found;
    OK(wendway_add_flow_field_at(navigator, map, goals, 2, NULL, &field));
    OK(wendway_flow_at(navigator, field, ground(6, 1), &step, &found));
    CHECK(found && near(step.cost, 5) && !step.is_link);
    CHECK(is_at(step.next, ground(1, 1)) && is_at(step.direction, ground(-1, 0)));
    OK(wendway_flow_at(navigator, field, ground(21, 1), &step, &found));
    CHECK(!found);

    WendwayNode polygon;
    double cost;
    OK(wendway_node_at(navigator, map, ground(6, 1), &polygon));
    OK(wendway_flow_cost(navigator, field, polygon, &cost));
    CHECK(near(cost, 4));
    goals[1].cost = -1;
    EXPECT(BAD_VALUE, wendway_add_flow_field_at(navigator, map, goals, 2, NULL, &field));
}

void test_distances(void) {
    costs_are_infinite_where_there_is_no_way();
    random_positions_can_be_reached();
    a_movement_area_ends_at_the_cost_limit();
    a_field_on_a_mesh_weighs_its_goals();
}
