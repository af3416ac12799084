extends "res://tests/suite_2d.gd"
## Obstacles, areas and links, on a navmesh and on a grid.

const START := Vector2(48, 144)
const END := Vector2(336, 144)
const SOURCES: Array[int] = [
	WendwayMap2D.SOURCE_COLLISION_SHAPES, WendwayMap2D.SOURCE_TILE_MAP_LAYERS
]


## Runs a test on a navmesh and then on a grid, each of about 400 by 300.
func _on_both(test: Callable) -> void:
	for source in SOURCES:
		var rows: Array[String] = []
		rows.resize(9)
		rows.fill(".".repeat(12))
		add_layer(rows)
		var map := add_map()
		map.source = source
		await test.call(map)
		await frames()
		for child in get_children():
			child.free()


func test_queries_see_an_obstacle_at_once() -> void:
	await _on_both(_queries_see_an_obstacle)


func _queries_see_an_obstacle(map: WendwayMap2D) -> void:
	check(map.intersect_ray(START, END).is_empty(), "a clear line")
	var door := add_door(208)
	check(not map.is_reachable(START, END), "a shut door")
	check(map.find_path(START, END).is_empty(), "no path")
	check_near(map.find_path(START, END, true)[-1], Vector2(187, 144), 12.0, "a partial path's end")
	check_near(map.intersect_ray(START, END)["position"], Vector2(203, 144), 6.0, "the hit")
	for repeat in 20:
		check(map.get_random_point(START).x < 200.0, "a random point on this side")
		check(map.get_random_point(START, 40.0).distance_to(START) <= 40.0, "a near random point")
	door.enabled = false
	check(map.is_reachable(START, END), "an open door")
	door.enabled = true
	await frames()
	door.rotation = PI / 2.0
	door.position.y = 50.0
	map.force_update()
	check_equal(map.find_path(START, END).size(), 2, "the points past a door that has swung")
	door.free()
	check(map.intersect_ray(Vector2(48, 48), Vector2(336, 48)).is_empty(), "a clear line")


func test_queries_off_the_map_have_answers() -> void:
	await _on_both(_queries_off_the_map)


func _queries_off_the_map(map: WendwayMap2D) -> void:
	var outside := Vector2(-500, 144)
	check_near(map.get_closest_point(outside), Vector2(8, 144), 8.0, "the closest point")
	check(map.find_path(START, outside).is_empty(), "no path")
	check(not map.is_reachable(START, outside), "no way")
	check_near(map.find_path(END, outside, true)[-1], Vector2(8, 144), 8.0, "a partial path's end")
	check_near(map.find_path(outside, END)[0], Vector2(8, 144), 8.0, "the path's start")
	check_near(map.intersect_ray(END, outside)["position"], Vector2(0, 144), 0.1, "the edge")
	check_equal(map.intersect_ray(outside, END)["position"], outside, "a hit at the start")


func test_a_concave_polygon_keeps_its_hollow() -> void:
	var map := add_map()
	var cup := add_obstacle(Vector2(200, 150), 1.0)
	cup.shape = WendwayObstacle2D.SHAPE_POLYGON
	var corners: PackedVector2Array = []
	for corner: Array in [[-3, -3], [3, -3], [3, 3], [-3, 3], [-3, 2], [2, 2], [2, -2], [-3, -2]]:
		corners.append(Vector2(corner[0], corner[1]))
	cup.vertices = corners
	cup.scale = Vector2(20, 20)
	check_equal(map.find_path(START, cup.position).size(), 2, "the points of the way in")
	check(map.find_path(END, cup.position).size() > 3, "a way round from behind")
	check(not map.is_reachable(START, cup.position + Vector2(50, 0)), "the cup's wall to be solid")


func test_a_moving_circle_is_steered_round_and_carved_at_rest() -> void:
	await _on_both(_steers_round_a_moving_circle)


func _steers_round_a_moving_circle(map: WendwayMap2D) -> void:
	var cart := add_obstacle(END, 30.0)
	var agent := add_agent(START)
	var heard := record(agent)
	await frames()
	for frame in 230:
		cart.position.x -= 0.8
		await frames()
		if frame == 0:
			agent.target_position = END
		check(place_of(agent).distance_to(cart.position) > 36.5, "the agent to keep clear")
	check_equal(heard, ["target_reached", "navigation_finished"], "the signals")
	check(map.intersect_ray(START, END).is_empty(), "no carving while it moves")
	await frames(35)
	check(not map.intersect_ray(START, END).is_empty(), "a carving at rest")
	cart.carving = WendwayObstacle2D.CARVING_NEVER
	check(map.intersect_ray(START, END).is_empty(), "no carving")


func test_an_agent_takes_a_way_that_has_opened() -> void:
	await _on_both(_takes_a_new_way)


func _takes_a_new_way(_map: WendwayMap2D) -> void:
	for opening: String in ["enabled", "position"]:
		var door := add_door(208)
		door.position.y = 60.0
		var agent := add_agent(START)
		agent.max_speed = 40.0
		agent.target_position = END
		await frames(40)
		check(agent.get_remaining_distance() > 290.0, "a detour")
		door.set(opening, {"enabled": false, "position": Vector2(208, -200)}[opening])
		await frames(40)
		check_near(agent.get_remaining_distance(), agent.distance_to_target(), 1.0, "the way")
		door.free()
		agent.get_parent().free()


