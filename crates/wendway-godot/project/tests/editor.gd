@tool
extends "res://tests/suite.gd"
## Run in the editor: opens the examples, edits and saves one, and reads the classes' help pages.


func _ready() -> void:
	if scene_file_path.is_empty():
		_run()
	elif "--editor-test" in OS.get_cmdline_user_args():
		# The editor takes this scene out of the tree to open another, so a copy does the work.
		var runner: Node = (get_script() as GDScript).new()
		get_tree().root.add_child.call_deferred(runner)


func _run() -> void:
	await frames(30)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await _edit_2d()
	await _edit_3d()
	var classes := Array(ClassDB.get_class_list()).filter(_is_public)
	check_equal(classes.size(), 11, "the number of classes")
	for title: String in classes:
		await _read_help(title)
	print("PASSED: %d checks" % checks)
	get_tree().quit()


func _is_public(title: String) -> bool:
	return title.begins_with("Wendway") and not title.ends_with("Plugin")


func _open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames(5)
	return EditorInterface.get_edited_scene_root()


func _edit_2d() -> void:
	var scene := await _open("res://examples/crowd_2d.tscn")
	var map: WendwayMap2D = scene.get_node("Map")
	check("no TileMapLayer with tiles" in str(map.get_setup_warnings()), "a warning")
	check(_is_shown(map, "diagonal_mode") and not _is_shown(map, "bounds"), "tile options")
	(scene.get_node("Tiles") as TileMapLayer).set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	await until(func() -> bool: return map.get_setup_warnings().is_empty(), 2.0, "no warning")
	var cart: WendwayObstacle2D = scene.get_node("Cart")
	var changed: Array[Node] = []
	get_tree().node_configuration_warning_changed.connect(changed.append)
	cart.shape = WendwayObstacle2D.SHAPE_POLYGON
	await frames(5)
	check(cart in changed, "the dock to be told of a warning")
	check(_is_shown(cart, "vertices") and not _is_shown(cart, "radius"), "polygon options")


func _edit_3d() -> void:
	var scene := await _open("res://examples/crowd_3d.tscn")
	var map: WendwayMap3D = scene.get_node("Map")
	check(map.save_to_file("res://baked.wway"), "a baked file")
	var body := Node3D.new()
	var agent := WendwayAgent3D.new()
	body.add_child(agent, true)
	scene.add_child(body, true)
	body.owner = scene
	agent.owner = scene
	agent.map = map
	agent.target_node = scene.get_node("Cart")
	await frames(10)
	check_equal(body.position, Vector3.ZERO, "the position of a body in the editor")

	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "user://edited.tscn")
	check("_wendway" not in FileAccess.get_file_as_string("user://edited.tscn"), "no trace")
	var copy := (load("user://edited.tscn") as PackedScene).instantiate()
	var loaded: WendwayAgent3D = copy.get_node(scene.get_path_to(agent))
	check_equal(loaded.map, copy.get_node("Map"), "the saved map")
	check_equal(loaded.target_node, copy.get_node("Cart"), "the saved target")
	copy.free()


func _is_shown(node: Node, property: String) -> bool:
	var is_it := func(it: Dictionary) -> bool: return it["name"] == property
	return node.get_property_list().filter(is_it)[0]["usage"] & PROPERTY_USAGE_EDITOR != 0


func _read_help(title: String) -> void:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + title)
	await frames(3)
	var text := ""
	for label: RichTextLabel in editor.find_children("*", "RichTextLabel", true, false):
		if label.get_parent().name == title:
			text += label.get_parsed_text()
	check("Description" in text, "a help page for " + title)
	for sign_of_a_gap: String in ["currently no description", "[member", "[method", "[code"]:
		check(sign_of_a_gap not in text, "no `%s` in the help for %s" % [sign_of_a_gap, title])
