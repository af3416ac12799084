-- Paths that flee, hide and shun danger.
local check = require "check"
local equal, point, refuses = check.equal, check.point, check.refuses

do -- A request flees from threats.
  local navigator, map = check.flat { "........." }
  local options = { aim = "flee", cost_limit = 3 }
  local request = navigator:request_path_to_any(map, { 3.5, 0.5 }, { { 1.5, 0.5 } }, options)
  navigator:update(0)
  local points = assert(navigator:poll(request)).points
  equal(points[#points], point(6.5, 0.5))
  refuses("an aim is for one query", navigator, "add_agent", map, { 0.5, 0.5 }, { path = options })
  refuses('options.aim must be "reach" or', navigator, "find_node_path", map, { 1, 1 }, { 2, 1 }, { aim = "run" })
end

do -- Smoke hides only if the sight says so.
  local navigator, map = check.flat { "......" }
  navigator:set_kind(map, { 4, 1 }, 1)
  equal(navigator:find_node_path(map, { 3, 1 }, { 1, 1 }, { aim = "hide" }), nil)
  local path = navigator:find_node_path(map, { 3, 1 }, { 1, 1 }, { aim = "hide", sight = { blocked_by = { 1 } } })
  equal(check.cells(path), "(3,1) (4,1) (5,1)")
end

do -- Danger costs as much as the caution says.
  local navigator, map = check.flat { "...." }
  navigator:set_danger(map, { 2, 1 }, { 3, 1 }, { 2, 0.5 })
  equal(navigator:map(map):danger { 3, 1 }, 0.5)
  equal(navigator:path_cost(map, { 0.5, 0.5 }, { 3.5, 0.5 }), 5.5)
  equal(navigator:path_cost(map, { 0.5, 0.5 }, { 3.5, 0.5 }, { caution = 2 }), 8)
  refuses("danger[2] must be a number", navigator, "set_danger", map, { 2, 1 }, { 3, 1 }, { 2, true })
end
