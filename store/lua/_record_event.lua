-- Prepended to every script that records an app event. An empty event records nothing.
-- Redis's own clock, to the microsecond, keeps a partition's events in the order of their acts.
local function record_event(due_events, event)
  if event == '' then
    return
  end
  local now = redis.call('TIME')
  local now_ms = string.format('%.3f', now[1] * 1000 + now[2] / 1000)
  redis.call('ZADD', due_events, 'NX', now_ms, event)
  redis.call('SPUBLISH', due_events, now_ms)
end
