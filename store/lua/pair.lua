#!lua
-- Turns two seeks into the durable record of a game to start. Returns 0 if either has gone or changed.
local seeks, busy, starts, due_start = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local game_id, setup, now_ms, fallback_ms = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local wishes = {[ARGV[5]] = ARGV[6], [ARGV[7]] = ARGV[8]} -- by player

local function wish_of(seek)
  return table.concat({seek.pool, seek.visibility or 'unlisted', seek.chat or 'everyone'}, ' ')
end

for player_id, wish in pairs(wishes) do
  local stored = redis.call('HGET', seeks, player_id)
  if not stored or wish_of(cjson.decode(stored)) ~= wish then
    return 0
  end
end
for player_id in pairs(wishes) do
  redis.call('HDEL', seeks, player_id)
  redis.call('HSET', busy, player_id, game_id)
end
redis.call('HSET', starts, game_id, setup)
file_work(due_start, game_id, fallback_ms, now_ms)
return 1
