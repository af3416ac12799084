// Grids and waypoints, with answers that can be worked out on paper.

#include "check.h"

static void cheap_roads_are_taken(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".......", ".......", ".......");
    OK(wendway_fill_kind(navigator, map, cell(0, 0), cell(6, 0), 1));
    const float weights[] = {1, 0.25f};
    OPTIONS(WendwayPathOptions, path_options, options);
    options.weights = weights;
    options.weight_count = COUNT(weights);
    CHECK(costs(between_cells(map, cell(0, 2), cell(6, 2), &options), 4.75));
    options.algorithm = WENDWAY_ALGORITHM_JUMP_POINTS;
    WendwayPath path;
    EXPECT(UNSUPPORTED, wendway_find_node_path(navigator, map, cell(0, 2), cell(6, 2), &options,
                                               NULL, 0, &path));
}

static void a_partial_path_ends_on_the_near_side(void) {
    OPTIONS(WendwayPathOptions, path_options, options);
    options.partial = 1;
    WendwayMap map = ROWS(FOUR, NEVER, ".....", "..#..", ".#.#.", "..#..", ".....");
    const WendwayPath path = between_cells(map, cell(4, 4), cell(2, 2), &options);
    CHECK(path.status == WENDWAY_PATH_STATUS_PARTIAL && near(path.cost, 2));
    CHECK(is_cell(path_node(-1), 3, 3));

    map = ROWS(EIGHT, NEVER, "...#.");
    between_cells(map, cell(0, 0), cell(3, 0), &options);
    CHECK(is_cell(path_node(-1), 2, 0));
}

static void an_unreachable_goal_needs_no_search(void) {
    WendwayMap map;
    OK(wendway_add_square(navigator, 64, 64, NULL, &map));
    OK(wendway_fill_open(navigator, map, cell(39, 39), cell(41, 41), 0));
    OK(wendway_set_open(navigator, map, cell(40, 40), 1));
    OK(wendway_refresh_regions(navigator, map));
    const WendwayPath path = between_cells(map, cell(0, 0), cell(40, 40), NULL);
    CHECK(is_unreachable(path) && path.expanded == 0);
}

static void corner_rules_hold_in_every_algorithm(void) {
    const WendwayMap leaks[] = {ROWS(EIGHT, ALWAYS, "..#", ".#.", "#.."),
                                ROWS(EIGHT, ONE, "..#", ".#.", "#.."),
                                ROWS(EIGHT, NEVER, "..#", ".#.", "#..")};
    const WendwayMap bends[] = {ROWS(EIGHT, ALWAYS, ".#", ".."), ROWS(EIGHT, ONE, ".#", ".."),
                                ROWS(EIGHT, NEVER, ".#", "..")};
    OPTIONS(WendwayPathOptions, path_options, options);
    for (; options.algorithm <= WENDWAY_ALGORITHM_JUMP_POINTS; options.algorithm++) {
        for (int rule = 0; rule < 3; rule++) {
            const WendwayPath leak = between_cells(leaks[rule], cell(0, 0), cell(2, 2), &options);
            CHECK(rule == 0 ? costs(leak, 2 + sqrt(2)) : is_unreachable(leak));
            const WendwayPath bend = between_cells(bends[rule], cell(0, 0), cell(1, 1), &options);
            CHECK(costs(bend, rule == 2 ? 2 : sqrt(2)));
            CHECK(options.algorithm == WENDWAY_ALGORITHM_AUTO ||
                  bend.algorithm == options.algorithm);
        }
    }
}

static void smoothing_and_sizes_keep_from_walls(void) {
    OPTIONS(WendwayPathOptions, path_options, options);
    options.smooth = 1;
    WendwayMap map = ROWS(EIGHT, NEVER, "..#..", ".....");
    CHECK(between_cells(map, cell(0, 0), cell(4, 1), &options).count == 3);

    options.smooth = 0;
    map = ROWS(FOUR, NEVER, "...#...", ".......", "...#...", "...#...", ".......", ".......");
    CHECK(costs(between_cells(map, cell(0, 0), cell(4, 0), &options), 6));
    options.size = 2;
    CHECK(costs(between_cells(map, cell(0, 0), cell(4, 0), &options), 12));
    options.size = 3;
    CHECK(is_unreachable(between_cells(map, cell(0, 0), cell(4, 0), &options)));
}

