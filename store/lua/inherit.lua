#!lua
-- Sets those fields of a player's record that it lacks, unless the player is deleted.
local player = KEYS[1] -- ARGV holds the fields and their values.

if redis.call('HEXISTS', player, 'name') == 1 then
  for index = 1, #ARGV, 2 do
    redis.call('HSETNX', player, ARGV[index], ARGV[index + 1])
  end
  redis.call('PERSIST', player)
end
