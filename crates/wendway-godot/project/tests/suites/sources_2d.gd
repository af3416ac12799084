extends "res://tests/suite_2d.gd"
## What 2D maps are made from.

const START := Vector2(50, 150)
const END := Vector2(350, 150)


func test_every_tile_layout_has_the_engine_s_neighbours() -> void:
	var map := add_tile_map()
	map.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	map.smooth_paths = false
	var layer := add_layer([])
	layer.tile_set = TILES.duplicate(true)
	layer.tile_set.tile_size = Vector2i(64, 40)
	layer.transform = Transform2D(0.4, Vector2(1.5, -0.75), 0.1, Vector2(70, -30))
	var cells: Array[Vector2i] = []
	for index in 81:
		cells.append(Vector2i(index % 9 - 5, floori(index / 9.0) - 3))
		paint(layer, cells[-1], "#" if index != 40 and randf() < 0.2 else ".")
	for layout in 4 * 2 * 6:
		layer.tile_set.tile_shape = layout % 4 as TileSet.TileShape
		layer.tile_set.tile_offset_axis = (layout >> 2) % 2 as TileSet.TileOffsetAxis
		layer.tile_set.tile_layout = layout >> 3 as TileSet.TileLayout
		_check_steps(map, layer, cells, cells[40])


## Compares the paths from `start` with a flood over the neighbours that the engine gives.
func _check_steps(
	map: WendwayMap2D, layer: TileMapLayer, cells: Array[Vector2i], start: Vector2i
) -> void:
	var steps := {start: 0}
	var waiting: Array[Vector2i] = [start]
	for cell in waiting:
		for next in layer.get_surrounding_cells(cell):
			if not steps.has(next) and layer.get_cell_atlas_coords(next) == Vector2i.ZERO:
				steps[next] = steps[cell] + 1
				waiting.append(next)
	check(steps.size() > 20, "a start that is not shut in")
	var from := layer.to_global(layer.map_to_local(start))
	for cell in cells:
		var to := layer.to_global(layer.map_to_local(cell))
		var path := map.find_path(from, to)
		check_equal(not path.is_empty(), steps.has(cell), "whether %s is reached" % cell)
		if not path.is_empty():
			check_near(path[-1], to, 0.01, "the path's end")
			check_equal(_count_steps(layer, path), steps[cell], "the steps to %s" % cell)


func _count_steps(layer: TileMapLayer, path: PackedVector2Array) -> int:
	var visited := {}
	for index in range(1, path.size()):
		# With an odd number of parts, no sample is on a border between tiles.
		for part in 98:
			var point := path[index - 1].lerp(path[index], part / 97.0)
			visited[layer.local_to_map(layer.to_local(point))] = true
	return maxi(visited.size() - 1, 0)


func test_an_agent_walks_on_hexes_and_diamonds() -> void:
	add_tile_map()
	var layer := add_layer(["...#...", "...#...", "...#...", ".......", "......."])
	layer.tile_set = TILES.duplicate(true)
	for shape: TileSet.TileShape in [TileSet.TILE_SHAPE_HEXAGON, TileSet.TILE_SHAPE_ISOMETRIC]:
		layer.tile_set.tile_shape = shape
		var agent := add_agent(layer.map_to_local(Vector2i(0, 1)))
		await walk(agent, layer.map_to_local(Vector2i(5, 1)))
		agent.get_parent().queue_free()


func test_tile_edits_are_followed() -> void:
	var map := add_tile_map()
	var layer := add_layer([".....", ".###.", "....."])
	var agent := add_agent(centre(0, 0))
	agent.target_position = centre(4, 0)
	await frames(5)
	paint(layer, Vector2i(3, 0), "#")
	await until(func() -> bool: return place_of(agent).y > 70.0, 2.0, "a detour")
	await until(agent.is_target_reached, 3.0, "an arrival")
	paint(layer, Vector2i(2, 2), " ")
	map.force_update()
	check(not map.is_reachable(centre(0, 0), centre(4, 0)), "no way over a missing tile")
	for x in range(5, 9):
		paint(layer, Vector2i(x, 0), ".")
	await walk(agent, centre(8, 0))
	layer.position.x = 1000.0
	check_near(map.get_closest_point(Vector2(0, 16)), Vector2(1016, 16), 0.01, "a moved layer")
	expect_error("no TileMapLayer with tiles")
	layer.free()
	await frames(2)
	add_layer([".."])
	await until(func() -> bool: return map.get_setup_warnings().is_empty(), 1.0, "a new layer")


func test_layers_stack() -> void:
	var map := add_tile_map()
	add_layer([".....", ".~~~.", "....."])
	check_equal(map.find_path(centre(0, 1), centre(4, 1)).size(), 2, "the points through mud")
	map.terrain_weights = [1.0, INF]
	check(map.find_path(centre(0, 1), centre(4, 1)).size() > 2, "a way round the mud")
	var fence := add_layer([".", " ", "."])
	fence.position.x = 64.0
	fence.add_to_group("wendway_wall")
	map.rebuild()
	check(not map.is_reachable(centre(0, 1), centre(4, 1)), "a fence")
	fence.enabled = false
	map.force_update()
	check(map.is_reachable(centre(0, 1), centre(4, 1)), "no fence")
	fence.position.x = 70.0
	expect_error("do not line up")
	check(not map.rebuild(), "no map")
	fence.add_to_group("wendway_ignore")
	check(map.rebuild(), "a map")


