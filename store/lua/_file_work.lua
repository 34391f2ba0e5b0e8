-- Prepended to every script that files due work. An empty due time withdraws the work.
-- Workers poll for what is far off, and are nudged about work that is due within the horizon.
local NUDGE_HORIZON_MS = 5000
local function file_work(key, subject, due_ms, now_ms)
  if due_ms == '' then
    redis.call('ZREM', key, subject)
    return
  end
  redis.call('ZADD', key, due_ms, subject)
  if due_ms - now_ms < NUDGE_HORIZON_MS then
    redis.call('SPUBLISH', key, due_ms)
  end
end