func test_a_covered_agent_slides_out() -> void:
	await _on_both(_slides_out)


func _slides_out(_map: WendwayMap2D) -> void:
	var agent := add_agent(START + Vector2(100, 0))
	var heard := record(agent)
	await frames()
	var crate := add_obstacle(place_of(agent) + Vector2(3, 0), 20.0)
	for frame in 40:
		var before := place_of(agent)
		await frames()
		check(before.distance_to(place_of(agent)) < 3.4, "no jump")
	check(place_of(agent).distance_to(crate.position) > 27.0, "the agent to be outside")
	check_equal(heard, ["displaced"], "the signals")


func test_an_area_costs_what_the_map_or_the_agent_says() -> void:
	await _on_both(_area_costs)


func _area_costs(map: WendwayMap2D) -> void:
	var fire := WendwayArea2D.new()
	fire.position = Vector2(192, 144)
	fire.radius = 60.0
	add_child(fire)
	check_near(length_of(map.find_path(START, END)), 288.0, 0.1, "the way through")
	map.terrain_weights = [1.0, 20.0]
	map.use_index = true
	check_near(length_of(map.find_path(START, END)), 320.0, 15.0, "the way round")
	var agent := add_agent(START)
	agent.terrain_weights = [1.0, 1.0]
	agent.target_position = END
	await frames(2)
	check_near(length_of(agent.get_current_navigation_path()), 285.0, 3.0, "the agent's own way")


func test_each_kind_of_parent_crosses_a_link() -> void:
	await _on_both(_crosses_a_link)


func _crosses_a_link(map: WendwayMap2D) -> void:
	add_door(208)
	add_wall(Rect2(204, 100, 8, 100)).add_to_group("wendway_ignore")
	var link := add_link(Vector2(144, 144), Vector2(272, 144))
	var crossings: Array[Node] = []
	link.agent_entered.connect(func(agent: Node) -> void: crossings.append(agent))
	for way: String in ["node", "body", "script"]:
		var body: Node2D = with_shape(CharacterBody2D.new()) if way == "body" else Node2D.new()
		var agent := add_agent(START, body)
		var details := {}
		agent.moves_parent = way != "script"
		agent.velocity_computed.connect(func(it: Vector2) -> void: body.position += it / 60.0)
		agent.link_reached.connect(func(it: Dictionary) -> void: details.merge(it))
		agent.target_position = END
		for frame in 200:
			var before := body.position
			await frames()
			check(before.distance_to(body.position) < 2.4, "no jump by a " + way)
		check(agent.is_target_reached(), "an arrival by a " + way)
		check_equal([details.get("owner"), crossings], [link, [agent]], "the link and its agent")
		check_near(details["link_exit_position"], link.end_position, 0.1, "the exit")
		crossings.clear()
		body.free()
	check(map.is_reachable(END, START), "a way back")
	link.bidirectional = false
	check(map.is_reachable(START, END) and not map.is_reachable(END, START), "one way")
	add_link(link.start_position, link.end_position)
	map.rebuild()
	link.free()
	check(map.is_reachable(START, END), "the twin of a freed link to stay")


func test_the_game_crosses_a_link_or_bars_it() -> void:
	add_map()
	add_door(208)
	var link := add_link(Vector2(144, 144), Vector2(272, 144))
	link.kind = 2
	for body: Node2D in [Node2D.new(), with_shape(CharacterBody2D.new())]:
		var agent := add_agent(START, body)
		agent.wait_at_links = true
		agent.barred_links = 1 << 2
		agent.target_position = END
		check(not agent.is_target_reachable(), "a barred link")
		agent.barred_links = 0
		await frames(120)
		check_near(body.position, link.start_position, agent.radius, "a parent that waits")
		body.position = Vector2(208, 60)
		await frames(5)
		check_equal(body.position, Vector2(208, 60), "a parent that the game carries")
		agent.finish_link()
		await frames()
		check_near(body.position, link.end_position, 0.1, "a parent that has landed")
		await until(agent.is_target_reached, 2.0, "an arrival")
		body.free()


func test_a_grid_keeps_its_own_link_when_a_node_on_the_same_cells_is_freed() -> void:
	var map := add_map()
	var ends: Array[Vector2] = [Vector2(8, 8), Vector2(40, 8)]
	map.source = WendwayMap2D.SOURCE_FILE
	map.file = "res://tests/levels/linked.wway"
	var link := add_link(ends[0], ends[1])
	check(map.is_reachable(ends[1], ends[0]), "a way back by the node")
	link.free()
	check(not map.is_reachable(ends[1], ends[0]), "no way back without the node")
	check(map.is_reachable(ends[0], ends[1]), "a way there by the file's own link")


func test_a_link_is_freed_under_an_agent() -> void:
	add_map()
	add_door(208)
	for body: Node2D in [Node2D.new(), with_shape(CharacterBody2D.new())]:
		var link := add_link(Vector2(144, 144), Vector2(272, 144))
		var agent := add_agent(START, body)
		agent.target_position = END
		await until(func() -> bool: return body.position.x > 200.0, 3.0, "the link's middle")
		link.free()
		await until(agent.is_target_reached, 3.0, "an arrival")
		body.free()
