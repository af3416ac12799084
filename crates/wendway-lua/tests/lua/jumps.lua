-- Jumps in side-on levels and in bakes.
local check = require "check"
local wendway = require "wendway"
local equal, near, point = check.equal, check.near, check.point

do -- A character walks to a gap and jumps it.
  local navigator, grid = check.flat { "........", "........", "........", "###..###" }
  local level = navigator:map(grid):platforms { run_speed = 5 }
  local path = assert(navigator:find_path(navigator:add_map(level), { 0.5, 3 }, { 7.5, 3 }))
  local steps = level:platform_steps(path.nodes)
  equal({ #steps, steps[1].movement, steps[2].movement, steps[3].to }, { 3, "walk", "jump", point(7.5, 3) })
  equal({ steps[1].velocity, steps[1].delay, steps[1].ends_on_ladder }, { point(5, 0), 0, false })
  assert(steps[2].from.x < 4 and steps[2].to.x > 4 and steps[2].velocity.y < 0)
  near(steps[1].seconds + steps[2].seconds + steps[3].seconds, path.cost)
  check.refuses("from waypoint 1 to waypoint 5", level, "platform_steps", { 1, 5 })
  check.refuses("only a square grid", level, "platforms")
end

do -- A bake jumps gaps, and keeps what its seeds reach.
  local faces, from, to = wendway.Faces.new(), { 3, 0, 3 }, { 10, 0, 3 }
  for _, x in ipairs { 0, 7 } do
    faces:add_polygon { { x, 0, 0 }, { x + 6, 0, 0 }, { x + 6, 0, 6 }, { x, 0, 6 } }
  end
  assert(wendway.Map.bake(faces):nearest(to, 1))
  faces:add_seed(from)
  equal(wendway.Map.bake(faces):nearest(to, 1), nil)
  local navigator, map = check.holding(wendway.Map.bake(faces, { max_gap = 3 }))
  assert(navigator:is_connected(map, from, to, { barred_links = math.floor(2 ^ wendway.LinkKind.DROP) }))
  assert(not navigator:is_connected(map, from, to, { barred_links = math.floor(2 ^ wendway.LinkKind.JUMP) }))
  faces:add_seed { 3, 3 }
  check.raises("level has only two coordinates", wendway.Map.bake, faces)
end
