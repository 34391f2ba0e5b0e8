#!lua
-- Places a player's one seek. Returns the id of their live random game instead, if they have one.
local seeks, busy, due_pairing = KEYS[1], KEYS[2], KEYS[3]
local player_id, seek, finished_game_id, now_ms = ARGV[1], cjson.decode(ARGV[2]), ARGV[3], ARGV[4]

local game_id = redis.call('HGET', busy, player_id)
if game_id and game_id ~= finished_game_id then
  return game_id
end
redis.call('HDEL', busy, player_id)

local earlier = redis.call('HGET', seeks, player_id)
if earlier and cjson.decode(earlier).pool == seek.pool then
  seek.since_ms = cjson.decode(earlier).since_ms
end
redis.call('HSET', seeks, player_id, cjson.encode(seek))
file_work(due_pairing, 'seeks', now_ms, now_ms)
return false
