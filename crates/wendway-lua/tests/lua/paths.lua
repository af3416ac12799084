local check = require "check"
local Map = require("wendway").Map
local equal, point = check.equal, check.point

do -- Cells count from 1, and positions are untouched.
  local level = Map.read("S#G\n...\n", { rules = { moves = "four" } })
  local navigator, map = check.holding(level)
  local path = navigator:find_node_path(map, { 1, 1 }, { x = 3, y = 1 })
  equal(check.cells(path), "(1,1) (1,2) (2,2) (3,2) (3,1)")
  equal({ path.status, path.cost, path.length, path.links }, { "found", 4, 4, {} })
  equal(path.points[1], point(0.5, 0, 0.5))
  equal({ level:start(), level:goal(), level:format() }, { { x = 1, y = 1 }, { x = 3, y = 1 }, "text" })
  equal(navigator:find_path(map, { 0.5, 0, 0.5 }, point(2.5, 0, 0.5)).cost, 4)
  equal(navigator:find_node_path(map, { 1, 1 }, { 3, 1 }, { algorithm = "astar" }).algorithm, "astar")
  local start
  for _, reached in ipairs(navigator:explored(map)) do
    start = reached.cost == 0 and reached or start
  end
  equal(start, { node = { x = 1, y = 1 }, cost = 0, estimate = 2, closed = true })
end

do -- No path, a partial one, and a link.
  local navigator, map = check.flat { "..#." }
  equal({ navigator:find_node_path(map, { 1, 1 }, { 4, 1 }) }, { nil, "unreachable" })
  local path = navigator:find_node_path(map, { 1, 1 }, { 4, 1 }, { partial = true })
  equal({ path.status, check.cells(path) }, { "partial", "(1,1) (2,1)" })
  equal(navigator:find_path(map, { 0.5, 0.5 }, { 2.1, 0.5 }, { snap = 1 }).cost, 1)
  local paths = navigator:find_paths(map, { { { 0.5, 0.5 }, { 3.5, 0.5 } }, { { 0.5, 0.5 }, { 1.5, 0.5 } } })
  equal({ #paths, paths[1], paths[2].cost }, { 2, false, 1 })

  navigator:set_link(map, { 1.5, 0.5 }, { 3.5, 0.5 }, 5)
  equal(navigator:map(map):links(), { { from = point(1.5, 0.5), to = point(3.5, 0.5), cost = 5 } })
  path = navigator:find_node_path(map, { 1, 1 }, { 4, 1 })
  equal({ path.links, path.nodes[3], path.cost }, { { 3 }, { x = 4, y = 1 }, 6 })
  equal(navigator:find_paths(map, { { { 1.5, 0.5 }, { 3.5, 0.5 } } })[1].links, { 2 })
  assert(navigator:remove_link(map, { 1.5, 0.5 }, { 3.5, 0.5 }))
  equal(navigator:map(map):links(), {})
end

do -- Each option reaches the search.
  local navigator, map = check.flat { "...", "..." }
  local function cost(options)
    local path = navigator:find_node_path(map, { 1, 1 }, { 3, 1 }, options)
    return path and path.cost
  end
  navigator:set_kind(map, { 2, 1 }, 7)
  equal(cost(), 2)
  equal(cost { weights = { [7] = 1.5 } }, 2.5)
  equal(cost { weights = { [7] = math.huge, default = 2 } }, 8)
  equal(cost { overrides = { { { 2, 1 }, "blocked" } } }, 4)
  equal(cost { overrides = { { { 2, 1 }, 0.5 } } }, 2.5)
  equal(cost { overrides = { { { 3, 1 }, "no_stop" } } }, nil)
  equal(cost { band = { 1, 1 } }, 1)
  equal(cost { cost_limit = 1 }, nil)
  equal(cost { size = 2 }, nil)
  equal(cost(setmetatable({}, { __index = { cost_limit = 1 } })), nil)
  equal(#navigator:find_node_path(map, { 1, 1 }, { 3, 1 }, { smooth = true }).points, 2)
  equal(navigator:find_node_path_to_any(map, { 1, 1 }, { { 3, 2 }, { 1, 2 } }).cost, 1)
  equal(navigator:find_path_to_any(map, { 0.5, 0.5 }, { { 2.5, 1.5 }, { 2.5, 0.5 } }).cost, 2)
  local range = {}
  for _, reached in ipairs(navigator:movement_range(map, { 1, 1 }, { cost_limit = 1 })) do
    range[reached.node.x .. "," .. reached.node.y] = reached.cost
  end
  equal(range, { ["1,1"] = 0, ["2,1"] = 1, ["1,2"] = 1 })
end

do -- Requests.
  local navigator, map = check.flat { "..#." }
  navigator:set_settings { budget = 1000 }
  equal(navigator:settings(), { budget = 1000, searches = 2 })
  local near = navigator:request_path(map, { 0.5, 0.5 }, { 1.5, 0.5 })
  local far = navigator:request_node_path(map, { 1, 1 }, { 4, 1 })
  navigator:cancel(navigator:request_node_path(map, { 1, 1 }, { 2, 1 }))
  equal({ navigator:poll(near) }, { nil, "pending" })
  equal(navigator:workload(), { pending = 2, work = 0, mending = 0 })
  navigator:update(0)
  equal(navigator:poll(near).cost, 1)
  equal({ navigator:poll(far) }, { nil, "unreachable" })
  check.refuses("answered or cancelled", navigator, "poll", near)
end

do -- Flow fields.
  local navigator, map = check.flat { ".#.", "..." }
  local field = navigator:add_flow_field(map, { { 3, 1 } })
  equal({ navigator:flow_cost(field, { 1, 1 }), navigator:flow_next(field, { 1, 1 }) }, { 4, { x = 1, y = 2 } })
  equal({ navigator:flow_cost(field, { 2, 1 }), navigator:flow_next(field, { 3, 1 }) }, {})
  local costs = { 9, 9, 9, 9, 9, 9, 9, 9 }
  assert(navigator:clone():copy_flow_costs(field, costs) == costs)
  equal(costs, { 4, math.huge, 0, 3, 2, 1 })
  navigator:replace_map(map, Map.square(3, 1))
  equal(navigator:copy_flow_costs(field), { 2, 1, 0 })
  navigator:remove_flow_field(field)
  check.refuses("not of a flow field", navigator, "copy_flow_costs", field)
end
