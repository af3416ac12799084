// Requests and agents, which need updates to make progress.

#include "check.h"

static WendwayAgent add(WendwayMap map, WendwayPoint at, const WendwayAgentOptions *options) {
    WendwayAgent agent;
    OK(wendway_add_agent(navigator, map, at, options, NULL, &agent));
    return agent;
}

static WendwayAgentState state(WendwayAgent agent) {
    WendwayAgentState state;
    OK(wendway_agent(navigator, agent, &state));
    return state;
}

// Runs frames until something happens.
static WendwayEvent await_event(void) {
    WendwayEvent event;
    uint32_t found = 0;
    for (int frame = 0; !found; frame++) {
        CHECK(frame < 200);
        OK(wendway_update(navigator, 0.1f));
        OK(wendway_next_event(navigator, &event, &found));
    }
    return event;
}

static void a_fast_agent_does_not_overshoot(void) {
    WendwayMap map;
    WendwayNode nodes[3];
    const WendwayPoint corners[] = {ground(0, 0), ground(10, 0), ground(10, 10)};
    OK(wendway_add_waypoint_graph(navigator, &map));
    for (int i = 0; i < 3; i++) {
        OK(wendway_add_waypoint(navigator, map, corners[i], &nodes[i]));
    }
    OK(wendway_connect(navigator, map, nodes[0], nodes[1]));
    OK(wendway_connect(navigator, map, nodes[1], nodes[2]));
    OPTIONS(WendwayAgentOptions, agent_options, options);
    const WendwayAgent agent = add(map, corners[0], &options);
    options.speed = 7;
    OK(wendway_set_agent_options(navigator, agent, &options, NULL));
    OK(wendway_set_destination(navigator, agent, corners[2]));

    const WendwayPoint stops[] = {ground(7, 0), ground(10, 4), corners[2], corners[2]};
    const uint32_t points_left[] = {2, 1, 0, 0};
    for (uint32_t i = 0; i < COUNT(stops); i++) {
        WendwayPoint left[3];
        uint32_t count;
        OK(wendway_update(navigator, 1));
        OK(wendway_remaining_path(navigator, agent, left, COUNT(left), &count));
        CHECK(is_at(state(agent).position, stops[i]) && count == points_left[i]);
    }
    CHECK(state(agent).status == WENDWAY_AGENT_STATUS_ARRIVED);
    CHECK(is_at(state(agent).velocity, ground(0, 0)) && is_at(state(agent).heading, ground(0, 1)));
    OK(wendway_remove_map(navigator, map));
    EXPECT(STALE_HANDLE, wendway_stop(navigator, agent));
}

static void a_pushed_agent_stays_on_its_own_side(void) {
    OPTIONS(WendwayImportOptions, import_options, import);
    import.weld = 0;
    const WendwayPoint vertices[] = {ground(0, 0), ground(2, 0), ground(2, 2),
                                     ground(0, 2), ground(4, 0), ground(4, 2)};
    const uint32_t indices[] = {0, 1, 2, 3, 1, 4, 5, 2}, sizes[] = {4, 4}, wall[] = {1, 2};
    OPTIONS(WendwayFaces, faces, faces);
    faces.vertices = vertices;
    faces.vertex_count = COUNT(vertices);
    faces.indices = indices;
    faces.index_count = COUNT(indices);
    faces.face_sizes = sizes;
    faces.face_size_count = COUNT(sizes);
    faces.wall_indices = wall;
    faces.wall_index_count = COUNT(wall);
    WendwayMap map;
    OK(wendway_add_mesh(navigator, &faces, &import, &map));
    const WendwayAgent agent = add(map, ground(1, 1), NULL);
    for (int i = 0; i < 2; i++) {
        OK(wendway_push(navigator, agent, ground(2, 0)));
        CHECK(is_at(state(agent).position, ground(2, 1)));
    }
    OK(wendway_teleport(navigator, agent, ground(3, 1)));
    OK(wendway_set_heading(navigator, agent, ground(-5, 0)));
    CHECK(is_at(state(agent).position, ground(3, 1)) && is_at(state(agent).heading, ground(-1, 0)));
    OK(wendway_remove_agent(navigator, agent));
}

