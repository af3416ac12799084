extends Node3D
## A crowd of character bodies goes through a gate, round a moving cart and up a ramp.
## Click to send it elsewhere. The way down from the terrace is a link.

const UNIT: PackedScene = preload("res://examples/unit_3d.tscn")
const TERRACE := Vector3(12, 2, 0)

var crowd: Array[WendwayAgent3D] = []
var _seconds := 0.0

@onready var _map: WendwayMap3D = $Map
@onready var _cart: WendwayObstacle3D = $Cart
@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	for index in 30:
		var unit: CharacterBody3D = UNIT.instantiate()
		unit.position = Vector3(-15.0 + index % 5 * 1.3, 0.0, -4.0 + floorf(index / 5.0) * 1.6)
		add_child(unit)
		crowd.append(unit.get_node("Agent"))
	_map.move_group(crowd, TERRACE)


func _physics_process(delta: float) -> void:
	_seconds += delta
	_cart.position.z = -5.0 * sin(_seconds * 0.4 - 1.2)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var eye := _camera.project_ray_origin(click.position)
	var far := eye + _camera.project_ray_normal(click.position) * 100.0
	var ray := PhysicsRayQueryParameters3D.create(eye, far, 1)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if not hit.is_empty():
		_map.move_group(crowd, hit["position"])
