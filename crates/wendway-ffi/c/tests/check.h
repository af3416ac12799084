// What the tests share.

#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

// `status` is written without its prefix.
#define EXPECT(status, call) CHECK((call) == WENDWAY_STATUS_##status)
#define OK(call) EXPECT(OK, call)

// Declares a struct of options, with its defaults.
#define OPTIONS(type, function, name)                                                              \
    type name;                                                                                     \
    OK(wendway_default_##function(&name, sizeof name))

// A grid of squares from its rows.
#define ROWS(moves, corners, ...)                                                                  \
    add_rows(WENDWAY_MOVES_##moves, WENDWAY_CORNERS_##corners, (const char *[]){__VA_ARGS__, NULL})

// A flat mesh from rectangles, each as x0, y0, x1, y1.
#define RECTANGLES(...)                                                                            \
    add_rectangles((const float[]){__VA_ARGS__}, COUNT(((const float[]){__VA_ARGS__})) / 4, 0, NULL)

// Each group of tests has a new one.
extern WendwayNavigator navigator;

__attribute__((noreturn)) void fail(const char *file, int line, const char *what);

// The navigator's error message, until the next call of this.
const char *message(void);

WendwayMap add_rows(uint32_t moves, uint32_t corners, const char *const *rows);

// Each bit of `reversed` winds one rectangle the other way.
WendwayMap add_rectangles(const float *rectangles, uint32_t count, uint32_t reversed,
                          const WendwayImportOptions *options);

// These find a path that the navigator then holds.
WendwayPath between_cells(WendwayMap map, WendwayNode from, WendwayNode to,
                          const WendwayPathOptions *options);
WendwayPath between_points(WendwayMap map, WendwayPoint from, WendwayPoint to,
                           const WendwayPathOptions *options);

// These read it. An index below 0 counts from the end.
WendwayNode path_node(int index);
WendwayPoint path_point(int index);

static inline WendwayNode cell(int32_t x, int32_t y) { return (WendwayNode){x, y, 0}; }

static inline WendwayPoint flat(float x, float y) { return (WendwayPoint){x, y, 0}; }

static inline WendwayPoint ground(float x, float z) { return (WendwayPoint){x, 0, z}; }

static inline int near(double a, double b) { return fabs(a - b) < 1e-3; }

static inline int is_cell(WendwayNode node, int32_t x, int32_t y) {
    return node.x == x && node.y == y && node.z == 0;
}

static inline int is_at(WendwayPoint a, WendwayPoint b) {
    return near(a.x, b.x) && near(a.y, b.y) && near(a.z, b.z);
}

static inline int costs(WendwayPath path, double cost) {
    return path.status == WENDWAY_PATH_STATUS_FOUND && near(path.cost, cost);
}

static inline int is_unreachable(WendwayPath path) {
    return path.status == WENDWAY_PATH_STATUS_UNREACHABLE && path.count == 0;
}

void test_agents(void);
void test_crowds(void);
void test_shapes(void);
void test_files(void);
void test_grids(void);
void test_lifetimes(void);
void test_meshes(void);
void test_misuse(void);
void test_saves(void);
void test_searchers(void);
void test_aims(void);
void test_distances(void);
void test_jumps(void);
void test_places(void);
void test_surroundings(void);

#endif
