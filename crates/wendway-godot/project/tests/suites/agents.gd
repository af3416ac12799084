extends "res://tests/suite_2d.gd"
## Orders, signals, and the ways in which a parent is moved.

const START := Vector2(50, 50)
const END := Vector2(350, 50)
const ARRIVED: Array[String] = ["target_reached", "navigation_finished"]


func test_walks_round_a_wall_at_its_speed() -> void:
	add_map()
	var wall := Rect2(190, 0, 20, 200)
	add_wall(wall)
	var agent := add_agent(START)
	var heard := record(agent)
	check(agent.avoidance_enabled and agent.is_navigation_finished(), "an idle agent that avoids")
	agent.target_position = END
	check(not agent.is_navigation_finished(), "an order to count at once")
	await frames(2)
	check_near(agent.get_remaining_distance(), 445.0, 15.0, "the way round")
	check_near(agent.get_final_position(), END, 0.01, "the path's end")
	check_near(agent.distance_to_target(), 300.0, 4.0, "the straight distance")
	for frame in 300:
		var before := place_of(agent)
		await frames()
		check(before.distance_to(place_of(agent)) < 100.1 / 60.0, "no step beyond the speed")
		check(not wall.grow(5.0).has_point(place_of(agent)), "the body to clear the wall")
	check_near(place_of(agent), END, 4.01, "the parent")
	check_equal(heard, ARRIVED, "the signals")
	check_equal(agent.velocity, Vector2.ZERO, "the velocity")


func test_a_script_moves_the_parent_in_each_usual_way() -> void:
	add_map()
	add_wall(Rect2(190, 0, 20, 200))
	for way: String in ["velocity", "next position", "signal"]:
		var body := Node2D.new()
		var agent := add_agent(START, body)
		agent.moves_parent = false
		agent.target_position = END
		await frames(5)
		check_equal(body.position, START, "a parent that no script moves")
		if way == "signal":
			agent.velocity_computed.connect(func(it: Vector2) -> void: body.position += it / 60.0)
		for frame in 300:
			if way == "velocity":
				body.position += agent.velocity / 60.0
			elif way == "next position":
				body.position += body.position.direction_to(agent.get_next_path_position()) * 2.0
			await frames()
		check(agent.is_target_reached(), "an arrival by " + way)
		check_near(body.position, END, 6.0, "the parent")
		body.queue_free()


func test_an_unreachable_target_is_approached_and_then_reached() -> void:
	add_map()
	var door := add_door(200)
	var agent := add_agent(START)
	var heard := record(agent)
	agent.target_position = END
	check(not agent.is_target_reachable(), "no way through the door")
	await until(agent.is_navigation_finished, 5.0, "the end of the partial path")
	check_near(place_of(agent), Vector2(182, 50), 4.5, "the parent")
	await frames(30)
	check_equal(heard, ["target_unreachable", "navigation_finished"], "the signals")
	heard.clear()
	door.enabled = false
	check(agent.is_target_reachable(), "a way through the open door")
	await until(agent.is_target_reached, 5.0, "an arrival")
	check_equal(heard, ARRIVED, "the signals")


func test_a_target_off_the_map_is_approached() -> void:
	add_layer([".......", "......."])
	var map := add_map()
	for source: int in [map.SOURCE_COLLISION_SHAPES, map.SOURCE_TILE_MAP_LAYERS]:
		map.source = source
		var agent := add_agent(Vector2(100, 48))
		var heard := record(agent)
		agent.target_position = Vector2(-5000, 48)
		await until(agent.is_navigation_finished, 5.0, "the edge")
		check(place_of(agent).x < 21.0 and not agent.is_target_reached(), "a stop at the edge")
		check_equal(heard, ["target_unreachable", "navigation_finished"], "the signals")
		agent.get_parent().queue_free()


func test_the_same_target_ends_in_a_signal_again() -> void:
	add_map()
	var agent := add_agent(START)
	await walk(agent, END)
	var heard := record(agent)
	await walk(agent, END, 0.1)
	check_equal(heard, ARRIVED, "the signals")


func test_stops_and_goes_on_from_where_it_is_put() -> void:
	add_map()
	var body := Node2D.new()
	var agent := add_agent(START, body)
	var heard := record(agent)
	agent.target_position = END
	await frames(30)
	body.position = Vector2(350, 250)
	await frames(30)
	check_near(body.position, Vector2(350, 200), 4.0, "a parent that was moved")
	agent.stop()
	check(agent.is_navigation_finished(), "no order")
	var stop := body.position
	await frames(30)
	check_equal(body.position, stop, "a stopped parent")
	check_equal(heard, [], "the signals")


