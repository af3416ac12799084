extends "res://tests/suite_2d.gd"
## Each bad value prints one error that names it, and all works again once it is put right.

const START := Vector2(50, 50)
const END := Vector2(350, 50)


## Gives each property its bad value for some frames, and then its old one.
func _try(node: Node, values: Dictionary, while_bad: Callable) -> void:
	for property: String in values:
		var old: Variant = node.get(property)
		expect_error("%s: `%s" % [node.get_path(), property])
		node.set(property, values[property])
		await frames(3)
		check(property in str(node.call("get_setup_warnings")), "a warning about " + property)
		check(while_bad.call(), "no effect of a bad " + property)
		node.set(property, old)
		await frames()
		check_equal(node.call("get_setup_warnings"), PackedStringArray(), "the warnings")


func test_of_an_agent() -> void:
	add_map()
	var agent := add_agent(START)
	agent.target_position = END
	var values := {
		"radius": 0.0,
		"max_speed": NAN,
		"acceleration": -1.0,
		"turn_speed": NAN,
		"link_speed": -INF,
		"target_range": INF,
		"target_desired_distance": -2.0,
		"avoidance_priority": 7.0,
		"barred_links": -1,
		"terrain_weights": PackedFloat32Array([1, 0]),
	}
	await _try(agent, values, func() -> bool: return agent.velocity == Vector2.ZERO)
	expect_error("no room anywhere for a radius of 500")
	agent.get_parent().remove_child(agent)
	agent.radius = 500.0
	get_child(1).add_child(agent)
	await frames(3)
	agent.radius = 8.0
	await until(agent.is_target_reached, 4.0, "an arrival")


func test_of_orders() -> void:
	var map := add_map()
	add_wall(Rect2(190, 100, 20, 200))
	var agent := add_agent(START)
	agent.target_position = END
	expect_error("`target_position` has a NaN")
	agent.target_position = Vector2(NAN, 0)
	expect_error("`points` is empty")
	agent.follow_path([])
	expect_error("not at a link")
	agent.finish_link()
	expect_error("`agents[1]` is not a node")
	map.move_group([agent, null], START)
	expect_error("is not an agent of this map")
	map.move_group([agent.get_parent()], START)
	map.move_group([], START)
	await until(agent.is_target_reached, 4.0, "the first order to stand")
	var heard := record(agent)
	expect_error("follow_path")
	agent.follow_path([Vector2(350, 200), Vector2(50, 200)])
	await frames(3)
	check_equal(heard, ["navigation_finished"], "the signals of a path through a wall")
	expect_error("is out of range")
	agent.target_position = Vector2(3e38, -3e38)
	await until(agent.is_navigation_finished, 4.0, "the end of the order")


func test_of_a_parent() -> void:
	add_map()
	var body := Node2D.new()
	var agent := add_agent(START, body)
	agent.target_position = END
	await frames(3)
	expect_error("the parent's `global_position` has a NaN")
	body.position.x = NAN
	await frames(3)
	body.position = Vector2(-1e6, 50)
	await until(agent.is_target_reached, 5.0, "an arrival from the nearest place")
	expect_error("the parent is not a Node2D")
	agent.reparent(self)
	check("not a Node2D" in agent.get_setup_warnings()[0], "a warning")


func test_of_a_map() -> void:
	var map := add_map()
	var agent := add_agent(START)
	agent.target_position = END
	var values := {
		"source": 9,
		"bounds": Rect2(0, 0, -5, NAN),
		"frame_budget": 0,
		"terrain_weights": PackedFloat32Array([NAN]),
	}
	await _try(map, values, func() -> bool: return agent.velocity == Vector2.ZERO)
	for source: Array in [[1, "no TileMapLayer"], [2, "`navigation_polygon`"], [3, "`file` is"]]:
		map.source = source[0]
		expect_error(source[1])
		await frames(40)
		expect_error(source[1])
		check(map.find_path(START, END).is_empty(), "no path")
	map.source = 0
	await until(agent.is_target_reached, 4.0, "an arrival")