static void ranges_and_fields_go_round_walls(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".#.", ".#.", "...");
    OPTIONS(WendwayPathOptions, path_options, options);
    options.cost_limit = 4;
    WendwayReach cells[9];
    uint32_t count, found;
    OK(wendway_movement_range(navigator, map, cell(0, 0), &options, cells, COUNT(cells), &count));
    CHECK(count == 5);
    for (uint32_t i = 0; i < count; i++) {
        const WendwayNode node = cells[i].node;
        CHECK((node.x == 0 || node.y == 2) && near(cells[i].cost, node.x + node.y));
    }

    const WendwayNode goal = cell(2, 0);
    WendwayField field;
    WendwayNode next;
    double cost;
    float all[9];
    OK(wendway_add_flow_field(navigator, map, &goal, 1, NULL, &field));
    OK(wendway_flow_cost(navigator, field, cell(0, 0), &cost));
    OK(wendway_flow_next(navigator, field, cell(0, 0), &next, &found));
    CHECK(near(cost, 6) && found && is_cell(next, 0, 1));
    OK(wendway_flow_next(navigator, field, goal, &next, &found));
    OK(wendway_copy_flow_costs(navigator, field, all, COUNT(all), &count));
    CHECK(!found && count == 9 && isinf(all[1]) && near(all[5], 1));
    WendwayMap owner;
    OK(wendway_flow_map(navigator, field, &owner));
    CHECK(owner == map);
    OK(wendway_remove_flow_field(navigator, field));
    EXPECT(STALE_HANDLE, wendway_flow_cost(navigator, field, goal, &cost));
}

static void thin_walls_and_ledges_are_honoured(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "..", "..");
    OK(wendway_set_passage(navigator, map, cell(0, 0), cell(1, 0), WENDWAY_PASSAGE_WALL));
    OK(wendway_set_passage(navigator, map, cell(0, 1), cell(1, 1), WENDWAY_PASSAGE_FORWARDS));
    CHECK(costs(between_cells(map, cell(0, 0), cell(1, 0), NULL), 3));
    CHECK(is_unreachable(between_cells(map, cell(1, 0), cell(0, 0), NULL)));
    WendwayPassage passage;
    OK(wendway_passage(navigator, map, cell(1, 1), cell(0, 1), &passage));
    CHECK(passage == WENDWAY_PASSAGE_BACKWARDS);
}

static void a_query_has_its_own_goals_and_overrides(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".......");
    const WendwayNode goals[] = {cell(0, 0), cell(6, 0)};
    const WendwayPoint places[] = {ground(0.5f, 0.5f), ground(6.5f, 0.5f)};
    const WendwayOverride crowd = {cell(1, 0), WENDWAY_OVERRIDE_KIND_DEARER, 5};
    OPTIONS(WendwayPathOptions, path_options, options);
    options.overrides = &crowd;
    options.override_count = 1;
    WendwayNode nodes[7];
    WendwayPoint points[7];
    WendwayPath path;
    OK(wendway_find_node_path_to_any(navigator, map, cell(2, 0), goals, 2, &options, nodes, 7,
                                     &path));
    CHECK(costs(path, 4) && path.count == 5 && is_cell(nodes[4], 6, 0));
    OK(wendway_find_path_to_any(navigator, map, ground(2.5f, 0.5f), places, 2, NULL, points, 7,
                                &path));
    CHECK(costs(path, 2) && path.count == 2 && is_at(points[1], places[0]));

    uint32_t found;
    EXPECT(UNSUPPORTED, wendway_nearest(navigator, map, places[0], 1, &options, points, &found));

    options.override_count = 0;
    CHECK(options.snap == WENDWAY_UNSET);
    options.band_least = 2;
    options.band_most = 3;
    CHECK(costs(between_cells(map, cell(0, 0), cell(6, 0), &options), 3));
}

