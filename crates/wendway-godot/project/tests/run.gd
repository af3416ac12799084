extends SceneTree
## Runs the suites. Arguments after `--` choose the tests whose names contain them.

const Suite := preload("res://tests/suite.gd")
const FOLDER := "res://tests/suites"


func _initialize() -> void:
	var tests := 0
	var checks := 0
	var filters := Array(OS.get_cmdline_user_args())
	await process_frame
	for file in DirAccess.get_files_at(FOLDER):
		if not file.ends_with(".gd"):
			continue
		var script: GDScript = load(FOLDER.path_join(file))
		for method in script.get_script_method_list():
			var title := "%s %s" % [file.get_basename(), method["name"]]
			if " test_" in title and (filters.is_empty() or filters.any(title.contains)):
				checks += await _run(script, method["name"], title)
				tests += 1
	if tests > 0:
		print("PASSED: %d tests made %d checks" % [tests, checks])
	quit()


## Returns how many checks the test made.
func _run(script: GDScript, method: String, title: String) -> int:
	seed(1)
	var nodes := Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	var suite: Suite = script.new()
	suite.name = title
	root.add_child(suite)
	await suite.call(method)
	await process_frame
	var checks := suite.checks
	suite.free()
	await process_frame
	if checks == 0:
		push_error("%s checked nothing" % title)
	if Performance.get_monitor(Performance.OBJECT_NODE_COUNT) != nodes:
		push_error("%s left nodes in the tree" % title)
	return checks
