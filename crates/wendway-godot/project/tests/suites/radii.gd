extends "res://tests/suite_2d.gd"
## A query's radius on a grid of tiles.

## The wall has a gap of one tile above, and one of two tiles below. The last column is cut off.
const LEVEL: Array[String] = [
	"....#....#.",
	".........#.",
	"....#....#.",
	"....#....#.",
	".........#.",
	".........#.",
]


func test_a_path_takes_the_gap_that_its_radius_fits() -> void:
	add_layer(LEVEL)
	var map := add_tile_map()
	check_equal(map.find_path(centre(1, 1), centre(7, 1), false, 16.0).size(), 2, "the points")
	for radius: float in [10.0, 24.0]:
		var path := map.find_path(centre(1, 3), centre(7, 0), false, radius)
		check(path.size() > 2, "a way round for a radius of %s" % radius)
		for index in range(1, path.size()):
			for step in 20:
				_check_room(path[index - 1].lerp(path[index], step / 20.0), radius)
	check(map.is_reachable(centre(1, 1), centre(7, 1), 32.0), "room in the wide gap")
	check(not map.is_reachable(centre(1, 1), centre(7, 1), 33.0), "no room in either gap")


func test_ends_that_have_no_path_are_no_error() -> void:
	add_layer(LEVEL)
	var map := add_tile_map()
	check(map.find_path(centre(1, 1), centre(10, 1), false, 10.0).is_empty(), "no path")
	check(map.is_reachable(centre(4, 2), centre(7, 1), 10.0), "a start in a wall to move out")
	var partial := map.find_path(centre(7, 1), Vector2(-500, 48), true, 10.0)
	check_equal(partial[-1], centre(0, 1), "the end of a path to beyond the edge")


func test_closest_and_random_points_have_room() -> void:
	add_layer(LEVEL)
	var map := add_tile_map()
	for radius: float in [10.0, 24.0]:
		for sample in 50:
			var point := Vector2(randf_range(0, 280), randf_range(0, 190))
			var closest := map.get_closest_point(point, radius)
			check_near(closest, point, 70.0, "the closest point")
			_check_room(closest, radius)
			_check_room(map.get_random_point(point, INF, radius), radius)
	expect_error("no room anywhere for a radius of 100")
	map.get_closest_point(centre(1, 1), 100.0)


func _check_room(point: Vector2, radius: float) -> void:
	var least := INF
	for y in LEVEL.size():
		for x in LEVEL[y].length():
			if LEVEL[y][x] == "#":
				var low := Vector2(x, y) * 32.0
				least = minf(least, point.distance_to(point.clamp(low, low + Vector2(32, 32))))
	check(least > radius - 0.01, "%s to be %s from walls, not %s" % [point, radius, least])
