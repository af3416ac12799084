// Avoidance, groups, discs, and paths of the game's own.

#include <stddef.h>

#include "check.h"

static const float RADIUS = 0.4f;

static WendwayMap add_field(void) {
    WendwayMap map;
    OK(wendway_add_square(navigator, 20, 20, NULL, &map));
    return map;
}

static WendwayAgent add_avoider(WendwayMap map, WendwayPoint at, uint32_t mask) {
    OPTIONS(WendwayAgentOptions, agent_options, options);
    options.radius = RADIUS;
    options.avoidance = 1;
    options.avoidance_mask = mask;
    WendwayAgent agent;
    OK(wendway_add_agent(navigator, map, at, &options, NULL, &agent));
    return agent;
}

static WendwayAgentState state(WendwayAgent agent) {
    WendwayAgentState state;
    OK(wendway_agent(navigator, agent, &state));
    return state;
}

static float distance(WendwayAgent agent, WendwayPoint point) {
    const WendwayPoint at = state(agent).position;
    return hypotf(at.x - point.x, at.z - point.z);
}

// Runs frames until an agent arrives, and returns the nearest that it came to a point.
static float nearest_on_the_way(WendwayAgent agent, WendwayPoint point) {
    float nearest = distance(agent, point);
    for (int frame = 0; state(agent).status != WENDWAY_AGENT_STATUS_ARRIVED; frame++) {
        CHECK(frame < 600);
        OK(wendway_update(navigator, 1.0f / 30));
        nearest = fminf(nearest, distance(agent, point));
    }
    return nearest;
}

static void two_agents_pass_head_on(WendwayMap map) {
    const WendwayPoint west = ground(2.5f, 10.5f), east = ground(17.5f, 10.5f);
    const WendwayAgent one = add_avoider(map, west, UINT32_MAX);
    const WendwayAgent other = add_avoider(map, east, UINT32_MAX);
    OK(wendway_set_destination(navigator, one, east));
    OK(wendway_set_destination(navigator, other, west));
    for (int frame = 0; frame < 240; frame++) {
        OK(wendway_update(navigator, 1.0f / 30));
        CHECK(distance(one, state(other).position) > 0.94f * 2 * RADIUS);
    }
    CHECK(distance(one, east) < RADIUS && distance(other, west) < RADIUS);
}

static void a_group_gathers_or_keeps_its_formation(WendwayMap map) {
    WendwayAgent group[4];
    for (uint32_t i = 0; i < COUNT(group); i++) {
        group[i] = add_avoider(map, ground(4.5f + 3 * (float)i, 2.5f), UINT32_MAX);
    }
    OPTIONS(WendwayGroupOptions, group_options, options);
    options.keep_formation = 1;
    OK(wendway_move_group(navigator, group, COUNT(group), ground(9, 8.5f), &options));
    for (uint32_t i = 0; i < COUNT(group); i++) {
        const WendwayPoint place = ground(4.5f + 3 * (float)i, 8.5f);
        CHECK(nearest_on_the_way(group[i], place) < RADIUS);
    }
    OK(wendway_move_group(navigator, group, COUNT(group), ground(10, 16), NULL));
    for (int frame = 0; frame < 300; frame++) {
        OK(wendway_update(navigator, 1.0f / 30));
    }
    for (uint32_t i = 0; i < COUNT(group); i++) {
        CHECK(state(group[i]).status == WENDWAY_AGENT_STATUS_ARRIVED);
        CHECK(distance(group[i], ground(10, 16)) < 2);
    }
}

static void a_disc_is_avoided_by_those_whose_mask_has_its_layer(WendwayMap map) {
    const WendwayPoint middle = ground(10.5f, 10.5f);
    OPTIONS(WendwayDiscOptions, disc_options, options);
    options.radius = 1;
    options.avoidance_layers = UINT32_C(1) << 31;
    WendwayDisc disc;
    OK(wendway_add_disc(navigator, map, ground(0, 0), &options, &disc));
    OK(wendway_move_disc(navigator, disc, middle, ground(0, 0)));
    for (int sees_it = 0; sees_it < 2; sees_it++) {
        const uint32_t mask = sees_it ? options.avoidance_layers : ~options.avoidance_layers;
        const WendwayAgent agent = add_avoider(map, ground(2.5f, 10.5f), mask);
        OK(wendway_set_destination(navigator, agent, ground(17.5f, 10.5f)));
        const float nearest = nearest_on_the_way(agent, middle);
        CHECK(sees_it ? nearest > 0.94f * (1 + RADIUS) : nearest < 0.1f);
        OK(wendway_remove_agent(navigator, agent));
    }
    OK(wendway_remove_disc(navigator, disc));
    EXPECT(STALE_HANDLE, wendway_remove_disc(navigator, disc));
}

