-- Saved games, rollback, and events that wait.
local check = require "check"
local wendway = require "wendway"
local equal, Map, Navigator = check.equal, wendway.Map, wendway.Navigator

do -- A restored game goes on as the original does, with handles that were stored as text.
  local navigator, map = check.flat { ".....", "....." }
  local hero, field = navigator:add_agent(map, { 0.5, 0.5 }), navigator:add_flow_field(map, { { 1, 1 } })
  navigator:set_destination(hero, { 4.5, 0.5 })
  navigator:update(0.5)
  local request = navigator:request_node_path(map, { 1, 2 }, { 4, 2 })
  local function stored(handle)
    return math.floor(assert(tonumber(("%.0f"):format(handle))))
  end

  local loaded, level = Navigator.new(), Map.square(2, 2)
  loaded:add_map(level)
  loaded:restore(navigator:save())
  navigator:update(5)
  loaded:update(5)
  equal(loaded:state_hash(), navigator:state_hash())
  equal(loaded:next_event(), { agent = hero, kind = "arrived" })
  equal(loaded:agent(stored(hero)), navigator:agent(hero))
  equal({ loaded:flow_cost(stored(field), { 5, 1 }), assert(loaded:poll(stored(request))).cost }, { 4, 3 })
  assert(loaded:map(stored(map)):is_open { 5, 2 })
  check.refuses("not of a map in this navigator", level, "is_open", { 1, 1 })
end

do -- A restore that fails changes nothing.
  local navigator, map = check.holding(Map.square(300, 300))
  local whole, small = navigator:save "all", navigator:save "edited"
  assert(#small < #whole / 10)
  check.refuses('maps must be "all" or "edited"', navigator, "save", "some")

  local loaded = check.flat { "." }
  local before = loaded:state_hash()
  check.refuses("leaves out a map", loaded, "restore", small)
  check.refuses("damaged", loaded, "restore", whole:sub(1, -2))
  check.refuses("bytes must be a string", loaded, "restore", {})
  equal(loaded:state_hash(), before)
  loaded:add_map(Map.square(300, 300))
  loaded:restore(small)
  assert(loaded:map(map):is_open { 300, 300 })
end

do -- Rollback, which a view of a map follows.
  local navigator, map = check.flat { "..." }
  local level, snapshot = navigator:map(map), navigator:clone()
  navigator:set_open(map, { 2, 1 }, false)
  navigator:copy_from(navigator)
  assert(not level:is_open { 2, 1 })
  navigator:copy_from(snapshot)
  assert(level:is_open { 2, 1 })
  equal(navigator:state_hash(), snapshot:state_hash())
  check.refuses("source must be a wendway.Navigator", navigator, "copy_from", level)
end

do -- Events wait through updates, and their loss is reported.
  local navigator, map = check.flat { ".." }
  local hero = navigator:add_agent(map, { 0.5, 0.5 }, { path = { priority = 2 } })
  equal(navigator:agent_options(hero).path.priority, 2)
  for trip = 1, 1100 do
    navigator:set_destination(hero, { 0.5 + trip % 2, 0.5 })
    navigator:update(5)
  end
  local counts = {}
  for event in navigator.next_event, navigator do
    counts[event.kind] = (counts[event.kind] or 0) + 1
  end
  equal(counts, { arrived = 1028, events_lost = 1 })
end
