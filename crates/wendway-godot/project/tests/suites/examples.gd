extends "res://tests/suite.gd"
## The examples play to their ends.


func test_2d() -> void:
	var scene := _open("res://examples/crowd_2d.tscn")
	await _until_all_arrive(scene.get("blue") + scene.get("red"), 30.0)
	var wall := Vector2(11.5, 3.5) * 32.0
	var map: WendwayMap2D = scene.get_node("Map")
	_click(scene, MOUSE_BUTTON_RIGHT, wall)
	_click(scene, MOUSE_BUTTON_LEFT, Vector2(560, 80))
	await frames(3)
	check_equal(map.get_closest_point(wall), wall, "the closest point to a wall that was cleared")
	await _until_all_arrive(scene.get("blue"), 20.0)


func test_3d() -> void:
	var scene := _open("res://examples/crowd_3d.tscn")
	var crowd: Array[WendwayAgent3D] = scene.get("crowd")
	var drops: Array[Node] = []
	await _until_all_arrive(crowd, 40.0)
	for agent in crowd:
		check_near((agent.get_parent() as Node3D).position, Vector3(12, 2, 0), 4.0, "a member")
	scene.get_node("Drop").connect("agent_entered", drops.append)
	var camera: Camera3D = scene.get_node("Camera")
	_click(scene, MOUSE_BUTTON_LEFT, camera.unproject_position(Vector3(2, 0, 5)))
	await _until_all_arrive(crowd, 60.0)
	check_equal(drops.size(), crowd.size(), "how many have dropped from the terrace")


func _open(path: String) -> Node:
	var scene := (load(path) as PackedScene).instantiate()
	add_child(scene)
	return scene


func _click(scene: Node, button: MouseButton, at: Vector2) -> void:
	var click := InputEventMouseButton.new()
	click.pressed = true
	click.button_index = button
	click.position = at
	scene.call("_unhandled_input", click)


func _until_all_arrive(agents: Array, seconds: float) -> void:
	var has_arrived := func(agent: Node) -> bool: return agent.call("is_target_reached")
	check(not agents.any(has_arrived), "all to be on their way")
	await until(agents.all.bind(has_arrived), seconds, "all to arrive")
