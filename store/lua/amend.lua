#!lua
-- Sets fields of a player's record, without bringing a deleted player back. Returns 0 for one.
local player = KEYS[1] -- ARGV is the fields and values

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
redis.call('HSET', player, unpack(ARGV))
return 1
