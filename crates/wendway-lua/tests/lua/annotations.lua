-- The annotations have the module's functions, parameters and option keys, and no others.
local check = require "check"
local wendway = require "wendway"
local Map = wendway.Map

local function read(name)
  local file = assert(io.open("types/" .. name .. ".lua"))
  local text = file:read "*a"
  file:close()
  return text
end

local annotated = {}
for class in read("wendway"):gmatch "@field (%w+)" do
  annotated[class] = {}
end
for _, file in ipairs { "agents", "crowds", "shapes", "edits", "faces", "index_builder", "map", "navigator" } do
  for class, call, name, parameters in read("wendway/" .. file):gmatch "\nfunction (%w+)([.:])([%w_]+)(%b())" do
    annotated[class][name] = call .. parameters
  end
end

-- A function lists its parameters when it is given too many.
local objects = { Faces = wendway.Faces.new(), Map = Map.waypoints(), Navigator = wendway.Navigator.new() }
objects.IndexBuilder = wendway.IndexBuilder.new(check.flat { "." })
local real = {}
for class, functions in pairs(wendway) do
  real[class] = {}
  -- LinkKind holds only numbers.
  for name, call in pairs(class == "LinkKind" and {} or functions) do
    local is_method = tostring(select(2, pcall(call))):find "with a colon"
    local _, message = pcall(call, objects[class], 1, 2, 3, 4, 5, 6)
    real[class][name] = (is_method and ":" or ".") .. message:match "it takes (%b())"
  end
  check.equal(annotated[class], real[class])
end
check.equal(annotated, real)

-- A table of options lists its keys when it has an unknown one.
local navigator, map = check.flat { "." }
local level, at, wrong = navigator:map(map), { 0.5, 0.5 }, { wrong = true }
local uses = {
  AgentOptions = function() navigator:add_agent(map, at, wrong) end,
  BakeOptions = function() Map.bake(objects.Faces, wrong) end,
  Climb = function() level:with_climb(wrong) end,
  DiscOptions = function() navigator:add_disc(map, at, wrong) end,
  GroupOptions = function() navigator:move_group({}, at, wrong) end,
  ImportOptions = function() Map.mesh(objects.Faces, wrong) end,
  IndexOptions = function() navigator:build_index(map, wrong) end,
  Limits = function() Map.read(".", { limits = wrong }) end,
  LinkOptions = function() navigator:add_link(map, at, at, wrong) end,
  Outlines = function() Map.from_outlines(wrong, 0) end,
  PathOptions = function() navigator:find_path(map, at, at, wrong) end,
  Placement = function() level:with_placement(wrong) end,
  Platformer = function() return level:platforms(wrong) end,
  ReadOptions = function() Map.read(".", wrong) end,
  Rules = function() Map.square(1, 1, wrong) end,
  Settings = function() navigator:set_settings(wrong) end,
  Shape = function() navigator:add_obstacle(map, wrong) end,
  Sight = function() level:raycast(at, at, wrong) end,
  View = function() level:field_of_view({ 1, 1 }, wrong) end,
  Walking = function() Map.voxel(1, 1, 1, wrong) end,
}
local options = read "wendway/options" .. "\n" .. read "wendway/generated/options" .. "\n"
for class, fields in options:gmatch "@class wendway%.(%w+)(.-)\n\n" do
  local keys = {}
  for key in fields:gmatch "@field ([%w_]+)" do
    keys[#keys + 1] = key
  end
  check.equal(select(2, pcall(uses[class])):match "its keys are (.*)", table.concat(keys, ", "))
  uses[class] = nil
end
check.equal(uses, {})
