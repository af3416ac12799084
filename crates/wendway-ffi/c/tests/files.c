// Reading and writing maps.

#include <stddef.h>

#include "check.h"

static WendwayStatus read_text(const char *text, const WendwayFile *other,
                               const WendwayReadOptions *options, WendwayMap *map) {
    return wendway_read_map(navigator, (const uint8_t *)text, (uint32_t)strlen(text), other,
                            other != NULL, options, map);
}

static void a_text_map_keeps_its_marks_and_terrain(void) {
    OPTIONS(WendwayRules, rules, rules);
    rules.moves = WENDWAY_MOVES_FOUR;
    const char *const terrain[] = {"~"};
    OPTIONS(WendwayReadOptions, read_options, options);
    options.rules = &rules;
    options.terrain = terrain;
    options.terrain_count = 1;
    WendwayMap map;
    OK(read_text("S~.\n..G\n", NULL, &options, &map));
    WendwayNode start, goal;
    uint32_t has_start, has_goal, kind;
    OK(wendway_map_start(navigator, map, &start, &has_start));
    OK(wendway_map_goal(navigator, map, &goal, &has_goal));
    OK(wendway_kind(navigator, map, cell(1, 0), &kind));
    CHECK(has_start && has_goal && kind == 1 && costs(between_cells(map, start, goal, NULL), 3));

    EXPECT(BAD_FILE, read_text("...\n..\n", NULL, NULL, &map));
    CHECK(strstr(message(), "2") != NULL);
}

static void a_file_that_another_names_is_asked_for(void) {
    const char *gltf =
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
        "\"min\":[0,0,0],\"max\":[9,0,9]}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"floor.bin\",\"byteLength\":36}]}";
    WendwayMap map;
    EXPECT(MISSING_FILE, read_text(gltf, NULL, NULL, &map));
    CHECK(strcmp(message(), "floor.bin") == 0);

    // The corners (0, 0, 0), (0, 0, 9) and (9, 0, 0), as little-endian floats.
    const uint8_t triangle[36] = {[22] = 0x10, [23] = 0x41, [26] = 0x10, [27] = 0x41};
    const WendwayFile floor = {"floor.bin", triangle, sizeof triangle, 0};
    OK(read_text(gltf, &floor, NULL, &map));
    CHECK(costs(between_points(map, ground(1, 1), ground(4, 5), NULL), 5));
}