static void replanning_does_not_flip_between_two_routes(void) {
    const WendwayMap map = ROWS(EIGHT, NEVER, ".......", "..###..", ".......");
    const WendwayAgent agent = add(map, ground(0.5f, 1.5f), NULL);
    OK(wendway_set_destination(navigator, agent, ground(6.5f, 1.5f)));
    for (int frame = 0; frame < 25; frame++) {
        OK(wendway_replan(navigator, agent));
        OK(wendway_update(navigator, 0.1f));
    }
    CHECK(is_at(state(agent).position, ground(6.5f, 1.5f)));
    OK(wendway_remove_map(navigator, map));
}

static void events_tell_of_links_walls_and_arrival(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "..#..");
    OPTIONS(WendwayAgentOptions, agent_options, options);
    options.wait_at_links = 1;
    const WendwayAgent agent = add(map, ground(0.5f, 0.5f), &options);
    OK(wendway_set_destination(navigator, agent, ground(4.5f, 0.5f)));
    CHECK(await_event().kind == WENDWAY_EVENT_KIND_NO_PATH);

    OK(wendway_set_link(navigator, map, ground(1.5f, 0.5f), ground(3.5f, 0.5f), 2));
    WendwayEvent event = await_event();
    CHECK(event.kind == WENDWAY_EVENT_KIND_REACHED_LINK && event.agent == agent);
    CHECK(is_at(event.to, ground(3.5f, 0.5f)));
    CHECK(state(agent).status == WENDWAY_AGENT_STATUS_AT_LINK);
    OK(wendway_finish_link(navigator, agent));
    CHECK(await_event().kind == WENDWAY_EVENT_KIND_ARRIVED);

    const WendwayMap walled = ROWS(FOUR, NEVER, "....#");
    OK(wendway_replace_map(navigator, map, walled));
    event = await_event();
    CHECK(event.kind == WENDWAY_EVENT_KIND_DISPLACED && is_at(event.from, ground(4.5f, 0.5f)));
    EXPECT(STALE_HANDLE, wendway_remove_map(navigator, walled));
    OK(wendway_remove_map(navigator, map));
}

static void a_chase_arrives_once(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "....");
    const WendwayAgent agent = add(map, ground(0.5f, 0.5f), NULL);
    double left;
    OK(wendway_distance_left(navigator, agent, &left));
    CHECK(left > 1e300);
    uint32_t arrivals = 0;
    for (int frame = 1; frame <= 60; frame++) {
        WendwayEvent event;
        uint32_t found;
        OK(wendway_chase(navigator, agent, ground(1 + (float)frame / 60, 0.5f)));
        OK(wendway_update(navigator, 1.0f / 60));
        OK(wendway_next_event(navigator, &event, &found));
        arrivals += found;
    }
    CHECK(arrivals == 1 && is_at(state(agent).position, ground(2, 0.5f)));
    OK(wendway_set_destination(navigator, agent, ground(3.5f, 0.5f)));
    OK(wendway_update(navigator, 0));
    OK(wendway_distance_left(navigator, agent, &left));
    CHECK(near((float)left, 1.5f));
    OK(wendway_remove_map(navigator, map));
}

static void the_game_moves_a_manual_agent(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, ".....");
    OPTIONS(WendwayAgentOptions, agent_options, options);
    options.manual = 1;
    const WendwayAgent agent = add(map, ground(0.5f, 0.5f), &options);
    OK(wendway_set_destination(navigator, agent, ground(4.5f, 0.5f)));
    OK(wendway_update(navigator, 0.1f));
    WendwayAgentState all[2];
    uint32_t count;
    OK(wendway_agents(navigator, all, COUNT(all), &count));
    CHECK(count == 1 && all[0].agent == agent && all[0].map == map && all[0].has_destination);
    CHECK(is_at(all[0].position, ground(0.5f, 0.5f)));
    CHECK(is_at(all[0].desired_velocity, ground(options.speed, 0)));
    OK(wendway_set_position(navigator, agent, ground(2, 0.5f)));
    OK(wendway_stop(navigator, agent));
    CHECK(near(state(agent).position.x, 2) && state(agent).status == WENDWAY_AGENT_STATUS_IDLE);
}