static void a_batch_lays_its_paths_end_to_end(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...#.");
    const WendwayPoint a = ground(0.5f, 0.5f), b = ground(2.5f, 0.5f);
    WendwayQuery queries[] = {{a, b}, {a, ground(4.5f, 0.5f)}, {b, a}};
    WendwayPath paths[3];
    WendwayPoint points[4];
    uint32_t count;
    EXPECT(BUFFER_TOO_SMALL,
           wendway_find_paths(navigator, map, queries, 3, NULL, paths, 3, NULL, 0, &count));
    CHECK(count == 4 && costs(paths[0], 2) && is_unreachable(paths[1]) && paths[2].count == 2);
    OK(wendway_find_paths(navigator, map, queries, 3, NULL, paths, 3, points, 4, &count));
    CHECK(is_at(points[1], b) && is_at(points[2], b) && is_at(points[3], a));
    CHECK(is_at(path_point(0), b));

    EXPECT(BAD_VALUE,
           wendway_find_paths(navigator, map, queries, 3, NULL, paths, 2, points, 4, &count));
    queries[1].to = ground(9, 9);
    EXPECT(OFF_MAP,
           wendway_find_paths(navigator, map, queries, 3, NULL, paths, 3, points, 4, &count));
    CHECK(strstr(message(), "queries[1]") != NULL);
}

static void areas_are_set_with_x_changing_fastest(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...", "...");
    const uint8_t opens[] = {1, 0, 1, 1}, kinds[] = {4, 5, 6, 7};
    const float heights[] = {0, 1, 2, 3};
    OK(wendway_set_open_cells(navigator, map, cell(1, 0), cell(2, 1), opens, 4));
    OK(wendway_set_kinds(navigator, map, cell(1, 0), cell(2, 1), kinds, 4));
    OK(wendway_set_ground_heights(navigator, map, cell(1, 0), cell(2, 1), heights, 4));
    EXPECT(BAD_VALUE, wendway_set_kinds(navigator, map, cell(0, 0), cell(2, 1), opens, 4));
    for (int32_t i = 0; i < 4; i++) {
        const WendwayNode node = cell(1 + i % 2, i / 2);
        uint32_t open, kind;
        float height;
        OK(wendway_is_open(navigator, map, node, &open));
        OK(wendway_kind(navigator, map, node, &kind));
        OK(wendway_ground_height(navigator, map, node, &height));
        CHECK(open == opens[i] && kind == kinds[i] && near(height, heights[i]));
    }
}

static void a_cliff_is_not_climbed(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...");
    OK(wendway_set_climb(navigator, map, 1, 90));
    OK(wendway_set_ground_height(navigator, map, cell(1, 0), 0.75f));
    CHECK(between_cells(map, cell(0, 0), cell(2, 0), NULL).count == 3);
    CHECK(near(path_point(1).y, 0.75));
    OK(wendway_set_ground_height(navigator, map, cell(1, 0), 1.5f));
    CHECK(is_unreachable(between_cells(map, cell(0, 0), cell(2, 0), NULL)));
}