func test_walls_alone_and_a_stray_tile() -> void:
	var map := add_tile_map()
	var layer := add_layer(["#####", "# # #", "#   #", "#####"])
	expect_error("`empty_cells_are_open`")
	check(not map.rebuild(), "no map")
	map.empty_cells_are_open = true
	check_near(length_of(map.find_path(centre(1, 1), centre(3, 1))), 128.0, 0.01, "the way")
	paint(layer, Vector2i(30000, 30000), ".")
	expect_error("stray tile")
	check(not map.rebuild(), "no map")
	map.free()


func test_each_collision_shape_blocks_what_physics_does() -> void:
	var map := add_map()
	var convex := ConvexPolygonShape2D.new()
	convex.points = [Vector2(-9, -9), Vector2(12, -3), Vector2(0, 12)]
	var boundary := WorldBoundaryShape2D.new()
	boundary.distance = -6.0
	var shapes: Array[Shape2D] = [
		CircleShape2D.new(), CapsuleShape2D.new(), RectangleShape2D.new(), convex, boundary
	]
	for shape in shapes:
		var body := add_body(shape, Vector2(200, 150))
		body.rotation = 0.6
		body.scale = Vector2(6, 6)
		await _compare_with_physics(map, Rect2(110, 60, 180, 180))
		body.collision_layer = 0
		map.rebuild()
		check(map.intersect_ray(START, END).is_empty(), "a body in no layer to be left out")
		body.free()
	var line := SegmentShape2D.new()
	line.b = Vector2(0, 300)
	add_body(line, Vector2(200, 0))
	map.rebuild()
	check(not map.is_reachable(START, END), "a line to be a wall")


func test_flipped_tiles_block_what_physics_does() -> void:
	var map := add_map()
	var layer := add_layer([])
	layer.tile_set = TILES.duplicate(true)
	var atlas := layer.tile_set.get_source(0) as TileSetAtlasSource
	var wedge := [Vector2(-16, -16), Vector2(16, -16), Vector2(-16, 4)]
	atlas.get_tile_data(Vector2i(1, 0), 0).set_collision_polygon_points(0, 0, wedge)
	for flips in 8:
		layer.set_cell(Vector2i(flips, 0), 0, Vector2i(1, 0), flips * atlas.TRANSFORM_FLIP_H)
	await _compare_with_physics(map, Rect2(2, 2, 252, 28))


func _compare_with_physics(map: WendwayMap2D, area: Rect2) -> void:
	await frames(2)
	map.rebuild()
	var query := PhysicsPointQueryParameters2D.new()
	var solid := 0
	for sample in 300:
		query.position = area.position + area.size * Vector2(randf(), randf())
		var gap := map.get_closest_point(query.position).distance_to(query.position)
		if map.get_world_2d().direct_space_state.intersect_point(query).is_empty():
			check(gap < 1.3, "%s to be open" % query.position)
		else:
			check(gap > 0.0, "%s to be solid" % query.position)
			solid += 1
	check(solid > 20, "some samples in the shape")


func test_a_body_with_an_obstacle_is_not_baked() -> void:
	var map := WendwayMap2D.new()
	add_child(map)
	var crate := add_wall(Rect2(190, 140, 20, 20))
	crate.add_child(WendwayObstacle2D.new())
	add_wall(Rect2(2000, 0, 20, 20))
	check(map.find_path(START, END).size() > 2, "a way round the crate")
	crate.position.y = 50.0
	await frames()
	check_equal(map.find_path(START, END).size(), 2, "the points once it has moved")
	check(map.is_reachable(START, Vector2(1900, 600)), "a floor as far as the furthest wall")


func test_a_navigation_polygon_is_followed_when_it_is_baked_again() -> void:
	var map := add_map()
	map.position = Vector2(0, 100)
	map.source = WendwayMap2D.SOURCE_NAVIGATION_POLYGON
	map.navigation_polygon = NavigationPolygon.new()
	expect_error("has no polygons")
	check(not map.rebuild(), "no map")
	var level := NavigationMeshSourceGeometryData2D.new()
	level.add_traversable_outline([Vector2.ZERO, Vector2(400, 0), Vector2(400, 99), Vector2(0, 99)])
	NavigationServer2D.bake_from_source_geometry_data(map.navigation_polygon, level)
	check_equal(map.find_path(START, END).size(), 2, "the points")
	level.add_obstruction_outline([Vector2(150, -9), Vector2(250, -9), Vector2(200, 60)])
	NavigationServer2D.bake_from_source_geometry_data(map.navigation_polygon, level)
	check(map.find_path(START, END).size() > 2, "a way round")
	await walk(add_agent(START), END)


func test_files() -> void:
	var map := add_map()
	var wall := add_wall(Rect2(190, 0, 20, 200))
	var path := map.find_path(START, END)
	check(map.save_to_file("user://level.wway"), "a file")
	wall.free()
	map.source = WendwayMap2D.SOURCE_FILE
	map.file = "user://level.wway"
	check_equal(map.find_path(START, END), path, "the path from the file")
	map.file = "res://tests/levels/room.txt"
	map.position = Vector2(100, 0)
	map.smooth_paths = false
	path = map.find_path(Vector2(105, 5), Vector2(170, 5))
	check_equal([path[0], path[-1]], [Vector2(108, 8), Vector2(172, 8)], "the ends")
	check_near(length_of(path), 16.0 * (4.0 + 2.0 * sqrt(2.0)), 0.01, "the length")
	for file: Array in [["res://none.wway", "there is no file"], ["res://tests/run.gd", "run.gd"]]:
		map.file = file[0]
		expect_error(file[1])
		check(not map.rebuild(), "no map")
	map.free()
