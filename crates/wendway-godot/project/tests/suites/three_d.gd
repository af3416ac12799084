extends "res://tests/suite.gd"
## What 3D maps are made from, and what agents, obstacles and links do differently there.

const START := Vector3(-8, 0, 0)
const END := Vector3(8, 0, 0)
## A floor of 20 by 20, and a wall that leaves a gap where z is over 5.
const LEVEL: Array[AABB] = [
	AABB(Vector3(-10, -1, -10), Vector3(20, 1, 20)), AABB(Vector3(-1, 0, -10), Vector3(2, 2, 15))
]
const WAY_ROUND := 20.1


func test_each_class_of_geometry_is_baked() -> void:
	for builder: Callable in [_add_body, _add_mesh, _add_csg, _add_grid_map]:
		var map := _add_map()
		map.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(3, 4, 5))
		LEVEL.map(builder)
		for source: int in [map.SOURCE_COLLISION_SHAPES, map.SOURCE_MESHES]:
			map.source = source
			if builder == [_add_mesh, _add_body][source]:
				expect_error("there are no")
				check(not map.rebuild(), "no map")
				continue
			check_near(length_of(map.find_path(START, END)), WAY_ROUND, 0.3, str(builder))
			check(map.get_closest_point(Vector3(0, 0, -3)).length() > 3.3, "no floor in the wall")
		for child in get_children():
			child.free()


func test_each_collision_shape_is_where_physics_has_it() -> void:
	var map := _add_map()
	map.agent_radius = 0.1
	map.agent_max_slope = 60.0
	var convex := ConvexPolygonShape3D.new()
	convex.points = CylinderMesh.new().get_faces()
	var slab := ConvexPolygonShape3D.new()
	slab.points = PlaneMesh.new().get_faces()
	var hill := HeightMapShape3D.new()
	hill.map_width = 3
	hill.map_data = [0.0, 0.3, 0.0, 0.2, 0.0, 0.1]
	var shapes: Array[Shape3D] = [convex, slab, hill, PrismMesh.new().create_trimesh_shape()]
	for type: String in ["Box", "Sphere", "Capsule", "Cylinder"]:
		shapes.append(ClassDB.instantiate(type + "Shape3D"))
	for shape in shapes:
		var body := _add_body(AABB(Vector3.ZERO, Vector3.ONE))
		(body.get_child(0) as CollisionShape3D).shape = shape
		body.basis = Basis(Vector3.BACK, 0.2).scaled(Vector3.ONE * 8.0)
		await frames(2)
		check(map.rebuild(), "a map of a " + shape.get_class())
		for sample in 30:
			var point := map.get_random_point(Vector3(0, 9, 0), 3.0)
			var ray := PhysicsRayQueryParameters3D.create(
				point + Vector3.UP * 2.0, point + Vector3.DOWN
			)
			var hit := map.get_world_3d().direct_space_state.intersect_ray(ray)
			check_near(hit.get("position", Vector3.INF), point, 0.25, "the top of %s" % shape)
		body.free()
	var plane := _add_body(LEVEL[0]).get_child(0) as CollisionShape3D
	plane.shape = WorldBoundaryShape3D.new()
	expect_error("WorldBoundaryShape3D has no edges")
	check(not map.rebuild(), "no map")
	map.free()


func test_each_visible_instance_of_a_multimesh_is_baked() -> void:
	var map := _add_map()
	map.source = WendwayMap3D.SOURCE_MESHES
	var copies := MultiMesh.new()
	copies.mesh = BoxMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.use_colors = true
	copies.instance_count = LEVEL.size()
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = copies
	add_child(instance)
	expect_error("the MultiMesh has no transforms")
	check(not map.rebuild(), "no map")
	var buffer := PackedFloat32Array()
	for box in LEVEL:
		var middle := box.get_center()
		buffer.append_array([box.size.x, 0, 0, middle.x, 0, box.size.y, 0, middle.y])
		buffer.append_array([0, 0, box.size.z, middle.z, 1, 1, 1, 1])
	copies.buffer = buffer
	map.rebuild()
	check_near(length_of(map.find_path(START, END)), WAY_ROUND, 0.3, "the way round")
	copies.visible_instance_count = 1
	map.rebuild()
	check_near(length_of(map.find_path(START, END)), 16.0, 0.01, "the way without the wall")


func test_groups_and_metadata_mark_geometry() -> void:
	var map := _add_map()
	_add_body(LEVEL[0])
	var strip := _add_body(AABB(Vector3(-1, 0, -10), Vector3(2, 0.1, 15)))
	check_near(length_of(map.find_path(START, END)), 16.0, 0.3, "the way over")
	strip.set_meta("wendway_terrain", 1)
	map.terrain_weights = [1.0, 50.0]
	map.rebuild()
	check_near(length_of(map.find_path(START, END)), 19.2, 0.3, "the way round")
	map.terrain_weights = []
	strip.add_to_group("wendway_wall")
	map.rebuild()
	check_near(length_of(map.find_path(START, END)), WAY_ROUND, 0.3, "the way round")
	strip.set_meta("wendway_terrain", "mud")
	expect_error("make it an int from 0 to 254")
	check(not map.rebuild(), "no map")
	map.agent_max_slope = 90.0
	expect_error("`agent_max_slope` is 90")
	await frames(2)


