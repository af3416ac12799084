-- An error raised in Rust would reach `pcall` as userdata. So each Rust function returns true and its
-- results, or false and a message, and the message is raised here.
local error = error

---@param ok boolean
---@param ... any
---@return any ...
local function finish(ok, ...)
  if not ok then
    -- The wrapper has left the stack by its tail call, so level 2 is the script.
    error((...), 2)
  end
  return ...
end

---@param call fun(...): boolean, ...
---@return function
return function(call)
  return function(...)
    return finish(call(...))
  end
end
