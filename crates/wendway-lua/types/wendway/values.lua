---@meta _

---@alias wendway.MapId integer
---@alias wendway.AgentId integer
---@alias wendway.RequestId integer
---@alias wendway.FieldId integer
---@alias wendway.DiscId integer
---@alias wendway.ShapeId integer
---@alias wendway.LinkId integer

---A position or a direction in the world.
---@class wendway.Point
---@field x number
---@field y number
---@field z number

---Two numbers are enough only on a flat map or on waypoints.
---@alias wendway.Position wendway.Point|{ x: number, y: number }|number[]

---A cell of a grid, from 1. Only a voxel has `z`.
---@class wendway.Cell
---@field x integer
---@field y integer
---@field z? integer

---A cell, or the number of a waypoint or a polygon.
---@alias wendway.Node wendway.Cell|integer
---@alias wendway.GivenCell wendway.Cell|integer[]
---@alias wendway.GivenNode wendway.GivenCell|integer

---@class wendway.Reached
---@field node wendway.Cell
---@field cost number

---@class wendway.Event
---@field agent wendway.AgentId
---@field kind "arrived"|"no_path"|"reached_link"|"displaced"|"failed"|"events_lost"|"stuck"
---@field from? wendway.Point A link's start, or where a displaced agent was.
---@field to? wendway.Point A link's end.
---@field link_kind? integer
---@field link_tag? integer
---@field error? wendway.ErrorKind
