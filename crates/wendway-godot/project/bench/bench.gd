extends Node
## Times Wendway beside AStarGrid2D and NavigationServer3D, and prints the manual's tables.

const Grids := preload("res://bench/grids.gd")
const Meshes := preload("res://bench/meshes.gd")
const Crowds := preload("res://bench/crowds.gd")


func _ready() -> void:
	if OS.is_debug_build():
		push_error("This is a debug build of the engine; set GODOT_RELEASE to a release template")
	else:
		var data := OS.get_environment("WENDWAY_DATA")
		print(OS.get_processor_name())
		Grids.new().run(data.path_join("grids/game"))
		var meshes := Meshes.new()
		add_child(meshes)
		await meshes.run_flat(data.path_join("meshes"))
		await meshes.run_levels(data.path_join("levels"))
		var crowds := Crowds.new()
		add_child(crowds)
		await crowds.run()
		print("\nPASSED: no path is longer than the engine's")
	get_tree().quit()
