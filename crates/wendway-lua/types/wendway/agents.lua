---@meta _

---@class wendway.Navigator
local Navigator = {}

---Puts a new agent on a map.
---@param map wendway.MapId
---@param position wendway.Position
---@param options? wendway.AgentOptions
---@return wendway.AgentId
function Navigator:add_agent(map, position, options) end

---Removes an agent, and its events that have not been taken.
---@param agent wendway.AgentId
function Navigator:remove_agent(agent) end

---An agent as it is now. `into` and the tables in it are overwritten, and it is returned.
---@param agent wendway.AgentId
---@param into? table
---@return wendway.Agent
function Navigator:agent(agent, into) end

---Every agent, in an order that only adding and removing change.
---@param into? table
---@return wendway.Agent[]
function Navigator:agents(into) end

---How many agents there are.
---@return integer
function Navigator:agent_count() end

---The points that an agent has yet to pass, as of the last update.
---@param agent wendway.AgentId
---@param into? table
---@return wendway.Point[]
function Navigator:remaining_path(agent, into) end

---How far an agent has yet to walk. It is nil with no path, and while one to somewhere new is on its way.
---@param agent wendway.AgentId
---@return number?
function Navigator:distance_left(agent) end

---The options that an agent was last given, with their defaults filled in.
---@param agent wendway.AgentId
---@return wendway.AgentOptions
function Navigator:agent_options(agent) end

---Replaces an agent's options. A missing key goes back to its default.
---@param agent wendway.AgentId
---@param options wendway.AgentOptions
function Navigator:set_agent_options(agent, options) end

---Sends an agent somewhere. A new destination ends in an "arrived", "no_path" or "failed" event, unless
---another order comes first.
---@param agent wendway.AgentId
---@param destination wendway.Position
function Navigator:set_destination(agent, destination) end

---Sends an agent after a moving target: call this every frame.
---While the target moves by a little at a time, it is not told again that it has arrived or has no path.
---@param agent wendway.AgentId
---@param target wendway.Position
function Navigator:chase(agent, target) end

---Sends an agent along a path of the game's own. The agent finds its way to the first point, and from there
---each point must be a straight walk or a link from the one before.
---@param agent wendway.AgentId
---@param points wendway.Position[]
function Navigator:set_path(agent, points) end

---Makes an agent look for a better path.
---@param agent wendway.AgentId
function Navigator:replan(agent) end

---Halts an agent at once, and takes away its destination.
---@param agent wendway.AgentId
function Navigator:stop(agent) end

---Puts an agent somewhere else on its map.
---@param agent wendway.AgentId
---@param position wendway.Position
function Navigator:teleport(agent, position) end

---Tells an agent where the game has really moved it.
---@param agent wendway.AgentId
---@param position wendway.Position
function Navigator:set_position(agent, position) end

---Shoves an agent. It slides along walls and never passes through one.
---@param agent wendway.AgentId
---@param by wendway.Position
function Navigator:push(agent, by) end

---Turns an agent to face a direction at once.
---@param agent wendway.AgentId
---@param heading wendway.Position
function Navigator:set_heading(agent, heading) end

---Puts an agent that waits at a link at the link's far end.
---@param agent wendway.AgentId
function Navigator:finish_link(agent) end
