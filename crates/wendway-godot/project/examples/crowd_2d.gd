extends Node2D
## Two teams swap sides on a tile map, round mud and a moving cart.
## Click to send the blue team, and right-click to build or clear a wall.

const UNIT: PackedScene = preload("res://examples/unit_2d.tscn")
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const MUD := Vector2i(2, 0)

var blue: Array[WendwayAgent2D] = []
var red: Array[WendwayAgent2D] = []
var _seconds := 0.0

@onready var _tiles: TileMapLayer = $Tiles
@onready var _map: WendwayMap2D = $Map
@onready var _cart: WendwayObstacle2D = $Cart


func _ready() -> void:
	_paint(Rect2i(0, 0, 36, 20), WALL)
	_paint(Rect2i(1, 1, 34, 18), FLOOR)
	_paint(Rect2i(11, 1, 1, 6), WALL)
	_paint(Rect2i(11, 13, 1, 6), WALL)
	_paint(Rect2i(24, 1, 1, 5), WALL)
	_paint(Rect2i(24, 14, 1, 5), WALL)
	_paint(Rect2i(20, 12, 9, 2), MUD)
	for index in 30:
		var offset := Vector2(index % 5, floorf(index / 5.0)) * 30.0
		blue.append(_add_unit(Vector2(90, 250) + offset, Color.DODGER_BLUE))
		red.append(_add_unit(Vector2(940, 250) + offset, Color.INDIAN_RED))
	_map.move_group(blue, Vector2(1000, 324))
	_map.move_group(red, Vector2(150, 324))


func _physics_process(delta: float) -> void:
	_seconds += delta
	_cart.position.y = 324.0 + 190.0 * cos(_seconds * 0.4)
	_cart.rotation = -signf(sin(_seconds * 0.4)) * PI / 2.0


func _unhandled_input(event: InputEvent) -> void:
	var click := make_input_local(event) as InputEventMouseButton
	if click == null or not click.pressed:
		return
	if click.button_index == MOUSE_BUTTON_LEFT:
		_map.move_group(blue, click.position)
	elif click.button_index == MOUSE_BUTTON_RIGHT:
		var cell := _tiles.local_to_map(_tiles.to_local(click.position))
		_tiles.set_cell(cell, 0, FLOOR if _tiles.get_cell_atlas_coords(cell) == WALL else WALL)


func _paint(area: Rect2i, tile: Vector2i) -> void:
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			_tiles.set_cell(Vector2i(x, y), 0, tile)


func _add_unit(at: Vector2, colour: Color) -> WendwayAgent2D:
	var unit: CharacterBody2D = UNIT.instantiate()
	unit.position = at
	unit.modulate = colour
	add_child(unit)
	return unit.get_node("Agent")