static void a_placed_grid_answers_in_world_units(void) {
    const WendwayMap map = ROWS(EIGHT, NEVER, "..#.");
    OPTIONS(WendwayPlacement, placement, placement);
    placement.space = WENDWAY_SPACE_FLAT;
    OK(wendway_set_placement(navigator, map, &placement));
    placement.space = WENDWAY_SPACE_UNSET;
    placement.origin = flat(100, 200);
    placement.cell_size = 32;
    OK(wendway_set_placement(navigator, map, &placement));
    WendwayNode node;
    WendwayPoint point;
    WendwayHit hit;
    uint32_t found;
    OK(wendway_node_at(navigator, map, flat(140, 210), &node));
    OK(wendway_position_of(navigator, map, node, &point));
    CHECK(is_cell(node, 1, 0) && is_at(point, flat(148, 216)));
    OK(wendway_nearest(navigator, map, flat(190, 216), 64, NULL, &point, &found));
    CHECK(found && point.x >= 196);

    OK(wendway_raycast(navigator, map, flat(110, 210), flat(220, 210), NULL, &hit, &found));
    CHECK(found && is_cell(hit.node, 2, 0));
    const uint8_t glass = 3;
    OK(wendway_set_kind(navigator, map, cell(2, 0), glass));
    OPTIONS(WendwaySight, sight, sight);
    sight.through = &glass;
    sight.through_count = 1;
    OK(wendway_raycast(navigator, map, flat(110, 210), flat(220, 210), &sight, &hit, &found));
    CHECK(!found);
}

static void hexes_and_voxels_have_their_own_neighbours(void) {
    WendwayMap map;
    OK(wendway_add_hex(navigator, 2, 2, WENDWAY_HEX_POINTY_ODD, &map));
    CHECK(costs(between_cells(map, cell(0, 0), cell(1, 1), NULL), 2));
    OK(wendway_add_hex(navigator, 2, 2, WENDWAY_HEX_POINTY_EVEN, &map));
    CHECK(costs(between_cells(map, cell(0, 0), cell(1, 1), NULL), 1));

    OPTIONS(WendwayVoxelRules, voxel_rules, rules);
    rules.motion = WENDWAY_MOTION_FLYING6;
    OK(wendway_add_voxel(navigator, 2, 3, 4, &rules, &map));
    CHECK(costs(between_cells(map, cell(0, 0), (WendwayNode){1, 2, 3}, NULL), 6));
    WendwayMapInfo info;
    WendwayNode nodes[24];
    uint32_t count;
    OK(wendway_map_info(navigator, map, &info));
    OK(wendway_nodes(navigator, map, nodes, COUNT(nodes), &count));
    CHECK(info.kind == WENDWAY_MAP_KIND_VOXEL && info.space == WENDWAY_SPACE_Y_UP);
    CHECK(info.width == 2 && info.height == 3 && info.depth == 4 && info.node_count == count);
    CHECK(count == 24 && is_cell(nodes[2], 0, 1) && nodes[23].z == 3);
}

static void a_goal_is_not_accepted_when_first_seen(void) {
    WendwayMap map;
    WendwayNode nodes[4];
    OK(wendway_add_waypoint_graph(navigator, &map));
    for (int i = 0; i < 4; i++) {
        OK(wendway_add_waypoint(navigator, map, ground((float)i, 0), &nodes[i]));
        if (i > 0) {
            OK(wendway_set_link(navigator, map, ground((float)i - 1, 0), ground((float)i, 0), 2));
        }
    }
    OK(wendway_set_link(navigator, map, ground(0, 0), ground(3, 0), 9));
    CHECK(costs(between_cells(map, nodes[0], nodes[3], NULL), 6));
    WendwayExplored explored[4];
    uint32_t count;
    OK(wendway_explored(navigator, map, explored, COUNT(explored), &count));
    CHECK(count == 4 && explored[1].closed && near(explored[1].cost, 2 * explored[1].node.x));

    OK(wendway_connect(navigator, map, nodes[3], nodes[1]));
    CHECK(costs(between_cells(map, nodes[3], nodes[2], NULL), 4));
    OK(wendway_disconnect(navigator, map, nodes[1], nodes[3]));
    CHECK(is_unreachable(between_cells(map, nodes[3], nodes[2], NULL)));
}

