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
---@field node wendway.Node
---@field cost number

---An object of a Tiled map or an entity of an LDtk level, such as a spawn point, a door or a patrol line.
---@class wendway.Place
---@field name string A Tiled object's name, which may be empty, or an LDtk entity's identifier.
---@field class string A Tiled object's class or type, which may be empty, or an LDtk entity's identifier.
---@field id string What the properties of other places call this one. Tiled's properties hold it as a number.
---@field position wendway.Point On the map: the start of its line if that is all it has, and otherwise its middle.
---@field editor_position wendway.Point The x and y that the editor shows, in pixels, which are often a corner's.
---@field outline wendway.Point[] The corners of the area that it covers, if it covers any.
---@field line wendway.Point[] A Tiled polyline. For an LDtk entity with fields of points, its position and then those.
---@field properties table<string, string|number|boolean> By name. A null is left out, and a list is its JSON text.

---The kinds of the links that a bake adds.
---@class wendway.LinkKind
---@field DROP integer The agent steps off a ledge.
---@field JUMP integer The agent jumps across a gap, or up onto a ledge.

---@class wendway.Event
---@field agent wendway.AgentId
---@field kind "arrived"|"no_path"|"reached_link"|"displaced"|"failed"|"events_lost"|"stuck"
---@field from? wendway.Point A link's start, or where a displaced agent was.
---@field to? wendway.Point A link's end.
---@field link_kind? integer
---@field link_tag? integer
---@field error? wendway.ErrorKind
