-- Nearest walls, slides and fields of view.
local check = require "check"
local equal, near, point, refuses = check.equal, check.near, check.point, check.refuses

do -- Walls are found and slid along.
  local navigator, map = check.rectangles { { 0, 0, 10, 10 } }
  local level = navigator:map(map)
  equal(level:nearest_wall({ 2, 5 }, 3), { position = point(0, 5), distance = 2, normal = point(1, 0) })
  equal(level:nearest_wall({ 2, 5 }, 1), nil)
  local stop = level:slide({ 2, 5 }, { -2, 7 })
  near(stop.x, 0)
  near(stop.y, 7)
end

do -- A view has a range, a cone and a sight.
  local navigator, map = check.flat { "......#." }
  local level = navigator:map(map)
  navigator:set_kind(map, { 5, 1 }, 1)
  ---@param view? wendway.View
  ---@param sight? wendway.Sight
  ---@return string
  local function seen(view, sight)
    local columns = {}
    for index, cell in ipairs(level:field_of_view({ 3, 1 }, view, sight)) do
      columns[index] = cell.x
    end
    table.sort(columns)
    return table.concat(columns)
  end
  equal({ seen(), seen { range = 1 }, seen { facing = { -1, 0 }, angle = 90 } }, { "1234567", "234", "123" })
  equal(seen(nil, { blocked_by = { 1 } }), "12345")
  refuses("view must have both facing and angle", level, "field_of_view", { 3, 1 }, { angle = 90 })
  refuses("cannot stand", level, "slide", { 6.5, 0.5 }, { 0.5, 0.5 })
end
