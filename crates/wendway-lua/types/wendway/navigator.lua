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

---The cheapest path to any of some positions.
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

---Every cell that can be reached within the options' `cost_limit`.
---@param map wendway.MapId
---@param from wendway.GivenCell
---@param options? wendway.PathOptions
---@return wendway.Reached[]
function Navigator:movement_range(map, from, options) end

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

---A request's answer. Anything but "pending" ends the request.
---@param request wendway.RequestId
---@return wendway.Path? path
---@return "pending"|"unreachable"|nil reason
function Navigator:poll(request) end

---Ends a request, answered or not.
---@param request wendway.RequestId
function Navigator:cancel(request) end

---Adds a field that leads every cell of a grid to the cheapest of some goals.
---@param map wendway.MapId
---@param goals wendway.GivenCell[]
---@param options? wendway.PathOptions
---@return wendway.FieldId
function Navigator:add_flow_field(map, goals, options) end

---Removes a field.
---@param field wendway.FieldId
function Navigator:remove_flow_field(field) end

---The cost from a cell to a goal, or nil if there is no way.
---@param field wendway.FieldId
---@param node wendway.GivenCell
---@return number?
function Navigator:flow_cost(field, node) end

---The map that a field is of.
---@param field wendway.FieldId
---@return wendway.MapId
function Navigator:flow_map(field) end

---The cell to go to next. It is nil at a goal, and where there is no way.
---@param field wendway.FieldId
---@param node wendway.GivenCell
---@return wendway.Cell?
function Navigator:flow_next(field, node) end

---The cost from every cell, row by row. Where there is no way it is `math.huge`.
---@param field wendway.FieldId
---@param into? table
---@return number[]
function Navigator:copy_flow_costs(field, into) end
