---@meta _

---Owns maps, path requests, agents and flow fields, and names each by a handle.
---@class wendway.Navigator
local Navigator = {}

---A navigator with nothing in it.
---@return wendway.Navigator
function Navigator.new() end

---A copy that takes the same handles and goes on exactly as this one would.
---@return wendway.Navigator
function Navigator:clone() end

---Makes this navigator a copy of another, to roll back to a snapshot from `clone`.
---@param source wendway.Navigator
function Navigator:copy_from(source) end

---The whole navigator as a string of bytes: maps, agents, requests, flow fields, settings and unread events.
---@param maps? wendway.SavedMaps The default is "all".
---@return string
function Navigator:save(maps) end

---Replaces everything in this navigator with a saved game, whose handles it then takes. A map that the game
---leaves out must be here already, unedited. On an error, nothing changes.
---@param bytes string
function Navigator:restore(bytes) end

---How much searching an update does.
---@return wendway.Settings
function Navigator:settings() end

---Changes that. A missing key goes back to its default.
---@param settings wendway.Settings
function Navigator:set_settings(settings) end

---How busy it is.
---@return wendway.Workload
function Navigator:workload() end

---Runs one frame: searches within the budget, and moves the agents.
---@param seconds number
function Navigator:update(seconds) end

---Takes the oldest event that has not been read. Events wait through any number of updates, but once 1,024 are
---waiting, and four more for each agent, an agent's further events are replaced by one "events_lost".
---This serves as an iterator: `for event in navigator.next_event, navigator do`.
---@param previous? any
---@return wendway.Event?
function Navigator:next_event(previous) end

---Sixteen hex digits, to check that peers in lockstep agree.
---@return string
function Navigator:state_hash() end

---Takes a map in. The object given then shows the navigator's map, edits included.
---@param map wendway.Map
---@return wendway.MapId
function Navigator:add_map(map) end

---A view of a map, to read. It shows whatever the handle names, also after `restore` or `copy_from`.
---@param map wendway.MapId
---@return wendway.Map
function Navigator:map(map) end

---Gives a map back. Its agents, requests and flow fields are removed with it.
---@param map wendway.MapId
---@return wendway.Map
function Navigator:remove_map(map) end

---Puts another map in a map's place. Agents keep their positions and destinations.
---@param map wendway.MapId
---@param new wendway.Map
---@return wendway.Map old
function Navigator:replace_map(map, new) end

---Puts a copy of a tile in place of whatever a navmesh has in the tile's box. Polygons are numbered afresh.
---@param map wendway.MapId
---@param tile wendway.Map
function Navigator:add_tile(map, tile) end

---Removes what a navmesh has in the box between two opposite corners.
---@param map wendway.MapId
---@param corner wendway.Position
---@param opposite wendway.Position
function Navigator:remove_tile(map, corner, opposite) end

---Bakes a navmesh again wherever a change to the level between two opposite corners can matter.
---@param map wendway.MapId
---@param level wendway.Faces Every face that is near the box, out to twice the agent's height plus six radii.
---@param bake? wendway.BakeOptions What the mesh was baked with.
---@param corner wendway.Position
---@param opposite wendway.Position
function Navigator:rebake(map, level, bake, corner, opposite) end

---The cheapest path between two positions.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@param options? wendway.PathOptions
---@return wendway.Path? path
---@return "unreachable"? reason
function Navigator:find_path(map, from, to, options) end

---The cheapest path between two nodes. On a grid it lists every cell.
---@param map wendway.MapId
---@param from wendway.GivenNode
---@param to wendway.GivenNode
---@param options? wendway.PathOptions
---@return wendway.Path? path
---@return "unreachable"? reason
function Navigator:find_node_path(map, from, to, options) end

---The cheapest path to any of some positions. With the options' `aim`, those are what to flee, hide from or see.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position[]
---@param options? wendway.PathOptions
---@return wendway.Path? path
---@return "unreachable"? reason
function Navigator:find_path_to_any(map, from, to, options) end

---The cheapest path to any of some nodes.
---@param map wendway.MapId
---@param from wendway.GivenNode
---@param to wendway.GivenNode[]
---@param options? wendway.PathOptions
---@return wendway.Path? path
---@return "unreachable"? reason
function Navigator:find_node_path_to_any(map, from, to, options) end

