#!lua
-- Makes a rematch both players' one live random game. Returns the game that is in the way, if any.
local seeks, busy, starts, due_start = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local game_id, setup, now_ms, fallback_ms = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local players = {ARGV[5], ARGV[6]}

for _, player_id in ipairs(players) do
  local other = redis.call('HGET', busy, player_id)
  if other and other ~= game_id then
    return other
  end
end
for _, player_id in ipairs(players) do
  redis.call('HDEL', seeks, player_id)
  redis.call('HSET', busy, player_id, game_id)
end
redis.call('HSETNX', starts, game_id, setup)
file_work(due_start, game_id, fallback_ms, now_ms)
return false
