// Nearest walls, slides and fields of view.

#include "check.h"

static void walls_are_found_and_slid_along(void) {
    const WendwayMap map = RECTANGLES(0, 0, 10, 10);
    WendwayWall wall;
    uint32_t found;
    OK(wendway_nearest_wall(navigator, map, ground(2, 5), 3, NULL, &wall, &found));
    CHECK(found && near(wall.distance, 2));
    CHECK(is_at(wall.position, ground(0, 5)) && is_at(wall.normal, ground(1, 0)));
    OK(wendway_nearest_wall(navigator, map, ground(2, 5), 1, NULL, &wall, &found));
    CHECK(!found);

    WendwayPoint end;
    OK(wendway_slide(navigator, map, ground(2, 5), ground(-2, 7), NULL, &end));
    CHECK(is_at(end, ground(0, 7)));
    const WendwayMap grid = ROWS(FOUR, NEVER, ".#");
    EXPECT(OFF_MAP, wendway_slide(navigator, grid, ground(1.5f, 0.5f), ground(0, 0), NULL, &end));
}

// A bit for each column that is seen from the third.
static uint32_t seen(WendwayMap map, const WendwayView *view, const WendwaySight *sight) {
    WendwayNode cells[8];
    uint32_t count, columns = 0;
    OK(wendway_field_of_view(navigator, map, cell(2, 0), view, sight, cells, COUNT(cells), &count));
    CHECK(is_cell(cells[0], 2, 0));
    for (uint32_t i = 0; i < count; i++) {
        columns |= 1u << cells[i].x;
    }
    return columns;
}

static void a_view_has_a_range_a_cone_and_a_sight(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "......#.");
    const uint8_t smoke = 1;
    OK(wendway_set_kind(navigator, map, cell(4, 0), smoke));
    OPTIONS(WendwaySight, sight, sight);
    sight.blocked_by = &smoke;
    sight.blocked_by_count = 1;
    CHECK(seen(map, NULL, NULL) == 0x7F && seen(map, NULL, &sight) == 0x1F);

    OPTIONS(WendwayView, view, view);
    view.range = 1;
    CHECK(seen(map, &view, NULL) == 0x0E);
    view.angle = 90;
    uint32_t count;
    EXPECT(BAD_VALUE,
           wendway_field_of_view(navigator, map, cell(2, 0), &view, NULL, NULL, 0, &count));
    view.facing = ground(-1, 0);
    CHECK(seen(map, &view, NULL) == 0x06);
}

void test_surroundings(void) {
    walls_are_found_and_slid_along();
    a_view_has_a_range_a_cone_and_a_sight();
}
