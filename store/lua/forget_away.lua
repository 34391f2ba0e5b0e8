#!lua flags=allow-oom
-- Removes the record of presence of a player who is away, once they have no live game.
local presence, live_games = KEYS[1], KEYS[2]

if redis.call('HEXISTS', presence, 'away') == 1 and redis.call('EXISTS', live_games) == 0 then
  redis.call('DEL', presence)
end