static void a_map_comes_back_from_memory_and_from_disk(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".#.", "...");
    uint32_t count;
    EXPECT(BUFFER_TOO_SMALL, wendway_write_map(navigator, map, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    WendwayMap copy;
    OK(wendway_write_map(navigator, map, bytes, count, &count));
    OK(wendway_read_map(navigator, bytes, count, NULL, 0, NULL, &copy));
    CHECK(costs(between_cells(copy, cell(0, 0), cell(2, 0), NULL), 4));
    for (uint32_t length = 0; length < count; length++) {
        EXPECT(BAD_FILE, wendway_read_map(navigator, bytes, length, NULL, 0, NULL, &copy));
    }
    free(bytes);

    const char *name = "caf\xC3\xA9.wway";
    OK(wendway_save_map(navigator, map, name));
    OK(wendway_load_map(navigator, name, NULL, &copy));
    CHECK(costs(between_cells(copy, cell(0, 0), cell(2, 0), NULL), 4));
    CHECK(remove(name) == 0);
    EXPECT(IO, wendway_load_map(navigator, name, NULL, &copy));
    CHECK(strstr(message(), name) != NULL);
    EXPECT(IO, wendway_save_map(navigator, map, "no such folder/map.wway"));
    EXPECT(BAD_VALUE, wendway_save_map(navigator, map, "caf\xE9.wway"));
}

static void an_editors_file_says_what_it_took_for_granted(void) {
    const char *tiled = "<map infinite='1' width='9' height='9' tilewidth='8' tileheight='8'>"
                        "<tileset firstgid='1' source='set.tsx'/><layer name='Rocks'>"
                        "<data encoding='csv'><chunk x='-3' y='0' width='3' height='2'>"
                        "0,1,0,0,0,0</chunk></data></layer></map>";
    const char *tiles = "<tileset><tile id='0' type='solid'/></tileset>";
    const WendwayFile set = {"set.tsx", (const uint8_t *)tiles, (uint32_t)strlen(tiles), 0};
    WendwayMap map;
    WendwayNode found;
    char notes[250];
    uint32_t count;
    EXPECT(MISSING_FILE, read_text(tiled, NULL, NULL, &map));
    OK(read_text(tiled, &set, NULL, &map));
    OK(wendway_map_notes(navigator, map, notes, sizeof notes, &count));
    CHECK(strstr(notes, "solid") != NULL && count == strlen(notes) + 1);
    OK(wendway_cell_of_tile(navigator, map, cell(-1, 0), &found));
    CHECK(costs(between_cells(map, cell(0, 0), found, NULL), 4));
    OK(wendway_tile_of_cell(navigator, map, cell(0, 1), &found));
    CHECK(found.x == -3 && found.y == 1);
    EXPECT(OFF_MAP, wendway_cell_of_tile(navigator, map, cell(0, 0), &found));
}

static void walls_and_limits_are_options(void) {
    const char *const names[] = {"7", "0"};
    OPTIONS(WendwayReadOptions, read_options, options);
    WendwayMap map;
    EXPECT(AMBIGUOUS, read_text("0,7,0\n0,0,0", NULL, &options, &map));
    options.walls = names;
    options.floor = names + 1;
    options.wall_count = options.floor_count = 1;
    OK(read_text("0,7,0\n0,8,0\n0,0,0", NULL, &options, &map));
    CHECK(costs(between_cells(map, cell(0, 0), cell(2, 0), NULL), 6));
    options.max_cells = 5;
    EXPECT(OVER_LIMIT, read_text("0,7,0\n0,0,0", NULL, &options, &map));
    options.level = "Cave";
    EXPECT(BAD_VALUE, read_text("0,7", NULL, &options, &map));
}

static void labels_are_skipped_when_asked(void) {
    const char *table = "0,1,2\n0,1,0\n0,0,0";
    OPTIONS(WendwayReadOptions, read_options, options);
    WendwayMap map;
    EXPECT(AMBIGUOUS, read_text(table, NULL, &options, &map));
    CHECK(strstr(message(), "skip_rows = 1") != NULL);
    options.skip_rows = 1;
    OK(read_text(table, NULL, &options, &map));
    CHECK(costs(between_cells(map, cell(0, 0), cell(2, 0), NULL), 4));
    options.skip_columns = -2;
    EXPECT(BAD_VALUE, read_text(table, NULL, &options, &map));

    // A program built with a shorter struct has the defaults for the rest.
    options.struct_size = offsetof(WendwayReadOptions, project);
    EXPECT(AMBIGUOUS, read_text(table, NULL, &options, &map));
}

static void a_mesh_is_mirrored_when_asked(void) {
    OPTIONS(WendwayReadOptions, read_options, options);
    options.mirror_x = 1;
    WendwayMap map;
    WendwayNode node;
    OK(read_text("v 1 0 0\nv 1 0 9\nv 9 0 0\nf 1 2 3\n", NULL, &options, &map));
    OK(wendway_node_at(navigator, map, ground(-2, 1), &node));
    EXPECT(OFF_MAP, wendway_node_at(navigator, map, ground(2, 1), &node));
    CHECK(read_text("...\n", NULL, &options, &map) != WENDWAY_STATUS_OK);
    CHECK(strstr(message(), "only a mesh can be mirrored") != NULL);
}

static void a_map_keeps_its_weights(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...");
    float weights[256] = {3};
    uint8_t bytes[2000];
    uint32_t count;
    WendwayMap copy;
    OK(wendway_set_weights(navigator, map, weights, 1));
    OK(wendway_write_map(navigator, map, bytes, sizeof bytes, &count));
    OK(wendway_read_map(navigator, bytes, count, NULL, 0, NULL, &copy));
    CHECK(costs(between_cells(copy, cell(0, 0), cell(2, 0), NULL), 6));
    OK(wendway_map_weights(navigator, copy, weights, 256, &count));
    CHECK(count == 256 && weights[0] == 3 && weights[255] == 1);
}

void test_files(void) {
    labels_are_skipped_when_asked();
    a_mesh_is_mirrored_when_asked();
    a_map_keeps_its_weights();
    an_editors_file_says_what_it_took_for_granted();
    walls_and_limits_are_options();
    a_text_map_keeps_its_marks_and_terrain();
    a_file_that_another_names_is_asked_for();
    a_map_comes_back_from_memory_and_from_disk();
}
