// Jumps in side-on levels and in bakes.

#include "check.h"

static void a_character_walks_to_a_gap_and_jumps_it(void) {
    const WendwayMap level = ROWS(FOUR, NEVER, "........", "........", "........", "###..###");
    OPTIONS(WendwayPlacement, placement, placement);
    placement.space = WENDWAY_SPACE_FLAT;
    OK(wendway_set_placement(navigator, level, &placement));
    OPTIONS(WendwayPlatformer, platformer, character);
    character.run_speed = 5;
    WendwayMap map;
    OK(wendway_add_platforms(navigator, level, &character, &map));

    const WendwayPath path = between_points(map, flat(0.5f, 3), flat(7.5f, 3), NULL);
    WendwayNode nodes[32];
    WendwayPlatformStep steps[3];
    uint32_t count;
    OK(wendway_path_nodes(navigator, nodes, COUNT(nodes), &count));
    OK(wendway_platform_steps(navigator, map, nodes, count, steps, COUNT(steps), &count));
    CHECK(count == 3 && near(steps[0].seconds + steps[1].seconds + steps[2].seconds, path.cost));
    CHECK(steps[0].movement == WENDWAY_MOVEMENT_WALK && is_at(steps[0].velocity, flat(5, 0)));
    CHECK(steps[1].movement == WENDWAY_MOVEMENT_JUMP && steps[1].velocity.y < 0);
    CHECK(steps[1].from.x < 4 && steps[1].to.x > 4 && is_at(steps[2].to, flat(7.5f, 3)));

    nodes[1] = path_node(-1);
    EXPECT(BAD_VALUE, wendway_platform_steps(navigator, map, nodes, 2, steps, 3, &count));
    EXPECT(UNSUPPORTED, wendway_add_platforms(navigator, map, NULL, &map));
}

static uint32_t has_ground(const WendwayFaces *level, WendwayPoint position) {
    WendwayMap map;
    uint32_t found;
    OK(wendway_add_baked_mesh(navigator, level, NULL, &map));
    OK(wendway_nearest(navigator, map, position, 1, NULL, &position, &found));
    return found;
}

static void a_bake_jumps_gaps_and_keeps_what_its_seeds_reach(void) {
    const WendwayPoint vertices[] = {ground(0, 0), ground(6, 0),  ground(6, 6),  ground(0, 6),
                                     ground(7, 0), ground(13, 0), ground(13, 6), ground(7, 6)};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    const WendwayPoint from = ground(3, 3), to = ground(10, 3);
    OPTIONS(WendwayFaces, faces, level);
    level.vertices = vertices;
    level.vertex_count = COUNT(vertices);
    level.indices = indices;
    level.index_count = COUNT(indices);
    CHECK(has_ground(&level, to));
    level.seeds = &from;
    level.seed_count = 1;
    CHECK(!has_ground(&level, to));

    OPTIONS(WendwayBakeOptions, bake_options, bake);
    bake.max_gap = 3;
    WendwayMap map;
    OK(wendway_add_baked_mesh(navigator, &level, &bake, &map));
    OPTIONS(WendwayPathOptions, path_options, options);
    options.barred_links = 1u << WENDWAY_LINK_KIND_DROP;
    CHECK(between_points(map, from, to, &options).link_count == 1);
    options.barred_links = 1u << WENDWAY_LINK_KIND_JUMP;
    CHECK(is_unreachable(between_points(map, from, to, &options)));
}

void test_jumps(void) {
    a_character_walks_to_a_gap_and_jumps_it();
    a_bake_jumps_gaps_and_keeps_what_its_seeds_reach();
}
