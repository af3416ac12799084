---@meta _

---@class wendway.Rules
---@field moves? "four"|"eight" The default is eight.
---@field corners? "never"|"one"|"always" How many walls a diagonal may touch. The default is never.
---@field diagonal? "sqrt2"|"one" What a diagonal costs. The default is sqrt2.

---@class wendway.Walking
---@field moves? "four"|"eight"
---@field headroom? integer In cells. The default is 2.
---@field step_up? integer The default is 1.
---@field drop? integer The default is 3.

---@class wendway.Placement
---@field origin? wendway.Position The low corner of the first cell.
---@field cell_size? number The default is 1.
---@field steps? wendway.Position[] In place of a size: the way to the next cell along each axis.
---@field space? wendway.Space The default is y_up.

---@class wendway.Climb
---@field max_step? number
---@field max_slope? number In degrees.

---@class wendway.ImportOptions
---@field space? wendway.Space
---@field weld? number Vertices this near, seen from above, are joined.
---@field weld_height? number The most that they may differ in height.
---@field merge? boolean Whether to merge neighbours of one kind. The default is true.

---@class wendway.BakeOptions
---@field space? "y_up"|"z_up"
---@field radius? number The default is 0.6.
---@field height? number The default is 2.
---@field max_step? number The default is 0.9.
---@field max_slope? number In degrees. The default is 45.
---@field cell_size? number The default is 0.3.
---@field cell_height? number The default is 0.2.
---@field least_island? number Islands of less area are left out. The default is 1.

---@class wendway.Outlines
---@field floors wendway.Position[][]
---@field obstacles? wendway.Position[][]

---The most that a file may ask for.
---@class wendway.Limits
---@field cells? integer
---@field polygons? integer
---@field bytes? integer In the file and those that it names, unpacked.
---@field files? integer How many others the file may name.
---@field nesting? integer Of XML or JSON, up to 127.

---@class wendway.ReadOptions
---@field rules? wendway.Rules
---@field walls? string[] What blocks, or just "none": layers, properties, classes, values, colours or letters.
---@field floor? string[] All that has neither one of these names nor a terrain is a wall.
---@field terrain? string[] The names or materials that are kinds 1, 2 and so on.
---@field level? string Of an LDtk project, if not the first. A world's name, or "*", joins its levels.
---@field project? string The Tiled project that defines the map's classes, or "none". `load` takes the nearest.
---@field skip_rows? integer How many lines at the top of a table are not cells. With 0, the first is cells.
---@field skip_columns? integer The same for the columns at its left.
---@field space? wendway.Space For meshes.
---@field weld? number For meshes: as in `wendway.ImportOptions`.
---@field weld_height? number
---@field limits? wendway.Limits

---@class wendway.Sight
---@field blocked_by? integer[] Kinds that stop a line even where they are open.
---@field through? integer[] Kinds that do not, even where they are walls.

---A cell, and what one query makes of it. A number is an extra cost.
---@alias wendway.Override [wendway.GivenCell, "blocked"|"no_stop"|number]

---By kind: 0.01 to 1000, or `math.huge` for impassable.
---@alias wendway.Weights table<integer|"default", number>

---@class wendway.PathOptions
---@field algorithm? wendway.Algorithm
---@field weights? wendway.Weights By default, the map's own.
---@field partial? boolean If the goal cannot be reached, go as near as can be.
---@field snap? number How far an end may move to a place where one can stand.
---@field snap_height? number On a mesh, how far up or down. The default is 4.
---@field smooth? boolean Straightens a path on a square or flying-voxel grid.
---@field follow_ground? boolean Adds a point wherever the slope of a mesh changes.
---@field size? integer On a square grid, the cells that the character covers each way.
---@field overrides? wendway.Override[]
---@field band? [number, number] The least and the most steps from the goal at which to end.
---@field cost_limit? number On grids, a goal that costs more is unreachable.

---@class wendway.IndexOptions
---@field memory_limit? integer The most bytes that the build may hold at once.
---@field weights? table<integer|"default", number> On a grid, those of the agents to serve.

---@class wendway.AgentOptions
---@field speed? number The default is 3.5.
---@field acceleration? number By default it starts and stops at once.
---@field radius? number
---@field stopping_distance? number
---@field turn_rate? number In degrees a second. By default it turns at once.
---@field manual? boolean The game moves it, and answers with `set_position`.
---@field wait_at_links? boolean It stops at each link until `finish_link`.
---@field path? wendway.PathOptions Without overrides or a band.

---@class wendway.Settings
---@field budget? integer The work of one update, in about nodes expanded. The default is 50,000.
---@field searches? integer How many long searches run at once, from 1 to 64. The default is 2.
