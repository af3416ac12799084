---@meta wendway

---Pathfinding for games. Nodes and list indices count from 1; positions are the game's own.
---@class wendway
---@field Faces wendway.Faces
---@field IndexBuilder wendway.IndexBuilder
---@field LinkKind wendway.LinkKind
---@field Map wendway.Map
---@field Navigator wendway.Navigator
local wendway = {}

return wendway
