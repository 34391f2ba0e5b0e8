#!lua
-- Adds a settled game to a player's history, unless they are gone.
local player, history = KEYS[1], KEYS[2]
local entry = ARGV[1]

if redis.call('EXISTS', player) == 1 then
  redis.call('ZADD', history, 0, entry)
end