static void an_index_answers_again_once_an_update_has_mended_it(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".#.", "...", "...");
    WendwayIndexInfo info;
    uint32_t found;
    OK(wendway_build_index(navigator, map, NULL));
    WendwayPath path = between_cells(map, cell(0, 0), cell(2, 0), NULL);
    CHECK(costs(path, 4) && path.algorithm == WENDWAY_ALGORITHM_INDEXED);

    const float weights[] = {1, 2};
    OPTIONS(WendwayIndexOptions, index_options, options);
    options.weights = weights;
    options.weight_count = COUNT(weights);
    options.memory_limit_kib = 64;
    OK(wendway_build_index(navigator, map, &options));
    OK(wendway_set_open(navigator, map, cell(1, 1), 0));
    path = between_cells(map, cell(0, 0), cell(2, 0), NULL);
    CHECK(costs(path, 6) && path.algorithm != WENDWAY_ALGORITHM_INDEXED);
    options.size = 2;
    options.keeps_others = 1;
    OK(wendway_build_index(navigator, map, &options));
    OK(wendway_update(navigator, 0));
    path = between_cells(map, cell(0, 0), cell(2, 0), NULL);
    CHECK(costs(path, 6) && path.algorithm == WENDWAY_ALGORITHM_INDEXED);
    OK(wendway_index_info(navigator, map, &info, &found));
    CHECK(found && info.has_labels && info.has_hierarchy && info.is_stale && info.memory_bytes > 0);

    OK(wendway_remove_index(navigator, map));
    OK(wendway_index_info(navigator, map, &info, &found));
    CHECK(!found);
}

static void an_index_is_built_in_steps_while_its_map_is_edited(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".#.", "...", "...");
    WendwayIndexBuilder builder;
    uint32_t is_finished = 0;
    float progress;
    OPTIONS(WendwayIndexOptions, index_options, options);
    options.radius = 1;
    OK(wendway_create_index_builder(navigator, map, &options, &builder));
    EXPECT(UNSUPPORTED, wendway_index_builder_finish(builder));
    char text[200];
    uint32_t count;
    OK(wendway_index_builder_error_message(builder, text, sizeof text, &count));
    CHECK(strstr(text, "give a size") != NULL);
    OK(wendway_destroy_index_builder(builder));

    const float weights[] = {1, 2};
    options.radius = 0;
    options.weights = weights;
    options.weight_count = COUNT(weights);
    OK(wendway_create_index_builder(navigator, map, &options, &builder));
    CHECK(wendway_adopt_index(navigator, map, builder) == WENDWAY_STATUS_BAD_VALUE);
    OK(wendway_set_open(navigator, map, cell(1, 1), 0));
    while (!is_finished) {
        OK(wendway_index_builder_step(builder, 100, &is_finished));
    }
    OK(wendway_index_builder_progress(builder, &progress));
    CHECK(progress == 1);
    OK(wendway_adopt_index(navigator, map, builder));
    WendwayIndexInfo info;
    uint32_t found;
    OK(wendway_index_info(navigator, map, &info, &found));
    CHECK(found && info.needs_mending);
    OK(wendway_destroy_index_builder(builder));
    CHECK(wendway_index_builder_finish(builder) == WENDWAY_STATUS_STALE_HANDLE);
    OK(wendway_update(navigator, 0));
    const WendwayPath path = between_cells(map, cell(0, 0), cell(2, 0), NULL);
    CHECK(costs(path, 6) && path.algorithm == WENDWAY_ALGORITHM_INDEXED);
}

void test_grids(void) {
    an_index_answers_again_once_an_update_has_mended_it();
    an_index_is_built_in_steps_while_its_map_is_edited();
    cheap_roads_are_taken();
    a_partial_path_ends_on_the_near_side();
    an_unreachable_goal_needs_no_search();
    corner_rules_hold_in_every_algorithm();
    smoothing_and_sizes_keep_from_walls();
    ranges_and_fields_go_round_walls();
    thin_walls_and_ledges_are_honoured();
    a_query_has_its_own_goals_and_overrides();
    a_batch_lays_its_paths_end_to_end();
    areas_are_set_with_x_changing_fastest();
    a_cliff_is_not_climbed();
    a_placed_grid_answers_in_world_units();
    hexes_and_voxels_have_their_own_neighbours();
    a_goal_is_not_accepted_when_first_seen();
}
