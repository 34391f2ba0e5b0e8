#!lua
-- Opens a room. Returns 1 on success, 0 if the host has too many rooms, or the room that has this code.
local room, hosted = KEYS[1], KEYS[2]
local code, now_ms, expires_ms, most_rooms = unpack(ARGV) -- The room's fields and values follow.

local existing = redis.call('HGETALL', room)
if existing[1] then
  return existing
end
redis.call('ZREMRANGEBYSCORE', hosted, '-inf', now_ms)
if redis.call('ZCARD', hosted) >= tonumber(most_rooms) then
  return 0
end
redis.call('HSET', room, unpack(ARGV, 5))
redis.call('PEXPIREAT', room, expires_ms)
redis.call('ZADD', hosted, expires_ms, code)
redis.call('PEXPIREAT', hosted, expires_ms)
return 1
