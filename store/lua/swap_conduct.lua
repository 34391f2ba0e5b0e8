#!lua
-- Replaces a player's conduct. Returns 0 if it has changed since it was read.
local conduct, player = unpack(KEYS)
local expected, record, ttl_ms = unpack(ARGV)

if (redis.call('GET', conduct) or '') ~= expected then
  return 0
end
if redis.call('HEXISTS', player, 'name') == 1 then -- Nothing is stored about a deleted player.
  redis.call('SET', conduct, record, 'PX', ttl_ms)
end
return 1
