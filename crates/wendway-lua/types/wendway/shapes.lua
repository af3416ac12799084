---@meta _

---@class wendway.Navigator
local Navigator = {}

---Adds an obstacle. On a mesh, each agent keeps its own radius from it. On a grid, it shuts every cell that it
---overlaps. An agent that it covers is moved out.
---@param map wendway.MapId
---@param shape wendway.Shape
---@return wendway.ShapeId
function Navigator:add_obstacle(map, shape) end

---Paints a kind of terrain over the ground that a shape reaches. Where areas overlap, the highest priority wins,
---and of those the area that was added last.
---@param map wendway.MapId
---@param shape wendway.Shape
---@param kind integer
---@param priority? integer
---@return wendway.ShapeId
function Navigator:add_area(map, shape, kind, priority) end

---Moves an obstacle or an area to a position, and turns it to an angle in degrees, by default 0.
---@param shape wendway.ShapeId
---@param position wendway.Position
---@param angle? number
function Navigator:move_shape(shape, position, angle) end

---Opens or shuts an obstacle or an area, like a door. A shut area is an obstacle, and an open obstacle is in
---nobody's way.
---@param shape wendway.ShapeId
---@param open boolean
function Navigator:set_shape_open(shape, open) end

---Removes an obstacle or an area.
---@param shape wendway.ShapeId
function Navigator:remove_shape(shape) end

---Adds a link to a mesh. It stays through every edit, changes of tiles and `replace_map`. Events and paths give its
---tag, and a query can bar its kind.
---@param map wendway.MapId
---@param from wendway.Position
---@param to wendway.Position
---@param options? wendway.LinkOptions
---@return wendway.LinkId
function Navigator:add_link(map, from, to, options) end

---Removes a link that `add_link` made.
---@param link wendway.LinkId
function Navigator:remove_link_by_id(link) end

---Takes the low and high corners of a tile in which a mesh's pieces have changed, for agents of up to this radius.
---At first every tile has changed.
---@param map wendway.MapId
---@param radius? number
---@return wendway.Point[]?
function Navigator:next_changed_tile(map, radius) end
