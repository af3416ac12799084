-- Assertions and fixtures for the tests in lua/, each of which is a script that fails by raising.
local wendway = require "wendway"

local check = {}

local function show(value)
  if type(value) ~= "table" then
    return type(value) == "number" and ("%.17g"):format(value) or ("%q"):format(tostring(value))
  end
  local parts = {}
  for key, entry in pairs(value) do
    parts[#parts + 1] = tostring(key) .. " = " .. show(entry)
  end
  table.sort(parts)
  return "{ " .. table.concat(parts, ", ") .. " }"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for _, side in ipairs { a, b } do
    for key in pairs(side) do
      if not same(a[key], b[key]) then
        return false
      end
    end
  end
  return true
end

function check.equal(actual, expected)
  if not same(actual, expected) then
    error("got " .. show(actual) .. ", not " .. show(expected), 2)
  end
end

function check.near(actual, expected)
  local is_near = math.abs(actual - expected) < 0.01
  if not is_near then
    error("got " .. actual .. ", not about " .. expected, 2)
  end
end

-- Checks that a call raises a string that has these words in it.
function check.raises(words, call, ...)
  local ok, message = pcall(call, ...)
  if ok or type(message) ~= "string" or not message:find(words, 1, true) then
    error(("wanted an error with %q, but got the %s %s"):format(words, type(message), show(message)), 2)
  end
end

-- The same for a method.
function check.refuses(words, object, method, ...)
  return check.raises(words, assert(object[method]), object, ...)
end

function check.point(x, y, z)
  return { x = x, y = y, z = z or 0 }
end

-- A new navigator, and the handle of a map in it.
function check.holding(map)
  local navigator = wendway.Navigator.new()
  return navigator, navigator:add_map(map)
end

-- The same for a four-way grid in a 2D world.
function check.flat(rows)
  return check.holding(wendway.Map.from_rows(rows, { moves = "four" }):with_placement { space = "flat" })
end

-- The same for a mesh of rectangles in a 2D world, each as { x0, y0, x1, y1 }.
---@param rectangles number[][]
---@return wendway.Navigator
---@return wendway.MapId
function check.rectangles(rectangles)
  local faces = wendway.Faces.new()
  for _, sides in ipairs(rectangles) do
    local x0, y0, x1, y1 = sides[1], sides[2], sides[3], sides[4]
    faces:add_polygon { { x0, y0 }, { x1, y0 }, { x1, y1 }, { x0, y1 } }
  end
  return check.holding(wendway.Map.mesh(faces, { space = "flat" }))
end

function check.cells(path)
  local cells = {}
  for index, cell in ipairs(path.nodes) do
    cells[index] = ("(%d,%d)"):format(cell.x, cell.y)
  end
  return table.concat(cells, " ")
end

return check
