extends RefCounted
## `get_id_path` on the game maps of the Moving AI benchmarks.

const Timing := preload("res://bench/timing.gd")


func run(folder: String) -> void:
	Timing.print_header(
		[
			"Grid",
			"`AStarGrid2D` µs",
			"Jumping µs",
			"Wendway µs",
			"Speed-up",
			"Over jumping",
			"Length"
		]
	)
	var over_plain: Array[float] = []
	var over_jumping: Array[float] = []
	for path in Timing.files(folder, ["map"]):
		var times := _run_map(path)
		over_plain.append(times[0] / times[2])
		over_jumping.append(times[1] / times[2])
	var means := [Timing.geometric_mean(over_plain), Timing.geometric_mean(over_jumping)]
	print("| **Geometric mean** | | | | **%.0f×** | **%.0f×** | |" % means)


func _run_map(path: String) -> Array[float]:
	var rows := FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false).slice(4)
	var plain := _engine_grid(rows, false)
	var jumping := _engine_grid(rows, true)
	var ours := WendwayGrid2D.new()
	_fill(ours, rows)
	var ends: Array[Vector2i] = []
	ends.assign(Array(Timing.read_queries(path + ".scen")))

	var lengths: Array[float] = [0.0, 0.0]
	for index in range(0, ends.size(), 2):
		var theirs := _length(plain.get_id_path(ends[index], ends[index + 1]))
		var mine := _length(ours.get_id_path(ends[index], ends[index + 1]))
		if mine > theirs + 0.001:
			push_error("%s: a path of %s, where the engine's is %s" % [path, mine, theirs])
		lengths = [lengths[0] + theirs, lengths[1] + mine]

	var engine_pass := func(grid: AStarGrid2D) -> void:
		for index in range(0, ends.size(), 2):
			grid.get_id_path(ends[index], ends[index + 1])
	var our_pass := func() -> void:
		for index in range(0, ends.size(), 2):
			ours.get_id_path(ends[index], ends[index + 1])
	var passes: Array[Callable] = [engine_pass.bind(plain), engine_pass.bind(jumping), our_pass]
	var times := Timing.race(passes, ends.size() >> 1)
	var row: Array = [path.get_file().get_basename()] + times
	row += [times[0] / times[2], times[1] / times[2], 100.0 * lengths[1] / lengths[0]]
	print("| %s | %.0f | %.0f | %.1f | %.0f× | %.0f× | %.1f%% |" % row)
	return times


## The octile heuristic is the quickest of the engine's that gives shortest paths.
func _engine_grid(rows: PackedStringArray, jumps: bool) -> AStarGrid2D:
	var grid := AStarGrid2D.new()
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.jumping_enabled = jumps
	_fill(grid, rows)
	return grid


func _fill(grid: Object, rows: PackedStringArray) -> void:
	grid.set("region", Rect2i(0, 0, rows[0].length(), rows.size()))
	grid.set("diagonal_mode", AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
	grid.call("update")
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] not in ".GS":
				grid.call("set_point_solid", Vector2i(x, y))


## No path counts as infinitely long.
func _length(path: Array[Vector2i]) -> float:
	var length := INF if path.is_empty() else 0.0
	for index in range(1, path.size()):
		length += sqrt((path[index] - path[index - 1]).length_squared())
	return length
