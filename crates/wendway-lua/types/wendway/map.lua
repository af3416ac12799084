---@meta _

---A level, divided into nodes. Give it to a navigator to search and edit it.
---@class wendway.Map
local Map = {}

---A grid of squares, all open.
---@param width integer
---@param height integer
---@param rules? wendway.Rules
---@return wendway.Map
function Map.square(width, height, rules) end

---A grid of squares, drawn with `.` for open cells and `#` for walls.
---@param rows string[]
---@param rules? wendway.Rules
---@return wendway.Map
function Map.from_rows(rows, rules) end

---A grid of hexagons, named by column and row.
---Odd and even count from 0 here: "pointy_odd" shifts the second row.
---@param width integer
---@param height integer
---@param layout wendway.Hex
---@return wendway.Map
function Map.hex(width, height, layout) end

---A grid of cubes. The default motion is flying26.
---@param width integer
---@param height integer
---@param depth integer
---@param motion? "flying6"|"flying26"|wendway.Walking
---@return wendway.Map
function Map.voxel(width, height, depth, motion) end

---A graph with no waypoints yet.
---@return wendway.Map
function Map.waypoints() end

---A navmesh of faces that are all walkable.
---@param faces wendway.Faces
---@param import? wendway.ImportOptions
---@return wendway.Map
function Map.mesh(faces, import) end

---A navmesh of where an agent can walk on a 3D level. If `progress` returns false, the bake ends with an error.
---@param level wendway.Faces
---@param bake? wendway.BakeOptions
---@param progress? fun(share: number): boolean?
---@return wendway.Map
function Map.bake(level, bake, progress) end

---Like `bake`, for only the tile between two opposite corners, which may be empty.
---@param level wendway.Faces Every face that is near the box, out to the agent's height plus three radii.
---@param bake? wendway.BakeOptions
---@param corner wendway.Position
---@param opposite wendway.Position
---@param progress? fun(share: number): boolean?
---@return wendway.Map
function Map.bake_tile(level, bake, corner, opposite, progress) end

---A copy of the part of this navmesh that is in the box between two opposite corners, on every floor.
---@param corner wendway.Position
---@param opposite wendway.Position
---@return wendway.Map
function Map:tile(corner, opposite) end

---A navmesh of floors less obstacles, for characters of up to `radius`.
---@param outlines wendway.Outlines
---@param radius number
---@param space? wendway.Space
---@return wendway.Map
function Map.from_outlines(outlines, radius, space) end

---The map in a file's contents.
---@param bytes string
---@param options? wendway.ReadOptions
---@return wendway.Map
function Map.read(bytes, options) end

---Like `read`. `fetch` gives the contents of any other file that this one names.
---@param bytes string
---@param options? wendway.ReadOptions
---@param fetch fun(name: string): string?, string?
---@return wendway.Map
function Map.read_with(bytes, options, fetch) end

---The faces of a 3D file, to bake or to alter, and how its format would have them imported.
---@param bytes string
---@param options? wendway.ReadOptions
---@param fetch? fun(name: string): string?, string?
---@return wendway.Faces
---@return wendway.ImportOptions
function Map.read_faces(bytes, options, fetch) end

---The map in a file.
---@param path string
---@param options? wendway.ReadOptions
---@return wendway.Map
function Map.load(path, options) end

---The map as a `.wway` file.
---@return string
function Map:write() end

---Writes a `.wway` file whole or not at all.
---@param path string
function Map:save(path) end

---A copy that belongs to no navigator.
---@return wendway.Map
function Map:clone() end

---A copy of this grid, at another place and scale in the world.
---@param placement wendway.Placement
---@return wendway.Map
---@nodiscard
function Map:with_placement(placement) end

---A copy of this square or hex grid, with limits on steps and slopes.
---@param climb wendway.Climb
---@return wendway.Map
---@nodiscard
function Map:with_climb(climb) end

---A copy of a grid or a mesh, with the weights of queries that give none. A `.wway` file keeps them.
---@param weights wendway.Weights
---@return wendway.Map
---@nodiscard
function Map:with_weights(weights) end

---Its own weights, unless every kind weighs 1.
---@return wendway.Weights?
function Map:weights() end

---The format of the file that it came from.
---@return wendway.Format?
function Map:format() end

---What reading its file took for granted, such as which layer holds the walls.
---@return string[]
function Map:notes() end

---The objects of the Tiled map, or the entities of the LDtk level, that it came from. A `.wway` file keeps them.
---@return wendway.Place[]
function Map:places() end

