---@meta _

---Geometry to import or bake. Vertices count from 1, and kinds default to 0. A bake does not walk on kind 255.
---@class wendway.Faces
local Faces = {}

---No geometry.
---@return wendway.Faces
function Faces.new() end

---Triangles, each of three indices into `vertices`.
---@param vertices wendway.Position[]
---@param triangles integer[][]
---@return wendway.Faces
function Faces.from_triangles(vertices, triangles) end

---Adds a vertex.
---@param position wendway.Position
---@return integer index
function Faces:add_vertex(position) end

---Adds a face of any shape and winding, from vertices already added.
---@param vertices integer[]
---@param kind? integer
function Faces:add_face(vertices, kind) end

---Adds a face with vertices of its own.
---@param corners wendway.Position[]
---@param kind? integer
function Faces:add_polygon(corners, kind) end

---Adds terrain from rows of heights, in which `false` leaves a hole. A row runs along x.
---@param rows (number|false)[][]
---@param origin wendway.Position Where the first row starts. Heights are measured from here.
---@param spacing? number The distance between heights, and between rows. The default is 1.
---@param space? wendway.Space
function Faces:add_height_map(rows, origin, spacing, space) end

---Says that the edge between two vertices cannot be crossed.
---@param a integer
---@param b integer
function Faces:add_wall(a, b) end

---Marks a position where agents start. If there are any, a bake of the whole level keeps only the ground that can be
---reached from one, on foot or by the links that the bake adds.
---@param position wendway.Position
function Faces:add_seed(position) end

---The vertices.
---@return wendway.Point[]
function Faces:vertices() end

---Each face's vertices and kind.
---@return [integer[], integer][]
function Faces:faces() end
