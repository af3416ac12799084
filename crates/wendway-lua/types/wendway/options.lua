---@meta _

---@class wendway.Placement
---@field origin? wendway.Position The low corner of the first cell.
---@field cell_size? number The default is 1.
---@field steps? wendway.Position[] In place of a size: the way to the next cell along each axis.
---@field space? wendway.Space The default is y_up.

---A box if it has a size, a cylinder if it has a radius, or a convex prism if it has corners.
---@class wendway.Shape
---@field position wendway.Position The middle of a box or a cylinder. A prism's corners are relative to it.
---@field angle? number Degrees about the up axis. With Y up, 90 take z to x, and otherwise x to y.
---@field size? wendway.Position
---@field radius? number
---@field corners? wendway.Position[]
---@field height? number Of a cylinder or a prism, unless the map is flat.

---@class wendway.Outlines
---@field floors wendway.Position[][]
---@field obstacles? wendway.Position[][]

---@class wendway.Sight
---@field blocked_by? integer[] Kinds that stop a line even where they are open.
---@field through? integer[] Kinds that do not, even where they are walls.

---How far, and which way, a viewer looks. A cone needs both `facing` and `angle`.
---@class wendway.View
---@field range? number How far a cell's centre may be. Neighbours are 1 apart. The default is infinite.
---@field facing? wendway.Position The direction in the world of the middle of the cone.
---@field angle? number How many degrees wide the cone is in all.

---A cell, and what one query makes of it. A number is an extra cost.
---@alias wendway.Override [wendway.GivenCell, "blocked"|"no_stop"|number]

---By kind: 0.01 to 1000, or `math.huge` for impassable.
---@alias wendway.Weights table<integer|"default", number>
