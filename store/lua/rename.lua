#!lua
-- Sets a player's name, unless their present name was given later. Returns 0 if nothing was set.
local player = KEYS[1]
local name, given_s = ARGV[1], ARGV[2]

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
if tonumber(redis.call('HGET', player, 'named_s') or 0) > tonumber(given_s) then
  return 0
end
redis.call('HSET', player, 'name', name, 'named_s', given_s)
return 1
