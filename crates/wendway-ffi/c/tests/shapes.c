// Obstacles, areas, radii and links by handle.

#include "check.h"

static void a_crate_is_walked_round_at_each_radius(void) {
    const WendwayMap map = RECTANGLES(0, 0, 20, 6);
    OPTIONS(WendwayShape, shape, crate);
    crate.position = ground(10, 2);
    crate.size = (WendwayPoint){2, 2, 4};
    WendwayShapeId id;
    OK(wendway_add_obstacle(navigator, map, &crate, &id));
    CHECK(costs(between_points(map, ground(5, 1), ground(15, 1), NULL), 12));

    OPTIONS(WendwayPathOptions, path_options, wide);
    wide.radius = 1.2f;
    CHECK(between_points(map, ground(5, 3), ground(15, 3), &wide).count == 0);
    OK(wendway_set_shape_open(navigator, id, 1));
    CHECK(costs(between_points(map, ground(5, 3), ground(15, 3), &wide), 10));
    OK(wendway_set_shape_open(navigator, id, 0));
    OK(wendway_move_shape(navigator, id, ground(10, 0), 90));
    CHECK(costs(between_points(map, ground(5, 3), ground(15, 3), &wide), 10));
    OK(wendway_remove_shape(navigator, id));
    CHECK(wendway_remove_shape(navigator, id) == WENDWAY_STATUS_STALE_HANDLE);

    crate.radius = 1;
    CHECK(wendway_add_obstacle(navigator, map, &crate, &id) == WENDWAY_STATUS_BAD_VALUE);
}

static void an_area_is_drawn_in_the_tiles_that_have_changed(void) {
    const WendwayMap map = RECTANGLES(0, 0, 32, 32);
    WendwayChangedTile tile;
    uint32_t found = 1;
    while (found) {
        OK(wendway_next_changed_tile(navigator, map, 0, &tile, &found));
    }
    const WendwayPoint corners[] = {{0, 0, 0}, {0.2f, 0, 0}, {0, 0, 0.2f}};
    OPTIONS(WendwayShape, shape, fire);
    fire.position = ground(5.4f, 7.4f);
    fire.corners = corners;
    fire.corner_count = COUNT(corners);
    WendwayShapeId id;
    OK(wendway_add_area(navigator, map, &fire, 3, 0, &id));
    OK(wendway_next_changed_tile(navigator, map, 0, &tile, &found));
    CHECK(found && is_at(tile.low, ground(5, 7)) && is_at(tile.high, ground(6, 8)));

    WendwayPieceCorner drawn[200];
    uint32_t count, burning = 0;
    OK(wendway_pieces(navigator, map, tile.low, tile.high, NULL, drawn, COUNT(drawn), &count));
    for (uint32_t at = 0; at < count; at++) {
        burning += drawn[at].kind == 3;
    }
    CHECK(burning >= 3 && burning < count);
}

static void a_link_gives_its_tag_and_can_be_barred(void) {
    const WendwayMap map = RECTANGLES(0, 0, 4, 4, 6, 0, 10, 4);
    OPTIONS(WendwayLinkOptions, link_options, jump);
    jump.kind = 2;
    jump.tag = 77;
    WendwayLinkId link;
    OK(wendway_add_link(navigator, map, ground(4, 2), ground(6, 2), &jump, &link));
    CHECK(between_points(map, ground(1, 2), ground(9, 2), NULL).link_count == 1);
    uint32_t tag, count;
    OK(wendway_path_link_tags(navigator, &tag, 1, &count));
    CHECK(tag == 77);

    OPTIONS(WendwayPathOptions, path_options, heavy);
    heavy.barred_links = 1u << 2;
    CHECK(between_points(map, ground(1, 2), ground(9, 2), &heavy).count == 0);
    OK(wendway_remove_link_by_id(navigator, link));
    CHECK(between_points(map, ground(1, 2), ground(9, 2), NULL).count == 0);
}

void test_shapes(void) {
    a_crate_is_walked_round_at_each_radius();
    an_area_is_drawn_in_the_tiles_that_have_changed();
    a_link_gives_its_tag_and_can_be_barred();
}