func test_chases_a_node_until_it_is_freed() -> void:
	add_map()
	var prey := Node2D.new()
	prey.position = Vector2(200, 50)
	add_child(prey)
	var agent := add_agent(START)
	var heard := record(agent)
	agent.target_node = prey
	for frame in 240:
		prey.position.y += 0.8
		await frames()
	check_near(place_of(agent), prey.position, 12.0, "the chaser")
	check_equal(heard, ARRIVED, "the signals")
	prey.position = START
	await frames(10)
	check(not agent.is_navigation_finished(), "the chase to go on")
	prey.free()
	await frames(2)
	check(agent.is_navigation_finished() and agent.target_node == null, "the chase to end")
	check_equal(heard, ARRIVED + ["navigation_finished"], "the signals")


func test_waits_for_a_chased_node_to_enter_the_tree() -> void:
	add_map()
	var prey := Node2D.new()
	prey.position = END
	var agent := add_agent(START)
	var heard := record(agent)
	agent.target_node = prey
	await frames(10)
	check_equal(place_of(agent), START, "a chaser that waits")
	add_child(prey)
	await until(agent.is_target_reached, 4.0, "an arrival")
	check_equal(heard, ARRIVED, "the signals")


func test_follows_a_given_path_and_stops_at_a_range() -> void:
	add_map()
	var agent := add_agent(START)
	agent.follow_path([Vector2(50, 250), Vector2(350, 250), END])
	await frames(200)
	check_near(place_of(agent), Vector2(183, 250), 10.0, "the parent")
	await until(agent.is_target_reached, 6.0, "the path's end")
	agent.target_range = 100.0
	agent.target_position = START
	await until(agent.is_target_reached, 6.0, "the range")
	check_near(agent.distance_to_target(), 100.0, 2.0, "the distance")


func test_a_crowd_keeps_apart_and_every_order_ends() -> void:
	var map := add_map()
	add_wall(Rect2(190, 0, 20, 125))
	add_wall(Rect2(190, 175, 20, 125))
	var agents: Array[WendwayAgent2D] = []
	for index in 24:
		var body: Node2D = with_shape(CharacterBody2D.new()) if index % 2 else Node2D.new()
		agents.append(add_agent(Vector2(30 + index % 4 * 25, 80 + (index >> 2) * 25), body))
	var is_finished := func(agent: WendwayAgent2D) -> bool: return agent.is_navigation_finished()
	# The second target is off the map, so that the crowd cannot all get to the nearest place.
	for target: Vector2 in [Vector2(320, 150), Vector2(-100, 150)]:
		map.move_group(agents, target)
		var nearest := INF
		for frame in 900:
			await frames()
			nearest = minf(nearest, least_gap(agents))
		# Avoidance lets two radii of 8 overlap by 3%.
		check(nearest > 15.5, "bodies to keep apart, but two were %s apart" % nearest)
		check(agents.all(is_finished), "every order for %s to end" % target)
		# At the edge the crowd spreads along the wall, as one with no physics bodies does.
		for agent in agents:
			check_near(place_of(agent), map.get_closest_point(target), 120.0, "a member")


func test_a_formation_is_kept() -> void:
	var map := add_map()
	var pair: Array[WendwayAgent2D] = [add_agent(Vector2(50, 100)), add_agent(Vector2(50, 200))]
	pair[0].max_speed = 200.0
	map.move_group(pair, Vector2(300, 150), true, true)
	await frames(60)
	check_near(place_of(pair[0]).x, place_of(pair[1]).x, 5.0, "the faster member")
	await frames(200)
	check_near(place_of(pair[0]), Vector2(300, 100), 5.0, "the first member")
	check_near(place_of(pair[1]), Vector2(300, 200), 5.0, "the second member")


func test_avoidance_can_be_switched_off() -> void:
	add_map()
	var pair: Array[WendwayAgent2D] = [add_agent(START), add_agent(END)]
	for index in 2:
		pair[index].avoidance_enabled = false
		pair[index].target_position = place_of(pair[1 - index])
	await until(func() -> bool: return least_gap(pair) < 2.0, 2.0, "one to pass through the other")
