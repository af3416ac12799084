extends "res://tests/suite_2d.gd"
## Nodes that come and go, scenes that change, and pauses.

const START := Vector2(50, 50)
const END := Vector2(350, 50)


class EarlyAsker:
	extends Node
	var map: WendwayMap2D
	var path: PackedVector2Array

	func _ready() -> void:
		path = map.find_path(START, END)


class ScriptedMap:
	extends WendwayMap2D
	var ticks := 0

	func _physics_process(_delta: float) -> void:
		ticks += 1


func test_a_query_works_before_the_map_is_ready() -> void:
	var level := Node2D.new()
	var asker := EarlyAsker.new()
	level.add_child(asker)
	asker.map = add_map(level)
	add_wall(Rect2(190, 0, 20, 100)).reparent(level, false)
	add_obstacle(Vector2(200, 120), 40.0).reparent(level, false)
	add_child(level)
	check(asker.path.size() > 2, "a path that bends")
	check_near(length_of(asker.path), 375.7, 1.0, "the way round the wall and the obstacle")


func test_an_agent_freed_mid_walk_is_no_longer_avoided() -> void:
	add_map()
	var first := add_agent(Vector2(200, 50))
	var second := add_agent(Vector2(200, 90), with_shape(CharacterBody2D.new()))
	for agent: WendwayAgent2D in [first, second]:
		agent.max_speed = 1.0
		agent.target_position = START
	await frames(10)
	var body := first.get_parent() as Node2D
	first.free()
	second.get_parent().queue_free()
	var stop := body.position
	var third := add_agent(START)
	third.target_position = END
	await frames(100)
	check_near(place_of(third).y, 50.0, 0.01, "a straight walk")
	check_equal(body.position, stop, "a parent with no agent")


func test_a_map_freed_mid_walk_halts_its_agents_until_another_comes() -> void:
	var map := add_map()
	var body := with_shape(CharacterBody2D.new()) as CharacterBody2D
	var agent := add_agent(START, body)
	add_obstacle(Vector2(250, 50), 20.0)
	add_link(Vector2(20, 280), Vector2(380, 280))
	agent.target_position = END
	await frames(30)
	map.free()
	var stop := body.position
	await frames(30)
	check_equal([body.position, body.velocity], [stop, Vector2.ZERO], "the body")
	check_equal(agent.get_next_path_position(), stop, "the next position")
	check(agent.get_current_navigation_path().is_empty(), "no path")
	check(not agent.is_navigation_finished() and not agent.is_target_reachable(), "a wait")
	map = add_map()
	check(map.find_path(START, END).size() > 2, "the obstacle to be on the new map")
	await until(agent.is_target_reached, 5.0, "an arrival")


func test_handlers_may_free_nodes_and_call_back() -> void:
	var map := add_map()
	var first := add_agent(START)
	var second := add_agent(Vector2(50, 200))
	var heard := record(second)
	var lengths: Array[float] = []
	var handler := func() -> void:
		map.rebuild()
		lengths.append(length_of(map.find_path(START, END)))
		first.target_position = START
		first.is_target_reachable()
		add_obstacle(END, 10.0)
		second.get_parent().free()
		map.free()
		first.get_parent().queue_free()
	first.target_reached.connect(handler)
	first.target_position = Vector2(100, 50)
	second.target_position = Vector2(100, 200)
	await frames(60)
	check_equal(lengths, [300.0], "the handler's answers")
	check_equal(heard, [], "the signals of an agent that was freed in the frame of its arrival")
	check(not is_instance_valid(map) and not is_instance_valid(first), "both to be freed")


func test_the_scene_changes_mid_walk() -> void:
	var tree := get_tree()
	for path: String in ["crowd_2d", "crowd_3d", "crowd_2d"]:
		tree.change_scene_to_file("res://examples/%s.tscn" % path)
		await frames(3)
		var body := tree.current_scene.get_node("Unit")
		var start: Variant = body.get("position")
		await frames(40)
		check(start != body.get("position"), "a walk in " + path)
	tree.reload_current_scene()
	await frames(10)
	tree.unload_current_scene()
	check(tree.current_scene == null, "no scene")


