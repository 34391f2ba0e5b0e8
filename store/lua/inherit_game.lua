#!lua
-- Adds a settled game to a player's history, unless they are gone.
local player, history = KEYS[1], KEYS[2]
local public_history = KEYS[3] -- This key is given only for a public game.
local entry = ARGV[1]

if redis.call('EXISTS', player) == 1 then
  redis.call('ZADD', history, 0, entry)
  if public_history then
    redis.call('ZADD', public_history, 0, entry)
  end
end
