---@meta _

---Builds an index while the game goes on. Step it a little in each frame, and then give it to `adopt_index`.
---@class wendway.IndexBuilder
local IndexBuilder = {}

---A builder for one of a navigator's maps as it is now, which does no work yet.
---@param navigator wendway.Navigator
---@param map wendway.MapId
---@param options? wendway.IndexOptions
---@return wendway.IndexBuilder
function IndexBuilder.new(navigator, map, options) end

---Does about this many units of work, as in an update's budget.
---@param budget integer
---@return boolean is_finished
function IndexBuilder:step(budget) end

---Does all the work that is left.
function IndexBuilder:finish() end

---A rough fraction of the work that is done, which rises to 1.
---@return number
function IndexBuilder:progress() end
