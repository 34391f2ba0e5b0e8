#!lua
-- Takes a random game out of a player's balance of colours, once, and notes who the opponent was.
local player, live_games = KEYS[1], KEYS[2]
local game_id, white_surplus, opponent_id, ended_ms = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

-- As in swap_standing.lua, a live game's value is empty until it has been counted.
if redis.call('HGET', live_games, game_id) == '' and redis.call('HEXISTS', player, 'name') == 1 then
  redis.call('HSET', live_games, game_id, '0')
  redis.call('HINCRBY', player, 'white_surplus', white_surplus)
  redis.call('HSET', player, 'parted_from', opponent_id, 'parted_ms', ended_ms)
end
