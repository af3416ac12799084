local check = require "check"
local wendway = require "wendway"
local equal, near = check.equal, check.near

local function floors(...)
  local faces = wendway.Faces.new()
  for _, box in ipairs { ... } do
    faces:add_polygon { { box[1], box[2] }, { box[3], box[2] }, { box[3], box[4] }, { box[1], box[4] } }
  end
  return check.holding(wendway.Map.mesh(faces, { space = "flat" }))
end

do -- A crate is walked round at each radius.
  local navigator, map = floors { 0, 0, 20, 6 }
  local crate, wide = navigator:add_obstacle(map, { position = { 10, 2 }, size = { 2, 4 } }), { radius = 1.2 }
  near(navigator:find_path(map, { 5, 1 }, { 15, 1 }).length, 12)
  equal(navigator:find_path(map, { 5, 3 }, { 15, 3 }, wide), nil)
  navigator:set_shape_open(crate, true)
  near(navigator:find_path(map, { 5, 3 }, { 15, 3 }, wide).length, 10)
  navigator:set_shape_open(crate, false)
  navigator:move_shape(crate, { 10, 0 }, 90)
  near(navigator:find_path(map, { 5, 3 }, { 15, 3 }, wide).length, 10)
  navigator:remove_shape(crate)
  check.raises("an obstacle or an area", navigator.remove_shape, navigator, crate)
  check.raises("either a size", navigator.add_obstacle, navigator, map, { position = { 1, 1 } })
end

do -- An area is drawn in the tile that has changed.
  local navigator, map = floors { 0, 0, 32, 32 }
  repeat
  until not navigator:next_changed_tile(map)
  navigator:add_area(map, { position = { 5.5, 7.5 }, radius = 0.2 }, 3)
  local tile, burning = navigator:next_changed_tile(map), 0
  equal(tile, { { x = 5, y = 7, z = 0 }, { x = 6, y = 8, z = 0 } })
  for _, piece in ipairs(navigator:map(map):pieces(tile[1], tile[2])) do
    burning = burning + (piece.kind == 3 and #piece.corners or 0)
  end
  equal(burning >= 32, true)
end

do -- A link gives its tag, and can be barred.
  local navigator, map = floors({ 0, 0, 4, 4 }, { 6, 0, 10, 4 })
  local link = navigator:add_link(map, { 4, 2 }, { 6, 2 }, { kind = 2, tag = 77 })
  equal(navigator:find_path(map, { 1, 2 }, { 9, 2 }).link_tags, { 77 })
  equal(navigator:find_path(map, { 1, 2 }, { 9, 2 }, { barred_links = 4 }), nil)
  navigator:set_destination(navigator:add_agent(map, { 3, 2 }), { 9, 2 })
  navigator:update(1)
  local event = navigator:next_event()
  equal({ event.kind, event.link_kind, event.link_tag }, { "reached_link", 2, 77 })
  navigator:remove_link_by_id(link)
  equal(navigator:find_path(map, { 1, 2 }, { 9, 2 }), nil)
end

do -- An index is built in steps while a crate is put down.
  local navigator, map = floors { 0, 0, 20, 6 }
  local builder = wendway.IndexBuilder.new(navigator, map, { radius = 0.5 })
  check.raises("not finished", navigator.adopt_index, navigator, map, builder)
  navigator:add_obstacle(map, { position = { 10, 1 }, size = { 2, 2 } })
  repeat until builder:step(100)
  equal(builder:progress(), 1)
  equal(navigator:adopt_index(map, builder).has_labels, true)
  equal(navigator:find_path(map, { 5, 5 }, { 15, 5 }, { radius = 0.5 }).algorithm, "indexed")
  equal(navigator:find_path(map, { 5, 1 }, { 15, 1 }, { radius = 0.5 }).algorithm, "shortest")
end