static void an_agent_gives_back_its_options(void) {
    const WendwayMap map = ROWS(FOUR, NEVER, "...");
    const float given[] = {1, 2.5f};
    OPTIONS(WendwayAgentOptions, agent_options, options);
    OPTIONS(WendwayPathOptions, path_options, path);
    options.speed = 7;
    path.partial = 1;
    path.weights = given;
    path.weight_count = COUNT(given);
    WendwayAgent agent;
    OK(wendway_add_agent(navigator, map, ground(0.5f, 0.5f), &options, &path, &agent));

    WendwayAgentOptions read;
    WendwayPathOptions read_path;
    float weights[256];
    OK(wendway_agent_options(navigator, agent, &read, sizeof read));
    CHECK(memcmp(&read, &options, sizeof read) == 0);
    EXPECT(BAD_VALUE, wendway_agent_options(navigator, agent, &read, 4));
    EXPECT(BUFFER_TOO_SMALL,
           wendway_agent_path_options(navigator, agent, &read_path, sizeof read_path, weights, 2));
    CHECK(read_path.weight_count == 256 && read_path.weights == NULL);
    OK(wendway_agent_path_options(navigator, agent, &read_path, sizeof read_path, weights, 256));
    CHECK(read_path.partial && read_path.weights == weights && near(weights[1], 2.5));
    OK(wendway_set_agent_options(navigator, agent, &read, &read_path));

    OK(wendway_set_agent_options(navigator, agent, NULL, NULL));
    OK(wendway_agent_path_options(navigator, agent, &read_path, sizeof read_path, NULL, 0));
    CHECK(!read_path.partial && read_path.weight_count == 0);
    OK(wendway_remove_map(navigator, map));
    EXPECT(STALE_HANDLE, wendway_agent_options(navigator, agent, &read, sizeof read));
}

static void a_request_keeps_to_the_budget(void) {
    OPTIONS(WendwaySettings, settings, settings);
    settings.budget = 50;
    OK(wendway_set_settings(navigator, &settings));
    WendwaySettings read;
    OK(wendway_settings(navigator, &read, sizeof read));
    CHECK(memcmp(&read, &settings, sizeof read) == 0);
    WendwayMap map;
    WendwayRequest request, dropped;
    OK(wendway_add_hex(navigator, 600, 1, WENDWAY_HEX_POINTY_ODD, &map));
    OK(wendway_request_node_path(navigator, map, cell(0, 0), cell(599, 0), NULL, &request));
    OK(wendway_request_path(navigator, map, ground(1, 0.5f), ground(9, 0.5f), NULL, &dropped));
    OK(wendway_cancel(navigator, dropped));
    WendwayWorkload workload;
    OK(wendway_workload(navigator, &workload));
    CHECK(workload.pending == 1 && workload.agents == 1);

    WendwayPath path;
    WendwayStatus status;
    int frames = 0;
    while ((status = wendway_poll(navigator, request, NULL, 0, &path)) == WENDWAY_STATUS_OK) {
        CHECK(path.status == WENDWAY_PATH_STATUS_PENDING && ++frames < 20);
        OK(wendway_update(navigator, 0.1f));
    }
    CHECK(status == WENDWAY_STATUS_BUFFER_TOO_SMALL && frames > 3 && costs(path, 599));
    EXPECT(STALE_HANDLE, wendway_poll(navigator, request, NULL, 0, &path));
    EXPECT(STALE_HANDLE, wendway_cancel(navigator, dropped));
}

void test_agents(void) {
    a_fast_agent_does_not_overshoot();
    a_pushed_agent_stays_on_its_own_side();
    replanning_does_not_flip_between_two_routes();
    events_tell_of_links_walls_and_arrival();
    a_chase_arrives_once();
    the_game_moves_a_manual_agent();
    an_agent_gives_back_its_options();
    a_request_keeps_to_the_budget();
}
