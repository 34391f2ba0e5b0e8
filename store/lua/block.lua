#!lua
-- Notes a block for both players. Returns the time of the first such block, or nothing if the blocker has
-- too many blocks.
local blocks, blocked_by = KEYS[1], KEYS[2]
local blocker_id, blocked_id, now_ms, most = unpack(ARGV)

local created_ms = redis.call('ZSCORE', blocks, blocked_id)
if not created_ms and redis.call('ZCARD', blocks) >= tonumber(most) then
  return false
end
redis.call('ZADD', blocks, 'NX', now_ms, blocked_id)
redis.call('ZADD', blocked_by, 'NX', now_ms, blocker_id)
return created_ms or now_ms
