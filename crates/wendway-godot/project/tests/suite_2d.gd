extends "res://tests/suite.gd"
## Builds 2D levels for the tests.

const TILES: TileSet = preload("res://examples/tiles.tres")
## The atlas column of each letter in a level that is drawn as text.
const LETTERS := ".#~"


## A floor of 400 by 300.
func add_map(parent: Node = self) -> WendwayMap2D:
	var map := WendwayMap2D.new()
	map.bounds = Rect2(0, 0, 400, 300)
	parent.add_child(map)
	return map


func add_wall(rect: Rect2) -> StaticBody2D:
	var shape := RectangleShape2D.new()
	shape.size = rect.size
	return add_body(shape, rect.get_center())


func add_body(shape: Shape2D, at: Vector2) -> StaticBody2D:
	var body := StaticBody2D.new()
	body.position = at
	body.add_child(collider(shape))
	add_child(body)
	return body


func collider(shape: Shape2D) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	node.shape = shape
	return node


## A layer of 32-pixel tiles. A space is no tile.
func add_layer(rows: Array[String]) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TILES
	for y in rows.size():
		for x in rows[y].length():
			paint(layer, Vector2i(x, y), rows[y][x])
	add_child(layer)
	return layer


func paint(layer: TileMapLayer, cell: Vector2i, letter: String) -> void:
	layer.set_cell(cell, 0 if letter in LETTERS else -1, Vector2i(LETTERS.find(letter), 0))


func add_tile_map() -> WendwayMap2D:
	var map := add_map()
	map.source = WendwayMap2D.SOURCE_TILE_MAP_LAYERS
	return map


## The centre of a tile, in a layer with no transform.
func centre(x: int, y: int) -> Vector2:
	return Vector2(x + 0.5, y + 0.5) * 32.0


## An agent under `body`, which by default is a plain node.
func add_agent(at: Vector2, body: Node2D = null) -> WendwayAgent2D:
	body = body if body else Node2D.new()
	var agent := WendwayAgent2D.new()
	body.position = at
	body.add_child(agent)
	add_child(body)
	return agent


## Gives a physics body a round shape, which by default suits a default agent.
func with_shape(body: PhysicsBody2D, radius: float = 7.5) -> PhysicsBody2D:
	var circle := CircleShape2D.new()
	circle.radius = radius
	body.add_child(collider(circle))
	return body


func place_of(agent: WendwayAgent2D) -> Vector2:
	return (agent.get_parent() as Node2D).global_position


func add_obstacle(at: Vector2, radius: float) -> WendwayObstacle2D:
	var obstacle := WendwayObstacle2D.new()
	obstacle.position = at
	obstacle.radius = radius
	add_child(obstacle)
	return obstacle


## An obstacle from the top of the floor to its bottom.
func add_door(x: float) -> WendwayObstacle2D:
	var door := add_obstacle(Vector2(x, 150), 1.0)
	door.shape = WendwayObstacle2D.SHAPE_RECTANGLE
	door.size = Vector2(20, 320)
	return door


func add_link(start: Vector2, end: Vector2) -> WendwayLink2D:
	var link := WendwayLink2D.new()
	link.start_position = start
	link.end_position = end
	add_child(link)
	return link


## Sends an agent, and checks that it arrives.
func walk(agent: WendwayAgent2D, target: Vector2, seconds: float = 15.0) -> void:
	agent.target_position = target
	await until(agent.is_target_reached, seconds, "an arrival at %s" % target)
	check_near(place_of(agent), target, agent.target_desired_distance + 2.0, "the parent")


## The distance between the two nearest parents.
func least_gap(agents: Array[WendwayAgent2D]) -> float:
	var places := agents.map(place_of)
	var least := INF
	for index in places.size():
		var place: Vector2 = places[index]
		for other in index:
			least = minf(least, place.distance_to(places[other]))
	return least
