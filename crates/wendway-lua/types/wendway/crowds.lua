---@meta _

---@class wendway.Navigator
local Navigator = {}

---Sends agents of one map to one place. Each gets its own events, and leaves the group when it is sent
---elsewhere. On an error, no agent's order changes.
---@param agents wendway.AgentId[]
---@param destination wendway.Position
---@param options? wendway.GroupOptions
function Navigator:move_group(agents, destination, options) end

---Puts a disc on a map, at rest. A disc is a body that the game moves, and that agents with `avoidance`
---keep clear of.
---@param map wendway.MapId
---@param position wendway.Position
---@param options? wendway.DiscOptions
---@return wendway.DiscId
function Navigator:add_disc(map, position, options) end

---Says where a disc is and how it is moving. Each update moves the disc on at that velocity.
---@param disc wendway.DiscId
---@param position wendway.Position
---@param velocity wendway.Position
function Navigator:move_disc(disc, position, velocity) end

---Removes a disc.
---@param disc wendway.DiscId
function Navigator:remove_disc(disc) end
