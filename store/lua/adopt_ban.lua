#!lua flags=allow-oom
-- Stores a ban for a player whom an older release banned only by a flag in their record.
local player, ban, bans = KEYS[1], KEYS[2], KEYS[3]
local player_id = ARGV[1]

if redis.call('HEXISTS', player, 'banned') == 1 and redis.call('HSETNX', ban, 'scope', 'all') == 1 then
  redis.call('ZADD', bans, 0, player_id)
end
