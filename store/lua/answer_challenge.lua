#!lua
-- Replaces a challenge, and tells its parties. Returns 0 if the challenge has changed since it was read.
-- An acceptance also stores the durable record of the game to start.
local challenge, starts, due_start, due_events = unpack(KEYS) -- Each party's list and channel follow.
local id, version, record, pending_until_ms, setup, now_ms, fallback_ms, event = unpack(ARGV)

local stored = redis.call('GET', challenge)
if not stored or cjson.decode(stored).version ~= tonumber(version) then
  return 0
end
redis.call('SET', challenge, record, 'KEEPTTL')
if setup ~= '' then
  redis.call('HSET', starts, id, setup)
  file_work(due_start, id, fallback_ms, now_ms)
end
for index = 5, #KEYS, 2 do
  local list = KEYS[index]
  if pending_until_ms == '' then
    redis.call('ZREM', list, id)
  else
    redis.call('ZADD', list, pending_until_ms, id)
    redis.call('PEXPIREAT', list, redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2])
  end
  redis.call('SPUBLISH', KEYS[index + 1], id)
end
record_event(due_events, event)
return 1