func test_a_navigation_mesh_that_godot_baked() -> void:
	LEVEL.map(_add_body)
	var map := _add_map()
	map.source = WendwayMap3D.SOURCE_NAVIGATION_MESH
	map.navigation_mesh = NavigationMesh.new()
	map.navigation_mesh.geometry_source_geometry_mode = (
		NavigationMesh.SOURCE_GEOMETRY_GROUPS_WITH_CHILDREN
	)
	add_to_group(map.navigation_mesh.geometry_source_group_name)
	var level := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(map.navigation_mesh, level, map)
	NavigationServer3D.bake_from_source_geometry_data(map.navigation_mesh, level)
	check_near(length_of(map.find_path(START, END)), WAY_ROUND, 0.6, "the way round")
	await _walk(_add_agent(START, _capsule(CharacterBody3D.new())), END)


func test_parents_stay_on_the_ground() -> void:
	LEVEL.map(_add_body)
	_add_map()
	var rigid := RigidBody3D.new()
	var slippery := _add_agent(START, rigid)
	check("friction" in slippery.get_setup_warnings()[0], "a warning about friction")
	rigid.lock_rotation = true
	rigid.physics_material_override = PhysicsMaterial.new()
	rigid.physics_material_override.friction = 0.0
	check(slippery.get_setup_warnings().is_empty(), "no warning")
	slippery.free()
	remove_child(rigid)
	for body: Node3D in [Node3D.new(), _capsule(CharacterBody3D.new()), _capsule(rigid)]:
		var agent := _add_agent(START + Vector3.UP * 3.0, body)
		agent.base_offset = 0.0 if body is PhysicsBody3D else 1.0
		agent.rotates_parent = body != rigid
		await _walk(agent, END)
		check_near(body.position.y, 1.0, 0.03, "the height of a " + body.get_class())
		if agent.rotates_parent:
			check_near(-body.basis.z, Vector3(0.78, 0, -0.62), 0.1, "the way that it faces")
		body.queue_free()


func test_a_body_takes_the_stairs_that_the_map_does() -> void:
	_add_body(LEVEL[0])
	for step in 8:
		var x := step * 0.4
		_add_body(AABB(Vector3(x, step * 0.24, -2), Vector3(10 - x, 0.24, 4)))
	_add_body(AABB(Vector3(-1, 0, 2), Vector3(6, 5, 1)))
	_add_map()
	var crate := BoxShape3D.new()
	crate.size = Vector3(0.6, 2, 0.6)
	for shape: Shape3D in [CapsuleShape3D.new(), CylinderShape3D.new(), crate]:
		var body := _capsule(CharacterBody3D.new()) as CharacterBody3D
		(body.get_child(0) as CollisionShape3D).shape = shape
		var agent := _add_agent(Vector3(-4, 1, 6), body)
		await _walk(agent, Vector3(8, 1.92, 1))
		check_near(body.position.y, 2.92, 0.03, "the height of a " + shape.get_class())
		check(body.is_on_floor(), "a body that stands on the landing")
		await _walk(agent, START)
		check_near(body.position.y, 1.0, 0.03, "the height on the floor")
		body.free()


func test_a_group_takes_stairs_of_any_pitch() -> void:
	# Each has a step's rise, its run, and the speed.
	for stairs: Vector3 in [Vector3(0.18, 0.28, 3.5), Vector3(0.2, 0.6, 1), Vector3(0.25, 0.3, 9)]:
		_add_map()
		_add_body(AABB(Vector3(-20, -1, -10), Vector3(40, 1, 20)))
		for step in 10:
			var corner := Vector3(step * stairs.y, step * stairs.x, -1.5)
			_add_body(AABB(corner, Vector3(14 - corner.x, stairs.x, 3)))
		var agents: Array[WendwayAgent3D] = []
		for index in 4:
			var start := Vector3(-3 - (index >> 1) * 1.5, 1, index % 2 * 3 - 2)
			agents.append(_add_agent(start, _capsule(CharacterBody3D.new())))
			agents[-1].max_speed = stairs.z
			agents[-1].target_position = Vector3(11, 10 * stairs.x, 0)
		var has_arrived := func(agent: WendwayAgent3D) -> bool: return agent.is_target_reached()
		await until(agents.all.bind(has_arrived), 25.0 / stairs.z, "all to climb %s" % stairs)
		for child in get_children():
			child.free()


func test_a_body_does_not_climb_what_is_too_high() -> void:
	_add_body(LEVEL[0])
	_add_map().rebuild()
	var body := _capsule(CharacterBody3D.new())
	_add_agent(START + Vector3.UP, body).target_position = END
	_add_body(AABB(Vector3(0, 0, -10), Vector3(2, 0.4, 20)))
	await frames(300)
	check(body.position.x < 0.0, "a ledge that is not in the map to stop the body")
	check_near(body.position.y, 1.0, 0.03, "the height")


