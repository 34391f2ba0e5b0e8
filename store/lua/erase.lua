#!lua
-- Removes the last of a deleted player, unless games have been added to their history meanwhile.
local player, history, live_games, presence = KEYS[1], KEYS[2], KEYS[3], KEYS[4]

if redis.call('HEXISTS', player, 'deleted') == 0 then
  return 1
end
if redis.call('EXISTS', history) == 1 then
  return 0
end
redis.call('DEL', player, live_games, presence)
return 1