static void an_agent_follows_a_given_path(WendwayMap map) {
    const WendwayPoint points[] = {ground(2.5f, 9.5f), ground(9.5f, 9.5f), ground(9.5f, 2.5f)};
    WendwayAgent agent;
    OK(wendway_add_agent(navigator, map, ground(2.5f, 2.5f), NULL, NULL, &agent));
    OK(wendway_set_path(navigator, agent, points, COUNT(points)));
    CHECK(nearest_on_the_way(agent, points[1]) < 0.1f && is_at(state(agent).position, points[2]));
}

static void an_agent_that_cannot_get_by_is_stuck(WendwayMap map) {
    const WendwayMap corridor = ROWS(FOUR, NEVER, ".........");
    const WendwayAgent agent = add_avoider(corridor, ground(0.5f, 0.5f), UINT32_MAX);
    WendwayDisc disc;
    OK(wendway_add_disc(navigator, corridor, ground(4.5f, 0.5f), NULL, &disc));
    OK(wendway_set_destination(navigator, agent, ground(8.5f, 0.5f)));
    WendwayEvent event;
    uint32_t found = 0;
    for (int frame = 0; !found; frame++) {
        CHECK(frame < 600);
        OK(wendway_update(navigator, 0.1f));
        OK(wendway_next_event(navigator, &event, &found));
    }
    CHECK(event.kind == WENDWAY_EVENT_KIND_STUCK && state(agent).is_stuck);
    const WendwayAgent apart[] = {agent, add_avoider(map, ground(1.5f, 1.5f), 1)};
    EXPECT(BAD_VALUE, wendway_move_group(navigator, apart, 2, ground(1.5f, 0.5f), NULL));
    OK(wendway_remove_map(navigator, corridor));
}

static void bad_input_is_refused(WendwayMap map) {
    const WendwayPoint at = ground(1.5f, 1.5f), outside = ground(99, 99);
    WendwayAgent agent = add_avoider(map, at, 1);
    WendwayDisc disc;
    OK(wendway_add_disc(navigator, map, outside, NULL, &disc));
    EXPECT(BAD_VALUE, wendway_move_disc(navigator, disc, at, ground(NAN, 0)));
    EXPECT(STALE_HANDLE, wendway_move_disc(navigator, agent, at, at));
    EXPECT(STALE_HANDLE, wendway_remove_map(navigator, disc));
    EXPECT(STALE_HANDLE, wendway_move_group(navigator, &disc, 1, at, NULL));
    EXPECT(BAD_POINTER, wendway_move_group(navigator, NULL, 1, at, NULL));
    EXPECT(BAD_POINTER, wendway_set_path(navigator, agent, NULL, 1));
    EXPECT(BAD_VALUE, wendway_set_path(navigator, agent, NULL, 0));
    EXPECT(OFF_MAP, wendway_set_path(navigator, agent, &outside, 1));
    OK(wendway_move_group(navigator, NULL, 0, at, NULL));

    OPTIONS(WendwayDiscOptions, disc_options, no_size);
    no_size.radius = 0;
    EXPECT(BAD_VALUE, wendway_add_disc(navigator, map, at, &no_size, &disc));
    OPTIONS(WendwayAgentOptions, agent_options, no_body);
    no_body.avoidance = 1;
    EXPECT(BAD_VALUE, wendway_add_agent(navigator, map, at, &no_body, NULL, &agent));
}

static void the_first_releases_options_get_the_defaults(WendwayMap map) {
    // Its struct ended after `wait_at_links`. Valgrind sees any access past the end of this one.
    enum { FIRST_SIZE = 32 };
    CHECK(offsetof(WendwayAgentOptions, wait_at_links) == FIRST_SIZE - sizeof(uint32_t));
    void *old = malloc(FIRST_SIZE);
    OK(wendway_default_agent_options(old, FIRST_SIZE));
    WendwayAgent agent;
    OK(wendway_add_agent(navigator, map, ground(1.5f, 1.5f), old, NULL, &agent));
    OK(wendway_agent_options(navigator, agent, old, FIRST_SIZE));
    free(old);
    WendwayAgentOptions whole;
    OK(wendway_agent_options(navigator, agent, &whole, sizeof whole));
    CHECK(!whole.avoidance && whole.avoidance_layers == 1 && whole.avoidance_mask == UINT32_MAX);
    CHECK(isinf(whole.link_speed) && whole.stopping_radius == 0);
}

void test_crowds(void) {
    void (*const tests[])(WendwayMap) = {
        an_agent_that_cannot_get_by_is_stuck,
        two_agents_pass_head_on,
        a_group_gathers_or_keeps_its_formation,
        a_disc_is_avoided_by_those_whose_mask_has_its_layer,
        an_agent_follows_a_given_path,
        bad_input_is_refused,
        the_first_releases_options_get_the_defaults,
    };
    for (uint32_t i = 0; i < COUNT(tests); i++) {
        const WendwayMap map = add_field();
        tests[i](map);
        OK(wendway_remove_map(navigator, map));
    }
}
