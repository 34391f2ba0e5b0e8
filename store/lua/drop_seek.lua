#!lua
-- Removes a seek, if one of its fields still has the value given. Returns the player's live random game.
local seeks, busy = KEYS[1], KEYS[2]
local player_id, field, value = ARGV[1], ARGV[2], ARGV[3] -- With no field, any seek is removed.

local stored = redis.call('HGET', seeks, player_id)
if stored and (field == '' or cjson.decode(stored)[field] == cjson.decode(value)) then
  redis.call('HDEL', seeks, player_id)
end
return redis.call('HGET', busy, player_id)
