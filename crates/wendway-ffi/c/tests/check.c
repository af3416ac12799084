// Runs the tests, in a folder that they may write to.

#include "check.h"

enum { MOST_POINTS = 256, MOST_RECTANGLES = 4 };

WendwayNavigator navigator;

int main(void) {
    void (*const groups[])(void) = {test_grids,  test_meshes,    test_files,       test_agents,
                                    test_crowds, test_shapes,    test_misuse,      test_lifetimes,
                                    test_saves,  test_searchers, test_aims,        test_distances,
                                    test_jumps,  test_places,    test_surroundings};
    CHECK(wendway_abi_version() == WENDWAY_ABI_VERSION);
    for (uint32_t i = 0; i < COUNT(groups); i++) {
        OK(wendway_create(&navigator));
        groups[i]();
        OK(wendway_destroy(navigator));
    }
    return 0;
}

void fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\nThe last error was: %s\n", file, line, what, message());
    exit(1);
}

const char *message(void) {
    static char text[400];
    uint32_t count;
    const WendwayStatus status = wendway_error_message(navigator, text, sizeof text, &count);
    return status == WENDWAY_STATUS_OK ? text : wendway_status_text(status);
}

WendwayMap add_rows(uint32_t moves, uint32_t corners, const char *const *rows) {
    OPTIONS(WendwayRules, rules, rules);
    rules.moves = moves;
    rules.corners = corners;
    uint32_t count = 0;
    while (rows[count] != NULL) {
        count++;
    }
    WendwayMap map;
    OK(wendway_add_rows(navigator, rows, count, &rules, &map));
    return map;
}

WendwayMap add_rectangles(const float *rectangles, uint32_t count, uint32_t reversed,
                          const WendwayImportOptions *options) {
    WendwayPoint vertices[4 * MOST_RECTANGLES];
    uint32_t indices[4 * MOST_RECTANGLES], sizes[MOST_RECTANGLES];
    CHECK(count <= MOST_RECTANGLES);
    for (uint32_t i = 0; i < 4 * count; i++) {
        const float *sides = &rectangles[i / 4 * 4];
        vertices[i] = ground(sides[(i + 1) & 2], sides[1 + (i & 2)]);
        indices[i] = reversed >> (i / 4) & 1 ? i ^ 3 : i;
        sizes[i / 4] = 4;
    }
    OPTIONS(WendwayFaces, faces, faces);
    faces.vertices = vertices;
    faces.indices = indices;
    faces.vertex_count = faces.index_count = 4 * count;
    faces.face_sizes = sizes;
    faces.face_size_count = count;
    WendwayMap map;
    OK(wendway_add_mesh(navigator, &faces, options, &map));
    return map;
}

WendwayPath between_cells(WendwayMap map, WendwayNode from, WendwayNode to,
                          const WendwayPathOptions *options) {
    WendwayNode nodes[MOST_POINTS];
    WendwayPath path;
    OK(wendway_find_node_path(navigator, map, from, to, options, nodes, COUNT(nodes), &path));
    return path;
}

WendwayPath between_points(WendwayMap map, WendwayPoint from, WendwayPoint to,
                           const WendwayPathOptions *options) {
    WendwayPoint points[MOST_POINTS];
    WendwayPath path;
    OK(wendway_find_path(navigator, map, from, to, options, points, COUNT(points), &path));
    return path;
}

static uint32_t place(int index, uint32_t count) {
    const uint32_t found = (uint32_t)(index < 0 ? index + (int)count : index);
    CHECK(found < count);
    return found;
}

WendwayNode path_node(int index) {
    WendwayNode nodes[MOST_POINTS];
    uint32_t count;
    OK(wendway_path_nodes(navigator, nodes, COUNT(nodes), &count));
    return nodes[place(index, count)];
}

WendwayPoint path_point(int index) {
    WendwayPoint points[MOST_POINTS];
    uint32_t count;
    OK(wendway_path_points(navigator, points, COUNT(points), &count));
    return points[place(index, count)];
}
