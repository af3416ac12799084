extends "res://tests/suite.gd"
## WendwayGrid2D, given the same calls as AStarGrid2D.

const REGION := Rect2i(-7, 3, 30, 20)

var _ours := WendwayGrid2D.new()
var _theirs := AStarGrid2D.new()


func test_paths_cost_the_same_through_edits() -> void:
	_both("set_region", [REGION])
	_both("update", [])
	for batch in 24:
		_both("set_diagonal_mode", [batch % 4])
		for edit in 2 if batch % 3 else 60:
			_both("set_point_solid", [_any_cell(), randf() < 0.6])
			if batch >= 12:
				_both("set_point_weight_scale", [_any_cell(), 1.0 + randi() % 8 * 0.5])
		_both("fill_solid_region", [Rect2i(_any_cell(), Vector2i(40, 2)), false])
		if batch >= 12:
			_both("fill_weight_scale_region", [Rect2i(_any_cell(), Vector2i(4, 40)), 2.0])
		for query in 20:
			_compare_paths(_any_cell(), _any_cell())
			_both("set_point_solid", [_any_cell(), randf() < 0.3])


func test_solid_ends_and_partial_paths() -> void:
	_both("set_region", [Rect2i(0, 0, 5, 1)])
	_both("update", [])
	_both("set_point_solid", [Vector2i(2, 0)])
	for pair in 25:
		for is_partial: bool in [false, true]:
			_both(
				"get_id_path", [Vector2i(pair % 5, 0), Vector2i(floori(pair / 5.0), 0), is_partial]
			)


func test_positions_and_updates() -> void:
	_both("set_region", [REGION])
	_both("set_offset", [Vector2(5, -9)])
	_both("set_cell_size", [Vector2(64, 24)])
	for shape: int in [2, 1, 0]:
		_both("set_cell_shape", [shape])
		_both("is_dirty", [])
		_both("update", [])
		_both("is_dirty", [])
		_both("is_point_solid", [Vector2i(0, 9)])
		_both("get_point_position", [_any_cell()])
		_both("get_point_path", [Vector2i(-7, 4), Vector2i(3, 4)])
		_both("set_point_solid", [Vector2i(0, 9)])
		_both("update", [])
		_both("is_point_solid", [Vector2i(0, 9)])
	for x: int in [-8, -7, 22, 23]:
		_both("is_in_bounds", [x, 3])
	_both("clear", [])
	_both("get_region", [])


func test_bad_values() -> void:
	for region: Rect2i in [Rect2i(0, 0, -1, 5), Rect2i(2147483640, 0, 9, 9)]:
		_ours.region = region
		expect_error("update: `region` is")
		_ours.update()
	_ours.region = Rect2i(0, 0, 1000000, 1000000)
	expect_error("WendwayGrid2D: update")
	_ours.update()
	_ours.region = REGION
	expect_error("(0, 0) is outside the region")
	check(_ours.get_id_path(REGION.position, Vector2i.ZERO).is_empty(), "no path")
	expect_error("is outside the region")
	_ours.set_point_solid(Vector2i.MIN)
	expect_error("`weight_scale` is NaN")
	_ours.fill_weight_scale_region(REGION, NAN)
	expect_error("`diagonal_mode` is 4")
	_ours.diagonal_mode = 4
	_ours.fill_solid_region(Rect2i(Vector2i.MAX, Vector2i.MAX))
	check_equal(_ours.get_id_path(Vector2i(0, 5), Vector2i(9, 5)).size(), 10, "the cells")


func test_weight_scales_are_reused() -> void:
	_ours.region = REGION
	for index in 1000:
		_ours.set_point_weight_scale(Vector2i(0, 5), 1.0 + index / 4.0)
	check_equal(_ours.get_point_weight_scale(Vector2i(0, 5)), 250.75, "the scale")
	expect_error("256 different weight scales")
	for index in 255:
		_ours.set_point_weight_scale(Vector2i(index % 16, 6 + (index >> 4)), 2.0 + index)


func test_threads_share_a_grid() -> void:
	_ours.region = REGION
	var sizes: Array[int] = []
	sizes.resize(16)
	var job := func(index: int) -> void:
		for repeat in 200:
			sizes[index] = _ours.get_id_path(Vector2i(0, 5), Vector2i(index, 5)).size()
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(job, 16))
	check_equal(sizes, range(1, 17), "the numbers of cells")


## Makes a call on both grids, and checks that they answer alike.
func _both(method: String, arguments: Array) -> void:
	var what := "%s%s" % [method, arguments]
	check_equal(_ours.callv(method, arguments), _theirs.callv(method, arguments), what)


func _any_cell() -> Vector2i:
	return REGION.position + Vector2i(randi() % REGION.size.x, randi() % REGION.size.y)


func _compare_paths(from: Vector2i, to: Vector2i) -> void:
	var path := _ours.get_id_path(from, to)
	check_near(_cost(path), _cost(_theirs.get_id_path(from, to)), 0.01, "the cost to %s" % to)
	for index in range(1, path.size()):
		var step := path[index] - path[index - 1]
		check(step.length() < 1.5 and not _theirs.is_point_solid(path[index]), "a legal step")


func _cost(path: Array[Vector2i]) -> float:
	var cost := -1.0 if path.is_empty() else 0.0
	for index in range(1, path.size()):
		var length := (path[index] - path[index - 1]).length()
		cost += length * _theirs.get_point_weight_scale(path[index])
	return cost
