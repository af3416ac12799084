extends "res://tests/suite_2d.gd"
## The scripts in the manual, each on the nodes that the manual says it needs.


func _attach(node: Node, path: String) -> Node:
	node.set_script(load(path))
	return node


func _add_with_agent(body: Node, agent: Node, path: String) -> void:
	body.add_child(agent, true)
	add_child(_attach(body, path))


func test_crowd() -> void:
	var scene := _attach(Node2D.new(), "res://manual/crowd.gd")
	add_child(scene)
	var agents: Array[WendwayAgent2D] = scene.get("agents")
	var cart: WendwayObstacle2D = scene.get("cart")
	var nearest := INF
	for frame in 900:
		await frames()
		for agent in agents:
			if frame == 60:
				var last_bend := agent.get_current_navigation_path()[-2]
				check(last_bend.x < 500.0, "no way round the place that the cart has left")
			nearest = minf(nearest, place_of(agent).distance_to(cart.position))
	check_near(nearest, 68.0, 2.0, "the nearest that an agent comes to the cart's centre")
	for agent in agents:
		check(agent.is_target_reached(), "an arrival")
		check_near(place_of(agent), Vector2(1000, 324), 100.0, "a member of the crowd")
	var click := InputEventMouseButton.new()
	click.pressed = true
	click.button_index = MOUSE_BUTTON_LEFT
	get_viewport().push_input(click)
	check(not agents[0].is_navigation_finished(), "a click to send the crowd")


func test_scout() -> void:
	var scout := _attach(Node2D.new(), "res://manual/scout.gd") as Node2D
	scout.position = Vector2(50, 50)
	scout.set("map", add_map())
	add_wall(Rect2(190, 0, 20, 200))
	add_child(scout)
	check(scout.call("can_see", Vector2(150, 250)), "a clear line")
	check(not scout.call("can_see", Vector2(350, 50)), "a wall in the way")
	var stroll: PackedVector2Array = scout.call("plan_a_stroll")
	check_near(stroll[-1], scout.position, 200.0, "the stroll's end")


func test_patrol() -> void:
	add_map()
	var guard := with_shape(CharacterBody2D.new())
	_add_with_agent(guard, WendwayAgent2D.new(), "res://manual/patrol.gd")
	await until(func() -> bool: return guard.get("visits") == 3, 8.0, "both posts")
	check_near(guard.position, Vector2(50, 250), 8.0, "the guard")


func test_own_mover() -> void:
	var ground := CSGBox3D.new()
	ground.size = Vector3(20, 1, 20)
	ground.use_collision = true
	add_child(ground)
	add_child(WendwayMap3D.new())
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	var agent := WendwayAgent3D.new()
	shape.shape = CapsuleShape3D.new()
	body.add_child(shape)
	body.position.y = 3.0
	_add_with_agent(body, agent, "res://manual/own_mover.gd")
	agent.target_position = Vector3(8, 0.5, 0)
	await until(agent.is_target_reached, 4.0, "an arrival")
	check_near(body.position, Vector3(8, 1.5, 0), 0.25, "the body")


func test_jumper() -> void:
	add_map()
	add_door(200)
	add_link(Vector2(150, 150), Vector2(250, 150))
	var agent := WendwayAgent2D.new()
	_add_with_agent(Node2D.new(), agent, "res://manual/jumper.gd")
	await walk(agent, Vector2(350, 50))


func test_board() -> void:
	var board := _attach(Node.new(), "res://manual/board.gd")
	add_child(board)
	var grid: WendwayGrid2D = board.get("grid")
	check_equal(grid.get_id_path(Vector2i(0, 0), Vector2i(8, 0)).size(), 71, "the cells")
