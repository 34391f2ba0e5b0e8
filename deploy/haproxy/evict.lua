-- Ends the connections to a game service that is not ready while another is, so that its clients go there.
-- HAProxy's own `on-marked-down shutdown-sessions` would also cut everybody whenever Redis is away.

local ROUND_MS = 250
-- With the 750 ms of the failed check, a frozen service has then been silent for 2 s, so its players have their grace.
-- When Redis comes back, one service may be ready before the other. This wait is longer than that gap.
local PATIENCE_MS = 1250

local function is_ready(server)
  return server:get_stats().status == 'UP'
end

-- A stopping service sends its players away itself, with time to reconnect. A player who was cut before that would
-- seem to have left, and would get no such time.
local function is_stopping(server)
  -- The status is missing while a service's name does not resolve, and starts with `* ` while a check is running.
  return (server:get_stats().check_status or ''):find('L6RSP') ~= nil
end

core.register_task(function()
  local waited_ms = {}
  while true do
    local services, any_ready = core.backends.ready.servers, false
    for _, server in pairs(services) do
      any_ready = any_ready or is_ready(server)
    end
    for name, server in pairs(services) do
      if is_ready(server) or is_stopping(server) or not any_ready then
        waited_ms[name] = nil
      else
        waited_ms[name] = (waited_ms[name] or -ROUND_MS) + ROUND_MS
        if waited_ms[name] == PATIENCE_MS then
          core.Warning('Ending any connections to ' .. name .. ', which is not ready while another service is')
          server:shut_sess()
          core.backends.alive.servers[name]:shut_sess()
        end
      end
    end
    core.msleep(ROUND_MS)
  end
end)