---The cell that Tiled or LDtk shows at this column and row, which are the editor's own and count from 0.
---@param x integer
---@param y integer
---@return wendway.Cell
function Map:cell_of_tile(x, y) end

---Undoes `cell_of_tile`.
---@param cell wendway.GivenCell
---@return integer x
---@return integer y
function Map:tile_of_cell(cell) end

---The cell that a text map marks `S`.
---@return wendway.Cell?
function Map:start() end

---The cell that a text map marks `G`.
---@return wendway.Cell?
function Map:goal() end

---Which kind of map it is.
---@return wendway.MapKind
function Map:map_kind() end

---Which way is up. Waypoints have no such thing.
---@return wendway.Space?
function Map:space() end

---A grid's cells along x, y and z.
---@return [integer, integer, integer]?
function Map:dimensions() end

---What its index holds, if one has been built.
---@return wendway.IndexInfo?
function Map:index_info() end

---Every node, open or not. A grid's come row by row.
---@return wendway.Node[]
function Map:nodes() end

---Every link, one way at a time. On waypoints, every edge.
---@return wendway.Link[]
function Map:links() end

---The cell or polygon at a position, or the nearest waypoint.
---@param position wendway.Position
---@return wendway.Node
function Map:node_at(position) end

---The middle of a node, on the ground.
---@param node wendway.GivenNode
---@return wendway.Point
function Map:position_of(node) end

---Whether a node is open, and not a wall or a shut door.
---@param node wendway.GivenNode
---@return boolean
function Map:is_open(node) end

---The kind of terrain of a cell or a polygon.
---@param node wendway.GivenNode
---@return integer
function Map:kind(node) end

---What it costs to enter a cell of a grid besides the step, as `set_danger` set it.
---@param node wendway.GivenCell
---@return number
function Map:danger(node) end

---The height of the ground in a cell of a square or hex grid.
---@param node wendway.GivenCell
---@return number
function Map:ground_height(node) end

---The corners of a polygon of a mesh.
---@param node integer
---@return wendway.Point[]
function Map:outline(node) end

---The ground of a mesh that an agent has room on, cut to the box between two opposite corners, on every floor.
---@param corner wendway.Position
---@param opposite wendway.Position
---@param options? wendway.PathOptions
---@return wendway.Piece[]
function Map:pieces(corner, opposite, options) end

---What stands between two cells of a square grid that share a side.
---@param from wendway.GivenCell
---@param to wendway.GivenCell
---@return wendway.Passage
function Map:passage(from, to) end

---The nearest position within `distance` where a character can stand.
---@param position wendway.Position
---@param distance number
---@param options? wendway.PathOptions
---@return wendway.Point?
function Map:nearest(position, distance, options) end

---The first thing in the way, or nil if the line is clear.
---@param from wendway.Position
---@param to wendway.Position
---@param sight? wendway.Sight
---@return wendway.Hit?
function Map:raycast(from, to, sight) end

---The nearest wall within `distance` on the same floor of a grid or a mesh. A wall is whatever stops the middle of an
---agent with these options. It is an error if that agent cannot stand at `position`, or snap from there.
---@param position wendway.Position
---@param distance number
---@param options? wendway.PathOptions
---@return wendway.Wall?
function Map:nearest_wall(position, distance, options) end

---Where an agent ends up on a grid or a mesh if it moves straight towards a position, and slides along any wall in the
---way. It is an error if the agent cannot stand at `from`, or snap from there.
---@param from wendway.Position
---@param towards wendway.Position
---@param options? wendway.PathOptions
---@return wendway.Point
function Map:slide(from, towards, options) end

---The cells of a square or hex grid that can be seen from a cell, which comes first. A cell that blocks is listed if
---any part of it can be seen, and any other exactly when `raycast` finds nothing in the way.
---@param from wendway.GivenCell
---@param view? wendway.View
---@param sight? wendway.Sight
---@return wendway.Cell[]
function Map:field_of_view(from, view, sight) end

---The waypoints at which a character can rest on this square grid, seen from the side, joined by all the ways in which
---it can walk, climb, jump and fall. A waypoint is at the middle of its feet, and an edge costs its seconds times the
---weight of the cell that it ends in. The new map has the grid's places, and does not follow its edits.
---@param character? wendway.Platformer
---@return wendway.Map
---@nodiscard
function Map:platforms(character) end

---How a character takes a path on a map from `platforms`. A straight walk or climb is one step.
---@param nodes wendway.Node[] The path's nodes.
---@return wendway.PlatformStep[]
function Map:platform_steps(nodes) end