func test_a_body_climbs_a_link_and_takes_a_baked_drop() -> void:
	_add_body(LEVEL[0])
	_add_body(AABB(Vector3(2, 0, -5), Vector3(8, 3, 10)))
	_add_map().agent_max_drop = 4.0
	var ladder := WendwayLink3D.new()
	ladder.start_position = Vector3(1, 0, 0)
	ladder.end_position = Vector3(3, 3, 0)
	ladder.bidirectional = false
	add_child(ladder)
	var body := _capsule(CharacterBody3D.new())
	var agent := _add_agent(START + Vector3.UP, body)
	var links: Array[Array] = []
	agent.link_reached.connect(
		func(it: Dictionary) -> void: links.append([it["owner"], it["kind"]])
	)
	await _walk(agent, END + Vector3.UP * 3.0)
	check_near(body.position.y, 4.0, 0.03, "the height on the roof")
	await _walk(agent, START)
	check_near(body.position.y, 1.0, 0.03, "the height on the floor")
	check_equal(links, [[ladder, 0], [null, 30]], "the links")


func test_shapes_keep_to_their_floor() -> void:
	var up := Vector3.UP * 3.0
	_add_body(LEVEL[0])
	_add_body(AABB(LEVEL[0].position + up, LEVEL[0].size))
	var map := _add_map()
	var crate := WendwayObstacle3D.new()
	crate.shape = WendwayObstacle3D.SHAPE_RECTANGLE
	crate.size = Vector2(30, 1)
	crate.position = up
	add_child(crate)
	var across: Array[Vector3] = [Vector3(0, 0, -8), Vector3(0, 0, 8)]
	check(map.is_reachable(across[0], across[1]), "a way below")
	check(not map.is_reachable(across[0] + up, across[1] + up), "no way above")
	crate.rotation.y = PI / 4.0
	await frames()
	check(map.is_reachable(across[0] + up, START + up), "a crate that has turned anticlockwise")
	crate.free()
	var pit := WendwayArea3D.new()
	pit.radius = 3.0
	add_child(pit)
	map.terrain_weights = [1.0, INF]
	check_near(length_of(map.find_path(START, END)), 17.15, 0.1, "the way round below")
	check_near(length_of(map.find_path(START + up, END + up)), 16.0, 0.01, "the way above")


func test_sizes_share_a_map() -> void:
	LEVEL.map(_add_body)
	_add_body(AABB(Vector3(-1, 2, 5), Vector3(2, 1, 5)))
	var map := _add_map()
	check(map.is_reachable(START, END, 2.0), "room for a radius of 2")
	check(map.find_path(Vector3(-6, 0, 0), Vector3(6, 0, 0), false, 2.6).is_empty(), "no room")
	var agent := _add_agent(START, Node3D.new())
	agent.target_position = END
	check(agent.is_target_reachable(), "headroom")
	agent.height = 2.5
	check(not agent.is_target_reachable(), "no headroom")


func _add_map() -> WendwayMap3D:
	var map := WendwayMap3D.new()
	add_child(map)
	return map


func _add_at(box: AABB, node: Node3D) -> Node3D:
	node.position = box.get_center()
	add_child(node)
	return node


func _add_body(box: AABB) -> Node3D:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = _box_shape(box)
	body.add_child(collider)
	return _add_at(box, body)


func _add_mesh(box: AABB) -> Node3D:
	var instance := MeshInstance3D.new()
	instance.mesh = _box_mesh(box)
	return _add_at(box, instance)


func _add_csg(box: AABB) -> Node3D:
	var csg := CSGBox3D.new()
	csg.size = box.size
	csg.use_collision = true
	return _add_at(box, csg)


## Fills the box with cubes of size 1.
func _add_grid_map(box: AABB) -> Node3D:
	var cube := AABB(Vector3.ZERO, Vector3.ONE)
	var grid := GridMap.new()
	grid.cell_size = cube.size
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, _box_mesh(cube))
	grid.mesh_library.set_item_shapes(0, [_box_shape(cube), Transform3D.IDENTITY])
	for x: int in int(box.size.x):
		for y: int in int(box.size.y):
			for z: int in int(box.size.z):
				grid.set_cell_item(Vector3i(x, y, z), 0)
	return _add_at(AABB(box.position, Vector3.ZERO), grid)


func _box_shape(box: AABB) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = box.size
	return shape


func _box_mesh(box: AABB) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = box.size
	return mesh


## Gives a body the editor's default capsule, whose origin is 1 above its foot.
func _capsule(body: PhysicsBody3D) -> Node3D:
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	body.add_child(collider)
	return body


func _add_agent(at: Vector3, body: Node3D) -> WendwayAgent3D:
	var agent := WendwayAgent3D.new()
	body.position = at
	body.add_child(agent)
	add_child(body)
	return agent


func _walk(agent: WendwayAgent3D, target: Vector3) -> void:
	agent.target_position = target
	await until(agent.is_target_reached, 10.0, "an arrival at %s" % target)
	var gap := (agent.get_parent() as Node3D).position - target
	check(
		Vector2(gap.x, gap.z).length() < 0.3, "the parent to be at its target, not %s from it" % gap
	)
