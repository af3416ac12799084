-- Waypoints and navmeshes.
local check = require "check"
local wendway = require "wendway"
local Faces, Map = wendway.Faces, wendway.Map
local equal, point = check.equal, check.point

do -- Waypoints count from 1, and take two numbers or three.
  local navigator, map = check.holding(Map.waypoints())
  for number, position in ipairs { { 0, 0 }, { 3, 0 }, { 3, 0, 4 } } do
    equal(navigator:add_waypoint(map, position), number)
  end
  navigator:connect(map, 1, 2)
  navigator:connect(map, 2, 3)
  local path = navigator:find_node_path(map, 1, 3)
  equal({ path.nodes, path.cost, navigator:map(map):node_at { 2.9, 0 } }, { { 1, 2, 3 }, 7, 2 })
  navigator:disconnect(map, 3, 2)
  equal(navigator:find_node_path(map, 1, 3), nil)
end

local square = { { 0, 0 }, { 10, 0 }, { 10, 10 }, { 0, 10 } }

do -- From triangles, in a 2D world.
  local faces = Faces.from_triangles(square, { { 1, 2, 3 }, { 1, 3, 4 } })
  equal(faces:add_vertex { 20, 0 }, 5)
  faces:add_face({ 2, 5, 3 }, 9)
  equal({ faces:vertices()[5], faces:faces()[3] }, { point(20, 0), { { 2, 5, 3 }, 9 } })
  check.raises("faces has only two coordinates", Map.mesh, faces)
  local level = Map.mesh(faces, { space = "flat" })
  local navigator, map = check.holding(level)
  equal(navigator:find_path(map, { 1, 1 }, { 15, 1 }).points, { point(1, 1), point(15, 1) })
  equal(level:nodes(), { 1, 2 })
  local door = level:node_at { 15, 1 }
  equal({ level:kind(door), #level:outline(door) }, { 9, 3 })
  navigator:set_open(map, door, false)
  equal(level:raycast({ 1, 1 }, { 15, 1 }).position, point(10, 1))

  faces:add_wall(2, 3)
  navigator:replace_map(map, Map.mesh(faces, { space = "flat" }))
  equal({ navigator:find_path(map, { 1, 1 }, { 15, 1 }) }, { nil, "unreachable" })
  check.refuses("vertices[3] must be an integer from 1 to 5, not 6", faces, "add_face", { 1, 2, 6 })
  check.raises("triangles[1][1] must be an integer from 1", Faces.from_triangles, square, { { 0, 1, 2 } })
  check.raises("triangles[1] must have three", Faces.from_triangles, square, { { 1, 2, 3, 4 } })
end

do -- From outlines.
  local outlines = { floors = { square }, obstacles = { { { 4, -1 }, { 6, -1 }, { 6, 5 }, { 4, 5 } } } }
  local navigator, map = check.holding(Map.from_outlines(outlines, 0, "flat"))
  check.near(navigator:find_path(map, { 1, 1 }, { 9, 1 }).length, 12)
  check.raises("outlines.floors[1][1] has only two", Map.from_outlines, outlines, 0)
end

do -- Baked.
  local faces, shares = Faces.new(), {}
  faces:add_polygon { { 0, 0, 0 }, { 0, 0, 10 }, { 10, 0, 10 }, { 10, 0, 0 } }
  local level = Map.bake(faces, { radius = 1 }, function(share)
    shares[#shares + 1] = share
  end)
  equal({ level:map_kind(), shares[#shares] }, { "mesh", 1 })
  local navigator, map = check.holding(level)
  check.near(navigator:find_path(map, { 3, 0, 3 }, { 7, 0, 3 }).length, 4)
  equal(level:nearest({ 0.2, 0, 5 }, 0), nil)
  check.raises("stop here", Map.bake, faces, nil, function()
    error("stop here")
  end)
  check.raises("borrow", Map.bake, faces, nil, function()
    faces:add_vertex { 0, 0, 0 }
  end)
end

do -- Tiles of a height map.
  local faces, from, to = Faces.new(), { 2, 0, 4 }, { 28, 0, 4 }
  faces:add_height_map({ { 0, 0, 0, 0, false }, { 0, 0, 0, 0, 0 } }, { 0, 0, 0 }, 10)
  local navigator, map = check.holding(Map.bake_tile(faces, nil, { 0, 0, 0 }, { 15, 0, 10 }))
  navigator:add_tile(map, Map.bake(faces):tile({ 15, 0, 0 }, { 40, 0, 10 }))
  equal(#navigator:find_path(map, from, to).points, 2)
  equal(navigator:map(map):nearest({ 35, 0, 5 }, 1), nil)
  navigator:remove_tile(map, { 10, 0, 0 }, { 12, 0, 10 })
  equal(navigator:find_path(map, from, to), nil)
  navigator:add_tile(map, Map.bake_tile(faces, nil, { 10, 0, 0 }, { 12, 0, 10 }))
  navigator:rebake(map, faces, nil, { 10, 0, 0 }, { 12, 0, 10 })
  check.near(navigator:find_path(map, from, to).length, 26)
  check.raises("cancelled", Map.bake, faces, nil, function() return false end)
  check.raises("same length", faces.add_height_map, faces, { { 0, 0 }, { 0 } }, { 0, 0, 0 })
end

do -- From a 3D file, and from one that names another.
  local faces, import = Map.read_faces "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n"
  equal(#Map.mesh(faces, import):nodes(), 1)
  local stored = Map.mesh(faces, import):write()
  equal(Map.read(stored, { mirror_x = true }):node_at { -1, 0, 1 }, 1)
  check.raises("only a mesh can be mirrored", Map.read, "...", { mirror_x = true })
  local gltf = [[{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
      "min": [0, 0, 0], "max": [2, 0, 2] }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
    "buffers": [{ "uri": "floor.bin", "byteLength": 36 }] }]]
  local zero, two = "\0\0\0\0", "\0\0\0\64"
  local files = { ["floor.bin"] = zero:rep(5) .. two .. two .. zero:rep(2) }
  local function fetch(name)
    return files[name], "it is not in the archive"
  end
  equal(Map.read_with(gltf, nil, fetch):format(), "gltf")
  files["floor.bin"] = nil
  check.raises("it is not in the archive", Map.read_faces, gltf, nil, fetch)
end

do -- From an editor's file.
  local tiled = [[<map infinite="1" width="9" height="9" tilewidth="8" tileheight="8"><layer name="Rocks">
    <data encoding="csv"><chunk x="-3" y="0" width="3" height="2">0,1,0,0,0,0</chunk></data></layer></map>]]
  check.raises('layers "Rocks"', Map.read, tiled)
  check.raises("limit of 5 cells", Map.read, tiled, { limits = { cells = 5 } })
  local level = Map.read(tiled, { walls = { "Rocks" } })
  equal({ level:format(), level:cell_of_tile(-2, 0), level:is_open { 2, 1 } }, { "tiled", { x = 2, y = 1 }, false })
  equal({ level:tile_of_cell { 1, 2 } }, { -3, 1 })
  equal(Map.read("0,1"):notes(), { "By convention, 1 is a wall and 0 is open." })
end

do -- A table with labels.
  local sheet = "oak,0,1\nelm,0,0"
  check.raises("skip_columns = 1", Map.read, sheet)
  equal(Map.read("0,1,1\n0,0,1\n1,0,0\n1,1,2", { skip_totals = true }):is_open { 2, 1 }, false)
  equal(Map.read(sheet, { skip_rows = 0, skip_columns = 1, limits = { files = 0 } }):is_open { 2, 1 }, false)
  check.raises("only a Tiled map", Map.read, sheet, { project = "none" })
end

do -- A map keeps its weights.
  local level = Map.read(Map.square(3, 1):with_weights { [0] = 3 }:write())
  equal({ level:weights()[0], Map.square(1, 1):weights() }, { 3 })
  local navigator, map = check.holding(level)
  equal(navigator:find_node_path(map, { 1, 1 }, { 3, 1 }).cost, 6)
  navigator:set_weights(map, { default = 2 })
  equal(navigator:find_node_path(map, { 1, 1 }, { 3, 1 }).cost, 4)
end
