#!lua
-- Sets fields of a player's record. Returns 0 and sets nothing if the player is deleted.
local player = KEYS[1] -- ARGV holds the fields and their values.

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
redis.call('HSET', player, unpack(ARGV))
return 1
