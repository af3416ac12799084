---@meta _

---@class wendway.Navigator
local Navigator = {}

---Opens or shuts a cell, a waypoint or a polygon.
---@param map wendway.MapId
---@param node wendway.GivenNode
---@param open boolean
function Navigator:set_open(map, node, open) end

---Opens or shuts the cells between two corners, both included.
---@param map wendway.MapId
---@param corner wendway.GivenCell
---@param opposite wendway.GivenCell
---@param open boolean
function Navigator:fill_open(map, corner, opposite, open) end

---Says for each cell of an area, row by row, whether it is open.
---@param map wendway.MapId
---@param corner wendway.GivenCell
---@param opposite wendway.GivenCell
---@param open boolean[]
function Navigator:set_open_cells(map, corner, opposite, open) end

---Sets a cell's kind of terrain, from 0 to 255.
---@param map wendway.MapId
---@param node wendway.GivenCell
---@param kind integer
function Navigator:set_kind(map, node, kind) end

---Sets the kind of a whole area.
---@param map wendway.MapId
---@param corner wendway.GivenCell
---@param opposite wendway.GivenCell
---@param kind integer
function Navigator:fill_kind(map, corner, opposite, kind) end

---Sets the kind of each cell of an area, row by row.
---@param map wendway.MapId
---@param corner wendway.GivenCell
---@param opposite wendway.GivenCell
---@param kinds integer[]
function Navigator:set_kinds(map, corner, opposite, kinds) end

---Sets the danger of each cell of an area, row by row: what it costs to enter the cell besides the step, from 0 to a
---million steps, times the options' `caution`. Agents heed it when they next search, which `replan` has them do.
---@param map wendway.MapId
---@param corner wendway.GivenCell
---@param opposite wendway.GivenCell
---@param danger number[]
function Navigator:set_danger(map, corner, opposite, danger) end

---Sets the weights that a grid or a mesh gives to queries that have none.
---@param map wendway.MapId
---@param weights wendway.Weights
function Navigator:set_weights(map, weights) end

---Sets the height of the ground in a cell of a square or hex grid.
---@param map wendway.MapId
---@param node wendway.GivenCell
---@param height number
function Navigator:set_ground_height(map, node, height) end

---Sets it in each cell of an area, row by row.
---@param map wendway.MapId
---@param corner wendway.GivenCell
---@param opposite wendway.GivenCell
---@param heights number[]
function Navigator:set_ground_heights(map, corner, opposite, heights) end

---Puts a thin wall or a one-way gate between two cells that share a side.
---@param map wendway.MapId
---@param from wendway.GivenCell
---@param to wendway.GivenCell
---@param passage wendway.Passage
function Navigator:set_passage(map, from, to, passage) end

---Adds a one-way link between two positions, or changes its cost.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@param cost number
function Navigator:set_link(map, from, to, cost) end

---Removes the link from one position to another, and says whether there was one.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@return boolean
function Navigator:remove_link(map, from, to) end

---Adds a waypoint. They are numbered from 1, in the order added.
---@param map wendway.MapId
---@param position wendway.Position
---@return integer
function Navigator:add_waypoint(map, position) end

---Joins two waypoints both ways, at the cost of their distance.
---@param map wendway.MapId
---@param a integer
---@param b integer
function Navigator:connect(map, a, b) end

---Removes the edges between two waypoints.
---@param map wendway.MapId
---@param a integer
---@param b integer
function Navigator:disconnect(map, a, b) end

---Works out afresh which parts of a grid are cut off. It never changes an answer.
---@param map wendway.MapId
function Navigator:refresh_regions(map) end

---Builds an index of a map, which later queries use by themselves.
---@param map wendway.MapId
---@param options? wendway.IndexOptions
---@return wendway.IndexInfo
function Navigator:build_index(map, options) end

---Gives a map the index that a builder has finished. The map may have been edited since the builder was made.
---@param map wendway.MapId
---@param builder wendway.IndexBuilder
---@return wendway.IndexInfo
function Navigator:adopt_index(map, builder) end

---Frees a map's index, if it has one.
---@param map wendway.MapId
function Navigator:remove_index(map) end
