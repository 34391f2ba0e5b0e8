#!lua
-- Creates a player. Returns 0 if the id is taken.
local player, ban = KEYS[1], KEYS[2]
local unused_ttl_ms = ARGV[1] -- empty for one who never expires; then the record's fields and values

if redis.call('EXISTS', player) == 1 then
  return 0
end
redis.call('HSET', player, unpack(ARGV, 2))
if redis.call('HGET', ban, 'scope') == 'all' then
  redis.call('HSET', player, 'banned', 1)
end
if unused_ttl_ms ~= '' then
  redis.call('PEXPIRE', player, unused_ttl_ms)
end
return 1
