extends SceneTree
## Plays the examples and the manual's crowd on a screen, and saves pictures of them on their way.

const FRAMES: Array[int] = [120, 240, 360, 900]

var _count := 0


func _initialize() -> void:
	DirAccess.make_dir_absolute("res://pictures")
	FileAccess.open("res://pictures/.gdignore", FileAccess.WRITE).close()
	seed(1)
	var crowd := Node2D.new()
	crowd.set_script(load("res://manual/crowd.gd"))
	await _play(crowd, "manual")
	for example: String in ["crowd_2d", "crowd_3d"]:
		await _play(
			(load("res://examples/%s.tscn" % example) as PackedScene).instantiate(), example
		)
	print("PASSED: %d pictures" % _count)
	quit()


func _play(scene: Node, title: String) -> void:
	root.add_child(scene)
	var last := PackedByteArray()
	for frame in range(1, FRAMES[-1] + 1):
		# A software renderer is slow, so only the frames that are saved are drawn.
		RenderingServer.render_loop_enabled = frame in FRAMES
		await process_frame
		if frame in FRAMES:
			RenderingServer.force_draw()
			var image := root.get_texture().get_image()
			image.save_png("res://pictures/%s_%d.png" % [title, frame])
			if image.get_data() == last:
				push_error("nothing on the screen has moved by frame %d of %s" % [frame, title])
			last = image.get_data()
			_count += 1
	scene.free()
