#!lua
-- Gives a player's seek, if they have one, the closed groups that the player is in now.
local seeks, due_pairing = unpack(KEYS)
local player_id, closed_groups, now_ms = unpack(ARGV)

local stored = redis.call('HGET', seeks, player_id)
if stored then
  local seek = cjson.decode(stored)
  seek.closed_groups = closed_groups
  redis.call('HSET', seeks, player_id, cjson.encode(seek))
  file_work(due_pairing, 'seeks', now_ms, now_ms)
end
