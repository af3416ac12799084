extends RefCounted
## Makes a NavigationMesh from each kind of benchmark file.

## These levels are built for a smaller agent than the others.
const SMALL_LEVELS: Array[String] = ["bridges", "office", "tower-big"]


## Reads a Polyanya mesh. Version 3 counts vertices from 1, and starts each face with a flag.
static func read_mesh(path: String) -> NavigationMesh:
	var lines := FileAccess.get_file_as_string(path).split("\n", false)
	var shift := lines[1].to_int() - 2
	var vertices: PackedVector3Array = []
	for line in lines.slice(3, 3 + lines[2].get_slice(" ", 0).to_int()):
		var numbers := line.split_floats(" ", false)
		vertices.append(Vector3(numbers[0], 0.0, numbers[1]))
	var mesh := NavigationMesh.new()
	mesh.agent_radius = 0.0
	mesh.cell_size = 0.001
	mesh.vertices = vertices
	for line in lines.slice(3 + vertices.size()):
		var numbers := line.split_floats(" ", false)
		if shift == 0 or numbers[0] == 1.0:
			var polygon: PackedInt32Array = []
			for corner in int(numbers[shift]):
				polygon.append(int(numbers[shift + 1 + corner]) - shift)
			mesh.add_polygon(polygon)
	return mesh


## Bakes an OBJ or a glTF level with the engine's baker.
static func bake_level(path: String) -> NavigationMesh:
	var level := NavigationMeshSourceGeometryData3D.new()
	if path.get_extension() == "obj":
		level.add_faces(_read_obj(path), Transform3D.IDENTITY)
	else:
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_DISCARD_TEXTURES
		document.append_from_file(path, state)
		var scene := document.generate_scene(state)
		_add_meshes(level, scene, Transform3D.IDENTITY)
		scene.free()
	var mesh := NavigationMesh.new()
	if path.get_file().get_basename() in SMALL_LEVELS:
		mesh.cell_size = 0.1
		mesh.cell_height = 0.1
		mesh.agent_radius = 0.2
		mesh.agent_height = 1.0
		mesh.agent_max_climb = 0.4
	else:
		mesh.agent_height = 2.0
		mesh.agent_max_climb = 0.75
	NavigationServer3D.bake_from_source_geometry_data(mesh, level)
	return mesh


static func _add_meshes(
	level: NavigationMeshSourceGeometryData3D, node: Node, transform: Transform3D
) -> void:
	if node is Node3D:
		transform *= (node as Node3D).transform
	if node is MeshInstance3D:
		level.add_faces((node as MeshInstance3D).mesh.get_faces(), transform)
	for child in node.get_children():
		_add_meshes(level, child, transform)


## Returns the corners of the triangles, clockwise as Godot has them.
static func _read_obj(path: String) -> PackedVector3Array:
	var vertices: PackedVector3Array = []
	var corners: PackedVector3Array = []
	for line in FileAccess.get_file_as_string(path).split("\n", false):
		var words := line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(words[1].to_float(), words[2].to_float(), words[3].to_float()))
		elif line.begins_with("f "):
			for last in range(3, words.size()):
				for word: String in [words[1], words[last], words[last - 1]]:
					corners.append(vertices[word.get_slice("/", 0).to_int() - 1])
	return corners
