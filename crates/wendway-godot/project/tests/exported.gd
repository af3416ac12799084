extends SceneTree
## Run from an exported pack, in which files can be read only through the engine.


func _initialize() -> void:
	await process_frame
	var grid := WendwayMap2D.new()
	grid.source = WendwayMap2D.SOURCE_FILE
	grid.file = "res://tests/levels/room.txt"
	root.add_child(grid)
	# The editor's test has saved this file, and the export's filters do not name it.
	var mesh := WendwayMap3D.new()
	mesh.source = WendwayMap3D.SOURCE_FILE
	mesh.file = "res://baked.wway"
	root.add_child(mesh)
	if FileAccess.file_exists("res://project.godot"):
		push_error("the project's own folder can be seen, so the pack is not being tested")
	elif not grid.is_reachable(Vector2(8, 8), Vector2(72, 8)):
		push_error("no path on the grid")
	elif not mesh.is_reachable(Vector3(-12, 0, 0), Vector3(12, 2, 0)):
		push_error("no path on the mesh")
	else:
		print("PASSED: both maps were read")
	quit()
