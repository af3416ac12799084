// Navmeshes, made in each way.

#include "check.h"

static void big_polygons_do_not_mislead(void) {
    const WendwayMap map = RECTANGLES(0, 0, 4, 20, 6, 0, 10, 20, 4, 0, 6, 1, 4, 3, 6, 20);
    WendwayPath path = between_points(map, ground(3, 2.5f), ground(7, 2.5f), NULL);
    CHECK(costs(path, 4.236) && path.algorithm == WENDWAY_ALGORITHM_SHORTEST);
    CHECK(is_at(path_point(1), ground(4, 3)) && is_at(path_point(2), ground(6, 3)));

    OPTIONS(WendwayPathOptions, path_options, options);
    options.algorithm = WENDWAY_ALGORITHM_CORRIDOR;
    path = between_points(map, ground(3, 2.5f), ground(7, 2.5f), &options);
    CHECK(path.algorithm == options.algorithm && path.count > 2 && path.length > 4.235);
}

static void winding_and_distance_from_the_origin_change_nothing(void) {
    const float corner[] = {0, 0, 4, 2, 4, 0, 6, 2, 4, 2, 6, 6};
    for (uint32_t reversed = 0; reversed < 8; reversed++) {
        const WendwayMap map = add_rectangles(corner, 3, reversed, NULL);
        const WendwayPath path = between_points(map, ground(1, 1), ground(5, 5), NULL);
        CHECK(costs(path, 6.325) && path.count == 3 && is_at(path_point(1), ground(4, 2)));
    }
    const WendwayMap map = RECTANGLES(8190, 0, 8192, 2, 8192.0009765625f, 0, 8194, 2);
    const WendwayPath path = between_points(map, ground(8191, 1), ground(8193, 1), NULL);
    CHECK(costs(path, 2) && path.count == 2);
}

static void a_teleporter_is_taken(void) {
    const WendwayMap map = RECTANGLES(0, 0, 20, 2);
    OK(wendway_set_link(navigator, map, ground(1, 1), ground(19, 1), 0));
    const WendwayPath path = between_points(map, ground(2, 1), ground(18, 1), NULL);
    CHECK(costs(path, 2) && near(path.length, 2) && path.link_count == 1);
    uint32_t index, count;
    OK(wendway_path_links(navigator, &index, 1, &count));
    CHECK(count == 1 && index == 2);

    WendwayLink link;
    OK(wendway_links(navigator, map, &link, 1, &count));
    CHECK(count == 1 && is_at(link.to, ground(19, 1)) && link.cost == 0);
    uint32_t removed;
    OK(wendway_remove_link(navigator, map, link.to, link.from, &removed));
    CHECK(!removed);
    OK(wendway_remove_link(navigator, map, link.from, link.to, &removed));
    CHECK(removed);
    CHECK(costs(between_points(map, ground(2, 1), ground(18, 1), NULL), 16));
}

static void a_failed_look_up_is_not_the_origin(void) {
    OPTIONS(WendwayFaces, faces, none);
    WendwayMap map;
    OK(wendway_add_mesh(navigator, &none, NULL, &map));
    WendwayPoint nearest = ground(7, 7);
    uint32_t found = 1;
    OK(wendway_nearest(navigator, map, ground(9, 11), 100, NULL, &nearest, &found));
    CHECK(!found && is_at(nearest, ground(7, 7)));
}

static void a_polygon_can_be_drawn_and_shut(void) {
    OPTIONS(WendwayImportOptions, import_options, import);
    import.merge = 0;
    const float rooms[] = {0, 0, 2, 2, 2, 0, 4, 2, 4, 0, 6, 2};
    const WendwayMap map = add_rectangles(rooms, 3, 0, &import);
    WendwayNode door;
    WendwayPoint corners[4];
    uint32_t count;
    OK(wendway_node_at(navigator, map, ground(3, 1), &door));
    OK(wendway_outline(navigator, map, door, corners, COUNT(corners), &count));
    CHECK(count == 4 && near(corners[0].x + corners[2].x, 6));
    OK(wendway_set_open(navigator, map, door, 0));
    CHECK(is_unreachable(between_points(map, ground(1, 1), ground(5, 1), NULL)));
}

