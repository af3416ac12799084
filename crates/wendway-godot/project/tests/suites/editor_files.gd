extends "res://tests/suite_2d.gd"
## Maps from Tiled and LDtk files. `cargo xtask godot` copies those that are not written here.

const LEVELS := "res://tests/levels/"
const ROCKS := """<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../rocks.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">0,1,0,0,2,0</data></layer></map>"""
const ROCK_TILES := """<tileset name="rocks" tilewidth="16" tileheight="16">
<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="1" type="Rock"/></tileset>"""
const ROCK_PROJECT := """{"propertyTypes": [{"name": "Rock", "type": "class", "useAs": ["tile"],
"members": [{"name": "collides", "type": "bool", "value": true}]}]}"""


func test_an_agent_walks_a_tiled_level() -> void:
	var map := _add_file(LEVELS + "yard.tmx")
	map.file_walls = ["collides"]
	map.smooth_paths = false
	var round_the_wall := [Vector2(8, 8), Vector2(8, 24), Vector2(40, 24), Vector2(40, 8)]
	check_equal(Array(map.find_path(Vector2(8, 8), Vector2(40, 8))), round_the_wall, "the path")
	await walk(add_agent(Vector2(8, 8)), Vector2(40, 8))
	map.file_walls = []
	map.file_floors = ["Water"]
	check_equal(map.get_closest_point(Vector2(8, 8)), Vector2(40, 8), "the nearest floor")


func test_a_level_goes_where_its_node_is() -> void:
	var moved := Transform2D(0.5, Vector2(3, 3), 0.0, Vector2(500, -200))
	for file: String in ["yard.tmx", "diamonds.tmx", "hexes.tmx", "caves.ldtk"]:
		var map := _add_file(LEVELS + file)
		map.file_walls = ["none"]
		var ends := [Vector2(-900, -700), Vector2(900, 700)].map(map.get_closest_point)
		var path := map.find_path(ends[0], ends[1])
		check(path.size() > 1, "a path across " + file)
		map.transform = moved
		var moved_path := map.find_path(moved * path[0], moved * path[-1])
		check_equal(moved_path.size(), path.size(), "the points in " + file)
		for index in moved_path.size():
			check_near(moved_path[index], moved * path[index], 0.01, "a point in " + file)
		map.free()


func test_each_ldtk_level_can_be_chosen() -> void:
	var map := _add_file(LEVELS + "caves.ldtk")
	check_equal(map.get_closest_point(Vector2(-50, 8)), Vector2(24, 8), "the first level's ladder")
	map.file_level = "East"
	check_equal(map.get_closest_point(Vector2(50, 8)), Vector2(8, 8), "the second level's floor")
	map.file_level = "*"
	check(map.is_reachable(Vector2(-24, 24), Vector2(8, 8)), "a way from one level to the next")
	map.file_level = "North"
	expect_error("North")
	check(not map.rebuild(), "no map")
	map.free()


func test_a_tiled_level_has_its_tile_set_and_its_project() -> void:
	DirAccess.make_dir_recursive_absolute("user://game/maps")
	var files := {"maps/rocks.tmx": ROCKS, "rocks.tsx": ROCK_TILES, "a.tiled-project": ROCK_PROJECT}
	for file: String in files:
		FileAccess.open("user://game/" + file, FileAccess.WRITE).store_string(files[file])
	var map := _add_file("user://game/maps/rocks.tmx")
	check(map.is_reachable(Vector2(8, 8), Vector2(8, 24)), "a way beside the rock")
	check(not map.is_reachable(Vector2(8, 8), Vector2(40, 8)), "the rock's class to block")


func test_an_unclear_level_names_the_property_to_set() -> void:
	var unmarked := ROCKS.replace('source="../rocks.tsx"', 'name="rocks"')
	FileAccess.open("user://unmarked.tmx", FileAccess.WRITE).store_string(unmarked)
	var map := _add_file("user://unmarked.tmx")
	expect_error("for walls, set `file_walls`")
	check(not map.rebuild(), "no map")
	map.free()


func _add_file(file: String) -> WendwayMap2D:
	var map := add_map()
	map.source = WendwayMap2D.SOURCE_FILE
	map.file = file
	return map
