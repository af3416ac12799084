@tool
extends Node
## The base of every suite. Each `test_` method runs on a new instance, which is its scene's root.

var checks := 0


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		push_error("%s: expected %s" % [name, what])


func check_equal(actual: Variant, expected: Variant, what: String) -> void:
	check(actual == expected, "%s to be %s, but it is %s" % [what, expected, actual])


## Checks a number, a Vector2 or a Vector3.
func check_near(actual: Variant, expected: Variant, tolerance: float, what: String) -> void:
	var gap: float = absf(actual - expected) if actual is float else _length(actual - expected)
	check(gap <= tolerance, "%s to be near %s, but it is %s" % [what, expected, actual])


## Announces an error or a warning. The run fails unless exactly one with this text follows.
func expect_error(text: String) -> void:
	checks += 1
	print("EXPECT: ", text)


## Waits until some physics frames have ended.
func frames(count: int = 1) -> void:
	var last := Engine.get_physics_frames() + count
	while Engine.get_physics_frames() < last:
		await get_tree().process_frame


## Waits for a condition, which must come true within some seconds of the game's time.
func until(condition: Callable, seconds: float, what: String) -> void:
	var last := Engine.get_physics_frames() + seconds * Engine.physics_ticks_per_second
	while not condition.call() and Engine.get_physics_frames() < last:
		await frames()
	check(condition.call(), "%s within %s s" % [what, seconds])


## A list that gains the name of each signal about its order that an agent emits.
func record(agent: Node) -> Array[String]:
	var heard: Array[String] = []
	for title: String in ["target_reached", "target_unreachable", "navigation_finished", "stuck"]:
		agent.connect(title, func() -> void: heard.append(title))
	for title: String in ["link_reached", "displaced"]:
		agent.connect(title, func(_detail: Variant) -> void: heard.append(title))
	return heard


## The length of a 2D or a 3D path.
func length_of(path: Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += _length(path[index] - path[index - 1])
	return length


func _length(vector: Variant) -> float:
	return (vector as Vector2).length() if vector is Vector2 else (vector as Vector3).length()
