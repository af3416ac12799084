extends "res://tests/suite_2d.gd"
## How physics bodies keep up with their agents in 2D.

const START := Vector2(50, 50)
const END := Vector2(350, 50)


func test_drives_physics_bodies() -> void:
	add_map()
	add_wall(Rect2(190, 0, 20, 200))
	var rigid := RigidBody2D.new()
	rigid.gravity_scale = 0.0
	for body: PhysicsBody2D in [CharacterBody2D.new(), rigid]:
		var agent := add_agent(START, with_shape(body))
		agent.rotates_parent = body is CharacterBody2D
		await walk(agent, END)
		if agent.rotates_parent:
			check_near(body.transform.x, Vector2(0.68, -0.73), 0.1, "the way that it faces")
		body.queue_free()


func test_an_idle_body_steps_aside_and_a_blocked_one_does_not_arrive() -> void:
	add_map()
	var idle := add_agent(Vector2(200, 52), with_shape(CharacterBody2D.new()))
	var agent := add_agent(START, with_shape(CharacterBody2D.new()))
	await walk(agent, END)
	check(place_of(idle).y > 55.0, "the idle body to have made room")
	add_wall(Rect2(290, 0, 20, 300))
	agent.target_position = START
	await frames(300)
	check(place_of(agent).x > 310.0 and not agent.is_navigation_finished(), "physics to hold it up")


func test_bodies_get_through_a_door_of_exactly_their_width() -> void:
	var rows: Array[String] = []
	for y in 11:
		rows.append(".".repeat(24) if y == 5 else "..........##............")
	add_layer(rows).scale = Vector2(0.5, 0.5)
	var map := add_map()
	map.bounds = Rect2(0, 0, 384, 176)
	for source: int in [map.SOURCE_TILE_MAP_LAYERS, map.SOURCE_COLLISION_SHAPES]:
		map.source = source
		var agents: Array[WendwayAgent2D] = []
		for index in 6:
			var body := with_shape(CharacterBody2D.new(), 8.0)
			agents.append(add_agent(Vector2(40 + index % 2 * 32, 40 + index % 3 * 32), body))
		map.move_group(agents, Vector2(328, 88))
		var is_through := func(agent: WendwayAgent2D) -> bool: return place_of(agent).x > 200.0
		await until(agents.all.bind(is_through), 6.0, "every body to pass")
		for agent in agents:
			var body := agent.get_parent() as CharacterBody2D
			check(body.get_collision_exceptions().is_empty(), "no exception to be left")
			check_equal(body.motion_mode, CharacterBody2D.MOTION_MODE_GROUNDED, "the motion mode")
			body.free()


func test_a_square_body_gets_round_corners() -> void:
	add_map()
	add_wall(Rect2(190, 0, 20, 200))
	add_wall(Rect2(290, 100, 20, 200))
	var body := CharacterBody2D.new()
	# The default square is a little wider than the default agent.
	var square := RectangleShape2D.new()
	body.add_child(collider(square))
	var agent := add_agent(START, body)
	await walk(agent, Vector2(370, 280))
	await walk(agent, START)


func test_a_body_is_not_forced_through_a_narrow_gap_or_a_thin_wall() -> void:
	add_map().rebuild()
	add_wall(Rect2(190, 0, 1, 43))
	add_wall(Rect2(190, 57, 1, 243))
	for y: float in [50.0, 200.0]:
		for speed: float in [3.0, 100.0, 1500.0]:
			var agent := add_agent(Vector2(180, y), with_shape(CharacterBody2D.new()))
			agent.max_speed = speed
			agent.target_position = Vector2(380, y)
			await frames(300)
			check(place_of(agent).x < 190.0, "a stop at y = %s and speed %s" % [y, speed])
			agent.get_parent().free()


func test_bodies_that_do_not_avoid_each_other_collide() -> void:
	add_map()
	var pair: Array[WendwayAgent2D] = []
	for place: Vector2 in [START, END]:
		pair.append(add_agent(place, with_shape(CharacterBody2D.new())))
		pair[-1].avoidance_mask = 2
		pair[-1].target_position = START + END - place
	for frame in 180:
		await frames()
		check(least_gap(pair) > 11.0, "physics to keep the bodies apart")
