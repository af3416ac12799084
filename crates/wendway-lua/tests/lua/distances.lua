-- Costs without paths, random positions, movement areas, and flow fields off the grid.
local check = require "check"
local wendway = require "wendway"
local equal, near, point, refuses = check.equal, check.near, check.point, check.refuses

do -- Costs.
  local navigator, map = check.flat { "....#." }
  local from, inside, beyond = { 0.5, 0.5 }, { 3.5, 0.5 }, { 5.5, 0.5 }
  equal({ navigator:path_cost(map, from, inside), navigator:path_cost(map, from, beyond) }, { 3 })
  equal(navigator:path_costs(map, from, { beyond, inside }, { weights = { default = 2 } }), { false, 6 })
  equal({ navigator:is_connected(map, from, inside), navigator:is_connected(map, from, beyond) }, { true, false })
  refuses("to[2] must be a position", navigator, "path_costs", map, from, { inside, 1 })
end

do -- Random positions can be reached.
  local navigator, map = check.flat { "...#." }
  local columns = {}
  for seed = -25, 25 do
    columns[assert(navigator:random_position(map, { 0.5, 0.5 }, math.huge, seed)).x] = true
  end
  equal(columns, { [0.5] = true, [1.5] = true, [2.5] = true })
  equal(navigator:random_position(map, { 3.5, 0.5 }, 9, 1), nil)
end

do -- Any whole number is a seed.
  local navigator, map = check.rectangles { { 0, 0, 10, 10 } }
  ---@param seed number
  ---@return number
  local function pick(seed)
    return assert(navigator:random_position(map, { 5, 5 }, 3, seed)).x
  end
  equal({ pick(-7), pick(1099511627776) }, { pick(-7.0), pick(2 ^ 40) })
  assert(pick(7) ~= pick(-7) and pick(2 ^ 70) ~= pick(2 ^ 71))
  for _, seed in ipairs { 0.5, math.huge, 0 / 0, "7" } do
    refuses("seed must be a whole number", navigator, "random_position", map, { 5, 5 }, 3, seed)
  end
end

do -- A movement area ends at the cost limit.
  local navigator, map = check.rectangles { { 0, 0, 10, 10 } }
  local furthest = 0.0
  for _, piece in ipairs(navigator:movement_area(map, { 5, 5 }, { cost_limit = 2 })) do
    for _, corner in ipairs(piece.corners) do
      furthest = math.max(furthest, corner.x)
    end
  end
  near(furthest, 7)
end

do -- A field on a mesh weighs its goals.
  local navigator, map = check.rectangles { { 0, 0, 10, 2 }, { 20, 0, 22, 2 } }
  local field, lent = navigator:add_flow_field_at(map, { { { 1, 1 }, 0 }, { { 9, 1 }, 4 } }), {}
  assert(navigator:flow_at(field, { 6, 1 }, lent) == lent)
  equal(lent, { cost = 5, next = point(1, 1), direction = point(-1, 0), is_link = false })
  equal(navigator:flow_at(field, { 21, 1 }), nil)
  near(navigator:flow_cost(field, navigator:map(map):node_at { 6, 1 }), 4)
  refuses("goals[1] must be a pair, { position, cost }", navigator, "add_flow_field_at", map, { point(1, 1) })
end

do -- Waypoints have fields and ranges.
  local navigator, map = check.holding(wendway.Map.waypoints())
  for x = 0, 2 do
    navigator:add_waypoint(map, { 3 * x, 0 })
  end
  navigator:connect(map, 1, 2)
  navigator:connect(map, 2, 3)
  local field = navigator:add_flow_field(map, { 3 })
  equal({ navigator:flow_cost(field, 1), navigator:flow_next(field, 1), navigator:flow_next(field, 3) }, { 6, 2 })
  equal(navigator:movement_range(map, 1, { cost_limit = 4 }), { { node = 1, cost = 0 }, { node = 2, cost = 3 } })
end