func test_a_scene_is_instantiated_on_another_thread() -> void:
	var thread := Thread.new()
	var scene: PackedScene = load("res://examples/unit_2d.tscn")
	thread.start(scene.instantiate)
	var body: Node2D = thread.wait_to_finish()
	body.position = START
	add_child(body)
	var map := add_map()
	await walk(body.get_node("Agent"), END)
	expect_error("only on the main thread")
	thread.start(map.find_path.bind(START, END))
	check_equal(thread.wait_to_finish(), PackedVector2Array(), "a path from another thread")


func test_pausing_the_tree_or_time() -> void:
	add_map()
	var agent := add_agent(START)
	agent.target_position = END
	await frames(30)
	var stop := place_of(agent)
	get_tree().paused = true
	await frames(30)
	get_tree().paused = false
	Engine.time_scale = 0.0
	await frames(30)
	check_equal(place_of(agent), stop, "a paused parent")
	Engine.time_scale = 2.0
	await frames(30)
	Engine.time_scale = 1.0
	check_near(place_of(agent), stop + Vector2(100, 0), 4.0, "the parent at twice the speed")


func test_pausing_a_map_alone_halts_every_kind_of_parent() -> void:
	var map := add_map()
	var rigid := RigidBody2D.new()
	rigid.gravity_scale = 0.0
	var driven := add_agent(START, with_shape(rigid))
	var manual := add_agent(Vector2(50, 200))
	driven.target_position = END
	manual.target_position = END
	manual.moves_parent = false
	await frames(30)
	check(manual.velocity != Vector2.ZERO, "a velocity for the script")
	map.process_mode = Node.PROCESS_MODE_DISABLED
	await frames(3)
	var stop := rigid.position
	await frames(30)
	check_equal(rigid.position, stop, "the rigid body")
	check_equal(manual.velocity, Vector2.ZERO, "the velocity for the script")
	map.process_mode = Node.PROCESS_MODE_INHERIT
	await until(driven.is_target_reached, 4.0, "an arrival")


func test_a_paused_agent_is_walked_round_and_then_goes_on() -> void:
	add_map()
	var paused := add_agent(Vector2(200, 50))
	var heard := record(paused)
	paused.target_position = Vector2(200, 250)
	await frames(2)
	paused.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	var stop := place_of(paused)
	await walk(add_agent(START), END)
	await frames(600)
	check_equal(place_of(paused), stop, "the paused parent")
	paused.get_parent().process_mode = Node.PROCESS_MODE_INHERIT
	await until(paused.is_target_reached, 3.0, "an arrival")
	check_equal(heard, ["target_reached", "navigation_finished"], "the signals")


func test_an_agent_takes_the_nearest_map_or_the_chosen_one() -> void:
	var outer := add_map()
	var room := Node2D.new()
	add_child(room)
	add_map(room).bounds = Rect2(0, 0, 200, 100)
	var agent := add_agent(START)
	agent.target_position = END
	check(agent.is_target_reachable(), "the outer map")
	await frames(10)
	agent.get_parent().reparent(room)
	check(not agent.is_target_reachable(), "the room's map")
	agent.map = outer
	await until(agent.is_target_reached, 4.0, "an arrival on the chosen map")


func test_a_map_with_a_script_still_updates() -> void:
	var map := ScriptedMap.new()
	add_child(map)
	await walk(add_agent(START), END)
	check(map.ticks > 100, "the script to run too")


func test_agents_walk_on_through_a_rebuild() -> void:
	var map := add_map()
	var builds: Array[bool] = []
	map.map_changed.connect(func() -> void: builds.append(true))
	var agent := add_agent(START)
	agent.target_position = END
	await frames(30)
	add_wall(Rect2(190, 0, 20, 200))
	check(map.rebuild(), "a rebuild")
	await until(func() -> bool: return place_of(agent).y > 200.0, 3.0, "a detour")
	await until(agent.is_target_reached, 3.0, "an arrival")
	check_equal(builds.size(), 2, "the number of `map_changed` signals")


func test_churn_leaves_no_objects() -> void:
	var counts: Array[float] = []
	for repeat in 4:
		add_map().debug_enabled = true
		add_link(START, END)
		for index in 20:
			add_obstacle(Vector2(randf() * 400.0, 200), 5.0)
			var agent := add_agent(Vector2(index * 18.0, 50))
			agent.debug_enabled = true
			agent.target_position = END
		await frames(5)
		var doomed := get_children()
		doomed.shuffle()
		for node in doomed:
			node.free()
			await frames()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	check_equal(counts[3], counts[0], "the number of objects")