static void outlines_and_levels_keep_a_radius_from_edges(void) {
    const WendwayPoint corners[] = {flat(0, 0),  flat(10, 0), flat(10, 10), flat(0, 10),
                                    flat(4, -1), flat(6, -1), flat(6, 6),   flat(4, 6)};
    const uint32_t sizes[] = {4, 4};
    OPTIONS(WendwayOutlines, outlines, outlines);
    outlines.space = WENDWAY_SPACE_FLAT;
    outlines.radius = 0.5f;
    outlines.corners = corners;
    outlines.corner_count = COUNT(corners);
    outlines.outline_sizes = sizes;
    outlines.floor_count = outlines.obstacle_count = 1;
    WendwayMap map;
    OK(wendway_add_outlines(navigator, &outlines, &map));
    CHECK(between_points(map, flat(1, 1), flat(9, 1), NULL).count >= 4);
    CHECK(path_point(1).x < 3.9f && path_point(2).y > 6.1f);

    const WendwayPoint floor[] = {ground(0, 0), ground(0, 8), ground(8, 8), ground(8, 0)};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    OPTIONS(WendwayFaces, faces, level);
    level.vertices = floor;
    level.vertex_count = COUNT(floor);
    level.indices = triangles;
    level.index_count = COUNT(triangles);
    OPTIONS(WendwayBakeOptions, bake_options, bake);
    bake.radius = 1.5f;
    OK(wendway_add_baked_mesh(navigator, &level, &bake, &map));
    WendwayHit hit;
    uint32_t found;
    OK(wendway_raycast(navigator, map, ground(4, 4), ground(0, 4), NULL, &hit, &found));
    CHECK(found && hit.position.x >= 1.5f && hit.position.x < 2.2f);
}

static void tiles_of_a_height_map_come_and_go(void) {
    const float heights[8] = {0};
    OPTIONS(WendwayFaces, faces, level);
    level.heights = heights;
    level.height_count = COUNT(heights);
    level.height_columns = 4;
    level.column_spacing = 10;
    level.row_spacing = 8;
    WendwayProgress progress = {0, 0};
    OPTIONS(WendwayBakeOptions, bake_options, bake);
    bake.progress = &progress;
    WendwayMap map, whole, tile;
    OK(wendway_add_baked_tile(navigator, &level, &bake, ground(0, 0), ground(15, 8), &map));
    CHECK(progress.share == 1);
    OK(wendway_add_baked_mesh(navigator, &level, &bake, &whole));
    OK(wendway_copy_tile(navigator, whole, ground(15, 0), ground(30, 8), &tile));
    OK(wendway_add_tile(navigator, map, tile));
    CHECK(between_points(map, ground(2, 4), ground(28, 4), NULL).count == 2);
    OK(wendway_remove_tile(navigator, map, ground(10, 0), ground(12, 8)));
    CHECK(between_points(map, ground(2, 4), ground(28, 4), NULL).count == 0);
    OK(wendway_copy_tile(navigator, whole, ground(10, 0), ground(12, 8), &tile));
    OK(wendway_add_tile(navigator, map, tile));
    OK(wendway_rebake(navigator, map, &level, &bake, ground(10, 0), ground(12, 8)));
    CHECK(between_points(map, ground(2, 4), ground(28, 4), NULL).count == 2);
    progress.cancel = 1;
    CHECK(wendway_add_baked_mesh(navigator, &level, &bake, &whole) == WENDWAY_STATUS_CANCELLED);
}

void test_meshes(void) {
    big_polygons_do_not_mislead();
    winding_and_distance_from_the_origin_change_nothing();
    a_teleporter_is_taken();
    a_failed_look_up_is_not_the_origin();
    a_polygon_can_be_drawn_and_shut();
    outlines_and_levels_keep_a_radius_from_edges();
    tiles_of_a_height_map_come_and_go();
}
