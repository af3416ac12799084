extends Node2D
## The time of a physics frame in which two crowds of plain nodes walk through each other.

const Timing := preload("res://bench/timing.gd")
const FRAMES := 300

var _start := 0
var _spent := 0


func run() -> void:
	Timing.print_header(["Agents", "ms a frame"])
	for side: int in [10, 32]:
		var level := Node2D.new()
		add_child(level)
		var map := WendwayMap2D.new()
		map.bounds = Rect2(-20, -20, side * 60 + 40, side * 30 + 40)
		level.add_child(map)
		for index in side * side:
			var body := Node2D.new()
			var agent := WendwayAgent2D.new()
			body.position = Vector2(index % side * 60, floori(index / float(side)) * 30)
			agent.target_position = Vector2(side * 60 - body.position.x, body.position.y)
			body.add_child(agent)
			level.add_child(body)
		_spent = 0
		for frame in FRAMES:
			await get_tree().physics_frame
			_start = Time.get_ticks_usec()
			# A physics timer ends after the map's update.
			await get_tree().create_timer(0.0, true, true).timeout
			_spent += Time.get_ticks_usec() - _start
		print("| %d | %.2f |" % [side * side, _spent / 1000.0 / FRAMES])
		level.free()
