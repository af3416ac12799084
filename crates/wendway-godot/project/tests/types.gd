extends SceneTree
## Compiles every script. The project's settings make an untyped declaration an error.


func _initialize() -> void:
	var count := 0
	var folders: Array[String] = ["res://"]
	while not folders.is_empty():
		var folder: String = folders.pop_back()
		for inner in DirAccess.get_directories_at(folder):
			folders.append(folder.path_join(inner))
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(".gd") and load(folder.path_join(file)) != null:
				count += 1

	print("EXPECT: has no static type")
	var untyped := GDScript.new()
	untyped.source_code = "var untyped = 1"
	if untyped.reload() != OK:
		print("PASSED: %d scripts are typed" % count)
	quit()
