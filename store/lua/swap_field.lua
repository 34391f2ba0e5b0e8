#!lua
-- Sets a field of a player's record if it has the expected value. Otherwise returns the stored value.
local player = KEYS[1]
local field, expected, value = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 0 then
  return false -- A deleted player is not brought back.
end
local stored = redis.call('HGET', player, field) or ''
if stored ~= expected then
  return stored
end
redis.call('HSET', player, field, value)
return false