func test_of_queries() -> void:
	var map := WendwayMap2D.new()
	expect_error("not in the scene tree")
	check(map.find_path(START, END).is_empty(), "no path")
	add_child(map)
	expect_error("find_path: `to` has a NaN or an infinity")
	check(map.find_path(START, Vector2.INF).is_empty(), "no path")
	expect_error("is_reachable: `radius` is -1")
	check(not map.is_reachable(START, END, -1.0), "no way")
	expect_error("no room anywhere")
	check_equal(map.get_closest_point(START, 5000.0), START, "the closest point")
	expect_error("`max_distance` is NaN")
	check_equal(map.get_random_point(START, NAN), START, "the random point")
	expect_error("cannot be written")
	check(not map.save_to_file("user://no/such/folder.wway"), "no file")
	check_equal(map.find_path(START, END).size(), 2, "the number of points")


func test_of_obstacles_areas_and_links() -> void:
	var map := add_map()
	var is_clear := func() -> bool: return map.find_path(START, END).size() == 2
	var obstacle := add_obstacle(Vector2(200, 50), 20.0)
	await _try(obstacle, {"radius": -1.0, "shape": 3, "carving": -1}, is_clear)
	obstacle.shape = WendwayObstacle2D.SHAPE_RECTANGLE
	await _try(obstacle, {"size": Vector2(0, 5)}, is_clear)
	obstacle.shape = WendwayObstacle2D.SHAPE_POLYGON
	obstacle.vertices = [Vector2(-9, -9), Vector2(9, -9), Vector2(0, 9)]
	for corners: PackedVector2Array in [
		[],
		[Vector2(0, 0), Vector2(1, 1), Vector2(2, 2)],
		[Vector2(0, 0), Vector2(9, 9), Vector2(9, 0), Vector2(0, 20)],
	]:
		await _try(obstacle, {"vertices": corners}, is_clear)
	obstacle.free()
	var area := WendwayArea2D.new()
	add_child(area)
	await _try(area, {"terrain": 255, "priority": -1}, is_clear)
	var link := add_link(Vector2(20, 280), Vector2(380, 280))
	var values := {"start_position": link.end_position, "enter_cost": NAN, "kind": 32}
	await _try(link, values, is_clear)
	expect_error("an end of the link is off the map")
	link.end_position = Vector2(900, 0)
	await frames(3)


func test_of_a_body_that_is_wider_than_its_agent() -> void:
	var agent := add_agent(START, with_shape(CharacterBody2D.new(), 10.0))
	check("reaches 10.00" in agent.get_setup_warnings()[0], "a warning about the circle")
	agent.radius = 10.0
	check(agent.get_setup_warnings().is_empty(), "no warning for a circle that fits")
	var body := CharacterBody3D.new()
	var capsule := CollisionShape3D.new()
	var agent_3d := WendwayAgent3D.new()
	capsule.shape = CapsuleShape3D.new()
	body.add_child(capsule)
	body.add_child(agent_3d)
	add_child(body)
	check(agent_3d.get_setup_warnings().is_empty(), "no warning for the default capsule")
	capsule.position.z = 0.25
	check("reaches 0.75" in agent_3d.get_setup_warnings()[0], "a warning about the capsule")


func test_of_a_set_up() -> void:
	var agent := add_agent(START, with_shape(CharacterBody2D.new()))
	expect_error("it has a target but no map")
	for frame in 3:
		agent.target_position = END
		await frames()
	agent.stop()
	check(agent.get_setup_warnings().is_empty(), "no warning for a default body")
	add_layer(["...", "...", "..."])
	add_tile_map()
	agent.radius = 18.0
	await frames()
	check("16 or less" in agent.get_setup_warnings()[0], "a warning about the radius")
	add_obstacle(Vector2.ZERO, 5.0).reparent(agent.get_parent())
	check("has an obstacle too" in agent.get_setup_warnings()[0], "a warning about the obstacle")
