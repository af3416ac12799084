extends Node3D
## `find_path` and `NavigationServer3D.query_path`, on the same NavigationMesh.

const Timing := preload("res://bench/timing.gd")
const MeshFiles := preload("res://bench/mesh_files.gd")
const TITLES: Array[String] = [
	"Polygons", "`NavigationServer3D` µs", "Wendway µs", "Speed-up", "Indexed", "Length"
]

var _speed_ups: Array[float] = []
var _indexed_speed_ups: Array[float] = []


## Runs the meshes of the Polyanya benchmarks that have queries.
func run_flat(folder: String) -> void:
	_start_table("Mesh")
	for queries in Timing.files(folder, ["scen"]):
		var ends: PackedVector3Array = []
		for end in Timing.read_queries(queries):
			ends.append(Vector3(end.x, 0.0, end.y))
		await _run_mesh(queries.get_basename(), MeshFiles.read_mesh(queries.get_basename()), ends)
	_end_table()


## Runs 3D levels that the engine has baked, between random places that it can join.
func run_levels(folder: String) -> void:
	_start_table("Level")
	for path in Timing.files(folder, ["obj", "glb"]):
		await _run_mesh(path, MeshFiles.bake_level(path), [])
	_end_table()


func _start_table(title: String) -> void:
	var titles: Array[String] = [title]
	Timing.print_header(titles + TITLES)
	_speed_ups.clear()
	_indexed_speed_ups.clear()


func _end_table() -> void:
	var means := [Timing.geometric_mean(_speed_ups), Timing.geometric_mean(_indexed_speed_ups)]
	print("| **Geometric mean** | | | | **%.1f×** | %.0f× | |" % means)


func _run_mesh(path: String, mesh: NavigationMesh, ends: PackedVector3Array) -> void:
	var query := NavigationPathQueryParameters3D.new()
	var result := NavigationPathQueryResult3D.new()
	var region := NavigationServer3D.region_create()
	query.map = await _engine_map(mesh, region)
	# With its default limit of 4,096 polygons, the engine gives up on long paths.
	query.path_search_max_polygons = 0
	query.metadata_flags = NavigationPathQueryParameters3D.PATH_METADATA_INCLUDE_NONE
	var engine_path := func(from: Vector3, to: Vector3) -> PackedVector3Array:
		query.start_position = from
		query.target_position = to
		NavigationServer3D.query_path(query, result)
		return result.path
	if ends.is_empty():
		ends = _random_ends(query.map, engine_path)
	var ours := _our_map(mesh, false)
	var indexed := _our_map(mesh, true)
	var share := _compare_lengths(path, ends, engine_path, ours)
	_compare_lengths(path, ends, engine_path, indexed)

	var engine_pass := func() -> void:
		for index in range(0, ends.size(), 2):
			query.start_position = ends[index]
			query.target_position = ends[index + 1]
			NavigationServer3D.query_path(query, result)
			result.get_path()
	var our_pass := func(map: WendwayMap3D) -> void:
		for index in range(0, ends.size(), 2):
			map.find_path(ends[index], ends[index + 1])
	var passes: Array[Callable] = [engine_pass, our_pass.bind(ours), our_pass.bind(indexed)]
	var times := Timing.race(passes, ends.size() >> 1)
	_speed_ups.append(times[0] / times[1])
	_indexed_speed_ups.append(times[0] / times[2])
	var row := [path.get_file().get_basename(), mesh.get_polygon_count(), times[0], times[1]]
	row += [_speed_ups[-1], _indexed_speed_ups[-1], 100.0 * share]
	print("| %s | %d | %.0f | %.1f | %.1f× | %.0f× | %.1f%% |" % row)
	ours.free()
	indexed.free()
	NavigationServer3D.free_rid(region)
	NavigationServer3D.free_rid(query.map)


func _engine_map(mesh: NavigationMesh, region: RID) -> RID:
	var map := NavigationServer3D.map_create()
	NavigationServer3D.map_set_use_async_iterations(map, false)
	NavigationServer3D.map_set_cell_size(map, mesh.cell_size)
	NavigationServer3D.map_set_cell_height(map, mesh.cell_height)
	NavigationServer3D.map_set_use_edge_connections(map, false)
	NavigationServer3D.map_set_active(map, true)
	NavigationServer3D.region_set_use_async_iterations(region, false)
	NavigationServer3D.region_set_map(region, map)
	NavigationServer3D.region_set_navigation_mesh(region, mesh)
	for frame in 4:
		await get_tree().physics_frame
	return map


func _our_map(mesh: NavigationMesh, use_index: bool) -> WendwayMap3D:
	var map := WendwayMap3D.new()
	map.source = WendwayMap3D.SOURCE_NAVIGATION_MESH
	map.navigation_mesh = mesh
	map.use_index = use_index
	add_child(map)
	return map


func _random_ends(map: RID, engine_path: Callable) -> PackedVector3Array:
	var ends: PackedVector3Array = []
	seed(1)
	while ends.size() < 2 * Timing.QUERIES:
		var from := NavigationServer3D.map_get_random_point(map, 1, true)
		var to := NavigationServer3D.map_get_random_point(map, 1, true)
		if _length(engine_path.call(from, to), to) < INF:
			ends.append_array([from, to])
	return ends


## Returns the length of Wendway's paths over that of the engine's, where the engine has one.
func _compare_lengths(
	file: String, ends: PackedVector3Array, engine_path: Callable, map: WendwayMap3D
) -> float:
	var sums: Array[float] = [0.0, 0.0]
	for index in range(0, ends.size(), 2):
		var to := ends[index + 1]
		var theirs := _length(engine_path.call(ends[index], to), to)
		var mine := _length(map.find_path(ends[index], to), to)
		if mine > theirs * 1.0001 + 0.001:
			push_error("%s: %s from %s to %s, not %s" % [file, mine, ends[index], to, theirs])
		elif theirs < INF:
			sums = [sums[0] + theirs, sums[1] + mine]
	return sums[1] / sums[0]


## The length as seen from above. A path that does not get to its goal is infinitely long.
func _length(path: PackedVector3Array, goal: Vector3) -> float:
	var length := INF if path.is_empty() or path[-1].distance_to(goal) > 0.1 else 0.0
	for index in range(1, path.size()):
		length += (path[index] - path[index - 1]).slide(Vector3.UP).length()
	return length
