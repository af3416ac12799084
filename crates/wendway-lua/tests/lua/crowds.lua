local check = require "check"
local wendway = require "wendway"
local equal, point, refuses = check.equal, check.point, check.refuses

local RADIUS, TOP = 0.4, 0x80000000
local WEST, MIDDLE, EAST = point(2.5, 10.5), point(10.5, 10.5), point(17.5, 10.5)

local function field()
  return check.holding(wendway.Map.square(20, 20):with_placement { space = "flat" })
end

local function avoider(navigator, map, at, mask)
  return navigator:add_agent(map, at, { radius = RADIUS, avoidance = true, avoidance_mask = mask })
end

local function distance(navigator, agent, to)
  local at = navigator:agent(agent).position
  return math.sqrt((at.x - to.x) ^ 2 + (at.y - to.y) ^ 2)
end

-- Updates until an agent arrives, and returns the nearest that it came to a point.
local function nearest_on_the_way(navigator, agent, to)
  local nearest = math.huge
  for _ = 1, 600 do
    navigator:update(1 / 30)
    nearest = math.min(nearest, distance(navigator, agent, to))
    if navigator:agent(agent).status == "arrived" then
      return nearest
    end
  end
  error "the agent never arrives"
end

do -- Two agents pass head-on.
  local navigator, map = field()
  local one, other = avoider(navigator, map, WEST), avoider(navigator, map, EAST)
  navigator:set_destination(one, EAST)
  navigator:set_destination(other, WEST)
  for _ = 1, 240 do
    navigator:update(1 / 30)
    assert(distance(navigator, one, navigator:agent(other).position) > 0.94 * 2 * RADIUS)
  end
  assert(distance(navigator, one, EAST) < RADIUS and distance(navigator, other, WEST) < RADIUS)
end

do -- A group keeps its formation, and then gathers.
  local navigator, map = field()
  local group = {}
  for index = 1, 4 do
    group[index] = avoider(navigator, map, { 1.5 + 3 * index, 2.5 })
  end
  navigator:move_group(group, { 9, 8.5 }, { keep_formation = true })
  for index, agent in ipairs(group) do
    assert(nearest_on_the_way(navigator, agent, point(1.5 + 3 * index, 8.5)) < RADIUS)
  end
  navigator:move_group(group, { 10, 16 })
  for _ = 1, 300 do
    navigator:update(1 / 30)
  end
  for _, agent in ipairs(group) do
    assert(navigator:agent(agent).status == "arrived" and distance(navigator, agent, point(10, 16)) < 2)
  end
end

do -- A disc is avoided by those whose mask has its layer. Bit operations give negative masks.
  local navigator, map = field()
  navigator:move_disc(navigator:add_disc(map, { 0, 0 }, { radius = 1, avoidance_layers = TOP }), MIDDLE, { 0, 0 })
  for mask, bits in pairs { [TOP] = TOP, [-TOP] = TOP, [-1] = 0xFFFFFFFF, [TOP - 1] = TOP - 1, [-TOP - 1] = TOP - 1 } do
    local agent = avoider(navigator, map, WEST, mask)
    equal(navigator:agent_options(agent).avoidance_mask, bits)
    navigator:set_destination(agent, EAST)
    local nearest = nearest_on_the_way(navigator, agent, MIDDLE)
    assert(bits >= TOP and nearest > 0.94 * (1 + RADIUS) or bits < TOP and nearest < 0.1)
    navigator:remove_agent(agent)
  end
end

do -- An agent is stuck until a disc is removed.
  local navigator, map = check.flat { "........." }
  local agent, disc = avoider(navigator, map, { 0.5, 0.5 }), navigator:add_disc(map, { 4.5, 0.5 })
  navigator:set_destination(agent, { 8.5, 0.5 })
  for _ = 1, 200 do
    navigator:update(0.1)
  end
  equal({ navigator:next_event(), navigator:agent(agent).is_stuck }, { { agent = agent, kind = "stuck" }, true })
  navigator:remove_disc(disc)
  assert(nearest_on_the_way(navigator, agent, point(8.5, 0.5)) < RADIUS)
  refuses("not of a disc", navigator, "remove_disc", disc)
end

do -- An agent follows a given path.
  local navigator, map = field()
  local agent = navigator:add_agent(map, { 2.5, 2.5 })
  navigator:set_path(agent, { WEST, MIDDLE, { 10.5, 2.5 } })
  assert(nearest_on_the_way(navigator, agent, MIDDLE) < 0.1)
  equal(navigator:agent(agent).position, point(10.5, 2.5))
end

do -- Bad input.
  local navigator, map = check.holding(wendway.Map.square(4, 4))
  local at = { 1.5, 0, 1.5 }
  local agent, disc = avoider(navigator, map, at), navigator:add_disc(map, at)
  refuses("needs a radius", navigator, "add_agent", map, at, { avoidance = true })
  refuses("options.avoidance_mask must be an integer", navigator, "add_agent", map, at, { avoidance_mask = 2 ^ 32 })
  refuses("radius must be above 0", navigator, "add_disc", map, at, { radius = 0 })
  refuses("3D world", navigator, "move_disc", disc, at, { 1, 0 })
  refuses("3D world", navigator, "move_group", { agent }, { 1, 1 })
  refuses("points[2] has only two", navigator, "set_path", agent, { at, { 1, 1 } })
  refuses("at least one point", navigator, "set_path", agent, {})
  refuses("agents[2] must be a handle", navigator, "move_group", { agent, "hero" }, at)
  refuses("not of an agent", navigator, "move_group", { agent, disc }, at)
  refuses("not of a map", navigator, "remove_map", disc)
  equal(navigator:agent(agent).status, "idle")
end