---A path for each pair of positions, or false where there is none.
---@param map wendway.MapId
---@param queries [wendway.Position, wendway.Position][]
---@param options? wendway.PathOptions
---@return (wendway.Path|false)[]
function Navigator:find_paths(map, queries, options) end

---The nodes that the last search reached on a grid or on waypoints.
---@param map wendway.MapId
---@return wendway.Explored[]
function Navigator:explored(map) end

---Every cell or waypoint that can be reached within the options' `cost_limit`.
---@param map wendway.MapId
---@param from wendway.GivenNode
---@param options? wendway.PathOptions
---@return wendway.Reached[]
function Navigator:movement_range(map, from, options) end

---The ground of a mesh that can be reached within the options' `cost_limit`, as convex pieces that do not overlap.
---@param map wendway.MapId
---@param from wendway.Position
---@param options? wendway.PathOptions
---@return wendway.Piece[]
function Navigator:movement_area(map, from, options) end

---The cost of the cheapest path between two positions, or nil if there is none.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@param options? wendway.PathOptions
---@return number?
function Navigator:path_cost(map, from, to, options) end

---The cost from one position to each of several, or false where there is no path. More than eight share one search.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position[]
---@param options? wendway.PathOptions
---@return (number|false)[]
function Navigator:path_costs(map, from, to, options) end

---Whether `find_path` would find a path. Labels of the map's regions usually tell, with no search.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@param options? wendway.PathOptions
---@return boolean
function Navigator:is_connected(map, from, to, options) end

---A random position that can be reached within the options' `cost_limit`, or nil if the agent cannot stand at `from`.
---@param map wendway.MapId
---@param from wendway.Position
---@param distance number How far away it may be in a straight line, which may be `math.huge`.
---@param seed number Any whole number. The same seed gives the same position, so give a new one each time.
---@param options? wendway.PathOptions
---@return wendway.Point?
function Navigator:random_position(map, from, distance, seed, options) end

---Like `find_path`, but `update` does the work.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@param options? wendway.PathOptions
---@return wendway.RequestId
function Navigator:request_path(map, from, to, options) end

---Like `find_node_path`, but `update` does the work.
---@param map wendway.MapId
---@param from wendway.GivenNode
---@param to wendway.GivenNode
---@param options? wendway.PathOptions
---@return wendway.RequestId
function Navigator:request_node_path(map, from, to, options) end

---Like `find_path_to_any`, but `update` does the work.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position[]
---@param options? wendway.PathOptions
---@return wendway.RequestId
function Navigator:request_path_to_any(map, from, to, options) end

---A request's answer. Anything but "pending" ends the request.
---@param request wendway.RequestId
---@return wendway.Path? path
---@return "pending"|"unreachable"|nil reason
function Navigator:poll(request) end

---Ends a request, answered or not.
---@param request wendway.RequestId
function Navigator:cancel(request) end

---Adds a field that leads from everywhere on a map to the cheapest of some nodes. A polygon stands for its middle.
---@param map wendway.MapId
---@param goals wendway.GivenNode[]
---@param options? wendway.PathOptions
---@return wendway.FieldId
function Navigator:add_flow_field(map, goals, options) end

---Like `add_flow_field`, for positions that each have a cost, from 0 to a million, which is added to that of the way.
---@param map wendway.MapId
---@param goals [wendway.Position, number][]
---@param options? wendway.PathOptions
---@return wendway.FieldId
function Navigator:add_flow_field_at(map, goals, options) end

---Removes a field.
---@param field wendway.FieldId
function Navigator:remove_flow_field(field) end

---Where a field leads from a position, or nil if there is no way.
---@param field wendway.FieldId
---@param position wendway.Position
---@param into? table
---@return wendway.FlowStep?
function Navigator:flow_at(field, position, into) end

---The cost from a node to a goal, or nil if there is no way.
---@param field wendway.FieldId
---@param node wendway.GivenNode
---@return number?
function Navigator:flow_cost(field, node) end

---The map that a field is of.
---@param field wendway.FieldId
---@return wendway.MapId
function Navigator:flow_map(field) end

---The node to go to next, which on a mesh is that of the next bend. It is nil at a goal, and where there is no way.
---@param field wendway.FieldId
---@param node wendway.GivenNode
---@return wendway.Node?
function Navigator:flow_next(field, node) end

---The cost from every node, in the order of `nodes`. Where there is no way it is `math.huge`.
---@param field wendway.FieldId
---@param into? table
---@return number[]
function Navigator:copy_flow_costs(field, into) end
