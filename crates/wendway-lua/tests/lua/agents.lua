local check = require "check"
local equal, point = check.equal, check.point

local function events(navigator)
  local all = {}
  for event in navigator.next_event, navigator do
    all[#all + 1] = event
  end
  return all
end

do -- A walk, and a clone that goes the same way.
  local navigator, map = check.flat { "...." }
  local hero = navigator:add_agent(map, { 0.5, 0.5 }, { speed = 1 })
  navigator:set_destination(hero, { 3.5, 0.5 })
  navigator:update(1)
  local east = point(1, 0)
  equal(navigator:agent(hero), {
    id = hero, map = map, status = "moving", is_planning = false, is_stuck = false, destination = point(3.5, 0.5),
    position = point(1.5, 0.5), velocity = east, desired_velocity = east, heading = east,
  })
  equal(navigator:remaining_path(hero), { point(3.5, 0.5) })
  equal(navigator:distance_left(hero), 2)
  local clone = navigator:clone()
  assert(clone:state_hash():find("^" .. ("%x"):rep(16) .. "$"))
  navigator:update(5)
  assert(clone:state_hash() ~= navigator:state_hash())
  clone:update(5)
  equal({ clone:state_hash(), clone:agent(hero).status }, { navigator:state_hash(), "arrived" })
  equal(events(navigator), { { agent = hero, kind = "arrived" } })
end

do -- Orders.
  local navigator, map = check.flat { "...#." }
  local hero = navigator:add_agent(map, { 0.5, 0.5 })
  navigator:teleport(hero, { 1.5, 0.5 })
  navigator:push(hero, { 0.25, 0 })
  navigator:set_heading(hero, { 0, 2 })
  equal({ navigator:agent(hero).position, navigator:agent(hero).heading }, { point(1.75, 0.5), point(0, 1) })
  navigator:set_position(hero, { 2.5, 0.5 })
  navigator:set_destination(hero, { 4.5, 0.5 })
  navigator:update(1)
  equal(events(navigator), { { agent = hero, kind = "no_path" } })

  navigator:set_link(map, { 2.5, 0.5 }, { 4.5, 0.5 }, 1)
  navigator:set_agent_options(hero, { wait_at_links = true })
  navigator:replan(hero)
  navigator:update(1)
  local from, to = point(2.5, 0.5), point(4.5, 0.5)
  equal(events(navigator), {
    { agent = hero, kind = "reached_link", from = from, to = to, link_kind = 0, link_tag = 0 },
  })
  equal(navigator:agent(hero).status, "at_link")
  navigator:finish_link(hero)
  navigator:stop(hero)
  equal({ navigator:agent(hero).status, navigator:agent(hero).position }, { "idle", point(4.5, 0.5) })

  navigator:teleport(hero, { 0.5, 0.5 })
  navigator:set_open(map, { 1, 1 }, false)
  navigator:update(0)
  equal(events(navigator), { { agent = hero, kind = "displaced", from = point(0.5, 0.5) } })
end

do -- Options can be read, changed and given back.
  local navigator, map = check.flat { ".." }
  local hero = navigator:add_agent(map, { 0.5, 0.5 }, { path = { weights = { 0.01, math.huge, default = 2 } } })
  local options = navigator:agent_options(hero)
  equal({ options.speed, options.path.weights[0], options.path.weights[2] }, { 3.5, 2, math.huge })
  options.speed = 8
  navigator:set_agent_options(hero, options)
  equal(navigator:agent_options(hero), options)
end

do -- A lent table is refilled, with nothing left from before.
  local navigator, map = check.flat { "...." }
  local first, second = navigator:add_agent(map, { 0.5, 0.5 }), navigator:add_agent(map, { 1.5, 0.5 })
  navigator:set_destination(first, { 3.5, 0.5 })
  local crowd = navigator:agents()
  local entry, position = crowd[1], crowd[1].position
  equal({ #crowd, navigator:agent_count(), entry.destination }, { 2, 2, point(3.5, 0.5) })
  navigator:remove_agent(first)
  assert(navigator:agents(crowd) == crowd and crowd[1] == entry and entry.position == position)
  equal(crowd, { navigator:agent(second) })
  assert(navigator:agent(second, entry) == entry)
  equal(navigator:remaining_path(second, { point(1, 1), point(2, 2) }), {})
end

do -- A chase arrives once.
  local navigator, map = check.flat { "...." }
  local hero, arrivals = navigator:add_agent(map, { 0.5, 0.5 }), 0
  equal(navigator:distance_left(hero), nil)
  for frame = 1, 60 do
    navigator:chase(hero, { 1 + frame / 60, 0.5 })
    navigator:update(1 / 60)
    arrivals = arrivals + #events(navigator)
  end
  equal(arrivals, 1)
end

do -- A cell is not a position.
  local navigator, map = check.flat { "...." }
  local hero, level = navigator:add_agent(map, { 0.5, 0.5 }), navigator:map(map)
  local cell = level:node_at { 2.5, 0.5 }
  check.refuses("is a cell, not a position", navigator, "set_destination", hero, cell)
  navigator:set_destination(hero, level:position_of(cell))
  navigator:update(0.1)
  -- A table that is lent again holds what it was last given.
  local lent = navigator:remaining_path(hero, { cell })
  assert(lent[1] == cell)
  navigator:teleport(hero, lent[1])
  equal(navigator:agent(hero).position, point(2.5, 0.5))
end
